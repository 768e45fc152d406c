package redact

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// shape says which sorts of character a token holds.
type shape uint8

const (
	lower shape = 1 << iota
	upper
	digit
	capital // the first letter is upper case
	wide    // one character of a script that puts no spaces between words
	foreign // a letter beyond ASCII
	symbol  // no part of a token, but a place where the scanner stops
)

// token is a run of letters and digits, or a single wide character. The zero
// token stands for "no neighbour", and has no shape and no role.
type token struct {
	start, end int
	hash       uint64 // of its letters, without case or accents
	entry
	shape shape
}

func (t token) ok() bool           { return t.end > 0 }
func (t token) size() int          { return t.end - t.start }
func (t token) has(s shape) bool   { return t.shape&s != 0 }
func (t token) is(roles role) bool { return t.roles&roles != 0 }
func (t token) numeric() bool      { return t.shape == digit }
func (t token) word() bool         { return t.has(lower|upper|foreign) && !t.has(digit|wide) }
func (t token) capitalised() bool  { return t.has(capital) && !t.has(digit) }
func (t token) titleCase() bool    { return t.capitalised() && t.has(lower) }

// maxGap is the most bytes between neighbours. It bounds every look around.
const maxGap = 16

func mix(hash, next uint64) uint64 { return (hash ^ next) * 0x9e3779b97f4a7c15 }

// reader cuts text into tokens on demand, in either direction.
type reader struct {
	*lexicon
	text string
}

// lex reads the token that starts at i. It is empty if none does.
func (r *reader) lex(i int) token {
	text, start := r.text, i
	var hash uint64
	var sh shape
	for ; i < len(text); i++ {
		k := r.shapes[text[i]]
		if k&(lower|upper|digit) == 0 {
			break
		}
		hash = mix(hash, uint64(text[i]|0x20))
		sh |= k
	}
	if i < len(text) && text[i] >= utf8.RuneSelf {
		return r.lexUnicode(start)
	}
	if i > start && isUpper(text[start]) {
		sh |= capital
	}
	return token{start, i, hash, r.lookup(hash), sh}
}

func (r *reader) lexUnicode(start int) token {
	t := token{start: start, end: start}
	for _, c := range r.text[start:] {
		sh := shapeOf(c)
		if sh == 0 || sh == wide && t.end > start {
			break
		}
		if t.end == start && sh&upper != 0 {
			sh |= capital
		}
		t.shape |= sh
		t.end += utf8.RuneLen(c)
		switch c = plainLetter(c); {
		case c == 'ß':
			t.hash = mix(mix(t.hash, 's'), 's')
		case !isCombiningAccent(c):
			t.hash = mix(t.hash, uint64(c))
		}
		if sh == wide {
			break
		}
	}
	t.entry = r.lookup(t.hash)
	return t
}

func shapeOf(c rune) shape {
	if c < utf8.RuneSelf {
		return shape(asciiShapes[c&0x7f] - '0')
	}
	return foreignShape(c)
}

// asciiShapes holds the shape of each ASCII character, as a digit.
const asciiShapes = "00000000000000000000000000000000" + "00000000000000004444444444000000" +
	"02222222222222222222222222200000" + "01111111111111111111111111100000"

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

func plainLetter(c rune) rune {
	if c >= 0x3000 {
		return c
	}
	if c = unicode.ToLower(c); c >= 0xe0 && c <= 0x17f {
		return rune(unaccented[c-0xe0])
	}
	return c
}

// from returns the first token that starts at or soon after pos. It never looks
// past a placeholder or a template slot.
func (r *reader) from(pos int) token {
	for i := pos; i < len(r.text) && i <= pos+maxGap && r.text[i] != barrier; {
		c, size := utf8.DecodeRuneInString(r.text[i:])
		if shapeOf(c) != 0 {
			return r.lex(i)
		}
		i += size
	}
	return token{}
}

