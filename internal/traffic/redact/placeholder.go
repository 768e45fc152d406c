package redact

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

// maxKind is the longest name that a placeholder can hold.
const maxKind = 48

func (k Kind) placeholder(number int) string {
	return "[" + string(k) + "_" + strconv.Itoa(number) + "]"
}

// placeholderAt returns the kind and length of the placeholder that starts s, or 0.
func placeholderAt(s string) (Kind, int) {
	if len(s) < len("[A_1]") || !isUpper(s[1]) {
		return "", 0
	}
	end := 2
	for end < min(len(s), maxKind+10) && (isUpper(s[end]) || isDigit(s[end]) || s[end] == '_') {
		end++
	}
	cut := strings.LastIndexByte(s[:end], '_')
	if cut < 0 || cut > maxKind+1 || end == len(s) || s[end] != ']' {
		return "", 0
	}
	// A long number would let brackets shelter a card's or a phone's.
	if number := s[cut+1 : end]; number == "" || len(number) > 7 || !only(number, "0123456789") || count(s[:cut]).digits > 4 {
		return "", 0
	}
	return Kind(s[1:cut]), end + 1
}

// identity returns what two spellings of one value have in common.
func identity(kind Kind, value string) string {
	switch {
	case kind == Password || kind == Secret:
		return value
	case !kind.loose():
		return strings.ToLower(value)
	}
	value = strings.Map(func(c rune) rune {
		if shapeOf(c) == 0 {
			return -1
		}
		return plainLetter(c)
	}, value)
	if kind == Phone { // with or without a country code
		return value[max(0, len(value)-9):]
	}
	return value
}

// numbering gives each value of a scope its placeholder.
type numbering struct {
	given map[string]string
	last  map[Kind]int // holds the kinds that have a new value
}

func (n *numbering) of(kind Kind, identity string) string {
	placeholder, ok := n.given[identity]
	if !ok {
		n.last[kind]++
		placeholder = kind.placeholder(n.last[kind])
		n.given[identity] = placeholder
	}
	return placeholder
}

// carry copies text that stays. Its placeholders are numbered afresh where their
// kind gains a value, so that redacting in two steps gives what one step would.
func (n *numbering) carry(b *strings.Builder, text string) {
	for {
		i := strings.IndexByte(text, '[')
		if i < 0 {
			b.WriteString(text)
			return
		}
		kind, size := placeholderAt(text[i:])
		if _, gains := n.last[kind]; gains {
			b.WriteString(text[:i])
			b.WriteString(n.of(kind, text[i:i+size]))
		} else {
			size = 1
			b.WriteString(text[:i+1])
		}
		text = text[i+size:]
	}
}

// numberUnder numbers the hits under some of a line's top-level keys ahead of the rest.
func (s *scope) numberUnder(n *numbering, keys []string) {
	for key, value := range gjson.Parse(*s.fields[0].Text).ForEach {
		if !slices.Contains(keys, key.Str) {
			continue
		}
		from, _ := slices.BinarySearchFunc(s.hits, value.Index, func(h hit, pos int) int { return h.Start - pos })
		for _, h := range s.hits[from:] {
			if h.Start >= value.Index+len(value.Raw) {
				break
			}
			n.of(h.Kind, identity(h.Kind, h.value))
		}
	}
}

// replace puts placeholders in place of the hits.
func (s *scope) replace() {
	n := numbering{map[string]string{}, map[Kind]int{}}
	for _, h := range s.hits {
		n.last[h.Kind] = 0
	}
	if s.line {
		s.numberUnder(&n, historyKeys)
		s.numberUnder(&n, inputKeys)
	}
	hits := s.hits
	for i := range s.fields {
		f := &s.fields[i]
		text, done := *f.Text, 0
		if (len(hits) == 0 || hits[0].field != i) && !strings.Contains(text, "[") {
			continue
		}
		var b strings.Builder
		b.Grow(len(text) + 16)
		for ; len(hits) > 0 && hits[0].field == i; hits = hits[1:] {
			h := hits[0]
			n.carry(&b, text[done:h.Start])
			b.WriteString(h.quote + n.of(h.Kind, identity(h.Kind, h.value)) + h.quote)
			done, f.settled = h.End, false
		}
		n.carry(&b, text[done:])
		*f.Text = b.String()
	}
}
