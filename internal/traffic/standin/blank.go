package standin

import (
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"goldset/internal/base/placeholder"
	"goldset/internal/traffic/redact"
)

// blanked is how many of each kind's stand-ins [Values.Blank] knows.
const blanked = 200

// Blank puts placeholders in place of any stand-ins in a text, so that a check for
// personal data passes over them in an export.
func (v *Values) Blank(text string) string {
	if v == nil {
		return text
	}
	v.listed.Do(func() { v.all = newReplacer(v.placeholders()) })
	return v.all.replace(text)
}

func (v *Values) placeholders() map[string]string {
	placeholders := map[string]string{}
	for _, kind := range slices.Concat(redact.Kinds, slices.Sorted(maps.Keys(v.own))) {
		for n := 1; n <= max(blanked, len(v.own[kind])); n++ {
			for _, part := range []namePart{wholeName, givenName, familyName} {
				placeholders[v.value(kind, n, part)] = placeholder.Format(string(kind), n)
			}
		}
	}
	return placeholders
}

// replacer replaces values that stand by themselves, and the longest where several could.
type replacer struct {
	with    map[string]string
	lengths [256][]int // of the values, by their first byte, longest first
}

func newReplacer(with map[string]string) *replacer {
	r := &replacer{with: with}
	for value := range with {
		r.lengths[value[0]] = append(r.lengths[value[0]], len(value))
	}
	for i, lengths := range r.lengths {
		slices.SortFunc(lengths, func(a, b int) int { return b - a })
		r.lengths[i] = slices.Compact(lengths)
	}
	return r
}

func (r *replacer) replace(text string) string {
	var b strings.Builder
	for i := 0; i < len(text); {
		size := r.valueAt(text, i)
		if size == 0 {
			b.WriteByte(text[i])
			i++
			continue
		}
		b.WriteString(r.with[text[i:i+size]])
		i += size
	}
	return b.String()
}

// valueAt returns the length of the value that starts at i, or 0.
func (r *replacer) valueAt(text string, i int) int {
	before, _ := utf8.DecodeLastRuneInString(text[:i])
	escape := i > 1 && text[i-2] == '\\' // the n of \n
	if continuesValue(before) && !escape {
		return 0
	}
	for _, size := range r.lengths[text[i]] {
		if i+size > len(text) || r.with[text[i:i+size]] == "" {
			continue
		}
		if after, _ := utf8.DecodeRuneInString(text[i+size:]); !continuesValue(after) {
			return size
		}
	}
	return 0
}

// continuesValue reports whether a character beside a stand-in makes it a part of another value.
func continuesValue(c rune) bool {
	return c == '@' || unicode.IsDigit(c) || unicode.Is(unicode.Latin, c)
}