// upTo returns the last token that ends at or shortly before pos.
func (r *reader) upTo(pos int) token {
	start := -1
	for i := pos; i > 0; {
		c, size := utf8.DecodeLastRuneInString(r.text[:i])
		sh := shapeOf(c)
		if start >= 0 && (sh == 0 || sh == wide) || sh == 0 && (c == barrier || pos-i >= maxGap) {
			break
		}
		if i -= size; sh != 0 {
			start = i
		}
		if sh == wide {
			break
		}
	}
	if start < 0 {
		return token{}
	}
	return r.lex(start)
}

func (r *reader) after(t token) token {
	if !t.ok() {
		return t
	}
	return r.from(t.end)
}

func (r *reader) before(t token) token { return r.upTo(t.start) }

func (r *reader) str(t token) string { return r.text[t.start:t.end] }

// gap returns the text between two neighbours, or a barrier if one is missing.
func (r *reader) gap(a, b token) string {
	if !a.ok() || !b.ok() {
		return string(rune(barrier))
	}
	return r.text[a.end:b.start]
}

// at returns the byte at i, or 0 outside the text.
func (r *reader) at(i int) byte {
	if i < 0 || i >= len(r.text) {
		return 0
	}
	return r.text[i]
}

// skip returns the end of the run of bytes from set that starts at i.
func (r *reader) skip(i int, set string) int {
	for limit := i + maxGap; i < limit && oneOf(r.at(i), set); {
		i++
	}
	return i
}

// endsClause reports whether nothing more of a clause follows pos.
func (r *reader) endsClause(pos int) bool {
	c := r.at(r.skip(pos, " "))
	return c == 0 || c >= utf8.RuneSelf && !r.lex(r.skip(pos, " ")).word() || oneOf(c, ".,;!?)\"'<|\r\n")
}

func oneOf(c byte, set string) bool { return strings.IndexByte(set, c) >= 0 }
func only(s, set string) bool       { return strings.Trim(s, set) == "" }
func isDigit(c byte) bool           { return c-'0' < 10 }
func isUpper(c byte) bool           { return c-'A' < 26 }
func isLower(c byte) bool           { return c-'a' < 26 }
func isLetter(c byte) bool          { return isLower(c | 0x20) }
func isAlnum(c byte) bool           { return isDigit(c) || isLetter(c) }
func isHex(c byte) bool             { return isDigit(c) || (c|0x20)-'a' < 6 }
func isHangul(c rune) bool          { return c >= 0xac00 && c <= 0xd7a3 }
func isKana(c rune) bool            { return c >= 0x3041 && c <= 0x30ff && c != '・' }
func isHan(c rune) bool             { return c >= 0x3400 && c <= 0x9fff || c == '々' }

func isCombiningAccent(c rune) bool { return c >= 0x300 && c <= 0x36f }

func hasPrefixFold(s, prefix string) bool {
	return len(s) >= len(prefix) && strings.EqualFold(s[:len(prefix)], prefix)
}

// census counts the sorts of character in a string.
type census struct {
	lower, upper, digits, other int
	changes                     int // from one sort to another, but for a capital's drop to lower case
}

func count(s string) (c census) {
	var last *int
	for i := range len(s) {
		sort := &c.other
		switch b := s[i]; {
		case isDigit(b):
			sort = &c.digits
		case isUpper(b):
			sort = &c.upper
		case isLower(b) || b >= utf8.RuneSelf:
			sort = &c.lower
		}
		if *sort++; last != nil && sort != last && (last != &c.upper || sort != &c.lower) {
			c.changes++
		}
		last = sort
	}
	return c
}

func (c census) letters() int { return c.lower + c.upper }

// tokens yields every token of the text.
func (r *reader) tokens() iter.Seq[token] {
	return func(yield func(token) bool) {
		end := 0
		for i, c := range r.text {
			if i < end || shapeOf(c) == 0 {
				continue
			}
			t := r.lex(i)
			end = t.end
			if !yield(t) {
				return
			}
		}
	}
}
