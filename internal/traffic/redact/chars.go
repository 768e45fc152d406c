package redact

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// oneOf is for short sets, where a loop takes less time than a call to strings.IndexByte.
func oneOf(c byte, set string) bool {
	for i := range len(set) {
		if set[i] == c {
			return true
		}
	}
	return false
}

// only reports whether every byte of s is in a set.
func only(s, set string) bool {
	for i := range len(s) {
		if !oneOf(s[i], set) {
			return false
		}
	}
	return true
}

func isDigit(c byte) bool  { return c-'0' < 10 }
func isUpper(c byte) bool  { return c-'A' < 26 }
func isLower(c byte) bool  { return c-'a' < 26 }
func isLetter(c byte) bool { return isLower(c | 0x20) }
func isAlnum(c byte) bool  { return asciiShapes[c] != 0 }
func isHex(c byte) bool    { return isDigit(c) || (c|0x20)-'a' < 6 }
func isHangul(c rune) bool { return c >= 0xac00 && c <= 0xd7a3 }
func isKana(c rune) bool   { return c >= 0x3041 && c <= 0x30ff && c != '・' }
func isHan(c rune) bool    { return c >= 0x3400 && c <= 0x9fff || c == '々' }

func isCombiningAccent(c rune) bool { return c >= 0x300 && c <= 0x36f }

func hasPrefixFold(s, prefix string) bool {
	return len(s) >= len(prefix) && strings.EqualFold(s[:len(prefix)], prefix)
}

// anyOf reports whether s is exactly one of the choices.
func anyOf(s string, choices ...string) bool { return slices.Contains(choices, s) }

// among reports whether a word is in a list, in any case.
func among(word string, list []string) bool {
	for _, listed := range list {
		if len(listed) == len(word) && strings.EqualFold(listed, word) {
			return true
		}
	}
	return false
}

// shortGap reports whether a gap has at most so many bytes, all from a set.
func shortGap(gap string, most int, set string) bool { return len(gap) <= most && only(gap, set) }

func hasWord(text string) bool {
	return strings.ContainsFunc(text, func(c rune) bool { return shapeOf(c) != 0 })
}

// charCounts counts the sorts of character in a string.
type charCounts struct {
	lower, upper, digits, other int
	changes                     int // from one sort to another, but for a capital's drop to lower case
}

func count(s string) (c charCounts) {
	var last shape
	for i := range len(s) {
		sort := asciiShapes[s[i]]
		switch {
		case sort == lower || s[i] >= utf8.RuneSelf:
			sort = lower
			c.lower++
		case sort == upper:
			c.upper++
		case sort == digit:
			c.digits++
		default:
			c.other++
		}
		if i > 0 && sort != last && (last != upper || sort != lower) {
			c.changes++
		}
		last = sort
	}
	return c
}

func (c charCounts) letters() int { return c.lower + c.upper }

// mixing counts the changes between lower case, capitals and digits alone. Random text has many.
func (c charCounts) mixing() int { return c.changes - 2*c.other }

func shapeOf(c rune) shape {
	if c < utf8.RuneSelf {
		return asciiShapes[byte(c)]
	}
	return foreignShape(c)
}

// asciiShapes holds 0 for any byte but an ASCII letter or digit.
var asciiShapes = [256]shape{
	'0': digit, digit, digit, digit, digit, digit, digit, digit, digit, digit,
	'A': upper, upper, upper, upper, upper, upper, upper, upper, upper, upper, upper, upper, upper,
	'N': upper, upper, upper, upper, upper, upper, upper, upper, upper, upper, upper, upper, upper,
	'a': lower, lower, lower, lower, lower, lower, lower, lower, lower, lower, lower, lower, lower,
	'n': lower, lower, lower, lower, lower, lower, lower, lower, lower, lower, lower, lower, lower,
}

func foreignShape(c rune) shape {
	switch {
	case c < 0xc0 || c >= 0x2000 && c < 0x2c00:
		return 0
	case isHan(c) || isKana(c) || isHangul(c) || c >= 0xe01 && c <= 0xe4e:
		return wide
	case unicode.IsLower(c):
		return lower | foreign
	case unicode.IsUpper(c):
		return upper | foreign
	case unicode.IsLetter(c) || c < 0xfe00 && unicode.IsMark(c):
		return foreign
	}
	return 0
}

// unaccented spells U+00E0 to U+017F in ASCII.
const unaccented = "aaaaaaaceeeeiiiidnooooo-ouuuuyty" +
	"aaaaaaccccccccddddeeeeeeeeeegggggggghhhhiiiiiiiiiiiijjkkkllllllllll" +
	"nnnnnnnnnoooooooorrrrrrssssssssttttttuuuuuuuuuuuuwwyyyzzzzzzs"

// plainLetter returns a letter without its case and accent.
func plainLetter(c rune) rune {
	if c >= 'a' && c <= 'z' {
		return c
	}
	return unaccent(c)
}

func unaccent(c rune) rune {
	switch {
	case c >= 'A' && c <= 'Z':
		return c | 0x20
	case c < utf8.RuneSelf || c >= 0x3000:
		return c
	}
	c = unicode.ToLower(c)
	if c >= 0xe0 && c <= 0x17f {
		return rune(unaccented[c-0xe0])
	}
	return c
}
