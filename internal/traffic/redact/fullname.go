package redact

import "unicode/utf8"

// How much a word speaks for a name.
const (
	weak   = 1
	strong = 2
	enough = 3 // for words that nothing announces
)

// fullName is a series of words, and what speaks for its being a name.
type fullName struct {
	first, last token
	words       int // without initials and particles
	unfamiliar  int // of those, how many are no everyday word
	weight      int
	certain     bool // a listed name, an initial or a surname's ending leaves no doubt
	business    bool
}

// nameFrom reads on from a name's first word. Where a name is announced, any uncommon word may be the surname.
func (s *scanner) nameFrom(first token, announced bool) fullName {
	const mostWords = 6
	n := fullName{first: first, last: first}
	if !s.initial(first) {
		s.takeWord(&n, first)
	}
	for n.words < mostWords {
		next, initial := s.nextNameWord(n.last)
		initial = initial || s.initial(n.last)
		n.business = next.is(firm) && next.has(capital) == first.has(capital) && s.spaced(n.last, next)
		if n.business || !s.continuesName(&n, next, initial || announced && n.words == 1) {
			break
		}
		n.certain = n.certain || initial && s.at(next.start-2) == '.' && next.has(capital) && !next.is(common)
		if initial || n.last.has(foreign) || next.has(foreign) { // English words have no accents
			n.weight += weak
		}
		s.takeWord(&n, next)
	}
	if initial := s.after(n.last); s.spaced(n.last, initial) && s.initial(initial) && s.endsClause(initial.end) {
		n.last = initial // Anna K.
	}
	return n
}

func (s *scanner) takeWord(n *fullName, t token) {
	opens := t == n.first
	n.certain = n.certain || s.leavesNoDoubt(n.first, t)
	n.weight += s.weightOf(t, opens)
	if !s.noName(t) {
		n.unfamiliar++
		n.weight = max(n.weight, min(n.words, weak)+s.weightOf(t, opens))
	}
	n.last = t
	n.words++
}

// leavesNoDoubt reports whether a word makes a name of the series that opens with first, in any language.
func (s *scanner) leavesNoDoubt(first, t token) bool {
	switch {
	case t == first && !t.has(capital):
		return t.onlyName(given) && t.size() > 3
	case t.onlyName(given|surname) && (t.has(capital) || first.is(given)):
		return t != first || t.has(lower) || t.size() > 3
	case t == first:
		return t.has(capital) && endsIn(s.str(t), sureSurnameEndings)
	case !t.has(capital):
		return first.onlyName(given) && t.is(surname) || first.is(given) && s.hasSurnameEnding(t)
	}
	afterGiven := first.is(given) && (t.is(surname) || !first.is(function|month) && !t.is(common))
	rarePair := !first.is(common) && !first.publicPlace() && first.publicGiven() && s.rare(t) && s.weightOf(t, false) > 0
	return afterGiven || rarePair || s.hasSurnameEnding(t)
}

func (r *reader) hasSurnameEnding(t token) bool {
	return endsIn(r.str(t), surnameEndings) && !t.is(common) && !r.english(t)
}

// weightOf returns how much a word speaks for a name that it opens or continues.
func (r *reader) weightOf(t token, opens bool) int {
	isGiven, isSurname := t.is(given) || t.publicGiven(), t.is(surname) || t.publicSurname()
	switch {
	case !r.rare(t):
		if isGiven || isSurname && !opens {
			return weak // as "frank" and "sparks" do
		}
		return 0
	case isGiven, !opens && (isSurname || r.hasSurnameEnding(t)):
		return strong
	case !t.publicPlace() && (isSurname || spelledLikeName(r.str(t))):
		return weak
	}
	return 0
}

// nextNameWord returns the word after t and after any initials and particles, and whether it passed an initial.
func (s *scanner) nextNameWord(t token) (next token, initial bool) {
	for range 4 {
		next = s.after(t)
		gap := s.gap(t, next)
		if !anyOf(gap, " ", "-") && (!s.oneLetter(t) || !anyOf(gap, ". ", ".", "'")) {
			break
		}
		joins := next.is(particle) && !next.is(link) && (!next.has(capital) || !next.is(given|surname))
		middle := next.size() == 1 && next.word() && s.after(next).onlyName(surname) // Martim A Pereira
		isInitial := next.has(capital) == t.has(capital) && (middle || s.oneLetter(next))
		if !joins && !isInitial {
			return next, initial
		}
		t, initial = next, initial || !joins
	}
	return token{}, false
}

// oneLetter reports whether t can be an initial in either case. "A" and "I" need a full stop.
func (s *scanner) oneLetter(t token) bool {
	if t.size() > 2 || !t.word() || utf8.RuneCountInString(s.str(t)) > 1 {
		return false
	}
	return s.at(t.end) == '.' || !anyOf(s.str(t), "a", "i", "A", "I")
}

func (s *scanner) initial(t token) bool { return t.has(capital) && s.oneLetter(t) }

// continuesName judges the next word. If a surname is expected, it need only be uncommon.
func (s *scanner) continuesName(n *fullName, t token, expected bool) bool {
	afterGiven := n.words == 1 && n.first.onlyName(given)
	grammar := t.is(function|title) || t.cue() != 0
	switch {
	case !t.word() || oneOf(s.at(t.end), "@_") || grammar && (!t.is(surname) || !t.has(capital)):
		return false
	case t.onlyName(surname):
		return true
	case !t.has(capital) && n.first.has(capital):
		return s.at(t.start-1) == '-' && n.words == 1 && (t.is(given) || !s.noName(t)) // Soo-jin
	case t.has(capital) != n.first.has(capital):
		return false
	case t.onlyName(given):
		return true
	case t.has(capital):
		return s.continuesCapitalised(n.first, t, expected)
	case s.rare(t):
		return s.weightOf(t, false) > 0 || expected && s.closes(t) || afterGiven && !s.misspelt(t)
	}
	// An English word may be a surname, as in "tomomi sparks, …".
	isSurname := t.is(surname) || t.publicSurname() && !t.is(common)
	closes := s.closes(t) || among(s.str(s.after(t)), personVerbs)
	return afterGiven && t.is(surname) || n.words == 1 && isSurname && closes && !t.is(street|weakStreet)
}

func (s *scanner) continuesCapitalised(first, t token, expected bool) bool {
	switch {
	case t.is(surname) || t.is(given) && !t.is(month):
		return true
	case t.is(common) || t.has(lower) && s.humped(t) || t.has(lower) != first.has(lower) && t.size() <= 3:
		return false
	}
	afterGiven := first.onlyName(given) || s.rare(first) && first.publicGiven()
	return !s.noName(t) || afterGiven && t.publicSurname() || (expected || first.onlyName(given)) && s.closes(t)
}
