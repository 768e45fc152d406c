package redact

import "strings"

// streetAfterName reads "12 Baker Street" or "Berliner Straße 12" from the word for street.
func (s *scanner) streetAfterName(kind token) bool {
	if kind.is(notStreet) {
		return false
	}
	announced := s.near() == cueAddress || s.near() == cueStreet
	proper := kind // the first of the capitalised words before it
	first, plain := kind, true
	for range 5 {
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
		cased := proper == first && kind.has(capital)
		if number != first && (kind.is(street) || cased || announced || !plain && s.closesStreet(first, kind)) {
			return s.addAddress(number, kind)
		}
	}
	return proper != kind && s.properStreet(proper, kind, announced)
}

// inStreetName reports whether t can be the word of a street's name that stands before next.
func (s *scanner) inStreetName(t, next token) bool {
	gap := s.gap(t, next)
	joined := anyOf(gap, " ", "-", "'") || gap == ". " && t.size() <= 2
	opensName := t.has(capital) && s.before(t).has(digit) // 12 The Green
	smallWord := t.is(function|measure) && t.size() > 1 && !opensName
	return joined && !smallWord && t.cue() == 0 && (t.word() || s.ordinal(t))
}

// closesStreet reports whether the words around an everyday one such as "drive" show it to end a street's name.
func (s *scanner) closesStreet(first, kind token) bool {
	ends := s.endsClause(kind.end) && (s.rare(first) || !kind.is(common))
	return ends || s.after(kind).is(unit) || s.speaksOfAddress(first)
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

// properStreet judges a street that has capitals, and no number before it.
func (s *scanner) properStreet(first, kind token, announced bool) bool {
	last := s.numberAfter(kind)
	switch {
	case s.beforeCapital(kind) && s.ordinary(first.start, s.after(kind).end): // Book Road Trip
	case kind.is(street) && (last != kind || kind.has(capital) && kind.size() > 2), kind.has(capital) && announced:
		return s.addAddress(first, last)
	case kind.titleCase() && !kind.is(title|saint) && !s.after(kind).capitalised():
		s.suspect(Address, first.start, last.end)
	}
	return false
}

// rareStreet returns the first word of a street that has no word for "street", as in
// "he lives at pod floriánem 12". It is given the last.
func (s *scanner) rareStreet(last token) token {
	inName := func(t token) bool { return s.rare(t) || t.is(particle|street|streetLead) && !t.is(function) }
	if !inName(last) {
		return token{}
	}
	first := last
	for n := 0; n < 3 && anyOf(s.gap(s.before(first), first), " ", "-", ". ") && inName(s.before(first)); n++ {
		first = s.before(first)
	}
	nameLike := first != last || last.has(foreign) || spelledLikeName(s.str(last)) && !s.before(last).is(addressTopic)
	if nameLike && s.speaksOfAddress(first) {
		return first
	}
	return token{}
}

// streetBeforeName reads "12 rue de Rivoli" or "Calle Mayor 12" from the word for street.
func (s *scanner) streetBeforeName(kind token) bool {
	last, proper := s.nameAfterStreet(kind)
	first, number := s.numberBefore(kind), s.numberAfter(last)
	numbered := first != kind || number != last
	crossing := s.after(number)
	switch {
	case kind.is(notStreet):
	case last == kind: // Calle 45 # 12-34
		crosses := kind.is(streetLead) && strings.Contains(s.gap(number, crossing), "#") && crossing.has(digit)
		return crosses && s.addAddress(kind, crossing)
	case kind.is(streetLead) && (numbered || proper), proper && numbered:
		return s.addAddress(first, number)
	case proper && kind.has(capital):
		s.suspect(Address, kind.start, last.end)
	}
	return false
}

// nameAfterStreet returns the last word of the name after a word such as "rue", or that word.
// The name is proper if it has capitals.
func (s *scanner) nameAfterStreet(kind token) (last token, proper bool) {
	last = kind
	for t, n := kind, 0; n < 7; n++ {
		next := s.after(t)
		gap := s.gap(t, next)
		adjacent := anyOf(gap, " ", "-", "'") || anyOf(gap, ". ", ".") && t.size() <= 4
		if t == kind && kind.size() == 1 { // C/ Mayor
			adjacent = anyOf(gap, "/ ", "/")
		}
		if !adjacent || !next.word() || next.is(unit) {
			break
		}
		t = next
		if t.is(particle) {
			continue
		}
		// Without capitals the name is one word, or two before a number.
		beyond := !t.has(capital) && (proper || last != kind && s.numberAfter(t) == t)
		if beyond || t.is(function) {
			break
		}
		last = t
		proper = proper || t.has(capital) && (kind.is(streetLead) || !t.is(common) || t.is(given|saint))
	}
	return last, proper
}
