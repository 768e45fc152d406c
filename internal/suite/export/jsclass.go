package export

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// Character classes for [jsRegex]. Ranges are sorted pairs of first and last.

const (
	maxUnit        = 0xffff
	firstSurrogate = 0xd800
	lastSurrogate  = 0xdfff
)

// appendChar appends a pattern for r. Braces are spelled in hex, so that no
// pattern holds a template tag.
func appendChar(b []byte, r rune) []byte {
	switch {
	case utf16.IsSurrogate(r):
		return append(b, "(?!)"...) // no text holds one
	case r == '\n':
		return append(b, `\n`...)
	case r == '{' || r == '}' || r < ' ':
		return fmt.Appendf(b, `\x%02x`, r)
	case strings.ContainsRune(`\.+*?()|[]^$`, r):
		return append(b, '\\', byte(r))
	case r <= maxUnit && !unicode.IsPrint(r):
		return appendUnits(b, r)
	}
	return utf8.AppendRune(b, r)
}

func appendOneOf(b []byte, chars []rune) []byte {
	if len(chars) == 1 {
		return appendChar(b, chars[0])
	}
	slices.Sort(chars)
	var ranges []rune
	for _, r := range chars {
		ranges = append(ranges, r, r)
	}
	return appendClass(b, ranges)
}

func hasAllAstral(ranges []rune) bool {
	n := len(ranges)
	return n > 0 && ranges[n-2] <= maxUnit+1 && ranges[n-1] == unicode.MaxRune
}

// appendClass appends one atom that matches one whole character from ranges.
func appendClass(b []byte, ranges []rune) []byte {
	if hasAllAstral(ranges) {
		b = append(b, `(?:[\ud800-\udbff][\udc00-\udfff]|`...)
		return append(appendComplement(b, ranges, `\ud800-\udfff`), ')')
	}
	var units, pairs []byte
	for i := 0; i < len(ranges); i += 2 {
		units = appendUnitRange(units, ranges[i], ranges[i+1])
		pairs = appendPairs(pairs, max(ranges[i], maxUnit+1), ranges[i+1])
	}
	switch {
	case len(units) == 0 && len(pairs) == 0:
		return append(b, `[^\s\S]`...)
	case len(pairs) == 0:
		return fmt.Appendf(b, "[%s]", units)
	case len(units) == 0:
		return fmt.Appendf(b, "(?:%s)", pairs[1:])
	}
	return fmt.Appendf(b, "(?:[%s]%s)", units, pairs)
}

// appendComplement writes ranges, which hold every astral character, as a
// negated class that also leaves out extra.
func appendComplement(b []byte, ranges []rune, extra string) []byte {
	var missing []byte
	next := rune(0)
	for i := 0; i < len(ranges); i += 2 {
		missing = appendUnitRange(missing, next, ranges[i]-1)
		next = ranges[i+1] + 1
	}
	if len(missing)+len(extra) == 0 {
		return append(b, `[\s\S]`...)
	}
	return fmt.Appendf(b, "[^%s%s]", missing, extra)
}

// appendUnitRange appends, for use in brackets, the characters from first to last that are one code unit.
func appendUnitRange(b []byte, first, last rune) []byte {
	below := [2]rune{first, min(last, firstSurrogate-1)}
	above := [2]rune{max(first, lastSurrogate+1), min(last, maxUnit)}
	for _, part := range [][2]rune{below, above} {
		if part[0] <= part[1] {
			b = appendMember(b, part[0])
		}
		if part[0] < part[1] {
			b = appendMember(append(b, '-'), part[1])
		}
	}
	return b
}

func appendMember(b []byte, r rune) []byte {
	if r == '-' {
		return append(b, `\-`...)
	}
	return appendChar(b, r)
}

// appendPairs appends the astral characters from first to last as alternatives, each after a bar.
func appendPairs(b []byte, first, last rune) []byte {
	const block = 0x400 // characters that share a high surrogate
	if first == last {
		return utf8.AppendRune(append(b, '|'), first)
	}
	for first <= last {
		end := min(last, first|(block-1))
		if first%block == 0 && last-first+1 >= block {
			end = (last+1)&^(block-1) - 1
		}
		firstHigh, firstLow := utf16.EncodeRune(first)
		endHigh, endLow := utf16.EncodeRune(end)
		b = fmt.Appendf(b, `|[\u%x-\u%x][\u%x-\u%x]`, firstHigh, endHigh, firstLow, endLow)
		first = end + 1
	}
	return b
}
