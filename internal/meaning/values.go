package meaning

import (
	"math"
	"strconv"
	"strings"
)

// valueReader reads numbers, amounts, times and dates from scanned tokens.
// Each of its methods takes the index of a first token, and returns a value
// with the index after its last token, or 0 if no such value starts there.
type valueReader struct {
	text   string
	tokens []Token
}

// joinValues replaces the tokens of each value with one token.
func joinValues(text string, tokens []Token) []Token {
	r := valueReader{text, tokens}
	joined := tokens[:0] // never overtakes the reader, which does not look back
	for i := 0; i < len(tokens); {
		if !tokens[i].mayStartValue() {
			joined = append(joined, tokens[i])
			i++
			continue
		}
		value, end := r.value(i)
		if end == 0 {
			value, end = tokens[i], i+1
		}
		value.Start, value.End = tokens[i].Start, tokens[end-1].End
		joined = append(joined, value)
		i = end
	}
	return joined
}

func (r valueReader) at(i int) *Token { return tokenAt(r.tokens, i) }

// gap returns what stands between token i and the one before it.
func (r valueReader) gap(i int) string {
	if i >= len(r.tokens) {
		return "."
	}
	return r.text[r.tokens[i-1].End:r.tokens[i].Start]
}

func (t *Token) mayStartValue() bool {
	return t.Kind == Number || t.entry != nil && t.entry.startsValue
}

func (r valueReader) value(i int) (Token, int) {
	if date, end := r.date(i); end > 0 {
		return date, end
	}
	if clock, end := r.time(i); end > 0 {
		return clock, end
	}
	return r.amount(i)
}

// amount reads a number with its sign and its unit, if it has them: -$80, 5 km, a week.
func (r valueReader) amount(i int) (Token, int) {
	first := i
	currency, afterCurrency := r.unit(i)
	if isCurrency(currency) && (r.at(i).Kind == Glyph || r.at(i).Text == currency) {
		i = afterCurrency
	} else {
		currency = ""
	}
	t, end := r.number(i)
	if r.at(i).is("a") || r.at(i).is("an") {
		t, end = r.oneUnit(i)
	}
	if r.at(i).is("half") && (r.at(i+1).is("a") || r.at(i+1).is("an")) {
		t, end = r.oneUnit(i + 1)
		t.Text, t.ambiguous = "0.5", false
	}
	if end == 0 {
		return Token{}, 0
	}
	if r.isNegative(first) || currency != "" && r.gap(i) == "-" {
		t.Text = "-" + t.Text
	}
	if currency != "" && r.at(end).is("m") && r.gap(end) == "" { // $5m
		t.Text, end = times(t.Text, 1e6), end+1
	}
	unit, afterUnit := r.unit(end)
	switch {
	case currency != "" && unit == currency && r.at(end).Kind == Word: // $98 dollars
		t.Unit, end = currency, afterUnit
	case currency != "":
		t.Unit = currency
	case unit != "" && !t.ordinal && !r.pricesTheNext(end):
		t.Unit, end = unit, afterUnit
	case end == i+1 && t.spelled && (t.ordinal || t.Text == "1"): // "the first one" gives no number
		return Token{}, 0
	}
	if t.Unit != "" {
		t.Kind = Amount
	}
	return r.withSmallerUnit(t, end)
}

// pricesTheNext reports whether a currency sign belongs to the figure after it, as in "2 $5 tickets".
func (r valueReader) pricesTheNext(i int) bool {
	return r.at(i).Kind == Glyph && r.at(i+1).Kind == Number && r.gap(i+1) == "" && r.gap(i) != ""
}

// withSmallerUnit completes "12 dollars and 50 cents" and "1 hour 30 minutes".
func (r valueReader) withSmallerUnit(t Token, end int) (Token, int) {
	if t.Kind != Amount {
		return t, end
	}
	if r.saysAndAHalf(end) {
		t.Text, t.ambiguous = decimal(parse(t.Text)+0.5), false
		return t, end + 3
	}
	rest, afterRest := r.number(r.skip(end, "and"))
	if afterRest == 0 {
		return t, end
	}
	unit, afterUnit := r.unit(afterRest)
	if t.Unit == "hour" && unit == "m" {
		unit = "minute"
	}
	whole, part := sizes[t.Unit], sizes[unit]
	switch {
	case isCurrency(t.Unit) && unit == "cent":
		t.Text = decimal(parse(t.Text) + parse(rest.Text)/100)
	case whole.of != "" && whole.of == part.of && part.count < whole.count && parse(rest.Text)*part.count < whole.count:
		t.Text, t.Unit = decimal(parse(t.Text)*whole.count/part.count+parse(rest.Text)), unit
		t.ambiguous = false
	default:
		return t, end
	}
	return t, afterUnit
}

func (r valueReader) skip(i int, word string) int {
	if r.at(i).is(word) {
		return i + 1
	}
	return i
}

func (r valueReader) isNegative(i int) bool {
	before, ok := strings.CutSuffix(r.text[:r.at(i).Start], "-")
	return ok && (before == "" || strings.ContainsAny(before[len(before)-1:], " (:*\"=")) && !r.at(i).glued
}

