package meaning

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// date is a calendar date, with 0 for a part that is not given.
type date struct{ year, month, day int }

func (d date) token() Token {
	text := fmt.Sprintf("-%02d", d.month)
	if d.year > 0 {
		text = strconv.Itoa(d.year) + text
	}
	if d.day > 0 {
		text += fmt.Sprintf("-%02d", d.day)
	}
	return Token{Kind: Date, Text: text}
}

func dateOf(t Token) date {
	year, rest, _ := strings.Cut(t.Text, "-")
	month, day, _ := strings.Cut(rest, "-")
	return date{integer(year), integer(month), integer(day)}
}

// integer returns 0 for text that is not a whole number.
func integer(text string) int {
	if text == "" || len(text) > 9 || !allDigits(text) {
		return 0
	}
	n, _ := strconv.Atoi(text)
	return n
}

func (r valueReader) date(i int) (Token, int) {
	if t, end := r.dateInFigures(i); end > 0 {
		return t, end
	}
	var d date
	end := 0
	if day, afterDay := r.day(i); afterDay > 0 { // the 10th of March, 10. März, 10 de marzo
		at := r.skip(r.skip(r.skip(afterDay, "of"), "de"), ".")
		d, end = date{day: day, month: r.month(at)}, at+1
	} else if month := r.month(i); month > 0 { // March the 10th
		day, afterDay := r.day(r.skip(i+1, "the"))
		d, end = date{day: day, month: month}, cmp.Or(afterDay, i+1)
	}
	if d.month == 0 {
		return Token{}, 0
	}
	at := r.skip(r.skip(r.skip(end, ","), "of"), "de")
	if year := r.at(at); year.Kind == Number && len(year.Text) == 4 && integer(year.Text) >= 1000 &&
		integer(year.Text) < 2200 {
		d.year, end = integer(year.Text), at+1
	}
	if d.year == 0 && d.day == 0 {
		return Token{}, 0
	}
	return d.token(), end
}

func (r valueReader) day(i int) (day, end int) {
	t, end := r.number(i)
	day = integer(t.Text)
	if unit, _ := r.unit(end); end == 0 || day < 1 || day > 31 || unit != "" {
		return 0, 0
	}
	return day, end
}

// month takes "may" and "march" for verbs unless a capital or a figure beside them says otherwise.
func (r valueReader) month(i int) int {
	t := r.at(i)
	if t.entry == nil {
		return 0
	}
	next := r.at(i + 1)
	if t.Text == "may" && !t.Capital && next.Kind == Word {
		return 0
	}
	return t.entry.month
}

// dateInFigures reads 2026-03-14, 14/03/2026, 3/14/26, 14.03.2026 and 2026年3月14日.
func (r valueReader) dateInFigures(i int) (Token, int) {
	first := r.at(i)
	if first.Kind != Number || first.glued {
		return Token{}, 0
	}
	var parts []string
	end, dayFirst := i+3, false
	switch {
	case r.at(i+1).is("年") && r.at(i+3).is("月") && r.at(i+5).is("日"):
		parts, end = []string{first.Text, r.at(i + 2).Text, r.at(i + 4).Text}, i+6
	case r.at(i+1).is("月") && r.at(i+3).is("日"):
		return date{month: integer(first.Text), day: integer(r.at(i + 2).Text)}.token(), i + 4
	case r.at(i+1).glued && r.at(i+2).glued && !r.at(i+3).glued && r.gap(i+1) == r.gap(i+2):
		parts = []string{first.Text, r.at(i + 1).Text, r.at(i + 2).Text}
	case len(first.Text) == 4 && r.at(i+1).glued && len(r.at(i+1).Text) == 2 && !r.at(i+2).glued:
		return r.yearAndMore(i)
	case strings.Count(first.Text, ".") == 2:
		parts, end, dayFirst = strings.Split(first.Text, "."), i+1, true
	default:
		return Token{}, 0
	}
	d := date{integer(parts[2]), integer(parts[0]), integer(parts[1])}
	ambiguous := false
	switch {
	case len(parts[0]) == 4:
		d = date{integer(parts[0]), integer(parts[1]), integer(parts[2])}
	case len(parts[2]) != 4 && (len(parts[2]) != 2 || dayFirst):
		return Token{}, 0
	case dayFirst || d.month > 12:
		d.day, d.month = d.month, d.day
	default:
		ambiguous = d.day <= 12
	}
	if d.month < 1 || d.month > 12 || d.day < 1 || d.day > 31 {
		return Token{}, 0
	}
	if d.year < 100 {
		d.year += 2000
	}
	t := d.token()
	t.ambiguous = ambiguous
	return t, end
}

