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
	slices.SortStableFunc(bare, func(a, b int) int { return cmp.Compare(s.Catalog.Intents[b].Share, s.Catalog.Intents[a].Share) })
	return bare
}

// pickMedoids takes the most typical request of each intent, leaning to the much
// repeated and away from the cases so far. Intents that a failure was just taken from come last.
func (s *selector) pickMedoids(intents []int) {
	labels := make([]int32, len(s.members))
	for i, m := range s.members {
		labels[i] = m.intent
	}
	members := cluster.Members(labels, len(s.cases))
	slices.SortStableFunc(intents, func(a, b int) int { return cmp.Compare(min(s.cases[a], 1), min(s.cases[b], 1)) })
	for _, intent := range s.distinct(intents) {
		s.pick(newContest(members[intent], func(m *member) float32 {
			return m.fit - 0.6*m.nearest + 0.12*log(s.Requests[m.request].Count) + 0.05*log(int(m.followers)+1)
		}), Medoid)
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
	for c, centre := range s.Centres {
		centres[s.Number(int32(c))] = centre
	}
	var kept []int
	for _, intent := range intents {
		if !slices.ContainsFunc(kept, func(other int) bool { return centres[other].Dot(centres[intent]) > alike }) {
			kept = append(kept, intent)
		}
	}
	return kept
}
