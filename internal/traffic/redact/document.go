package redact

// layouts are the numbers that their form alone gives away. See [reader.fits].
var layouts = []struct {
	layout string
	kind   Kind
}{
	{"999-99-9999", NationalID}, // United States
	{"999 99 9999", NationalID},
	{"99-9999999", TaxID},
	{"AA999999A", NationalID}, // United Kingdom
	{"AA 99 99 99 A", NationalID},
	{"AA 999999 A", NationalID},
	{"AAAAX999999AX9AA", Licence},
	{"9999999AA", NationalID},      // Ireland
	{"999-999-999 99", NationalID}, // Russia
	{"999-999-999", NationalID},    // Canada
	{"99999999A", NationalID},      // Spain
	{"99999999-A", NationalID},
	{"99.999.999-X", NationalID}, // Spain, Chile
	{"9.999.999-X", NationalID},  // Chile
	{"A9999999A", NationalID},    // Spain, Singapore
	{"A-9999999-A", NationalID},
	{"AAAAAA99A99A999A", NationalID},      // Italy
	{"9 99 99 9X 999 999 99", NationalID}, // France
	{"9 99 99 9X 999 999", NationalID},
	{"99 999999 A 999", NationalID}, // Germany
	{"99999999A999", NationalID},
	{"99.99.99-999.99", NationalID},  // Belgium
	{"756.9999.9999.99", NationalID}, // Switzerland
	{"999999-9999", NationalID},      // Sweden, Denmark, Iceland
	{"99999999-9999", NationalID},    // Sweden
	{"999999-999A", NationalID},      // Finland
	{"999999A999X", NationalID},
	{"999999/9999", NationalID},    // Czechia, Slovakia
	{"999.999.999-99", NationalID}, // Brazil
	{"99.999.999/9999-99", TaxID},
	{"99-99999999-9", TaxID},           // Argentina
	{"AAAA999999AAAAAAX9", NationalID}, // Mexico
	{"AAAA999999AX9", TaxID},
	{"9999 9999 9999", NationalID},     // India, Japan
	{"AAAAA9999A", TaxID},              // India
	{"99999-9999999-9", NationalID},    // Pakistan
	{"784-9999-9999999-9", NationalID}, // United Arab Emirates
	{"999999-9999999", NationalID},     // South Korea
	{"999999-99-9999", NationalID},     // Malaysia
	{"9-9999-99999-99-9", NationalID},  // Thailand
	{"A999999(X)", NationalID},         // Hong Kong
	{"99999999999999999X", NationalID}, // China, if a birth date is in it
}

// shapedID reads a number in one of the layouts, where t is its first token with a digit.
func (s *scanner) shapedID(t token) bool {
	if s.direct() == cueKeep || s.near() == cuePhone && t.numeric() || oneOf(s.at(t.start-1), "+#") {
		return false
	}
	if t.numeric() && t.size() < 6 && !isAlnum(s.at(t.end+1)) || !s.mayBeLayout(t.start) {
		return false
	}
	previous := s.before(t)
	for _, l := range layouts {
		from := t.start
		if l.layout[0] == 'A' && t.numeric() {
			from = previous.start
		}
		end := from + len(l.layout)
		if end <= t.start || !s.fits(from, l.layout) || s.followsNumber(from, "-./") {
			continue
		}
		goesOn := s.continuesNumber(end, "-./") || s.continuesNumber(end, " ") && s.at(t.end) == ' '
		undated := t.size() == 18 && isDigit(s.text[from]) && !birthDated([]byte(s.text[from+6:end]))
		if !goesOn && !undated && !s.quantity(from, end) {
			return s.add(l.kind, from, end)
		}
	}
	return false
}

// mayBeLayout reports whether the text at i goes on without a small letter, as far as the shortest layout does.
func (s *scanner) mayBeLayout(i int) bool {
	for end := i + len("999999 A"); i < end; i++ {
		if s.at(i) == 0 || isLower(s.at(i)) {
			return false
		}
	}
	return true
}

func birthDated(d []byte) bool { return year(d) && monthAndDay(d[4:]) }

