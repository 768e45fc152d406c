package logs

import (
	"math/bits"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// nextInString finds the next quote, backslash or newline, a word at a time.
func nextInString(s string, i int) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	for ; i+8 <= len(s); i += 8 {
		b := s[i : i+8]
		w := uint64(b[0]) | uint64(b[1])<<8 | uint64(b[2])<<16 | uint64(b[3])<<24 |
			uint64(b[4])<<32 | uint64(b[5])<<40 | uint64(b[6])<<48 | uint64(b[7])<<56
		if found := ((w ^ ones*'"' - ones) | (w ^ ones*'\\' - ones) | (w ^ ones*'\n' - ones)) &^ w & highs; found != 0 {
			return i + bits.TrailingZeros64(found)/8
		}
	}
	for i < len(s) && s[i] != '"' && s[i] != '\\' && s[i] != '\n' {
		i++
	}
	return i
}

// shortEscape returns what c means after a backslash, or 0.
func shortEscape(c byte) byte {
	switch c {
	case '"', '\\', '/':
		return c
	case 'n':
		return '\n'
	}
	if i := strings.IndexByte("trbf", c); i >= 0 {
		return "\t\r\b\f"[i]
	}
	return 0
}

// hexEscape returns the \uXXXX that s starts with, or -1.
func hexEscape(s string) rune {
	if len(s) >= 6 && s[:2] == `\u` {
		if r, err := strconv.ParseUint(s[2:6], 16, 16); err == nil {
			return rune(r)
		}
	}
	return -1
}

// unescape decodes a string that the parser has checked. Half of a surrogate
// pair, as truncation leaves, becomes U+FFFD.
func unescape(s string) string {
	var b strings.Builder
	b.Grow(len(s))
	for {
		i := nextInString(s, 0)
		if b.WriteString(s[:i]); i == len(s) {
			return b.String()
		}
		if c := shortEscape(s[i+1]); c != 0 {
			b.WriteByte(c)
			s = s[i+2:]
			continue
		}
		r := hexEscape(s[i:])
		if s = s[i+6:]; utf16.IsSurrogate(r) {
			if r = utf16.DecodeRune(r, hexEscape(s)); r != utf8.RuneError {
				s = s[6:]
			}
		}
		b.WriteRune(r)
	}
}
