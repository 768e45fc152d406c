package selection

import (
	"cmp"
	"slices"

	"goldset/internal/mining/cluster"
	"goldset/internal/mining/vectors"
)

// bareIntents lists the intents that have traffic and no case, busiest first.
func (s *selector) bareIntents() []int {
	var bare []int
	for i, intent := range s.Catalog.Intents {
		if s.cases[i] == 0 && intent.Share > 0 {
			bare = append(bare, i)
		}
	}
	share := func(intent int) float64 { return s.Catalog.Intents[intent].Share }
	slices.SortStableFunc(bare, func(a, b int) int { return cmp.Compare(share(b), share(a)) })
	return bare
}

// pickMedoids takes the most typical request of each intent. Intents that a failure was just taken from come last.
func (s *selector) pickMedoids(intents []int) {
	labels := make([]int32, len(s.members))
	for i, m := range s.members {
		labels[i] = m.intent
	}
	members := cluster.Members(labels, len(s.cases))
	slices.SortStableFunc(intents, func(a, b int) int { return cmp.Compare(min(s.cases[a], 1), min(s.cases[b], 1)) })
	for _, intent := range s.distinct(intents) {
		s.pick(newLazyMax(members[intent], s.typicality), Medoid)
	}
}

// distinct leaves out the intents that resemble an earlier one. In a large log a
// busy intent comes out as several, and a medoid of each would say the same thing.
func (s *selector) distinct(intents []int) []int {
	const manyIntents = 30
	if len(intents) <= manyIntents {
		return intents
	}
	alike := float32(0.3)
	if s.Space.Dense() {
		alike = 0.65
	}
	centres := make([]vectors.Vector, len(s.cases))
	for c := len(s.Tasks); c < len(s.Centres); c++ { // two tools are two tasks, however alike their words
		centres[s.Number(int32(c))] = s.Centres[c]
	}
	var kept []int
	for _, intent := range intents {
		if !slices.ContainsFunc(kept, func(other int) bool { return centres[other].Dot(centres[intent]) > alike }) {
			kept = append(kept, intent)
		}
	}
	return kept
}
