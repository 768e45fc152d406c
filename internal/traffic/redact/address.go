package redact

import "strings"

// Endings of streets whose name and kind make one word. The weak ones count
// only before a house number.
var (
	streetEndings = []string{
		"straße", "strasse", "gasse", "allee", "straat", "laan", "gracht", "plein", "steeg", "gatan", "vägen", "gränd",
		"veien", "vegen", "gaten", "vej", "gade", "stræde", "katu", "kuja", "polku", "vegur", "stræti", "braut",
		"boulevard", "stigen", "gränden",
	}
	weakStreetEndings = []string{
		"str", "weg", "platz", "ring", "damm", "ufer", "pfad", "steig", "markt", "graben", "kade", "dijk", "singel", "dreef", "hof", "pad", "baan", "lei",
		"vænget", "torv", "plads", "gata", "väg", "torget", "vei", "tie", "tori", "ova", "ská", "ska", "owa", "iela", "gatvė",
	}
)

// address is called at each word that may be a part of a street address.
func (s *scanner) address(t token) bool {
	switch {
	case t.is(notStreet):
		return false
	case t.is(street|weakStreet) && s.streetAfterName(t),
		t.is(streetLead|weakStreetLead) && s.streetBeforeName(t),
		t.is(unit|postBox) && s.unitAddress(t):
		return true
	case t.is(addressLead) || t.cue == cueAddress || t.cue == cueStreet:
		s.announcedAddress(t)
	case t.capitalised() && !t.is(common|given) && endsIn(s.str(t), streetEndings):
		return s.addAddress(t, s.numberAfter(t))
	}
	return false
}

// isHouseNumber reports whether t can be a number such as 12 or 221B.
func (s *scanner) isHouseNumber(t token) bool {
	_, size := s.integer(t.start)
	if !t.ok() || size == 0 || size > 6 || t.size() > size+1 {
		return false
	}
	decimal := oneOf(s.at(t.start-1), ".:,") && isDigit(s.at(t.start-2)) || s.at(t.end) == '.' && isDigit(s.at(t.end+1))
	return !decimal && s.figureEnd(t.start) == 0 && !s.quantity(t.start, t.end)
}

var numberWords = []string{"no", "nr", "n", "nº", "num", "number", "nummer", "número", "numéro", "numero"}

// numberAfter returns the house number after a street's last word, or that word.
func (s *scanner) numberAfter(t token) token {
	last, next := t, s.after(t)
	if among(s.str(next), numberWords) {
		last, next = next, s.after(next)
	}
	if gap := s.gap(last, next); len(gap) <= 3 && only(gap, " ,.#º°") && (gap != ". " || last.size() <= 3 || strings.HasSuffix(s.str(last), "str")) && s.isHouseNumber(next) {
		return next
	}
	return t
}

// numberBefore returns the house number before a street's first word, or that word.
func (s *scanner) numberBefore(t token) token {
	previous := s.before(t)
	if word := s.str(previous); word == "bis" || word == "ter" {
		t, previous = previous, s.before(previous)
	}
	if gap := s.gap(previous, t); (gap == " " || gap == ", " || gap == "-" || gap == "/") && s.isHouseNumber(previous) {
		return previous
	}
	return t
}

func (s *scanner) ordinal(t token) bool {
	_, size := s.integer(t.start)
	return size > 0 && size <= 3 && t.size() == size+2 && among(s.text[t.end-2:t.end], ordinalEndings)
}

var ordinalEndings = []string{"st", "nd", "rd", "th"}

