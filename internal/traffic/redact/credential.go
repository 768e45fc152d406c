package redact

import "strings"

// roleWords say what a value before them serves as, as in "I use … for my password".
var roleWords = []string{"for", "als", "como", "comme", "come"}

// credentialBefore reads a value that stands before its cue: "… is my password".
// It never reports the cue as dealt with, since another value may follow.
func (s *scanner) credentialBefore(cue token) bool {
	next := s.from(cue.end)
	compound := s.spaced(cue, next) && next.is(common) && !next.is(function) // "… is a password manager"
	if compound || s.at(cue.end) == ':' {
		return false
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
		return false
	}
	from := max(0, t.start-maxChunk)
	head := s.text[from : t.start-1]
	start := from + strings.LastIndexAny(head, " \t\r\n\x00") + 1
	c := s.chunk(start, true, false)
	if c.start < s.done || c.start >= c.end || c.next >= t.start || s.upTo(start).cue() == cueKeep {
		return false
	}
	if count(s.text[c.start:c.end]).digits > 0 && s.isCredential(cue.cue(), c, false) {
		s.add(cue.cue().kind(), c.start, c.end)
	}
	return false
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

// isExpression reports whether a chunk is a type, a call or a variable, as in
// "password VARCHAR(255)", "password = form.password" and "pad_token=eos_token".
func (s *scanner) isExpression(c chunk) bool {
	name, _, called := strings.Cut(strings.ReplaceAll(s.text[c.start:c.end], "[", "("), "(")
	if c.quoted || name == "" || count(name).digits > 0 || strings.ContainsAny(name, passwordSymbols) {
		return false
	}
	label := s.upTo(c.start)
	gap := s.text[label.end:c.start]
	// A setting's name, such as DB_PASSWORD, is in capitals, and its value is never a variable.
	assigned := gap == " = " || gap == "=" && label.has(lower) && !oneOf(s.at(label.start-1), "?&;")
	variable := credentialCues.has(s.keyCue(name, 0)) || gap == " = " && strings.ContainsAny(name, "._")
	return called && (c.assigned || oneOf(s.at(c.end-1), "()]")) || assigned && variable
}
