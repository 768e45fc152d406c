package redact

import (
	"iter"
	"strings"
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

// maxGap is the most bytes between neighbours. It bounds every look around.
const maxGap = 16

const goldenRatio = 0x9e3779b97f4a7c15 // 2⁶⁴ over it, whose bits are well mixed

func mix(hash, next uint64) uint64 { return (hash ^ next) * goldenRatio }

// reader cuts text into tokens on demand, in either direction.
type reader struct {
	*lexicon
	text string
}

// lex reads the token that starts at i. It is empty if none does.
func (r *reader) lex(i int) token { return r.known(cutToken(r.text, i)) }

// known returns t with what the lexicon knows of it.
func (l *lexicon) known(t token) token {
	if !t.numeric() {
		t.traits |= l.lookup(t.hash)
	}
	return t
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
		c, size := rune(r.text[i-1]), 1
		if c >= utf8.RuneSelf {
			c, size = utf8.DecodeLastRuneInString(r.text[:i])
		}
		sh := shapeOf(c)
		pastToken := start >= 0 && (sh == 0 || sh == wide)
		outOfReach := sh == 0 && (c == barrier || pos-i >= maxGap)
		if pastToken || outOfReach {
			break
		}
		i -= size
		if sh != 0 {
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

// next is after at any distance, and across placeholders.
func (r *reader) next(t token) token {
	i := strings.IndexFunc(r.text[t.end:], func(c rune) bool { return shapeOf(c) != 0 })
	if i < 0 {
		return token{}
	}
	return r.lex(t.end + i)
}

func (r *reader) before(t token) token { return r.upTo(t.start) }

func (r *reader) str(t token) string { return r.text[t.start:t.end] }

// gap returns the text between two neighbours, or a barrier if one is missing.
func (r *reader) gap(a, b token) string {
	if !a.ok() || !b.ok() {
		return string(rune(barrier))
	}
	if b.start == a.end+1 && r.text[a.end] == '+' && b.word() { // a space in a URL's query
		return " "
	}
	return r.text[a.end:b.start]
}

// spaced reports whether two tokens are neighbours with one space between them.
func (r *reader) spaced(a, b token) bool { return r.gap(a, b) == " " }

// word returns the first token of another text.
func (l *lexicon) word(text string) token { return (&reader{l, text}).lex(0) }

// fits reports whether the text at start is a whole match for a layout, in which
// 9 is a digit, A a capital, X either, H a hex digit and the rest is literal.
func (r *reader) fits(start int, layout string) bool {
	end := start + len(layout)
	if start < 0 || end > len(r.text) || isAlnum(r.at(end)) || isAlnum(r.at(start-1)) {
		return false
	}
	for i := range len(layout) {
		if !fitsSlot(r.text[start+i], layout[i]) {
			return false
		}
	}
	return true
}

func fitsSlot(c, slot byte) bool {
	switch slot {
	case '9':
		return isDigit(c)
	case 'A':
		return isUpper(c)
	case 'X':
		return isDigit(c) || isUpper(c)
	case 'H':
		return isHex(c)
	}
	return c == slot
}

// fitsAny returns the end of the first of the layouts that fits at start, or 0.
func (r *reader) fitsAny(start int, layouts []string) int {
	for _, layout := range layouts {
		if r.fits(start, layout) {
			return start + len(layout)
		}
	}
	return 0
}

// integer reads the digits at i. Its value is right for up to 18 of them.
func (r *reader) integer(i int) (value, size int) {
	for ; isDigit(r.at(i+size)) && size < 32; size++ {
		value = value*10 + int(r.text[i+size]-'0')
	}
	return value, size
}

// digitsAt returns how many digits stand at i.
func (r *reader) digitsAt(i int) int {
	_, size := r.integer(i)
	return size
}

// continuesNumber reports whether a separator stands at i, and a digit after it.
func (r *reader) continuesNumber(i int, separators string) bool {
	return oneOf(r.at(i), separators) && isDigit(r.at(i+1))
}

// followsNumber reports whether a digit and a separator stand before i.
func (r *reader) followsNumber(i int, separators string) bool {
	return oneOf(r.at(i-1), separators) && isDigit(r.at(i-2))
}

// tokens yields every token of the text.
func (r *reader) tokens() iter.Seq[token] {
	return func(yield func(token) bool) {
		for t := range tokensOf(r.text) {
			if !yield(r.known(t)) {
				return
			}
		}
	}
}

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

// at returns the byte at i, or 0 outside the text.
func (r *reader) at(i int) byte {
	if uint(i) < uint(len(r.text)) {
		return r.text[i]
	}
	return 0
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
	next := r.skip(pos, " ")
	c := r.at(next)
	return c == 0 || c >= utf8.RuneSelf && !r.lex(next).word() || oneOf(c, ".,;!?)\"'<|\r\n")
}

// tied reports whether t may be the start of a key, a user name or the like.
func (r *reader) tied(t token) bool { return oneOf(r.at(t.end), "-_.") && isAlnum(r.at(t.end+1)) }

// closes reports whether t ends a noun phrase: its clause ends, or a word such as "and" follows.
func (r *reader) closes(t token) bool { return r.endsClause(t.end) || r.after(t).is(function) }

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
