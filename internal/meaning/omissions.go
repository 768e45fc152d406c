package meaning

import (
	"slices"
	"sort"
	"strings"
)

// completeness decides whether the terms that were not found may be left out.
// Leaving a word out is often fine. Putting another in its place never is.
func (s *search) completeness(found []int, at int) evidence {
	missing := 0
	for n := range s.terms {
		if found[n] >= 0 && s.isDisplaced(n, found, at) {
			return evidence{outcome: otherValue, at: at}
		}
		if found[n] >= 0 || s.terms[n].linking || s.isShortenedName(n, found) {
			continue
		}
		t, rival := &s.terms[n], s.rival(n, found)
		if rival >= 0 && !t.IsValue() && s.isUsersTerm(rival, t) {
			rival = -1
		}
		switch {
		case s.isOtherIdentifier(n, found):
			return evidence{outcome: otherValue, at: at}
		case t.subject && n+1 == s.key && s.roles[at]&completion != 0 && rival < 0 && !s.isPlainlyMeant(n, at):
			return evidence{outcome: partial, at: at}
		case rival >= 0 && (t.IsValue() || t.name), t.IsValue() && s.rivalValue(t, at) >= 0:
			return evidence{outcome: otherValue, at: at}
		case s.isValuedElsewhere(n):
			return evidence{outcome: otherValue, at: s.hits[n][0]}
		case rival >= 0:
			return evidence{outcome: otherSubject, at: at}
		case len(s.hits[n]) > 0 && s.isExcluded(s.hits[n][0]) && !t.excluded && !s.negative: // there is no trial
			return evidence{outcome: partial, at: at}
		case s.isPresentAfterAll(n):
			return evidence{outcome: denied, at: s.hits[n][0]}
		case s.isUnderstood(n) || s.isPronoun(n, at):
		case t.IsValue() || t.isUnit() || t.name && !s.isTerse():
			return evidence{outcome: partial, at: at}
		default:
			missing++
		}
	}
	if slices.Contains(found, -1) && (!s.mayLack(missing) || s.onlyRepeatsQuestion(found)) {
		return evidence{outcome: partial, at: at}
	}
	return evidence{outcome: asserted, at: at}
}

// isPresentAfterAll finds the fee of "You can repay it, but a [fee] applies", when the claim is "without a fee".
func (s *search) isPresentAfterAll(n int) bool {
	return s.terms[n].excluded && !s.negative && len(s.hits[n]) > 0 && !s.isExcluded(s.hits[n][0])
}

// isPlainlyMeant reports whether a word such as "done", which fits anything, is said of a subject that its
// clause lacks. The subject must have been named, in this sentence or else with nothing beside it.
func (s *search) isPlainlyMeant(n, at int) bool {
	sentence := s.sentences[s.places[at].sentence]
	latest := sort.SearchInts(s.hits[n], at) - 1
	if latest >= 0 && s.hits[n][latest] >= sentence.start && s.terms[s.key].light { // it was approved and has been issued
		return true
	}
	for i := max(sentence.start, at-reach); i < min(sentence.end, at+reach); i++ {
		if s.isFree(i) && !s.tokens[i].IsValue() {
			return false
		}
	}
	return s.terms[s.key].light && (len(s.hits[n]) > 0 || s.isGiven(n))
}

// mayLack forgives a third of a claim's common words, or half in an answer of a word or two.
func (s *search) mayLack(words int) bool {
	return 3*words <= len(s.terms) || 2*words <= len(s.terms) && !s.statement && s.isTerse()
}

func (s *search) onlyRepeatsQuestion(found []int) bool {
	for n := range s.terms {
		if found[n] >= 0 && (s.statement || !s.isGiven(n)) {
			return false
		}
	}
	return true
}

// isUnderstood reports whether a term goes without saying: the question has it, or an earlier
// sentence does, or it is the subject of "I've cancelled it".
func (s *search) isUnderstood(n int) bool {
	t := &s.terms[n]
	elsewhere := len(s.hits[n]) > 0 && (t.subject || t.IsValue())
	return t.optional || elsewhere || t.subject && !t.name && !t.IsValue() || s.isGiven(n)
}

// isPronoun reports whether the "it" of "you can return it" stands for a predicate's object.
func (s *search) isPronoun(n, predicate int) bool {
	next := tokenAt(s.tokens, predicate+1)
	return s.statement && n == s.key+1 && s.terms[n].Kind == Word && !s.terms[n].name &&
		(next.is("it") || next.is("them"))
}

// isTerse reports whether the answer is a few words of the claim and nothing else.
func (s *search) isTerse() bool {
	for i := range s.tokens {
		if i == reach || s.isFree(i) {
			return false
		}
	}
	return true
}

// isShortenedName forgives a middle name, and in answer to "who" a forename that is left out or cut short.
func (s *search) isShortenedName(n int, found []int) bool {
	first, last := n, n
	for first > 0 && s.terms[first].joined && s.terms[first-1].name {
		first--
	}
	for last+1 < len(s.terms) && s.terms[last+1].name && s.terms[last+1].joined {
		last++
	}
	if !s.terms[n].name || s.terms[n].hyphenated || last == n || found[last] < 0 || !s.tokens[found[last]].Capital {
		return false
	}
	before := tokenAt(s.tokens, found[last]-1)
	if first < n && found[first] >= 0 {
		return !s.isFree(found[last]-1) || before.Text[0] == s.terms[n].Text[0]
	}
	forename := s.terms[first].Text
	return strings.Contains(strings.ToLower(s.question), "who") && (!before.Capital || !s.isFree(found[last]-1) ||
		len(before.Text) == 1 || strings.HasPrefix(forename, before.Text[:min(3, len(before.Text))]))
}

// isGiven reports whether the question has a term, so that the answer need not repeat it.
func (s *search) isGiven(n int) bool {
	if s.given == nil {
		for i := range s.terms {
			s.given = append(s.given, s.asked().has(&s.terms[i]))
		}
	}
	return s.given[n]
}
