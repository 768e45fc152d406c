package meaning

import (
	"math"
	"slices"
	"strings"
)

// sameValue reports whether a token gives the wanted value. It may give more: a unit, or a date's year.
func sameValue(want, got *Token) bool {
	switch {
	case want.Kind == Date && got.Kind == Date:
		return sameDate(want, got)
	case want.Kind == Time && got.Kind == Time: // a wanted 10:30 is on the 24-hour clock, and 8:30 is not
		return want.Text == got.Text || (want.ambiguous && want.Text[0] == '0' || got.ambiguous) &&
			want.Text == halfDayLater(got.Text)
	case want.Kind == Amount && got.Kind == Amount:
		return sameAmount(want, got)
	case want.Kind == Number && got.Kind == Date:
		d := dateOf(*got)
		return d.year > 0 && d.year == integer(want.Text) || want.ordinal && d.day == integer(want.Text)
	case want.Kind == Number && got.Kind == Word:
		return got.entry != nil && got.entry.isNumeral && got.entry.ordinal == want.ordinal && got.key() == want.Text
	case want.Kind == Number && (got.Kind == Number || got.Kind == Amount):
		return sameNumber(want, got) && !got.isArticle() // "a day" does not give the number 1
	}
	return false
}

// sameNumber lets 1.200 be 1200 as well.
func sameNumber(a, b *Token) bool {
	return a.Text == b.Text || a.ambiguous && !a.spelled && times(a.Text, 1000) == b.Text ||
		b.ambiguous && !b.spelled && times(b.Text, 1000) == a.Text
}

func sameAmount(want, got *Token) bool {
	if want.Unit == got.Unit || slices.Contains(looseUnits, [2]string{want.Unit, got.Unit}) {
		return sameNumber(want, got)
	}
	a, b := sizes[want.Unit], sizes[got.Unit]
	return a.of != "" && a.of == b.of && math.Abs(parse(want.Text)*a.count-parse(got.Text)*b.count) < 1e-6
}

// sameDate wants the month, and the day if one is claimed. Either may leave out the year.
func sameDate(want, got *Token) bool {
	a, b := dateOf(*want), dateOf(*got)
	if a.year != b.year && a.year != 0 && (b.year != 0 || a.day == 0) {
		return false
	}
	swapped := want.ambiguous != got.ambiguous && a.month == b.day && a.day == b.month
	return swapped || a.month == b.month && (a.day == 0 || a.day == b.day)
}

// sameSort reports whether a token could stand in a value's place: another price, another date.
func sameSort(want, got *Token) bool {
	if want.Kind == Amount && got.Kind == Amount {
		return dimension(want.Unit) == dimension(got.Unit)
	}
	return want.Kind == got.Kind || want.Kind == Number && got.Kind == Date && len(want.Text) == 4
}

func dimension(unit string) string {
	switch {
	case isCurrency(unit) || unit == "pound":
		return "money"
	case unit == "business day":
		return "time"
	case sizes[unit].of != "":
		return sizes[unit].of
	}
	return unit
}

// root is a word in a form that is quick to compare.
type root struct {
	text    string // with no irregular form and no negative prefix
	negated bool   // it had such a prefix, as unavailable has, or is one of [denials]
}

// denials are the words of a policy that deny another without a prefix.
var denials = map[string]string{
	"free": "fee", "complimentary": "fee", "optional": "required", "voluntary": "required",
	"prohibited": "allowed", "forbidden": "allowed", "banned": "allowed", "disallowed": "allowed",
	"manual": "automatic", "manually": "automatically",
}

func rootOf(t *Token) root {
	if t.Kind != Word {
		return root{text: t.Text}
	}
	if denied, ok := denials[t.Text]; ok {
		return root{denied, true}
	}
	for _, prefix := range []string{"un", "non", "in", "im"} {
		rest, ok := strings.CutPrefix(t.Text, prefix)
		if ok && len(rest) >= 4 && isNegatable(prefix, rest) {
			return root{plainForm(rest), true}
		}
	}
	return root{text: plainForm(t.Text)}
}

// isNegatable tells unpaid and ineligible from united and included.
func isNegatable(prefix, rest string) bool {
	if strings.HasSuffix(rest, "able") || strings.HasSuffix(rest, "ible") {
		return len(rest) > 6
	}
	if prefix == "in" || prefix == "im" {
		return slices.Contains([]string{"valid", "active", "correct", "complete", "sufficient"}, rest)
	}
	return prefix == "non" || rest[0] != 'i' && !strings.HasPrefix(rest, "der") &&
		(isPastForm(rest) || strings.HasSuffix(rest, "ful"))
}

// sameWord reports whether two roots are forms of one word. Beyond what the stemmer
// finds, it pairs a verb with its noun: pay and payment, deliver and delivery.
func sameWord(a, b string) bool {
	if a == b {
		return true
	}
	if len(a) < 2 || len(b) < 2 || a[:2] != b[:2] {
		return false
	}
	short, long := stem(a), stem(b)
	if len(short) > len(long) {
		short, long = long, short
	}
	rest, ok := strings.CutPrefix(long, short)
	isNoun := (rest == "ment" || rest == "eri") && len(short) >= 3
	return ok && (rest == "" || isNoun || len(rest) == 1 && len(short) >= 6)
}

// sameForeignWord stands in for a stemmer in other languages: the words differ only in a short ending.
func sameForeignWord(a, b string) bool {
	shared := 0
	for shared < min(len(a), len(b)) && a[shared] == b[shared] {
		shared++
	}
	return shared >= 4 && len(a)-shared <= 3 && len(b)-shared <= 3 && 2*shared > max(len(a), len(b))
}

// sameButForDoubling takes Philip for Phillip.
func sameButForDoubling(a, b string) bool {
	return len(a) > 4 && len(b) > 4 && a[:2] == b[:2] && slices.Equal(slices.Compact([]byte(a)), slices.Compact([]byte(b)))
}

// shortForms are the usual abbreviations within names and addresses, and of the days.
var shortForms = [][2]string{
	{"st", "saint"}, {"st", "street"}, {"mt", "mount"}, {"rd", "road"}, {"ave", "avenue"}, {"dr", "doctor"},
	{"dr", "drive"}, {"ltd", "limited"}, {"inc", "incorporated"}, {"co", "company"}, {"jr", "junior"},
	{"mon", "monday"}, {"tue", "tuesday"}, {"tues", "tuesday"}, {"wed", "wednesday"}, {"thu", "thursday"},
	{"thurs", "thursday"}, {"fri", "friday"}, {"sat", "saturday"}, {"sun", "sunday"},
}

func isShortFor(a, b string) bool {
	return slices.Contains(shortForms, [2]string{a, b}) || slices.Contains(shortForms, [2]string{b, a})
}
