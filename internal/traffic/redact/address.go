package redact

import "strings"

// Endings of streets whose name and kind make one word. The weak ones count
// only before a house number.
var (
	streetEndings = strings.Fields(`
		straße strasse gasse allee straat laan gracht plein steeg gatan vägen gränd veien vegen gaten vej gade stræde
		katu kuja polku vegur stræti braut boulevard stigen gränden`)
	weakStreetEndings = strings.Fields(`
		str weg platz ring damm ufer pfad steig markt graben kade dijk singel dreef hof pad baan lei vænget torv plads
		gata väg torget vei tie tori ova ská ska owa iela gatvė`)
)

var (
	numberWords       = strings.Fields("no nr n nº num number nummer número numéro numero")
	ordinalEndings    = strings.Fields("st nd rd th")
	placePrepositions = strings.Fields("at in op aan en an à na på")
	buildingWords     = strings.Fields("building house gebäude bâtiment edificio civico gebouw bygning")
	// streetPrepositions open German streets such as "Am Markt" and "Unter den Linden".
	streetPrepositions = strings.Fields("am an im auf unter hinter zum zur")
)

// address is called at each word that may be a part of a street address.
func (s *scanner) address(t token) bool {
	if t.is(notStreet) {
		return false
	}
	found := t.is(street|weakStreet) && s.streetAfterName(t) ||
		t.is(streetLead|weakStreetLead) && s.streetBeforeName(t) ||
		t.is(unit|postBox) && s.unitAddress(t)
	switch {
	case found:
	case t.is(addressLead) || t.cue() == cueAddress || t.cue() == cueStreet:
		s.announcedAddress(t)
	case t.capitalised() && !t.is(common|given) && endsIn(s.str(t), streetEndings):
		return s.addAddress(t, s.numberAfter(t))
	}
	return found
}

// isHouseNumber reports whether t can be a number such as 12 or 221B.
func (s *scanner) isHouseNumber(t token) bool {
	size := s.digitsAt(t.start)
	if !t.ok() || size == 0 || size > 6 || t.size() > size+1 {
		return false
	}
	decimal := s.followsNumber(t.start, ".:,") || s.continuesNumber(t.end, ".")
	return !decimal && s.figureEnd(t.start) == 0 && !s.quantity(t.start, t.end)
}

// numberAfter returns the house number after a street's last word, or that word.
func (s *scanner) numberAfter(t token) token {
	last, next := t, s.after(t)
	if among(s.str(next), numberWords) {
		last, next = next, s.after(next)
	}
	gap := s.gap(last, next)
	sentenceEnds := gap == ". " && last.size() > 3 && !strings.HasSuffix(s.str(last), "str")
	if shortGap(gap, 3, " ,.#º°") && !sentenceEnds && gap != "," && s.isHouseNumber(next) {
		return next
	}
	return t
}

// numberBefore returns the house number before a street's first word, or that word.
func (s *scanner) numberBefore(t token) token {
	previous := s.before(t)
	if anyOf(s.str(previous), "bis", "ter") {
		t, previous = previous, s.before(previous)
	}
	if anyOf(s.gap(previous, t), " ", ", ", "-", "/") && s.isHouseNumber(previous) {
		return previous
	}
	return t
}

func (s *scanner) ordinal(t token) bool {
	size := s.digitsAt(t.start)
	return size > 0 && size <= 3 && t.size() == size+2 && among(s.text[t.end-2:t.end], ordinalEndings)
}

// houseNumber is called at each number, and reads the addresses that only their
// numbers give away: "hauptstr. 5", "Allika 46, 10111 Tallinn", a postcode.
func (s *scanner) houseNumber(t token) bool {
	if t.size() > 6 {
		return false
	}
	if s.postcode(t) {
		return true
	}
	name := s.before(t)
	if !name.word() || name.is(common|month|link) && !name.is(street) || name.cue() != 0 || s.numberAfter(name) != t {
		return false
	}
	if s.endsAsStreet(name) {
		return s.addAddress(name, t)
	}
	if first := s.rareStreet(name, t); first.ok() {
		return s.addAddress(first, t)
	}
	next, first := s.after(t), s.properStart(name)
	codeEnd := s.postcodeEnd(next)
	townFollows := codeEnd > 0 && strings.ContainsAny(s.gap(t, next), ",\n") && s.from(codeEnd).capitalised()
	if name.has(capital) && townFollows {
		return s.addAddress(first, t)
	}
	closes := s.endsClause(t.end) || next.is(function)
	if name.titleCase() && closes && among(s.str(s.before(first)), placePrepositions) {
		s.suspect(Address, first.start, t.end)
	}
	return false
}

