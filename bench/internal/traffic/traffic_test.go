package traffic

import (
	"strings"
	"testing"
)

func TestTrafficIsMostlyDistinctAndRepeatable(t *testing.T) {
	const n = 100_000
	source := New(0)
	inputs, intents := map[string]bool{}, map[string]bool{}
	for range n {
		r := source.Next()
		inputs[r.Input], intents[r.Intent] = true, true
		if strings.Contains(r.Input+r.Output, "{") || !strings.Contains(r.Output, r.Subject) {
			t.Fatalf("%+v", r)
		}
	}
	if len(inputs) < n*9/10 || len(intents) != 80 {
		t.Errorf("%d distinct inputs in %d intents", len(inputs), len(intents))
	}
	if a, b := New(7).Next(), New(7).Next(); a.Input != b.Input {
		t.Errorf("one seed gave %q and %q", a.Input, b.Input)
	}
}
