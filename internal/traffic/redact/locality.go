package redact

import "strings"

// Postcodes' layouts, longest first. See [reader.fits]. The distinct ones count
// wherever they stand.
var (
	distinctPostcodes = []string{"AA99 9AA", "AA9A 9AA", "AA9 9AA", "A99 9AA", "A9A 9AA", "A9A 9A9", "A9 9AA"}
	otherPostcodes    = []string{
		"99999-9999", "99999-999", "9999-999", "999-9999", "9999 AA", "999 999", "9999AA", "99-999", "999 99", "999999", "99999", "9999",
	}
)

func (r *reader) fitsAny(start int, layouts []string) int {
	for _, layout := range layouts {
		if r.fits(start, layout) {
			return start + len(layout)
		}
	}
	return 0
}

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
	if end == 0 || oneOf(s.at(end), "-./:") && isDigit(s.at(end+1)) || s.quantity(t.start, end) {
		return 0
	}
	if s.at(end) == ' ' && end > t.end && isDigit(s.at(end+1)) {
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

// localityEnd reads on from a street. A capitalised word counts as a town when a
// postcode follows, or a comma, a postcode or a flat's number stands before it. In an
// address written without capitals, any unfamiliar word may be one.
func (s *scanner) localityEnd(t token, caseless bool) int {
	end, lines := t.end, 0
	coded := t.numeric() && t.size() == 5
	town := coded
	for range 14 {
		next := s.after(t)
		gap := s.gap(t, next)
		if lines += strings.Count(gap, "\n"); lines > 6 || !s.joinsLocality(t, gap) {
			break
		}
		if strings.Contains(gap, "\n") {
			town = false
		} else if strings.Contains(gap, ",") {
			town = end == t.end
		}
		if code := s.postcodeEnd(next); code > 0 && !coded {
			end, coded, town, t = code, true, true, s.upTo(code)
			continue
		}
		if number := s.unitNumber(next); number.ok() && next.is(unit|postBox) && s.at(next.end) != ':' {
			end, town, t = number.end, true, number
			continue
		}
		if strings.Contains(gap, "#") && next.has(digit) && next.size() <= 4 && end == t.end {
			end, t = next.end, next
			continue
		}
		direction := next.size() <= 2 && gap == " " && end == t.end && only(s.str(next), "NSEW")
		label := next.cue != 0 && !next.is(given|surname) || s.at(next.end) == ':' || s.at(next.end) == '@'
		proper := next.capitalised() || caseless && next.word() && !s.everyday(next)
		if label || !proper && !next.is(particle) || next.is(function) && next.has(lower) && !next.is(particle) || s.str(next) == "I" {
			break
		}
		if proper && (town && (next.has(capital) || s.endsClause(next.end)) || direction || gap == " " && end == t.end && next.is(street|weakStreet)) {
			end = next.end
		}
		t = next
	}
	return end
}

func (s *scanner) joinsLocality(t token, gap string) bool {
	if strings.HasPrefix(gap, ".") && (t.size() <= 4 && t.word() && t.is(street|weakStreet|saint) || t.size() == 1) {
		gap = gap[1:]
		if next := s.after(t); gap == " " && !next.has(digit) && !next.is(unit) && !t.is(saint) {
			return false
		}
	}
	return only(gap, " \t,\r\n>-#'") && strings.Count(gap, "\n") <= 2
}
