package verdicts

import (
	"goldset/internal/suite/outputs"
	"testing"
)

func FuzzVerdict(f *testing.F) {
	f.Add(`{"card":"000000000000000000000001","task":"t","label":"bad",` +
		`"claim":{"task":"t","kind":"transformation","input":"a","output":{"b":[1]}}}`)
	f.Fuzz(func(t *testing.T, text string) {
		v, ok := parse(text, true)
		if ok && (v.By != "" || v.Batch != "" || outputs.Line(v.Claim) == "") {
			t.Fatalf("accepted %+v", v)
		}
	})
}
