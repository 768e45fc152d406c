package curation

import (
	"slices"
	"testing"

	"goldset/review/deck"
)

func TestAFixedAnswerForEachKindHasNoKappa(t *testing.T) {
	fixed := func(usual, other string) [][2]string {
		return append(slices.Repeat([][2]string{{usual, usual}}, 7), slices.Repeat([][2]string{{other, usual}}, 3)...)
	}
	pairs := map[deck.Kind][][2]string{deck.KeepDrop: fixed("keep", "drop"), deck.Transformation: fixed("good", "bad")}
	if mean, _ := kappas(pairs); *mean != 0 {
		t.Errorf("kappa is %v", *mean)
	}
	pairs[deck.Relationship] = slices.Repeat([][2]string{{"same", "same"}, {"independent", "independent"}}, 10)
	if mean, byKind := kappas(pairs); *mean != 0.5 || byKind[deck.Relationship] != 1 {
		t.Errorf("kappa is %v, of %v", *mean, byKind)
	}
}
