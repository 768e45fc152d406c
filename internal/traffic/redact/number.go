package redact

import "strings"

// skipAmountOrUUID passes over a price such as $295.62, a count such as "3 days", or a UUID.
func (s *scanner) skipAmountOrUUID(t token) bool {
	if end := s.uuidEnd(t); end > 0 {
		return s.skipTo(end)
	}
	if !t.numeric() || t.size() > 5 || s.near().document() {
		return false
	}
	if s.at(t.start-1) == '$' {
		_, end := s.joined(t)
		return end-t.start <= 8 && !s.continuesNumber(end, " ") && s.skipTo(end)
	}
	return t.size() <= 2 && s.at(t.start-1) == ' ' && s.at(t.end) == ' ' && s.lex(t.end+1).is(measure)
}

// skipDateOrShortNumber passes over what can be no card, phone number or document.
func (s *scanner) skipDateOrShortNumber(t token) bool {
	if end := s.figureEnd(t.start); end > 0 && s.direct() != cueNationalID {
		return s.skipTo(end)
	}
	start, end := s.joined(t)
	amidFigures := t.start-start >= joinReach && end-t.end >= joinReach
	moreGroups := oneOf(s.at(end), "()") || s.at(end) == ' ' && !isLower(s.at(end+1))
	return amidFigures || end-start < 5 && !moreGroups && !s.near().document()
}

const joinReach = 48

// joined returns the extent of the tokens that hyphens, dots and slashes tie to t.
func (s *scanner) joined(t token) (start, end int) {
	start, end = t.start, t.end
	for t.start-start < joinReach && (isAlnum(s.at(start-1)) || isJoiner(s.at(start-1)) && isAlnum(s.at(start-2))) {
		start--
	}
	for end-t.end < joinReach && (isAlnum(s.at(end)) || isJoiner(s.at(end)) && isAlnum(s.at(end+1))) {
		end++
	}
	return start, end
}

func isJoiner(c byte) bool { return c == '-' || c == '.' || c == '/' || c == '_' }

// uuidEnd returns the end of the UUID that t is a part of, or 0.
func (s *scanner) uuidEnd(t token) int {
	const layout = "HHHHHHHH-HHHH-HHHH-HHHH-HHHHHHHHHHHH"
	if s.at(t.end) != '-' && s.at(t.start-1) != '-' {
		return 0
	}
	for _, offset := range [...]int{0, 9, 14, 19, 24} {
		if s.fits(t.start-offset, layout) {
			return t.start - offset + len(layout)
		}
	}
	return 0
}

var currencySigns = [...]string{"$", "€", "£", "¥", "₹", "₩", "₽"}

// quantity reports whether the number at text[start:end] is a price or has a unit.
func (s *scanner) quantity(start, end int) bool {
	head := strings.TrimSuffix(s.text[max(0, start-4):start], " ")
	tail := strings.TrimPrefix(s.text[end:min(len(s.text), end+4)], " ")
	cents := s.at(end) == ',' && s.digitsAt(end+1) == 2
	if cents || strings.HasPrefix(tail, "%") {
		return true
	}
	for _, sign := range currencySigns {
		if strings.HasSuffix(head, sign) || strings.HasPrefix(tail, sign) && !isDigit(s.at(s.skip(end, " ")+len(sign))) {
			return true
		}
	}
	if unit := s.from(end); unit.is(measure) && unit.start <= end+1 && only(s.text[end:unit.start], " -") {
		return true
	}
	if isLower(s.at(start - 2)) {
		return false
	}
	currency := s.upTo(start) // USD 1200
	return currency.is(measure) && currency.size() == 3 && !currency.has(lower) && currency.end == start-1
}

// timestamp reports whether digits can be a Unix time of this era, in seconds
// down to nanoseconds, or a date and time with no separators.
func timestamp(digits []byte) bool {
	n := len(digits)
	if n >= 10 && n%3 == 1 && digits[0] == '1' && digits[1] >= '2' {
		return true
	}
	dateLength := n == 8 || n == 12 || n == 14 || n == 17
	return dateLength && string(digits[:2]) == "20" && digits[2] <= '3' && monthAndDay(digits[4:])
}

// digitGroups judges groups of digits that have no shape of their own.
func (s *scanner) digitGroups(t token) bool {
	start, _ := s.joined(t)
	inCode := !t.numeric() || isLetter(s.at(start))
	if inCode && s.near() != cuePhone && s.at(t.start-1) != '+' {
		return false
	}
	for r := s.run(t.start); r.size >= 6; r.shorten() {
		isTime := r.groups == 1 && !r.plus && timestamp(r.digits()) && !s.direct().personal()
		if r.size < maxRun && !isTime && !s.quantity(r.start, r.end()) && s.judgeRun(&r) {
			return true
		}
	}
	return false
}

func (s *scanner) judgeRun(r *run) bool {
	cue := s.near()
	if cue == 0 {
		cue = s.cueAfter(r.end())
	}
	switch {
	case cue == cueCard && r.size >= shortestCard:
		return s.add(Card, r.start, r.end())
	case s.isPhone(r, cue):
		return s.add(Phone, r.start, s.extensionEnd(r.end()))
	case cue == cueKeep || s.at(r.start-1) == '#' && !cue.personal() || r.figure():
		return s.skipTo(r.end())
	case cue.document():
		return s.add(cue.kind(), r.start, r.end())
	case s.data || r.size < 7 || r.size == 7 && r.groups == 1 || r.size > 16 && r.groups > 1:
		return false
	case r.groups == 1 && checksOut(r.digits()):
		return s.add(NationalID, r.start, r.end())
	case r.size >= 9 && s.recent():
		return s.add(ID, r.start, r.end())
	}
	s.suspect(ID, r.start, r.end())
	return s.skipTo(r.end())
}

// code judges a mix of capitals and digits that no cue stands beside.
func (s *scanner) code(t token) bool {
	if s.cardInWord(t) {
		return true
	}
	start, end := s.joined(t)
	c := count(s.text[start:end])
	mixed := c.digits >= 5 && c.upper > 0 && c.lower == 0 && end-start >= 8 && end-start <= 20
	// References open with a word or a sign: INV-2024-0042, SKU12345678, #A1234567.
	reference := t.start != start || c.changes == 1 && c.upper > 2 || s.at(start-1) == '#'
	if !mixed || reference || s.data || s.near() == cueKeep {
		return true
	}
	switch cue := s.cueAfter(end); {
	case cue.document():
		s.add(cue.kind(), start, end)
	case s.recent():
		s.add(ID, start, end)
	case cue != cueKeep:
		s.suspect(ID, start, end)
	}
	return true
}
