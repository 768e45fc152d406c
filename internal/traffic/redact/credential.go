package redact

import "strings"

// roleWords say what a value before them serves as, as in "I use … for my password".
var roleWords = []string{"for", "als", "como", "comme", "come"}

// credentialBefore reads a value that stands before its cue: "… is my password".
func (s *scanner) credentialBefore(cue token) {
	next := s.from(cue.end)
	compound := s.spaced(cue, next) && next.is(common) && !next.is(function) // "… is a password manager"
	if compound || s.at(cue.end) == ':' {
		return
	}
	t, linked := s.lex(s.phrases.start), false
	for range 4 {
		previous := s.before(t)
		joins := previous.is(link) && !strings.EqualFold(s.str(previous), "to") || among(s.str(previous), roleWords)
		if s.gap(previous, t) != " " || !joins && (linked || !previous.is(filler)) {
			break
		}
		t, linked = previous, linked || joins
	}
	if !linked || s.at(t.start-1) != ' ' {
		return
	}
	from := max(0, t.start-maxChunk)
	head := s.text[from : t.start-1]
	start := from + strings.LastIndexAny(head, " \t\r\n\x00") + 1
	c := s.chunk(start, true, false)
	if c.start < s.done || c.start >= c.end || c.next >= t.start || s.upTo(start).cue == cueKeep {
		return
	}
	if count(s.text[c.start:c.end]).digits > 0 && s.isCredential(cue.cue, c, false) {
		s.add(cueKinds[cue.cue], c.start, c.end)
	}
}

// layoutTags lay a label and its value out, and so do not part them.
var layoutTags = []string{"b", "i", "em", "strong", "span", "code", "label", "td", "th", "dt", "dd", "br", "value"}

// skipMarkup returns where a label's value may begin: past the tags at i, or
// past the "value" of a pair that is written as a name and a value.
func (s *scanner) skipMarkup(i int) (next int, skipped bool) {
	for range 4 {
		at := s.skip(i, " \t\r\n:")
		word := s.lex(s.skip(at, "</"))
		switch {
		case s.at(at) == '<' && s.at(word.end) == '>' && among(s.str(word), layoutTags):
			i, skipped = word.end+1, true
		case s.str(word) == "value" && oneOf(s.at(word.end), ":="):
			return word.end, true
		default:
			return i, skipped
		}
	}
	return i, skipped
}

// sourceCode reports whether a chunk is an expression that a program assigns, as
// in "password = form.password".
func (s *scanner) sourceCode(c chunk) bool {
	value := s.text[c.start:c.end]
	if c.quoted || !c.assigned || count(value).digits > 0 || !isLetter(value[0]) {
		return false
	}
	word := s.lex(c.start)
	spaced := strings.HasSuffix(s.text[:c.start], "= ")
	call := oneOf(s.at(word.end), "(.") && strings.HasSuffix(value, ")")
	return call || spaced && (strings.ContainsAny(value, "._[") || word.end == c.end && word.cue != 0)
}
