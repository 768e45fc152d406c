package redact

import "strings"

// Postcodes' layouts, longest first. See [reader.fits]. The distinct ones count
// wherever they stand.
var (
	distinctPostcodes = []string{"AA99 9AA", "AA9A 9AA", "AA9 9AA", "A99 9AA", "A9A 9AA", "A9A 9A9", "A9 9AA"}
	otherPostcodes    = []string{
		"99999-9999", "99999-999", "9999-999", "999-9999", "9999 AA", "999 999",
		"9999AA", "99-999", "999 99", "999999", "99999", "9999",
	}
)

// postcodeEnd returns the end of the postcode that starts with t, or 0.
func (s *scanner) postcodeEnd(t token) int {
	if !t.has(digit) || t.size() > 6 {
		return 0
	}
	layouts := otherPostcodes
	if t.has(capital) {
		layouts = distinctPostcodes
	}
	end := s.fitsAny(t.start, layouts)
	if end == 0 || s.continuesNumber(end, "-./:") || s.quantity(t.start, end) {
		return 0
	}
	if end > t.end && s.continuesNumber(end, " ") {
		return 0 // the start of a phone number
	}
	return end
}

// postcode reads one that is labelled, or whose form is distinct.
func (s *scanner) postcode(t token) bool {
	labelled := s.direct() == cuePostcode
	if labelled || t.has(capital) && s.direct() != cueKeep {
		if end := s.postcodeEnd(t); end > 0 {
			return s.add(Address, t.start, end)
		}
	}
	return s.addIf(labelled && s.isHouseNumber(t), Address, t.start, t.end)
}

// addAddress hides a street, given as its first and last tokens, together with
// the numbers before it and the flat, town and postcode after it.
func (s *scanner) addAddress(first, last token) bool {
	first = s.numberBefore(s.numberBefore(first)) // a flat's, and the house's
	s.numberApart(first)
	if last.has(digit) && oneOf(s.at(last.end), "-/") && s.isHouseNumber(s.lex(last.end+1)) {
		last = s.after(last) // 12-14
	}
	caseless := count(s.text[first.start:last.end]).upper == 0
	return s.add(Address, first.start, s.localityEnd(last, caseless))
}

// numberApart hides a house number that small words part from its street, as in
// "number 23 on Elm Street".
func (s *scanner) numberApart(first token) {
	t := s.before(first)
	for n := 0; n < 2 && t.is(function|particle); n++ {
		t = s.before(t)
	}
	s.addIf(s.isHouseNumber(t) && among(s.str(s.before(t)), numberWords) && s.near() != cueKeep, Address, t.start, t.end)
}

// localityEnd reads on from a street, up to the last flat, postcode or town that follows it.
func (s *scanner) localityEnd(t token, caseless bool) int {
	const mostParts = 14
	end := t.end
	for range mostParts {
		next := s.after(t)
		if !s.joinsLocality(t, next) {
			break
		}
		code, number := s.postcodeEnd(next), s.unitNumber(next)
		switch {
		case code > 0:
			next, end = s.upTo(code), code
		case number.ok() && (next.is(unit|postBox) || strings.EqualFold(s.str(next), "box")):
			next, end = number, number.end
		case next.has(digit) && strings.ContainsAny(s.gap(t, next), "#"):
			_, end = s.joined(next)
		case !s.inLocality(next, caseless):
			return end
		case s.endsTown(next, caseless):
			end = next.end
		}
		t = next
	}
	return end
}

func (s *scanner) joinsLocality(t, next token) bool {
	gap := s.gap(t, next)
	abbreviated := t.size() <= 4 && t.is(street|weakStreet|saint) || t.size() == 1 && t.word()
	if abbreviated && (gap != ". " || next.has(digit) || next.is(unit) || t.is(saint)) {
		gap = strings.TrimPrefix(gap, ".")
	}
	return only(gap, " \t,\r\n>-#'") && strings.Count(gap, "\n") <= 2
}

// inLocality reports whether t can be a word of a town or a state, or lead on to one.
func (s *scanner) inLocality(t token, caseless bool) bool {
	state := t.word() && t.size() == 2 && s.postcodeEnd(s.after(t)) > 0
	switch {
	case t.cue() != 0 && !t.is(given|surname) || oneOf(s.at(t.end), ":@"): // a label, or an email address
		return false
	case state || t.is(particle):
		return true
	case t.is(function):
		return false
	}
	return t.capitalised() || caseless && (s.canBeTown(t) || t.is(saint) || t.word() && s.after(t).is(place))
}

// endsTown reports whether a word of the locality is its last for all that is known so far.
func (s *scanner) endsTown(t token, caseless bool) bool {
	if t.is(street|weakStreet) || t.size() <= 2 && only(s.str(t), "NSEW") {
		return true
	}
	afterPostcode := s.before(t).has(digit) && s.at(t.start-1) == ' ' && t.has(capital)
	townLike := s.canBeTown(t) || !caseless && t.has(capital) && !t.is(common|greeting)
	return afterPostcode && !t.is(function) || townLike && s.closes(t)
}

func (s *scanner) canBeTown(t token) bool {
	return t.is(place) || t.word() && !s.everyday(t) && (!s.english(t) || t.publicPlace() || t.publicSurname())
}
