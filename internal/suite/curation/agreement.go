package curation

import (
	"maps"
	"slices"

	"goldset/internal/base/stats"
	"goldset/review/deck"
)

// measureReviewer compares the review's model with people, on the cards that it was not shown as examples.
func (s *snapshot) measureReviewer() (deck.ReviewerReport, error) {
	r := deck.ReviewerReport{Model: s.review.Model, Trusted: s.review.TrustReviewer, Disagreements: []deck.Miss{}}
	if s.review.Model == "" {
		return r, nil
	}
	answers, err := s.answers()
	if err != nil {
		return r, err
	}
	examples := map[string]bool{}
	for _, answer := range answers {
		for _, id := range answer.Examples {
			examples[id] = true
		}
	}
	pairs := map[deck.Kind][][2]string{}
	for _, g := range s.settled() {
		answer, answered := answers[g.Card]
		if !answered || examples[g.Card] {
			continue
		}
		pairs[g.Claim.Kind] = append(pairs[g.Claim.Kind], [2]string{g.Label, answer.Label})
		countComparison(&r, g.Label == g.Claim.Claimed(), answer.Label == g.Claim.Claimed())
		if answer.Label != g.Label {
			miss := deck.Miss{Graded: g, ModelLabel: answer.Label, ModelReason: answer.Reason}
			r.Disagreements = append(r.Disagreements, miss)
		}
	}
	r.Answered, r.Examples = len(answers), len(examples)
	r.Agreement, r.AgreementInterval = proportion(r.Compared-len(r.Disagreements), r.Compared)
	r.TruePositiveRate, r.TruePositiveRateInterval = proportion(r.TruePositives, r.TruePositives+r.FalseNegatives)
	r.TrueNegativeRate, r.TrueNegativeRateInterval = proportion(r.TrueNegatives, r.TrueNegatives+r.FalsePositives)
	r.Kappa, r.KappaByKind = kappas(pairs)
	return r, nil
}

func countComparison(r *deck.ReviewerReport, right, passed bool) {
	r.Compared++
	switch {
	case right && passed:
		r.TruePositives++
	case right:
		r.FalseNegatives++
	case passed:
		r.FalsePositives++
	default:
		r.TrueNegatives++
	}
}

// kappas returns Cohen's kappa within each kind of card that has one, and their mean, weighted by cards.
func kappas(pairs map[deck.Kind][][2]string) (mean *float64, byKind map[deck.Kind]float64) {
	byKind = map[deck.Kind]float64{}
	var sum, cards float64
	for _, kind := range slices.Sorted(maps.Keys(pairs)) {
		if kappa, defined := stats.Kappa(pairs[kind]); defined {
			byKind[kind] = round(kappa)
			sum += kappa * float64(len(pairs[kind]))
			cards += float64(len(pairs[kind]))
		}
	}
	if cards == 0 {
		return nil, nil
	}
	return new(round(sum / cards)), byKind
}
