package meaning

import (
	"slices"
	"sort"
)

// search is one part of a claim being looked for in one answer.
type search struct {
	*Answer
	*part
	hits    [][]int // for each term, the tokens that match it, in order
	given   []bool  // for each term, whether the question has it, once that is needed
	closest *int    // what [search.closestValue] found, once it is needed
}

// search returns the best evidence for one part of a claim.
func (a *Answer) search(p *part) (best evidence) {
	if len(p.terms) == 0 {
		return evidence{}
	}
	s := search{Answer: a, part: p, hits: make([][]int, len(p.terms))}
	for n := range p.terms {
		for i := range a.tokens {
			if a.matches(&p.terms[n], i) {
				s.hits[n] = append(s.hits[n], i)
			}
		}
	}
	for _, at := range s.hits[p.key] {
		if s.isSubjectToo(at) && !isPastForm(s.tokens[at].Text) {
			continue
		}
		e := s.judge(p.key, at)
		if best.outcome == asserted && e.outcome == denied && s.isRetraction(at) {
			best = e
		}
		best = best.orBetter(e)
		if best.outcome == asserted && !p.statement {
			break
		}
	}
	if best.outcome == asserted {
		return best
	}
	return best.orBetter(s.withoutKey())
}

// isRetraction reports whether a denial takes back what was said before: "Sorry, it is not [cancelled]."
// One with more to it is only an exception: "It is not [accepted] for gift cards."
func (s *search) isRetraction(at int) bool {
	for _, step := range []int{-1, 1} {
		for i := at; tokenAt(s.tokens, i).Kind != Mark && distance(i, at) < reach; i += step {
			if s.isFree(i) || s.roles[i]&(ability|future) != 0 {
				return false
			}
		}
	}
	return true
}

// judge weighs the place where one of the terms stands, at token at.
func (s *search) judge(key, at int) evidence {
	found := make([]int, len(s.terms))
	for n := range s.terms {
		found[n] = s.nearest(n, at)
	}
	found[key] = at
	e := s.completeness(found, at)
	switch {
	case e.outcome != asserted:
	case s.isReversed(found):
		e.outcome = otherValue
	case s.otherAnswer(at) >= 0:
		e = evidence{outcome: otherValue, at: *s.closest}
	case !s.statement && !s.negative && s.isSetAside(found):
		e.outcome = former
	default:
		e.outcome = s.assertion(found, at)
	}
	return e
}

// nearest returns the closest token that matches a term, or -1. It is in
// the same clause, or one of the two is an item of the list that the other leads in to.
func (s *search) nearest(n, at int) int {
	hits, best := s.hits[n], -1
	here := s.places[at]
	for _, target := range []int{at, int(here.leadIn)} {
		i := sort.SearchInts(hits, target)
		for _, hit := range hits[max(0, i-2):min(len(hits), i+2)] {
			near := s.places[hit].clause == s.places[target].clause && distance(hit, target) <= 2*reach
			if near && (hit != at || s.isSubjectToo(at)) && (best < 0 || distance(hit, target) < distance(best, target)) {
				best = hit
			}
		}
		if best >= 0 || here.leadIn == 0 {
			break
		}
	}
	if next := sort.SearchInts(hits, at); best < 0 && next < len(hits) {
		if leadIn := s.places[hits[next]].leadIn; leadIn > 0 && s.places[leadIn].clause == here.clause {
			return hits[next]
		}
	}
	return best
}

// isSubjectToo reports whether a synonym of the predicate is also the claim's subject, as "email" is in
// "the email was sent". As a verb, in "I emailed it", it stands for both.
func (s *search) isSubjectToo(i int) bool {
	return s.statement && s.key > 0 && sameWord(s.terms[s.key-1].root.text, s.roots[i].text) &&
		!sameWord(s.terms[s.key].root.text, s.roots[i].text)
}

func distance(a, b int) int { return max(a-b, b-a) }

// assertion decides whether the answer stands behind the terms that were found.
func (s *search) assertion(found []int, at int) outcome {
	mood := s.mood(s.mentionOf(at), at, s.statement)
	// "Unlocked" is the opposite of "locked", but only another form of "unlock".
	negative, prefixed := s.negative, s.roots[at].negated
	if key := &s.terms[s.key]; sameWord(key.Text, s.tokens[at].Text) {
		negative, prefixed = negative != key.root.negated, false
	}
	switch {
	case mood != Stated && mood != s.stance:
		return outcomeOfMood[mood]
	case s.isLimitByDenial(found):
		return asserted
	case s.statement && s.isUsersWord(at):
		return reported
	case (s.isDenied(at, s.statement) != prefixed || s.isDeniedElsewhere(found, at)) != negative:
		return denied
	case negative || !s.statement:
		return asserted
	case s.isOnlyProspect(at, s.aspect) && !s.tokens[at].IsValue():
		return notYet
	case s.aspect == ongoing && !s.isOngoing(at):
		return unfinished
	case s.aspect == done && (!s.isDone(at, s.mayBeHabit(found)) || s.isRule(found)):
		return unfinished
	}
	return asserted
}

// isLimitByDenial takes "returns are not accepted after 30 days" for "returns are accepted within 30 days".
func (s *search) isLimitByDenial(found []int) bool {
	for n, i := range found {
		if i >= 0 && !s.negative && s.terms[n].bound == atMost && s.isNegatedBound(i) {
			return true
		}
	}
	return false
}

// isDeniedElsewhere reports whether a term other than the key is denied: "We accept Visa but not [PayPal]."
func (s *search) isDeniedElsewhere(found []int, at int) bool {
	if s.statement && s.eventIsDenied(at) {
		return true
	}
	for n, i := range found {
		if i < 0 || i == at {
			continue
		}
		t := &s.terms[n]
		prefixed := t.root.negated != s.roots[i].negated && !s.negative && !sameWord(t.Text, s.tokens[i].Text)
		excluded := s.isExcluded(i) != (t.excluded && !s.negative)
		if prefixed || excluded || (s.statement || s.negative) && s.isDeniedAfter(i, found) {
			return true
		}
	}
	return false
}

// isDeniedAfter leaves out a failure that is the claim's own word, as in "the refund was declined".
func (s *search) isDeniedAfter(i int, found []int) bool {
	m := s.mentionOf(i)
	return m.deniedAfter() || m.failure().found() && !slices.Contains(found, m.failure().at)
}

// eventIsDenied: "The [cancellation] could not be completed."
func (s *search) eventIsDenied(noun int) bool {
	c := s.mentionOf(noun).after.seek(completion, clauseEnd)
	return s.tokens[noun].Kind == Word && !isPastForm(s.tokens[noun].Text) && c.found() && s.isDenied(c.at, true)
}

// mayBeHabit lets the present tense assert a participle: "We accept returns." "We prorate the difference."
func (s *search) mayBeHabit(found []int) bool {
	return s.habit || s.present && found[s.key-1] >= 0 && s.isNoun(found[s.key-1])
}

// isRule tells "Refunds are issued within a week" from "the refund is issued".
func (s *search) isRule(found []int) bool {
	if s.key == 0 || s.habit || found[s.key-1] < 0 {
		return false
	}
	noun := found[s.key-1]
	return s.tokens[noun].Text == s.terms[s.key-1].Text+"s" && !s.isNoun(noun) && tokenAt(s.tokens, noun+1).is("are")
}
