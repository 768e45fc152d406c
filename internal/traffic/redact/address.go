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
)

// streetInOneWord reads "Hauptstraße", and any number after it.
func (s *scanner) streetInOneWord(t token) bool {
	return !t.is(common|given) && endsIn(s.str(t), streetEndings) && s.addAddress(t, s.numberAfter(t))
}

// isHouseNumber reports whether t can be a number such as 12 or 221B.
func (s *scanner) isHouseNumber(t token) bool {
	size := s.digitsAt(t.start)
	if !t.ok() || size == 0 || size > 6 || t.size() > size+1 {
		return false
	}
	figure := s.followsNumber(t.start, ".:,") || s.continuesNumber(t.end, ".") || s.figureEnd(t.start) > 0
	return !figure && !s.quantity(t.start, t.end)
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
	if anyOf(s.gap(previous, t), " ", ", ", "-", "/") && s.isHouseNumber(previous) {
		return previous
	}
	return t
}

func (s *scanner) ordinal(t token) bool {
	return t.size() == s.digitsAt(t.start)+2 && t.has(digit) && among(s.text[t.end-2:t.end], ordinalEndings)
}

// houseNumber reads the addresses that only their numbers give away: "hauptstr. 5", "Allika 46, 10111 Tallinn".
func (s *scanner) houseNumber(t token) bool {
	name := s.before(t)
	if !name.word() || name.is(common|month|link) || name.cue() != 0 || s.numberAfter(name) != t {
		return false
	}
	if s.endsAsStreet(name) {
		return s.addAddress(name, t)
	}
	if first := s.rareStreet(name); first.ok() {
		return s.addAddress(first, t)
	}
	first := s.properStart(name)
	if (name.has(capital) || s.rare(name)) && s.beforeTown(t) {
		return s.addAddress(first, t)
	}
	if name.titleCase() && s.closes(t) && among(s.str(s.before(first)), placePrepositions) {
		s.suspect(Address, first.start, t.end)
	}
	return false
}

// beforeTown reports whether a comma or a new line follows a number, and then a postcode and a town.
func (s *scanner) beforeTown(number token) bool {
	code := s.after(number)
	end := s.postcodeEnd(code)
	town := s.from(end)
	return end > 0 && strings.ContainsAny(s.gap(number, code), ",\n") && (town.capitalised() || s.canBeTown(town))
}

// endsAsStreet reports whether a word before a house number is a street's name.
func (s *scanner) endsAsStreet(t token) bool {
	return endsIn(s.str(t), streetEndings) || endsIn(s.str(t), weakStreetEndings) && !s.english(t)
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
	if box := s.after(number); strings.EqualFold(s.str(box), "box") && s.unitNumber(box).ok() {
		return s.addAddress(t, s.unitNumber(box))
	}
	house := s.before(t)
	name := s.before(house)
	switch {
	case t.is(postBox):
		return s.addAddress(s.lex(s.phrases.start), number)
	case name.word() && !s.everyday(name) && s.isHouseNumber(house):
		return s.addAddress(s.properStart(name), number)
	case !t.is(common):
		return s.addAddress(t, number)
	case t.has(capital) || s.closes(number):
		s.suspect(Address, t.start, number.end)
	}
	return false
}

// unitNumber returns the number or letter after a word such as "flat", if there is one.
func (s *scanner) unitNumber(t token) token {
	next := s.after(t)
	numbered := next.has(digit) && next.size() <= 6 && !s.quantity(next.start, next.end)
	if shortGap(s.gap(t, next), 3, " .#:") && (numbered || s.initial(next)) {
		return next
	}
	return token{}
}

// announcedAddress reads the capitalised words and the number after "address:" or "lives at".
// After a colon, a house's name needs no number.
func (s *scanner) announcedAddress(lead token) bool {
	first, introduced := s.valueAfter(lead)
	if !introduced && !lead.is(addressLead) {
		return false
	}
	last, numbered := s.addressWords(first)
	labelled := lead.cue() == cueAddress && strings.ContainsAny(s.gap(lead, s.after(lead)), ":=")
	named := lead.cue() == cueStreet || labelled && last != first
	proper := last.ok() && count(s.text[first.start:last.end]).upper > 0
	found := proper && (numbered && last != first || named && !last.is(state))
	if !numbered {
		last = s.numberAfter(last)
	}
	return found && s.addAddress(first, last)
}

// addressWords returns the last of the capitalised words and house numbers from first on.
func (s *scanner) addressWords(first token) (last token, numbered bool) {
	t := first
	for range 8 {
		switch {
		case s.isHouseNumber(t):
			last, numbered = t, true
		case t.capitalised() && !t.is(function) && t.cue() == 0:
			last = t
		case !t.is(particle) && (t != first || !t.has(capital)): // Im Winkel 3
			return last, numbered
		}
		next := s.after(t)
		abbreviated := s.gap(t, next) == ". " && t.size() <= 4 && !t.has(digit)
		if !anyOf(s.gap(t, next), " ", "-") && !abbreviated {
			break
		}
		t = next
	}
	return last, numbered
}