// streetAfterName reads "12 Baker Street" or "Berliner Straße 12" from the word for street.
func (s *scanner) streetAfterName(kind token) bool {
	announced := s.near() == cueAddress || s.near() == cueStreet
	proper := kind // the first of the capitalised words before it
	first, plain := kind, true
	for n := range 6 {
		t := s.before(first)
		gap := s.gap(t, first)
		if gap != " " && gap != "-" && gap != "'" && (gap != ". " || t.size() > 2) || t.has(wide) {
			break
		}
		if !t.word() && !s.ordinal(t) || t.is(function|measure) && t.size() > 1 && (!t.has(capital) || !s.before(t).has(digit)) || t.cue != 0 {
			break
		}
		if proper == first && (t.has(capital) && !t.is(function) || s.ordinal(t)) && (proper == kind || !t.is(common) || s.before(t).has(digit)) {
			proper = t
		}
		first, plain = t, plain && t.is(common)
		if number := s.numberBefore(first); number != first {
			cased := proper == first && kind.has(capital)
			if n >= 4 && !cased && !first.has(capital) {
				break
			}
			if kind.is(street) || cased || announced || !plain && s.endsClause(kind.end) {
				return s.addAddress(number, kind)
			}
		}
	}
	if proper == kind {
		return false
	}
	last, next := s.numberAfter(kind), s.after(kind)
	switch {
	case s.gap(kind, next) == " " && next.titleCase() && s.ordinary(proper.start, next.end): // Book Road Trip
	case kind.is(street) && (last != kind || kind.has(capital) && kind.size() > 2), kind.has(capital) && announced:
		return s.addAddress(proper, last)
	case kind.titleCase() && !kind.is(title|saint) && !next.capitalised():
		s.suspect(Address, proper.start, last.end)
	}
	return false
}

// streetBeforeName reads "12 rue de Rivoli" or "Calle Mayor 12" from the word for street.
func (s *scanner) streetBeforeName(kind token) bool {
	first, last := s.numberBefore(kind), kind
	numbered := first != kind
	proper, joined := false, false
	for t, n := kind, 0; n < 7; n++ {
		next := s.after(t)
		gap := s.gap(t, next)
		short := (gap == ". " || gap == ".") && t.size() <= 4
		if n == 0 && kind.size() == 1 { // C/ Mayor
			short, gap = gap == "/ " || gap == "/", ""
		}
		if gap != " " && gap != "-" && gap != "'" && !short || !next.word() {
			break
		}
		if t = next; t.is(particle) {
			joined = joined || last == kind
			continue
		}
		// Without capitals the name is one word, or two before a number.
		beyond := proper || t.cue != 0 || last != kind && !joined && s.numberAfter(t) == t
		if t.is(function) && (!t.has(capital) || s.numberAfter(t) == t) || t.is(unit) || !t.has(capital) && beyond {
			break
		}
		last, proper = t, proper || t.has(capital) && (kind.is(streetLead) || !t.is(common) || t.is(given|saint) || joined)
		joined = joined && proper
	}
	number := s.numberAfter(last)
	numbered = numbered || number != last
	switch crossing := s.after(number); {
	case last == kind && kind.is(streetLead) && strings.Contains(s.gap(number, crossing), "#") && crossing.has(digit): // Calle 45 # 12-34
		return s.addAddress(kind, crossing)
	case last == kind:
	case kind.is(streetLead) && (numbered || proper), proper && (numbered || joined && kind.has(capital)):
		return s.addAddress(first, number)
	case proper && kind.has(capital):
		s.suspect(Address, kind.start, last.end)
	}
	return false
}

// houseNumber is called at each number, and reads the addresses that only their
// numbers give away: "hauptstr. 5", "Allika 46, 10111 Tallinn", a postcode.
func (s *scanner) houseNumber(t token) bool {
	if t.size() > 6 {
		return false
	}
	if distinct := t.has(capital) && s.near() != cueKeep; distinct || s.direct() == cuePostcode {
		if end := s.postcodeEnd(t); end > 0 {
			return s.add(Address, t.start, end)
		}
	}
	if s.direct() == cuePostcode && s.isHouseNumber(t) {
		return s.add(Address, t.start, t.end)
	}
	name := s.before(t)
	if !name.word() || name.is(common|month|link) || name.cue != 0 || s.numberAfter(name) != t {
		return false
	}
	word := s.str(name)
	if endsIn(word, streetEndings) || endsIn(word, weakStreetEndings) && (name.has(capital) || strings.HasSuffix(word, "str") || strings.HasSuffix(word, "weg")) && !strings.HasSuffix(word, "ering") {
		return s.addAddress(name, t)
	}
	code := s.after(t)
	if end := s.postcodeEnd(code); name.has(capital) && end > 0 && strings.ContainsAny(s.gap(t, code), ",\n") && s.from(end).capitalised() {
		return s.addAddress(s.properStart(name), t)
	}
	if first := s.properStart(name); name.titleCase() && among(s.str(s.before(first)), placePrepositions) && (s.endsClause(t.end) || code.is(function)) {
		s.suspect(Address, first.start, t.end)
	}
	return false
}

