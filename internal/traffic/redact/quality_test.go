package redact

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

// A false alarm makes the hook refuse an honest case, so ordinary support
// traffic must pass. Banking77 holds one name, of a customer's son.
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
		if found := r.Find(text); len(found) > 0 && !strings.Contains(text, "my son") {
			t.Error(marked(text, found))
		}
	}
}

// Code is common in LLM traffic, and a changed identifier breaks it.
func TestGoSourceStaysAsItIs(t *testing.T) {
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		t.Skip("go is not on the path")
	}
	paths, _ := filepath.Glob(filepath.Join(strings.TrimSpace(string(root)), "src", "[a-z]*", "*.go"))
	r, functions, changed := newRedactor(t, Config{}), 0, 0
	for _, path := range slices.DeleteFunc(paths, func(path string) bool { return strings.HasSuffix(path, "_test.go") }) {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, rest := range strings.Split(string(data), "\nfunc ")[1:] {
			body, _, _ := strings.Cut(rest, "\n}\n")
			functions++
			changed += min(1, len(r.Find("func "+body+"\n}")))
		}
	}
	if functions < 1000 || changed*200 > functions {
		t.Errorf("%d of %d functions changed; want at most 0.5%%", changed, functions)
	}
}
