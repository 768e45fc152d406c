package redact

import (
	"strings"
	"time"
)

func monthAndDay(d []byte) bool {
	m, day := (d[0]-'0')*10+d[1]-'0', (d[2]-'0')*10+d[3]-'0'
	return m >= 1 && m <= 12 && day >= 1 && day <= 31
}

// isTimestamp reports whether a text is a time as programs write it: 2024-01-31T09:30:00Z.
func isTimestamp(text string) bool {
	if len(text) <= len(time.DateTime) || len(text) > len(time.RFC3339Nano) || text[len(time.DateOnly)] != 'T' {
		return false
	}
	_, err := time.Parse(time.RFC3339, text)
	return err == nil
}

// figureEnd returns the end of the date or time of day that starts at i, or 0.
func (s *scanner) figureEnd(i int) int {
	if end := s.numericDateEnd(i); end > 0 {
		return end
	}
	hour, size := s.integer(i)
	if size == 0 || size > 2 || hour > 24 || s.at(i+size) != ':' {
		return 0
	}
	end := i + size
	for range 2 {
		if value, size := s.integer(end + 1); s.at(end) == ':' && size == 2 && value < 60 {
			end += 3
		}
	}
	if end == i+size {
		return 0
	}
	if s.continuesNumber(end, ".") {
		end += 1 + s.digitsAt(end+1)
	}
	return end
}

// numericDateEnd returns the end of a date such as 2024-01-31 or 1/31/24 at i, or 0.
func (s *scanner) numericDateEnd(i int) int {
	a, aSize := s.integer(i)
	sep := s.at(i + aSize)
	if aSize == 0 || !oneOf(sep, "-/.") {
		return 0
	}
	b, bSize := s.integer(i + aSize + 1)
	if bSize == 0 || bSize > 2 || s.at(i+aSize+1+bSize) != sep {
		return 0
	}
	c, cSize := s.integer(i + aSize + bSize + 2)
	end := i + aSize + bSize + cSize + 2
	isYear := func(value, size int) bool { return size == 4 && value >= 1800 && value < 2200 }
	if s.continuesNumber(end, "-.") && cSize == 2 && aSize <= 2 {
		return 0 // 06.12.34.56.78
	}
	yearFirst := isYear(a, aSize) && b <= 12 && cSize > 0 && cSize <= 2 && c <= 31
	yearLast := aSize <= 2 && max(a, b) <= 31 && min(a, b) <= 12 && (isYear(c, cSize) || cSize == 2)
	if yearFirst || yearLast {
		return end
	}
	return 0
}

// birthDate reads the first date in the few words after a cue such as "born".
func (s *scanner) birthDate(cue token) bool {
	last := cue
	for n := range nearWords {
		t := s.after(last)
		if gap := s.gap(last, t); !t.ok() || n > 0 && strings.ContainsAny(gap, ".!;。") {
			break
		}
		if end := s.dateEnd(t); end > 0 {
			return s.add(BirthDate, t.start, end)
		}
		// "Born in Leeds on …" goes on; "birthday party on …" is about something else.
		if !t.is(filler|function|person|opens) && !t.capitalised() && !t.has(wide) && t.cue() != cueBirth {
			break
		}
		last = t
	}
	return false
}

// dateEnd returns the end of a date in digits or words that starts with t, or 0.
// A year alone is no date.
func (s *scanner) dateEnd(t token) int {
	if end := s.numericDateEnd(t.start); end > 0 {
		return end
	}
	if t.numeric() && (t.size() == 8 || t.size() == 6) {
		return t.end
	}
	end, numbers, months := 0, 0, 0
	for n := 0; n < 7 && numbers+months < 3; n++ {
		size := s.digitsAt(t.start)
		inDate := true
		switch word := s.str(t); {
		case size > 0 && size <= 4 && t.size() <= size+7:
			numbers++
			end = t.end
			if t.size() > size+3 { // 12MAR1985
				months++
			}
		case t.is(month) && t.has(wide):
			end = t.end
		case t.is(month) && months == 0:
			months, end = 1, t.end
		default:
			inDate = anyOf(word, "年", "년") || n > 0 && (t.is(particle) || anyOf(word, "of", "the"))
		}
		next := s.after(t)
		if !inDate || !shortGap(s.gap(t, next), 3, " ,./-'º°") {
			break
		}
		t = next
	}
	if day := s.from(end); end > 0 && day.start == end && strings.ContainsAny(s.str(day), "日号일") {
		end = day.end
	}
	if numbers == 3 || months > 0 && numbers > 0 {
		return end
	}
	return 0
}