var placePrepositions = []string{"at", "in", "op", "aan", "en", "an", "à", "na", "på"}

// properStart returns the first of the capitalised words that end with t.
func (s *scanner) properStart(t token) token {
	first := t
	for range 4 {
		previous := s.before(t)
		if gap := s.gap(previous, t); gap != " " && gap != "-" || !previous.is(particle) && (!previous.capitalised() || previous.is(function) || previous.cue != 0) {
			break
		}
		if t = previous; t.has(capital) {
			first = t
		}
	}
	return first
}

var buildingWords = []string{"building", "house", "gebäude", "bâtiment", "edificio", "civico", "gebouw", "bygning"}

// unitAddress reads a post office box, or a flat with the street before it.
func (s *scanner) unitAddress(t token) bool {
	number := s.unitNumber(t)
	if !number.ok() {
		return false
	}
	if t.is(postBox) {
		if s.phrases.end == t.end {
			t = s.lex(s.phrases.start)
		}
		return s.addAddress(t, number)
	}
	house := s.before(t)
	if name := s.before(house); s.isHouseNumber(house) && name.word() && (name.has(capital) && !name.is(common) || !s.everyday(name)) && s.gap(name, house) == " " {
		return s.addAddress(s.properStart(name), number)
	}
	switch {
	case s.at(t.end) == ':': // a form's label
		s.suspect(Address, number.start, number.end)
	case !t.is(common):
		return s.addAddress(t, number)
	case t.has(capital) || among(s.str(t), buildingWords) && (s.endsClause(number.end) || s.after(number).is(function)):
		s.suspect(Address, t.start, number.end)
	}
	return false
}

func (s *scanner) unitNumber(t token) token {
	next := s.after(t)
	if gap := s.gap(t, next); len(gap) <= 3 && only(gap, " .#:") && next.size() <= 6 &&
		(next.has(digit) && !s.quantity(next.start, next.end) || s.initial(next)) {
		return next
	}
	return token{}
}

// streetPrepositions open German streets such as "Am Markt" and "Unter den Linden".
var streetPrepositions = []string{"am", "an", "im", "auf", "unter", "hinter", "zum", "zur"}

// announcedAddress reads the words and number after "address:" or "lives at".
func (s *scanner) announcedAddress(lead token) {
	first, introduced := s.valueAfter(lead)
	if !introduced && !lead.is(addressLead) {
		return
	}
	var last token
	numbers, words, placed := 0, 0, false
	for t, n := first, 0; n < 8; n++ {
		switch {
		case s.isHouseNumber(t):
			numbers++
			last = t
		case t.capitalised() && !t.is(function) && t.cue == 0 && (numbers > 0 || placed || !t.is(common) || lead.cue == cueStreet):
			words++
			last = t
		case n == 0 && t.has(capital) && among(s.str(t), streetPrepositions):
			placed = true
		case n == 0 || !t.is(particle) && (!placed || s.str(t) != "dem"):
			n = 8
		}
		next := s.after(t)
		if gap := s.gap(t, next); gap != " " && gap != "-" && (gap != ". " || t.size() > 4 || t.has(digit)) || words > 0 && last.has(digit) {
			break
		}
		t = next
	}
	if words > 0 && (numbers > 0 || lead.cue == cueStreet) {
		s.addAddress(first, last)
	}
}
