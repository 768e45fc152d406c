package deck

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

func FuzzEntry(f *testing.F) {
	f.Add(`{"claim":{"id":"0123456789abcdef01234567","task":"t","kind":"keep_drop","input":1,"output":"keep",` +
		`"labels":["keep"]},"labels":{"keep":true}}`)
	f.Fuzz(func(t *testing.T, text string) {
		var entry Entry
		if !json.Valid([]byte(text)) || entry.parse(gjson.Parse(text)) != nil {
			return
		}
		if _, err := entry.Draft(); err == nil && !strings.Contains(text, entry.Claim.Checksum()) {
			t.Fatal("a card without its seal was accepted")
		}
	})
}