// postcode reads one that is labelled, or whose form is distinct.
func (s *scanner) postcode(t token) bool {
	labelled := s.direct() == cuePostcode
	if labelled || t.has(capital) && s.near() != cueKeep {
		if end := s.postcodeEnd(t); end > 0 {
			return s.add(Address, t.start, end)
		}
	}
	return s.addIf(labelled && s.isHouseNumber(t), Address, t.start, t.end)
}

// endsAsStreet reports whether a word before a house number is a street's name.
func (s *scanner) endsAsStreet(t token) bool {
	word := s.str(t)
	marked := t.has(capital) || strings.HasSuffix(word, "str") || strings.HasSuffix(word, "weg")
	return endsIn(word, streetEndings) || marked && endsIn(word, weakStreetEndings) && !strings.HasSuffix(word, "ering")
}

// properStart returns the first of the capitalised words that end with t.
func (s *scanner) properStart(t token) token {
	first := t
	for range 4 {
		previous := s.before(t)
		proper := previous.capitalised() && !previous.is(function) && previous.cue() == 0
		if !anyOf(s.gap(previous, t), " ", "-") || !proper && !previous.is(particle) {
			break
		}
		t = previous
		if t.has(capital) {
			first = t
		}
	}
	return first
}

// unitAddress reads a post office box, or a flat with the street before it.
func (s *scanner) unitAddress(t token) bool {
	number := s.unitNumber(t)
	if !number.ok() {
		return false
	}
	if box := s.after(number); t.is(unit) && strings.EqualFold(s.str(box), "box") && s.unitNumber(box).ok() {
		return s.addAddress(t, s.unitNumber(box))
	}
	if t.is(postBox) {
		return s.addAddress(s.lex(s.phrases.start), number)
	}
	house := s.before(t)
	name := s.before(house)
	streetLike := name.word() && (name.has(capital) && !name.is(common) || !s.everyday(name))
	closes := s.endsClause(number.end) || s.after(number).is(function)
	switch {
	case streetLike && s.spaced(name, house) && s.isHouseNumber(house):
		return s.addAddress(s.properStart(name), number)
	case s.at(t.end) == ':': // a form's label
		s.suspect(Address, number.start, number.end)
	case !t.is(common):
		return s.addAddress(t, number)
	case t.has(capital) || closes && among(s.str(t), buildingWords):
		s.suspect(Address, t.start, number.end)
	}
	return false
}

// unitNumber returns the number or letter after a word such as "flat", if there is one.
func (s *scanner) unitNumber(t token) token {
	next := s.after(t)
	if !shortGap(s.gap(t, next), 3, " .#:") || next.size() > 6 {
		return token{}
	}
	if next.has(digit) && !s.quantity(next.start, next.end) || s.initial(next) {
		return next
	}
	return token{}
}

// announcedAddress reads the words and number after "address:" or "lives at".
func (s *scanner) announcedAddress(lead token) {
	first, introduced := s.valueAfter(lead)
	if !introduced && !lead.is(addressLead) {
		return
	}
	var last token
	numbers, words, placed := 0, 0, false
	for t, n := first, 0; n < 8; n++ {
		expected := numbers > 0 || placed || lead.cue() == cueStreet
		inAddress := true
		switch {
		case s.isHouseNumber(t):
			numbers++
			last = t
		case t.capitalised() && !t.is(function) && t.cue() == 0 && (expected || !t.is(common)):
			words++
			last = t
		case n == 0 && t.has(capital) && among(s.str(t), streetPrepositions):
			placed = true
		default:
			inAddress = n > 0 && (t.is(particle) || placed && s.str(t) == "dem")
		}
		next := s.after(t)
		gap := s.gap(t, next)
		joined := anyOf(gap, " ", "-") || gap == ". " && t.size() <= 4 && !t.has(digit)
		if !inAddress || !joined || words > 0 && last.has(digit) {
			break
		}
		t = next
	}
	if words > 0 && (numbers > 0 || lead.cue() == cueStreet) {
		s.addAddress(first, last)
	}
}
