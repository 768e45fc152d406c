package meaning

import "slices"

// The heuristics in this file find a claim in an answer that puts it without its key term.

// withoutKey weighs an answer that lacks the key term, or denies it.
func (s *search) withoutKey() (best evidence) {
	key := &s.terms[s.key]
	if key.light && s.key > 0 { // "I've refunded you" says that the refund was made
		for _, at := range s.hits[s.key-1] {
			if isPastForm(s.tokens[at].Text) || s.negative || s.isDenied(at, true) {
				best = best.orBetter(s.without(s.key, s.key-1).judge(s.key-1, at))
			}
		}
	}
	if s.isRuleWithValue() && len(s.hits[s.key]) == 0 {
		return s.withoutPredicate()
	}
	best = best.orBetter(s.asNewState())
	if key.IsValue() && len(s.hits[s.key]) == 0 {
		for i := range s.tokens {
			if sameSort(&key.Token, &s.tokens[i]) {
				return evidence{outcome: otherValue, at: i}
			}
		}
	}
	for n := range s.terms { // the last word of a phrase may go without saying
		if s.statement || key.IsValue() || len(s.hits[s.key]) > 0 {
			break
		}
		for _, at := range s.hits[n] {
			best = best.orBetter(s.judge(n, at))
		}
	}
	return best
}

// isRuleWithValue reports whether a claim's point is its value: "returns are accepted within 30 days".
func (s *search) isRuleWithValue() bool {
	return s.habit && !s.negative && s.key+2 == len(s.terms) && s.terms[s.key+1].Kind == Amount
}

// withoutPredicate looks for a rule's subject and value alone: "Our return window is 30 days."
func (s *search) withoutPredicate() evidence {
	p := part{terms: s.without(s.key, s.key).terms, key: s.key}
	return s.search(&p)
}

// asNewState takes "Your rate is now 8%" for "the rate was changed to 8%".
func (s *search) asNewState() (best evidence) {
	target := slices.IndexFunc(s.terms, func(t term) bool { return t.direction == to && (t.IsValue() || t.name) })
	if s.aspect != done || s.negative || s.key == 0 || target < s.key {
		return evidence{}
	}
	state := s.without(s.key, target-1)
	state.aspect = lasting
	for _, at := range s.hits[target] {
		before := s.mentionOf(at).before
		isNow := before.seek(now, clauseEnd).next().is(be) && !before.sees(modal|future, clauseEnd)
		if isNow && (s.nearest(s.key-1, at) >= 0 || before.sees(subject, clauseEnd)) {
			best = best.orBetter(state.judge(state.key, at))
		}
	}
	return best
}

// without returns the search less its nth term, and with another key.
func (s *search) without(n, key int) *search {
	p := *s.part
	p.terms, p.key = slices.Delete(slices.Clone(p.terms), n, n+1), key
	p.present, p.habit = false, false
	return &search{Answer: s.Answer, part: &p, hits: slices.Delete(slices.Clone(s.hits), n, n+1)}
}