// yearAndMore reads 2026-03 as a month. In 1951-52 it completes the second year, and reads no date.
func (r valueReader) yearAndMore(i int) (Token, int) {
	year, next := r.at(i).Text, r.at(i+1)
	switch n := integer(next.Text); {
	case integer(year) < 1000 || integer(year) >= 2200:
	case next.Text > year[2:]:
		next.Text = year[:2] + next.Text
	case n >= 1 && n <= 12:
		return date{year: integer(year), month: n}.token(), i + 2
	}
	return Token{}, 0
}

// time reads 20:25, 8.25 p.m., 8 in the evening, eight o'clock, half past eight and noon.
func (r valueReader) time(i int) (Token, int) {
	switch t := r.at(i); {
	case t.is("noon") || t.is("midday"):
		return clock(12, 0), i + 1
	case t.is("midnight"):
		return clock(0, 0), i + 1
	}
	hour, minute, end, plain := r.hourAndMinute(i)
	if end == 0 || hour > 24 || minute > 59 {
		return Token{}, 0
	}
	if r.at(end).is("o") && r.at(end+1).is("clock") {
		end, plain = end+2, true
	}
	afternoon, afterHalf := r.halfOfDay(end)
	switch {
	case afterHalf > 0 && hour <= 12:
		return clock(hour%12+afternoon, minute), afterHalf
	case afterHalf > 0:
		return clock(hour, minute), afterHalf
	case r.at(end).is("uhr"):
		return clock(hour, minute), end + 1
	case !plain:
		return Token{}, 0
	}
	t := clock(hour, minute)
	t.ambiguous = hour >= 1 && hour <= 12 && r.at(i).Text[0] != '0'
	return t, end
}

// clock takes a negative minute for one before the hour.
func clock(hour, minute int) Token {
	minutes := (hour*60 + minute + 24*60) % (24 * 60)
	return Token{Kind: Time, Text: fmt.Sprintf("%02d:%02d", minutes/60, minutes%60)}
}

// hourAndMinute also reports whether they are plainly a time, as 8:25 is and 8.25 is not.
func (r valueReader) hourAndMinute(i int) (hour, minute, end int, plain bool) {
	t := r.at(i)
	if offset, ok := minutesPast[[2]string{t.Text, r.at(i + 1).Text}]; ok {
		number, end := r.number(i + 2)
		return integer(number.Text), offset, end, true
	}
	if t.Kind == Number {
		hours, rest, plain := strings.Cut(strings.Replace(t.Text, ".", ":", 1), ":")
		minutes, _, _ := strings.Cut(rest, ":")
		if t.ordinal || hours == "" || len(hours) > 2 || !allDigits(hours+minutes) || plain && len(minutes) != 2 {
			return 0, 0, 0, false
		}
		return integer(hours), integer(minutes), i + 1, strings.HasPrefix(t.Text, hours+":")
	}
	hours, end := r.spelledNumber(i)
	if end == 0 || hours.ordinal {
		return 0, 0, 0, false
	}
	minutes, afterMinutes := r.spelledNumber(end)
	return integer(hours.Text), integer(minutes.Text), cmp.Or(afterMinutes, end), false
}

var minutesPast = map[[2]string]int{{"half", "past"}: 30, {"quarter", "past"}: 15, {"quarter", "to"}: -15}

// halfOfDay reads "pm" or "in the morning", and returns the hour at which that half of the day starts.
func (r valueReader) halfOfDay(i int) (hour, end int) {
	word, end := r.at(i).Text, i+1
	switch {
	case (word == "a" || word == "p") && r.at(i+1).is("m"):
		word, end = word+"m", i+2
	case word == "in" && r.at(i+1).is("the"):
		word, end = r.at(i+2).Text, i+3
	case word == "at" && r.at(i+1).is("night"):
		word, end = "evening", i+2
	}
	switch word {
	case "am", "morning":
		return 0, end
	case "pm", "afternoon", "evening", "tonight", "noon":
		return 12, end
	}
	return 0, 0
}
