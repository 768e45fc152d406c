// Package selection chooses which logged requests to propose as cases.
package selection

import (
	"cmp"
	"context"
	"slices"

	"goldset/casefile"
	"goldset/internal/mining/cluster"
	"goldset/internal/mining/vectors"
)

// DefaultBudget is two cases for each intent, and at least 20.
func DefaultBudget(intents int) int { return max(20, 2*intents) }

// Select picks up to budget new candidates, none a near duplicate of another or
// of a known case. In order, it takes failures, the medoid of each intent that
// has no case, a call of each tool that has none, requests on the boundary between
// intents, and whatever differs most from all of those.
func Select(ctx context.Context, in *cluster.Intents, known Known, budget int, w Weights) ([]casefile.Case, error) {
	if len(in.Examples) == 0 {
		return nil, nil
	}
	budget = min(budget, len(in.Requests))
	p, err := newPool(ctx, in, known, budget, w)
	if err != nil {
		return nil, err
	}
	s := &selector{pool: p, ctx: ctx, budget: budget}
	bare := s.bareIntents()
	s.pickFailures(budget - len(bare) - budget/4)
	s.pickMedoids(bare)
	s.pickTools()
	s.pickBoundaries()
	s.pickDiverse(budget >= DefaultBudget(len(bare)))
	return s.picked, s.err
}

// A selector keeps the first error, after which it picks nothing.
type selector struct {
	*pool
	ctx    context.Context
	budget int
	picked []casefile.Case
	bear   cluster.Failures // the signals of those picked
	err    error
}

// pick makes a case of each of the n eligible members that score best, as far as the budget goes.
func (s *selector) pick(n int, eligible func(*member) bool, score func(*member) float32, reasons ...string) {
	total := min(len(s.picked)+n, s.budget)
	var among []*member
	for i := range s.members {
		if m := &s.members[i]; eligible(m) && !s.claimed[m.Request] {
			among = append(among, m)
		}
	}
	best := newLazyMax(among, score)
	for s.err == nil && len(s.picked) < total {
		m := best.take()
		if m == nil {
			return
		}
		g, err := s.gather(m.Request)
		s.err = cmp.Or(err, s.ctx.Err())
		if g != nil {
			signals := s.signals(&g.Request)
			s.bear |= signals
			why := slices.Concat(reasons, signals.Names())
			s.picked = append(s.picked, Candidate(&g.record, s.NameOf(g.Cluster), g.Count, why...))
			s.cover(m)
		}
	}
}

// pickFailures takes one request for each kind of signal, so that a thousand
// thumbs-downs cannot crowd out one escalation, then more: safety flags and
// escalations up to half the budget, others up to a third, or all that is spare.
func (s *selector) pickFailures(spare int) {
	for kind := cluster.Safety; kind > 0; kind >>= 1 {
		if s.bear&kind == 0 {
			s.pick(1, func(m *member) bool { return m.signals&kind != 0 }, s.gravity)
		}
	}
	s.pick(max(spare, (s.budget+1)/2)-len(s.picked), grave, s.gravity)
	s.pick(max(spare, s.budget/3)-len(s.picked), func(m *member) bool { return m.signals != 0 }, s.gravity)
}

// grave leaves out an agent's hand-off, which is a tool like any other, and often the right one.
func grave(m *member) bool {
	return m.signals&cluster.Safety != 0 || m.signals&cluster.Escalated != 0 && len(m.Tools) == 0
}

// bareIntents lists the intents that have traffic and no case, busiest first.
func (s *selector) bareIntents() (bare []int32) {
	for i, intent := range s.Catalog.Intents {
		if s.cases[i] == 0 && intent.Share > 0 {
			bare = append(bare, int32(i))
		}
	}
	share := func(intent int32) float64 { return s.Catalog.Intents[intent].Share }
	slices.SortStableFunc(bare, func(a, b int32) int { return cmp.Compare(share(b), share(a)) })
	return bare
}

func inIntent(intent int32) func(*member) bool {
	return func(m *member) bool { return m.intent == intent }
}

// pickMedoids takes the most typical request of each intent. Intents that a failure was just taken from come last.
func (s *selector) pickMedoids(intents []int32) {
	slices.SortStableFunc(intents, func(a, b int32) int { return cmp.Compare(min(s.cases[a], 1), min(s.cases[b], 1)) })
	for _, intent := range s.distinct(intents) {
		s.pick(1, inIntent(intent), s.typicality, Medoid)
	}
}

// distinct leaves out the intents that resemble an earlier one. In a large log a
// busy intent comes out as several, and a medoid of each would say the same thing.
func (s *selector) distinct(intents []int32) (kept []int32) {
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
	neighbours := vectors.NewIndex(centres).Nearest(centres, manyIntents)
	keptAndAlike := func(m vectors.Match) bool { return m.Similarity > alike && slices.Contains(kept, m.Index) }
	for _, intent := range intents {
		if !slices.ContainsFunc(neighbours[intent], keptAndAlike) {
			kept = append(kept, intent)
		}
	}
	return kept
}

// pickTools takes a call of each tool that no case calls yet.
func (s *selector) pickTools() {
	for _, tool := range s.toolsByUse(s.budget) {
		if s.called[tool] == 0 {
			s.pick(1, func(m *member) bool { return slices.Contains(m.Tools, tool) }, s.novelty, Tool)
		}
	}
}

// pickBoundaries spends a fifth of what is left on the quarter of the requests that
// lie most between two intents. A follow-up's own words lie nowhere in particular.
func (s *selector) pickBoundaries() {
	const widestMargin = 0.3
	margins := make([]float32, len(s.members))
	for i := range s.members {
		margins[i] = s.members[i].margin
	}
	slices.Sort(margins)
	edge := min(margins[len(margins)/4], widestMargin)
	between := func(m *member) bool { return m.margin <= edge && m.request.Role.Opens() }
	s.pick((s.left()+4)/5, between, s.novelty, Boundary)
}

// pickDiverse spends the rest of the budget on novelty. With everyIntent, it
// keeps a place for each intent that has no case yet.
func (s *selector) pickDiverse(everyIntent bool) {
	anything := func(*member) bool { return true }
	if everyIntent {
		for before := -1; before < len(s.picked); { // a pick that closes a gap frees a place
			before = len(s.picked)
			s.pick(s.left()-len(s.bareIntents()), anything, s.novelty, Diverse)
		}
		for _, intent := range s.bareIntents() {
			s.pick(1, inIntent(intent), s.novelty, Diverse)
		}
	}
	s.pick(s.left(), anything, s.novelty, Diverse)
}

func (s *selector) left() int { return s.budget - len(s.picked) }
