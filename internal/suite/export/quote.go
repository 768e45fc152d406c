package export

import (
	"unicode/utf16"
	"unicode/utf8"

	"goldset/casefile"
)

// appendString appends s in double quotes, so that JSON and YAML readers both
// read it back unchanged and a terminal obeys none of it.
func appendString(b []byte, s string) []byte {
	start := len(b)
	return escapeFrom(casefile.AppendString(b, s), start)
}

// appendJSON appends JSON text under the guarantees of [appendString].
func appendJSON(b []byte, text string) []byte {
	return escapeFrom(append(b, text...), len(b))
}

// escapeFrom rewrites, in the JSON text b[start:], the characters that JSON
// allows raw but YAML forbids or folds, or that line splitters take for a line's end.
func escapeFrom(b []byte, start int) []byte {
	for i := start; i < len(b); {
		if b[i] < 0x7f {
			i++
			continue
		}
		r, size := utf8.DecodeRune(b[i:])
		if !mustEscape(r) {
			i += size
			continue
		}
		rest := string(b[i:])
		b = b[:i]
		for _, r := range rest {
			if mustEscape(r) {
				b = appendUnits(b, r)
			} else {
				b = utf8.AppendRune(b, r)
			}
		}
		break
	}
	return b
}

func mustEscape(r rune) bool {
	return r >= 0x7f && r <= 0x9f || r >= 0x2028 && r <= 0x202e || r >= 0x2066 && r <= 0x2069 ||
		r == 0xfeff || r >= utf8.RuneError && r <= 0xffff
}

// appendUnits appends r as \uXXXX, twice if UTF-16 needs a pair for it.
func appendUnits(b []byte, r rune) []byte {
	if r > 0xffff {
		high, low := utf16.EncodeRune(r)
		return appendUnits(appendUnits(b, high), low)
	}
	const hex = "0123456789abcdef"
	return append(b, '\\', 'u', hex[r>>12], hex[r>>8&0xf], hex[r>>4&0xf], hex[r&0xf])
}

// appendList appends a JSON array of values, each written by one.
func appendList[T any](b []byte, values []T, one func([]byte, T) []byte) []byte {
	b = append(b, '[')
	for i, value := range values {
		if i > 0 {
			b = append(b, ',')
		}
		b = one(b, value)
	}
	return append(b, ']')
}
