package audit

import (
	"slices"

	"goldset/internal/trust/gate"
	"goldset/report"
)

// compareSigned describes the policies and the records that a set gained or lost.
func compareSigned(before, after *gate.Trust) (changes []report.Change) {
	lose := func(s gate.Statement) {
		stamp := s.Stamp()
		changes = append(changes, report.Change{Kind: report.Removed, Path: stamp.Path, Weakens: true, Detail: stamp.Noun})
	}
	gain := func(s gate.Statement) {
		stamp := s.Stamp()
		for _, act := range s.Acts(after) {
			if act.Kind == report.Confirmed || act.Kind == report.Revoked {
				continue // these are listed with the item, if they changed its standing
			}
			detail := "by " + after.Chain.NameOf(stamp.Signer) + ": " + act.Detail
			changes = append(changes,
				report.Change{Kind: act.Kind, ID: act.ID, Path: stamp.Path, Weakens: act.Weakens, Detail: detail})
		}
	}
	for _, policy := range onlyIn(after.Chain, before.Chain, hashOf) {
		gain(policy)
	}
	if !after.Chain.Follows(before.Chain) {
		lose(before.Chain.Head())
	}
	for _, record := range onlyIn(after.InEffect, before.InEffect, hashOf) {
		gain(record)
	}
	for _, record := range onlyIn(before.InEffect, after.InEffect, hashOf) {
		lose(record)
	}
	return changes
}

func hashOf[S gate.Statement](s S) string { return s.Stamp().Hash }

func onlyIn[T any](these, those []T, key func(T) string) []T {
	other := make(map[string]bool, len(those))
	for _, value := range those {
		other[key(value)] = true
	}
	return slices.DeleteFunc(slices.Clone(these), func(value T) bool { return other[key(value)] })
}

func asIs(text string) string { return text }
