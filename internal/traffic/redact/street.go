package redact

import "strings"

// streetAfterName reads "12 Baker Street" or "Berliner Straße 12" from the word for street.
func (s *scanner) streetAfterName(kind token) bool {
	announced := s.near() == cueAddress || s.near() == cueStreet
	proper := kind // the first of the capitalised words before it
	first, plain := kind, true
	for n := range 6 {
		t := s.before(first)
		if !s.inStreetName(t, first) {
			break
		}
		capitalised := t.has(capital) && !t.is(function) || s.ordinal(t)
		if proper == first && capitalised && (proper == kind || !t.is(common) || s.before(t).has(digit)) {
			proper = t
		}
		first, plain = t, plain && t.is(common)
		number := s.numberBefore(first)
		if number == first {
			continue
		}
		cased := proper == first && kind.has(capital)
		if n >= 4 && !cased && !first.has(capital) {
			break
		}
		if kind.is(street) || cased || announced || !plain && s.closesStreet(first, kind) {
			return s.addAddress(number, kind)
		}
	}
	return proper != kind && s.properStreet(proper, kind, announced)
}

// closesStreet reports whether what follows an everyday word such as "drive" shows it to end a street's name.
func (s *scanner) closesStreet(first, kind token) bool {
	next := s.after(kind)
	return next.is(unit) && s.unitNumber(next).ok() || s.endsClause(kind.end) && (s.rare(first) || !kind.is(common)) ||
		s.rare(first) && s.speaksOfAddress(first)
}

// speaksOfAddress reports whether a word such as "lives" or "deliver" stands shortly before t.
func (s *scanner) speaksOfAddress(t token) bool {
	const reach = 10
	for range reach {
		t = s.before(t)
		if t.is(addressTopic) {
			return true
		}
	}
	return false
}

// rareStreet returns the first word of a street that has no word for "street", as in
// "he lives at pod floriánem 12". It is given the last word and the number after it.
func (s *scanner) rareStreet(last, number token) token {
	inName := func(t token) bool {
		return s.rare(t) && !t.is(software|technical) || t.is(particle|street|streetLead) && !t.is(function)
	}
	if !inName(last) || !s.spaced(last, number) {
		return token{}
	}
	first := last
	for n := 0; n < 3 && anyOf(s.gap(s.before(first), first), " ", "-", ". ") && inName(s.before(first)); n++ {
		first = s.before(first)
	}
	lead := s.before(s.numberBefore(first))
	placed := anyOf(strings.ToLower(s.str(lead)), "at", "on", "to", "in", "is", "of", "with") || lead.cue() == cueAddress
	nameLike := first != last || last.has(foreign) || spelledLikeName(s.str(last))
	if placed && nameLike && s.speaksOfAddress(first) && s.inEnglish() {
		return first
	}
	return token{}
}

// inStreetName reports whether t can be the word of a street's name that stands before next.
func (s *scanner) inStreetName(t, next token) bool {
	gap := s.gap(t, next)
	joined := anyOf(gap, " ", "-", "'") || gap == ". " && t.size() <= 2
	if !joined || t.has(wide) || t.cue() != 0 || !t.word() && !s.ordinal(t) {
		return false
	}
	smallWord := t.is(function|measure) && t.size() > 1
	return !smallWord || t.has(capital) && s.before(t).has(digit) // 12 The Green
}

// properStreet judges a street that has capitals, and no number before it.
func (s *scanner) properStreet(first, kind token, announced bool) bool {
	last, next := s.numberAfter(kind), s.after(kind)
	switch {
	case s.spaced(kind, next) && next.titleCase() && s.ordinary(first.start, next.end): // Book Road Trip
	case kind.is(street) && (last != kind || kind.has(capital) && kind.size() > 2), kind.has(capital) && announced:
		return s.addAddress(first, last)
	case kind.titleCase() && !kind.is(title|saint) && !next.capitalised() && s.at(kind.start-1) != '-':
		s.suspect(Address, first.start, last.end)
	}
	return false
}

// streetBeforeName reads "12 rue de Rivoli" or "Calle Mayor 12" from the word for street.
func (s *scanner) streetBeforeName(kind token) bool {
	last, proper, joined := s.nameAfterStreet(kind)
	first, number := s.numberBefore(kind), s.numberAfter(last)
	numbered := first != kind || number != last
	crossing := s.after(number)
	switch {
	case last == kind:
		// Calle 45 # 12-34
		if kind.is(streetLead) && strings.Contains(s.gap(number, crossing), "#") && crossing.has(digit) {
			return s.addAddress(kind, crossing)
		}
	case kind.is(streetLead) && (numbered || proper), proper && (numbered || joined && kind.has(capital)):
		return s.addAddress(first, number)
	case proper && kind.has(capital):
		s.suspect(Address, kind.start, last.end)
	}
	return false
}

// nameAfterStreet returns the last word of the name after a word such as "rue", or that word.
// The name is proper if it has capitals, and joined if a word such as "de" opens it.
func (s *scanner) nameAfterStreet(kind token) (last token, proper, joined bool) {
	last = kind
	for t, n := kind, 0; n < 7; n++ {
		next := s.after(t)
		gap := s.gap(t, next)
		adjacent := anyOf(gap, " ", "-", "'") || anyOf(gap, ". ", ".") && t.size() <= 4
		if n == 0 && kind.size() == 1 { // C/ Mayor
			adjacent = anyOf(gap, "/ ", "/")
		}
		if !adjacent || !next.word() {
			break
		}
		t = next
		if t.is(particle) {
			joined = joined || last == kind
			continue
		}
		beforeNumber := s.numberAfter(t) != t
		// Without capitals the name is one word, or two before a number.
		beyond := !t.has(capital) && (proper || t.cue() != 0 || last != kind && !joined && !beforeNumber)
		if beyond || t.is(unit) || t.is(function) && (!t.has(capital) || !beforeNumber) {
			break
		}
		last = t
		proper = proper || t.has(capital) && (kind.is(streetLead) || !t.is(common) || t.is(given|saint) || joined)
		joined = joined && proper
	}
	return last, proper, joined
}