// oneUnit reads the "a" of "a week" and "a hundred".
func (r valueReader) oneUnit(i int) (Token, int) {
	if next := r.at(i + 1); next.entry != nil && next.entry.scale > 0 {
		return r.spelledNumber(i + 1)
	}
	if r.at(i + 1).is("full") {
		i++
	}
	if unit, _ := r.unit(i + 1); sizes[unit].of == "time" && unit != "second" {
		return Token{Kind: Number, Text: "1", spelled: true, ambiguous: true}, i + 1
	}
	return Token{}, 0
}

// unit reads a unit of one or two words.
func (r valueReader) unit(i int) (string, int) {
	t := r.at(i)
	if t.entry == nil {
		return "", 0
	}
	if pair := t.entry.next[r.at(i+1).Text]; pair != nil && pair.unit != "" {
		return pair.unit, i + 2
	}
	return t.entry.unit, i + 1
}

func (r valueReader) number(i int) (Token, int) {
	t := *r.at(i)
	if t.Kind != Number {
		return r.spelledNumber(i)
	}
	end := r.afterSpacedGroups(i)
	for _, group := range r.tokens[i+1 : end] {
		t.Text += group.Text
	}
	t.Text, t.ambiguous = plainFigure(t.Text)
	switch next := r.at(end); {
	case next.Text == "1" && r.at(end+1).Text == "2" && r.gap(end+1) == "/" && r.gap(end) == " ":
		t.Text, end = decimal(parse(t.Text)+0.5), end+2
	case next.is("k") && r.gap(end) == "":
		t.Text, end = times(t.Text, 1e3), end+1
	case next.entry != nil && next.entry.scale > 0:
		t.Text, end = times(t.Text, next.entry.scale), end+1
	}
	return t, end
}

// afterSpacedGroups finds the end of 85 000 and of 1 200 €, but leaves "2 100-watt bulbs" apart.
func (r valueReader) afterSpacedGroups(i int) int {
	end, zeros := i+1, false
	for len(r.at(i).Text) <= 3 && end < i+5 && r.at(end).Kind == Number && (r.gap(end) == " " || r.gap(end) == "'") {
		group := r.at(end).Text
		if len(group)-len(strings.TrimLeft(group, digits)) != 3 {
			break
		}
		zeros = zeros || group[0] == '0' || r.gap(end) == "'"
		end++
	}
	if unit, _ := r.unit(end); zeros || isCurrency(unit) {
		return end
	}
	return i + 1
}

// plainFigure drops the separators of thousands and the zeros after a point. It keeps
// every other digit, and leaves 1.5.2 alone. In 1.200 the point may be either, which it reports.
func plainFigure(figure string) (plain string, ambiguous bool) {
	point := strings.LastIndexAny(figure, ".,")
	if point < 0 {
		return figure, false
	}
	whole, fraction := figure[:point], figure[point+1:]
	groups := strings.FieldsFunc(whole, func(r rune) bool { return r == '.' || r == ',' })
	repeated := strings.Contains(whole, figure[point:point+1])
	thousands := len(fraction) == 3 && len(groups) > 0 && len(groups[0]) <= 3 && groups[0] != "0"
	switch {
	case thousands && (repeated || len(groups) == 1 && figure[point] == ','):
		return strings.Join(groups, "") + fraction, false
	case repeated:
		return figure, false
	}
	plain = strings.TrimSuffix(strings.Join(groups, "")+"."+strings.TrimRight(fraction, "0"), ".")
	if whole == "" {
		plain = "0" + plain
	}
	return plain, thousands && len(groups) == 1
}

// spelledNumber reads "two hundred and forty-five" or "twenty-first".
func (r valueReader) spelledNumber(i int) (Token, int) {
	t := Token{Kind: Number, spelled: true}
	var total, group float64
	end, room := i, 100.0 // the next numeral must be less than room
	for ; !t.ordinal; end++ {
		e := r.at(end).entry
		if r.at(end).is("and") && end > i && r.at(end-1).entry.scale > 0 && r.isNumeral(end+1) {
			continue
		}
		if e != nil && e.scale > 0 && (end == i || group > 0) {
			group, room = max(group, 1)*e.scale, 100
			if e.scale > 100 {
				total, group = total+group, 0
			}
			continue
		}
		if !r.isNumeral(end) || e.numeral >= room || e.numeral == 0 && end > i || end > i && r.at(end).is("second") &&
			r.gap(end) != "-" {
			break
		}
		group, t.ordinal, room = group+e.numeral, e.ordinal, 0
		if e.numeral >= 20 {
			room = 10
		}
	}
	if end == i {
		return Token{}, 0
	}
	total += group
	if r.saysAndAHalf(end) {
		total, end = total+0.5, end+3
	}
	t.Text = decimal(total)
	return t, end
}

func (r valueReader) saysAndAHalf(i int) bool {
	return r.at(i).is("and") && r.at(i+1).is("a") && r.at(i+2).is("half")
}

func (r valueReader) isNumeral(i int) bool { return r.at(i).entry != nil && r.at(i).entry.isNumeral }

func parse(number string) float64 {
	value, err := strconv.ParseFloat(number, 64)
	if err != nil {
		return math.NaN()
	}
	return value
}

func decimal(value float64) string {
	return strconv.FormatFloat(math.Round(value*1e6)/1e6, 'f', -1, 64)
}

func times(number string, factor float64) string { return decimal(parse(number) * factor) }
