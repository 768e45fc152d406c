package redact

import (
	"iter"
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
	tied    // a hyphen, a dot or an underscore ties it to the next token; it is in no token's traits
)

// traits are a word's shape, roles and cue, in one integer so that a token fits in registers.
type traits uint64

// The roles take the lowest bits.
const (
	shapeShift = 48
	cueShift   = 56
)

func (t traits) shape() shape       { return shape(t >> shapeShift) }
func (t traits) cue() cue           { return cue(t >> cueShift) }
func (t traits) has(s shape) bool   { return t&s.traits() != 0 }
func (t traits) is(roles role) bool { return role(t)&roles != 0 }
func (t traits) numeric() bool      { return t.shape() == digit }
func (t traits) word() bool         { return t.has(lower|upper|foreign) && !t.has(digit|wide) }
func (t traits) capitalised() bool  { return t.has(capital) && !t.has(digit) }
func (t traits) titleCase() bool    { return t.capitalised() && t.has(lower) }

// onlyName reports whether a word is listed as a name of one of the roles, and as nothing else.
func (t traits) onlyName(roles role) bool { return t.is(roles) && !t.is(common) }

func (s shape) traits() traits { return traits(s) << shapeShift }
func (c cue) traits() traits   { return traits(c) << cueShift }

// with adds other traits, whose cue prevails.
func (t traits) with(other traits) traits {
	if other.cue() != 0 {
		t &^= t.cue().traits()
	}
	return t | other
}

// token is a run of letters and digits, or a single wide character. The zero
// token stands for "no neighbour", and has no traits.
type token struct {
	start, end int
	hash       uint64 // of its letters, without case or accents
	traits
}

func (t token) ok() bool  { return t.end > 0 }
func (t token) size() int { return t.end - t.start }

const goldenRatio = 0x9e3779b97f4a7c15 // 2⁶⁴ over it, whose bits are well mixed

func mix(hash, next uint64) uint64 { return (hash ^ next) * goldenRatio }

// tokensOf is tokens without the lexicon.
func tokensOf(text string) iter.Seq[token] {
	return func(yield func(token) bool) {
		for i := 0; i < len(text); {
			c, size := utf8.DecodeRuneInString(text[i:])
			if shapeOf(c) == 0 {
				i += size
				continue
			}
			t := cutToken(text, i)
			if !yield(t) {
				return
			}
			i = t.end
		}
	}
}

// cutToken is lex without the lexicon.
func cutToken(text string, start int) token {
	var hash uint64
	var sh shape
	end := start
	for ; end < len(text); end++ {
		c := text[end]
		if asciiShapes[c] == 0 {
			if c >= utf8.RuneSelf {
				return cutUnicode(text, start)
			}
			break
		}
		hash = mix(hash, uint64(c|0x20))
		sh |= asciiShapes[c]
	}
	if sh&upper != 0 && isUpper(text[start]) {
		sh |= capital
	}
	return token{start, end, hash, sh.traits()}
}

func cutUnicode(text string, start int) token {
	t := token{start: start, end: start}
	for _, c := range text[start:] {
		sh := shapeOf(c)
		if sh == 0 || sh == wide && t.end > start {
			break
		}
		if t.end == start && sh&upper != 0 {
			sh |= capital
		}
		t.traits |= sh.traits()
		t.end += utf8.RuneLen(c)
		t.hash = mixLetter(t.hash, c)
		if sh == wide {
			break
		}
	}
	return t
}

// mixLetter adds a character to a word's hash, without its case and accent.
func mixLetter(hash uint64, c rune) uint64 {
	switch {
	case c == 'ß':
		return mix(mix(hash, 's'), 's')
	case isCombiningAccent(c):
		return hash
	}
	return mix(hash, uint64(plainLetter(c)))
}

// wordHash returns the hash of a word's token.
func wordHash(word string) uint64 { return cutToken(word, 0).hash }
