package vectors

import (
	"fmt"
	"slices"
	"testing"
)

// crossed puts every word into every frame, with every ending.
func crossed(frames []string, words ...string) (texts []string) {
	for _, frame := range frames {
		for _, word := range words {
			for _, ending := range []string{"", " today", " online", " again", " from home", " for good"} {
				texts = append(texts, fmt.Sprintf(frame, word)+ending)
			}
		}
	}
	return texts
}

func TestQualifiers(t *testing.T) {
	actions := []string{"close my %s account", "how do I open a %s account", "rename the %s account"}
	others := crossed([]string{"where is my %s", "I lost the %s", "send me a %s"}, "account", "card", "parcel", "receipt")
	for name, c := range map[string]struct {
		texts      []string
		text, want string
	}{
		"plans":      {crossed(actions, "gold", "pro", "free"), "Close my Gold account; keep the gold, or a pro  account", "Close my account; keep the gold, or a account"},
		"other noun": {crossed(actions, "gold", "pro", "free"), "order a gold card", "order a gold card"},
		"opposites":  {crossed(actions, "old", "new"), "close my old account", "close my old account"},
		"verbs": {crossed([]string{"I want to %s account", "help me %s account", "please %s account"}, "close", "open", "rename"),
			"please close account", "please close account"},
		"objects": {crossed([]string{"check my %s from May", "print the %s from May", "explain a %s from May"}, "bill", "limit", "balance"),
			"check my bill from May", "check my bill from May"},
		"what is asked depends on them": {slices.Concat(
			crossed([]string{"block my %s card", "replace a %s card"}, "stolen"),
			crossed([]string{"generate a %s card", "reveal my %s card"}, "virtual"),
			crossed([]string{"ship the %s card", "engrave my %s card"}, "metal")), "block my stolen card", "block my stolen card"},
	} {
		if got := LearnQualifiers(slices.Concat(c.texts, others)).drop([]string{c.text}); got[0] != c.want {
			t.Errorf("%s: got %q", name, got[0])
		}
	}
}

func TestSpaceIgnoresQualifiers(t *testing.T) {
	texts := []string{"pay my water bill", "pay my gas bill", "the gas is off"}
	space, learnt, err := NewSpace(t.Context(), texts, &letters{}, Qualifiers{pair(hash("water"), hash("bill")): true, pair(hash("gas"), hash("bill")): true})
	if err != nil {
		t.Fatal(err)
	}
	later, err := space.Vectors(t.Context(), texts)
	if words := space.Words(texts, learnt); err != nil || learnt[0].Dot(later[1]) < 0.999 || words[0].Dot(words[1]) < 0.999 || learnt[1].Dot(later[2]) > 0.9 {
		t.Errorf("got %v and %v, %v", learnt, later, err)
	}
}
