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

// addAddress hides a street, given as its first and last tokens, together with
// the numbers before it and the flat, town and postcode after it.
func (s *scanner) addAddress(first, last token) bool {
	for range 2 {
		if number := s.numberBefore(first); number.start >= s.done {
			first = number
		}
	}
	s.numberApart(first)
	if last.has(digit) && oneOf(s.at(last.end), "-/") && s.isHouseNumber(s.lex(last.end+1)) {
		last = s.after(last) // 12-14
	}
	return s.add(Address, first.start, s.localityEnd(last, count(s.text[first.start:last.end]).upper == 0))
}

// numberApart hides a house number that small words part from its street, as in
// "number 23 on Elm Street".
func (s *scanner) numberApart(first token) {
	t := s.before(first)
	for n := 0; n < 2 && t.is(function|particle); n++ {
		t = s.before(t)
	}
	if t.start >= s.done && s.isHouseNumber(t) && among(s.str(s.before(t)), numberWords) && s.near() != cueKeep {
		s.add(Address, t.start, t.end)
	}
}

// locality is what has been read of the flat, town and postcode after a street.
type locality struct {
	end      int  // of what is known to belong to the address
	coded    bool // it has its postcode
	townNext bool // a comma, a postcode or a flat's number stands before the next word
	caseless bool // it is written without capitals, so any unfamiliar word may be a town
}

// localityEnd reads on from a street. Words that may be a town count when one is
// expected, or when a postcode follows them.
func (s *scanner) localityEnd(t token, caseless bool) int {
	coded := t.numeric() && t.size() == 5
	l := locality{end: t.end, coded: coded, townNext: coded, caseless: caseless}
	for n, lines := 0, 0; n < 14 && t.ok(); n++ {
		gap := s.gap(t, s.after(t))
		lines += strings.Count(gap, "\n")
		if lines > 6 || !s.joinsLocality(t, gap) {
			break
		}
		if strings.Contains(gap, "\n") {
			l.townNext = false
		} else if strings.Contains(gap, ",") {
			l.townNext = l.end == t.end
		}
		t = s.localityPart(&l, t, gap)
	}
	return l.end
}

// localityPart reads the part after t and returns its last token, or none if the address is over.
func (s *scanner) localityPart(l *locality, t token, gap string) token {
	next := s.after(t)
	if code := s.postcodeEnd(next); code > 0 && !l.coded {
		l.end, l.coded, l.townNext = code, true, true
		return s.upTo(code)
	}
	isUnit := next.is(unit|postBox) || strings.EqualFold(s.str(next), "box")
	if number := s.unitNumber(next); number.ok() && isUnit && s.at(next.end) != ':' {
		l.end, l.townNext = number.end, true
		return number
	}
	adjoins := l.end == t.end
	if adjoins && strings.Contains(gap, "#") && next.has(digit) && next.size() <= 4 {
		l.end = next.end
		return next
	}
	label := next.cue() != 0 && !next.is(given|surname) || oneOf(s.at(next.end), ":@")
	nextClause := next.is(function) && next.has(lower) && !next.is(particle) || s.str(next) == "I"
	proper := next.capitalised() || l.caseless && s.canBeTown(next)
	// Without capitals, "west", "united" or "on" may lead on to a town or a postcode.
	state := next.size() == 2 && s.postcodeEnd(s.after(next)) > 0 && strings.Contains(gap, ",")
	leadsOn := next.is(particle) || l.caseless && next.word() && (state || next.is(saint) || s.after(next).is(place))
	if label || nextClause && !state || !proper && !leadsOn {
		return token{}
	}
	closes := s.endsClause(next.end) || s.after(next).is(function)
	lowerCaseTown := l.caseless && closes && (gap != " " || next.is(place) || s.rare(next))
	town := l.townNext && (next.has(capital) || closes) || lowerCaseTown
	direction := next.size() <= 2 && only(s.str(next), "NSEW")
	if proper && (town || adjoins && gap == " " && (direction || next.is(street|weakStreet))) {
		l.end = next.end
	}
	return next
}

func (s *scanner) canBeTown(t token) bool {
	return t.is(place) || t.word() && !s.everyday(t) && (!s.english(t) || t.publicPlace() || t.publicSurname())
}

func (s *scanner) joinsLocality(t token, gap string) bool {
	abbreviated := t.size() == 1 || t.size() <= 4 && t.word() && t.is(street|weakStreet|saint)
	if abbreviated && strings.HasPrefix(gap, ".") {
		gap = gap[1:]
		if next := s.after(t); gap == " " && !next.has(digit) && !next.is(unit) && !t.is(saint) {
			return false
		}
	}
	return only(gap, " \t,\r\n>-#'") && strings.Count(gap, "\n") <= 2
}
