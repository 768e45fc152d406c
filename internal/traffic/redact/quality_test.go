package redact

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/tidwall/gjson"
)

// A false alarm makes the hook refuse an honest case, so ordinary support
// traffic must pass. Banking77 holds no personal data.
func TestNoFalseAlarmsOnSupportTraffic(t *testing.T) {
	dir := os.Getenv("GOLDSET_DATA")
	if dir == "" {
		t.Skip("GOLDSET_DATA is not set")
	}
	data, err := os.ReadFile(filepath.Join(dir, "banking77.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	r := newRedactor(t, Config{})
	for line := range bytes.Lines(data) {
		text := gjson.GetBytes(line, "input").Str
		if found := r.Find(text); len(found) > 0 {
			t.Error(marked(text, found))
		}
	}
}
