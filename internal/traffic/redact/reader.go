package redact

import (
	"iter"
	"strings"
	"unicode/utf8"
)

// maxGap is the most bytes between neighbours. It bounds every look around.
const maxGap = 16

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
