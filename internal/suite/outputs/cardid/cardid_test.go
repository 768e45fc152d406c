package cardid

import (
	"bytes"
	"encoding/json"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"goldset/casefile"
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

func TestATurnHasTheSameIDWhateverCameBeforeIt(t *testing.T) {
	turn := rapid.SampledFrom([]casefile.Turn{{Role: "user", Content: `"a" <`}, {Role: "assistant", Content: "b"}})
	q := Question{Input: []byte(`"yes"`), Output: []byte(`"Done."`)}
	property.Check(t, func(t *rapid.T) {
		conversation := Conversation{Kind: "transformation"}
		for _, history := range rapid.SliceOf(rapid.SliceOfN(turn, 1, 4)).Draw(t, "histories") {
			whole, _ := json.Marshal(history)
			whole, _ = casefile.Canonical(whole)
			if got, want := conversation.Of(history, q), Of("transformation", whole, q); got != want {
				t.Fatalf("%s: got %s, want %s", whole, got, want)
			}
		}
	})
}
