// Package selection chooses which logged requests to propose as cases.
package selection

import (
	"cmp"
	"context"
	"slices"

	"goldset/casefile"
	"goldset/internal/mining/cluster"
)

// DefaultBudget is two cases for each intent, and at least 20.
func DefaultBudget(intents int) int { return max(20, 2*intents) }

// Select picks up to budget new candidates, none a near duplicate of another or
// of a known case. In order, it takes failures, the medoid of each intent that
// has no case, a call of each tool that has none, requests on the boundary between
// intents, and whatever differs most from all of those.
func Select(ctx context.Context, in *cluster.Intents, known Known, budget int) ([]casefile.Case, error) {
	return DefaultWeights(in.Space.Dense()).Select(ctx, in, known, budget)
}

// Select is [Select] with other weights.
func (w Weights) Select(ctx context.Context, in *cluster.Intents, known Known, budget int) ([]casefile.Case, error) {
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
	err    error
}

// pick makes a case of the member that scores best, and returns it. It
// returns nil if no member is eligible or the budget is spent.
func (s *selector) pick(c *lazyMax, reasons ...string) *member {
	for s.err == nil && len(s.picked) < s.budget {
		i := c.best(s.members)
		if i < 0 {
			return nil
		}
		m := &s.members[i]
		m.taken = true
		g, err := s.gather(m.request)
		s.err = cmp.Or(err, s.ctx.Err())
		if g != nil {
			reasons = slices.Concat(reasons, s.reasons(&g.Request))
			s.picked = append(s.picked, Candidate(&g.record, s.NameOf(g.Cluster), g.Count, reasons...))
			m.kinds = s.kinds(&g.Request)
			s.cover(i)
			return m
		}
	}
	return nil
}

func (s *selector) where(keep func(*member) bool) []int {
	var among []int
	for i := range s.members {
		if m := &s.members[i]; !m.taken && !s.claimed(m.request) && keep(m) {
			among = append(among, i)
		}
	}
	return among
}

// pickFailures takes one request for each kind of signal, so that a thousand
// thumbs-downs cannot crowd out one escalation, then more: safety flags and
// escalations up to half the budget, others up to a third, or all that is spare.
func (s *selector) pickFailures(spare int) {
	const safety, escalated = 1 << 4, 1 << 3
	// To an agent, a hand-off is a tool like any other, and often the right one.
	grave := func(m *member) bool { return m.kinds&safety != 0 || m.kinds&escalated != 0 && len(m.tools) == 0 }
	var have uint8
	for kind := uint8(safety); kind > 0; kind >>= 1 {
		if have&kind != 0 {
			continue
		}
		if m := s.pick(newLazyMax(s.where(func(m *member) bool { return m.kinds&kind != 0 }), s.gravity)); m != nil {
			have |= m.kinds
		}
	}
	s.fill(max(spare, (s.budget+1)/2), grave, s.gravity)
	s.fill(max(spare, s.budget/3), func(m *member) bool { return m.kinds != 0 }, s.gravity)
}

// pickTools takes a call of each tool that no case calls yet.
func (s *selector) pickTools() {
	for _, tool := range s.toolsByUse(s.budget) {
		if s.called[tool] == 0 {
			calls := func(m *member) bool { return slices.Contains(m.tools, tool) }
			s.pick(newLazyMax(s.where(calls), s.novelty), Tool)
		}
	}
}

// pickBoundaries spends a fifth of what is left on requests that lie between
// two intents. A follow-up's own words lie nowhere in particular.
func (s *selector) pickBoundaries() {
	margins := make([]float32, len(s.members))
	for i, m := range s.members {
		margins[i] = m.margin
	}
	slices.Sort(margins)
	edge := min(margins[len(margins)/4], 0.3)
	between := func(m *member) bool { return m.margin <= edge && m.role.Opens() }
	s.fill(len(s.picked)+(s.budget-len(s.picked)+4)/5, between, s.novelty, Boundary)
}

// fill picks among the eligible until there are total cases.
func (s *selector) fill(total int, eligible func(*member) bool, score func(*member) float32, reasons ...string) {
	for c := newLazyMax(s.where(eligible), score); len(s.picked) < total; {
		if s.pick(c, reasons...) == nil {
			return
		}
	}
}

// pickDiverse spends the rest of the budget on novelty. With everyIntent, it
// keeps a place for each intent that has no case yet.
func (s *selector) pickDiverse(everyIntent bool) {
	anything := func(*member) bool { return true }
	if everyIntent {
		for before := -1; before < len(s.picked); { // a pick that closes a gap frees a place
			before = len(s.picked)
			s.fill(s.budget-len(s.bareIntents()), anything, s.novelty, Diverse)
		}
		for _, intent := range s.bareIntents() {
			s.pick(newLazyMax(s.where(func(m *member) bool { return int(m.intent) == intent }), s.novelty), Diverse)
		}
	}
	s.fill(s.budget, anything, s.novelty, Diverse)
}
