package deck

import (
	"bytes"
	"encoding/json"
	"math/big"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"pgregory.net/rapid"

	"goldset/internal/testkit/property"
)

func TestNumbersAreTheSameExactlyWhenEqual(t *testing.T) {
	number := rapid.StringMatching(`-?(0|[12][01]{0,2})(\.[01]{1,3})?([eE][+-]?[0-3])?`)
	property.Check(t, func(t *rapid.T) {
		numbers := rapid.SliceOfN(number, 20, 20).Draw(t, "numbers")
		for _, a := range numbers {
			for _, b := range numbers {
				x, _ := new(big.Rat).SetString(a)
				y, _ := new(big.Rat).SetString(b)
				if same := bytes.Equal(appendNumber(nil, a), appendNumber(nil, b)); same != (x.Cmp(y) == 0) {
					t.Fatalf("%s and %s: same is %v", a, b, same)
				}
			}
		}
	})
}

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
