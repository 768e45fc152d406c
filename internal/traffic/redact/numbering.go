package redact

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"goldset/internal/base/placeholder"
)

// nationalDigits is how many of a phone number's last digits are the same with and without its country code.
const nationalDigits = 9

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
	if kind == Phone {
		return value[max(0, len(value)-nationalDigits):]
	}
	return value
}

// numbering gives each value of a scope its placeholder.
type numbering struct {
	scope *scope
	given map[string]string // by the value's identity, or by the placeholder that it had before
	last  map[Kind]int      // holds the kinds that have a new value
}

func (n *numbering) next(kind Kind, key string) string {
	n.last[kind]++
	n.given[key] = placeholder.Format(string(kind), n.last[kind])
	return n.given[key]
}

// of returns the placeholder of a hit.
func (n *numbering) of(h hit) string {
	key := identity(h.Kind, h.value)
	if _, ok := n.given[key]; !ok {
		n.scope.addTrace(h.Kind, h.value, n.next(h.Kind, key))
		n.scope.values = append(n.scope.values, Value{h.Kind, h.value})
	}
	return n.given[key]
}

// carry returns text that stays. Its placeholders are numbered afresh where their
// kind gains a value, so that redacting in two steps gives what one step would.
func (n *numbering) carry(text string) string {
	if n.scope.keepNumbers {
		return text
	}
	return placeholder.Replace(text, func(kind string, number int) string {
		old := placeholder.Format(kind, number)
		if _, gains := n.last[Kind(kind)]; !gains {
			return old
		}
		if given, ok := n.given[old]; ok {
			return given
		}
		return n.next(Kind(kind), old)
	})
}

// skipTaken makes new numbers start after those that a text has already.
func (n *numbering) skipTaken(text string) {
	placeholder.Replace(text, func(kind string, number int) string {
		n.last[Kind(kind)] = max(n.last[Kind(kind)], number)
		return ""
	})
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
			n.of(h)
		}
	}
}

func (s *scope) newNumbering() *numbering {
	n := &numbering{s, map[string]string{}, map[Kind]int{}}
	for _, h := range s.hits {
		n.last[h.Kind] = 0
	}
	if s.keepNumbers {
		for _, f := range s.fields {
			n.skipTaken(*f.Text)
		}
	}
	if s.line {
		s.numberUnder(n, historyKeys)
		s.numberUnder(n, inputKeys)
	}
	return n
}

// replace puts placeholders in place of the hits, and notes which fields that changes.
func (s *scope) replace() {
	earlierTraces := len(s.traces)
	n := s.newNumbering()
	s.changed = make([]bool, len(s.fields))
	hits := s.hits
	for i, f := range s.fields {
		text, done := *f.Text, 0
		var b strings.Builder
		for ; len(hits) > 0 && hits[0].field == i; hits = hits[1:] {
			h := hits[0]
			b.Grow(len(text) - done)
			b.WriteString(n.carry(text[done:h.Start]))
			b.WriteString(h.quote + n.of(h) + h.quote)
			done = h.End
			s.changed[i] = true
		}
		*f.Text = b.String() + n.carry(text[done:])
	}
	for i := range earlierTraces {
		s.traces[i].placeholder = n.carry(s.traces[i].placeholder)
	}
}
