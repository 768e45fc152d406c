package redact

import "strings"

// number is called at each token that holds a digit.
func (s *scanner) number(t token) {
	start, end := s.joined(t)
	if t.size() < 3 && t.start-start >= joinReach && end-t.end >= joinReach {
		return // deep in a series of small figures
	}
	if s.smallAmount(t, start, end) {
		return
	}
	if uuid := s.uuidEnd(t); uuid > 0 {
		s.done = uuid
		return
	}
	if s.coordinates(t) || s.plate(t, start) || s.iban(t) || t.numeric() && s.ipv4(t) || s.houseNumber(t) {
		return
	}
	if date := s.figureEnd(t.start); date > 0 && s.direct() != cueNationalID {
		s.done = date
		return
	}
	// Further groups may be digits, or a series of capitals.
	series := isUpper(s.at(end+1)) && !isLower(s.at(end+2))
	moreGroups := oneOf(s.at(end), "()") || s.at(end) == ' ' && (series || !isLetter(s.at(end+1)))
	if end-start < 5 && !moreGroups && !s.near().document() {
		return
	}
	if t.numeric() && s.card(t) || s.documentNumber(t, start, end) || s.shapedID(t, start) {
		return
	}
	mayBeDigits := t.numeric() && !isLetter(s.at(start)) || s.near() == cuePhone || s.at(t.start-1) == '+'
	if !mayBeDigits || !s.digits(t) {
		s.code(t, start, end)
	}
}

// smallAmount reports whether t is in a price such as $295.62, or counts a unit as
// in "3 days". Most numbers in a log do, and no detector has to look at them.
func (s *scanner) smallAmount(t token, start, end int) bool {
	if !t.numeric() || end-start > 8 || s.near().document() {
		return false
	}
	if s.at(start-1) == '$' {
		return !s.continuesNumber(end, " ") && s.at(end) != '('
	}
	return t.size() <= 2 && end-start == t.size() && s.at(end) == ' ' && s.lex(end+1).is(measure)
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

// digits judges groups of digits that have no shape of their own.
func (s *scanner) digits(t token) bool {
	run := s.run(t.start)
	for ; run.size >= 6; run.shorten() {
		if run.size > 19 {
			continue
		}
		cue := s.near()
		if s.kept[run.start] && !run.plus && run.groups == 1 {
			cue = cueKeep
		} else if cue == 0 {
			cue = s.cueAfter(run.end())
		}
		isTime := run.groups == 1 && !run.plus && timestamp(run.digits()) && !s.direct().personal()
		if isTime || s.quantity(run.start, run.end()) {
			continue
		}
		switch {
		case cue == cueCard && run.size >= 12:
			return s.add(Card, run.start, run.end())
		case s.phone(&run, cue):
			return true
		case cue == cueKeep || s.at(run.start-1) == '#' && !cue.personal() || run.figure():
			s.done = run.end()
			return true
		case cue.document():
			return s.add(cueKinds[cue], run.start, run.end())
		case s.unlabelled(&run):
			return true
		}
	}
	return false
}

func (s *scanner) unlabelled(run *run) bool {
	if s.data || run.size < 7 || run.size == 7 && run.groups == 1 || run.groups > 1 && run.size > 16 {
		return false
	}
	switch kind := checkedID(run.digits()); {
	case run.groups == 1 && kind != "":
		return s.add(kind, run.start, run.end())
	case run.size >= 9 && s.recent():
		return s.add(ID, run.start, run.end())
	case run.size <= 15 || run.buffer[0] >= '2' && run.buffer[0] <= '6':
		s.suspect(ID, run.start, run.end())
		s.done = run.end()
		return true
	}
	return false
}

// recent reports whether the text spoke of a personal number a short while ago.
func (s *scanner) recent() bool {
	return s.label.cue.personal() && s.words-s.label.word <= farWords
}

// code judges a mix of capitals and digits that no cue stands beside.
func (s *scanner) code(t token, start, end int) {
	if !t.numeric() && s.cardInWord(t) {
		return
	}
	if s.data || s.near() == cueKeep {
		return
	}
	c := count(s.text[start:end])
	if c.digits < 5 || c.lower > 0 {
		return
	}
	first := s.lex(start)
	afterID := s.str(s.before(first)) == "ID"
	if afterID {
		s.suspect(ID, start, end)
	}
	// References open with a word or a sign: INV-2024-0042, SKU12345678, #A1234567.
	wordThenDigits := c.changes == 1 && c.upper > 2 && isUpper(s.text[start])
	reference := !first.has(digit) || wordThenDigits && !afterID || s.at(start-1) == '#'
	if reference || c.upper == 0 || end-start < 8 || end-start > 20 || t.start != start {
		return
	}
	if cue := s.cueAfter(end); cue.document() {
		s.add(cueKinds[cue], start, end)
	} else if s.recent() && s.label.cue != cuePhone {
		s.add(ID, start, end)
	} else if cue != cueKeep {
		s.suspect(ID, start, end)
	}
}