// checksOut reports whether check digits and inner structure make unbroken digits some country's personal number.
func checksOut(d []byte) bool {
	switch len(d) {
	case 11:
		brazil := weigh(d, 10, 9, 8, 7, 6, 5, 4, 3, 2)*10%11%10 == int(d[9]-'0') &&
			weigh(d, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2)*10%11%10 == int(d[10]-'0')
		poland := weigh(d, 1, 3, 7, 9, 1, 3, 7, 9, 1, 3, 1)%10 == 0 && d[4] <= '3'
		norway := weigh(d, 3, 7, 6, 1, 8, 9, 4, 5, 2, 1)%11 == 0 && weigh(d, 5, 4, 3, 2, 7, 6, 5, 4, 3, 2, 1)%11 == 0
		turkey := weigh(d, 7, 9, 7, 9, 7, 9, 7, 9, 7)%10 == int(d[9]-'0') &&
			weigh(d, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1)%10 == int(d[10]-'0')
		return brazil || poland || norway || turkey
	case 12: // Sweden
		return birthDated(d) && luhn(d[2:])
	case 13:
		southAfrica := monthAndDay(d[2:]) && luhn(d)
		switzerland := string(d[:3]) == "756" && weigh(d, 1, 3, 1, 3, 1, 3, 1, 3, 1, 3, 1, 3, 1)%10 == 0
		return southAfrica || switzerland
	case 15: // France
		return (d[0] == '1' || d[0] == '2') && 97-mod97(0, d[:13]) == int(d[13]-'0')*10+int(d[14]-'0')
	}
	return false
}

func weigh(d []byte, weights ...int) (sum int) {
	for i, w := range weights {
		sum += w * int(d[i]-'0')
	}
	return sum
}

// documentNumber reads the number of a passport, licence, account or the like
// after its cue. Such numbers take too many forms to list, so any mix will do.
func (s *scanner) documentNumber(t token) bool {
	cue := s.near()
	if !cue.document() || s.at(t.start-1) == '+' {
		return false
	}
	start, end := s.joined(t)
	start, end = s.documentStart(t, start), s.documentEnd(end)
	c := count(s.text[start:end])
	long := c.digits >= 6 || c.digits >= 4 && c.upper > 0 && c.lower == 0 && end-start >= 7
	coded := c.digits >= 5 || c.digits+c.letters() >= 6 && (c.digits >= 3 && c.lower <= 3 || c.lower+c.other == 0)
	found := long && !timestamp([]byte(s.str(t))) || s.direct() == cue && coded
	return s.addIf(found && !s.quantity(start, end), cue.kind(), start, end)
}

// documentStart drops a label that is tied to a number, as in No.123456 and
// passport-X123456, and takes in a series that stands apart, as in AB 123456.
func (s *scanner) documentStart(t token, start int) int {
	for first := s.lex(start); first.end < t.start && first.has(lower); first = s.after(first) {
		if first.cue() == 0 && !first.is(filler) {
			break
		}
		start = s.after(first).start
	}
	for range 3 {
		p := s.upTo(start)
		if p.end != start-1 || p.start < s.label.end || !s.series(p) || p.is(filler) && p.size() > 1 {
			break
		}
		start = p.start
	}
	return start
}

// documentEnd takes in the further groups of a number that is written with spaces.
func (s *scanner) documentEnd(end int) int {
	for range 8 {
		next := s.from(end)
		if next.start != end+1 || s.text[end] != ' ' {
			break
		}
		_, to := s.joined(next)
		digits := next.has(digit) && !next.has(lower) && s.figureEnd(next.start) == 0 && !s.quantity(next.start, to)
		nextClause := next.is(function) && !s.endsClause(to) && !s.after(next).has(digit) // … AND I
		letters := s.series(next) && next.cue() == 0 && !nextClause
		if !digits && !letters {
			break
		}
		end = to
	}
	return end
}

// series reports whether t can be the letters of a document's number.
func (s *scanner) series(t token) bool {
	return t.word() && !t.has(lower) && t.has(upper) && t.size() <= 6
}
