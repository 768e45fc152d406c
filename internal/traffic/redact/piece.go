package redact

import (
	"encoding/json"
	"iter"
	"slices"
	"strings"
)

// maxNesting is how deep JSON inside JSON strings is read as JSON. Deeper, it is text.
const maxNesting = 6

// The keys under which logs commonly keep a conversation.
var (
	historyKeys   = []string{"history", "messages"}
	inputKeys     = []string{"input", "prompt", "query", "question"}
	otherSaidKeys = []string{"output", "response", "completion", "answer", "content", "text"}
)

// piece is a stretch of a field that is scanned by itself: all of it, or one
// key, string or number of the JSON that it holds.
type piece struct {
	view          // unescaped, within parent or else the field
	folded view   // within view
	parent *piece // the string that holds this piece's JSON
	field  int
	form   Form
	key    cue // what the JSON key says of it
	inJSON bool
	said   bool // its key is one under which logs keep what was said
	isKey  bool
	number bool
	depth  int // how many JSON strings enclose its JSON
}

// pieces yields the pieces of field i.
func (s *scope) pieces(l *lexicon, i int) iter.Seq[piece] {
	return func(yield func(piece) bool) {
		f := s.fields[i]
		p := piece{view: view{text: *f.Text}, field: i, form: f.Form}
		if s.line || holdsJSON(p.text, f.Form) {
			l.walk(p, yield)
		} else {
			p.folded = fold(p.text)
			yield(p)
		}
	}
}

func holdsJSON(text string, f Form) bool {
	if f != JSON {
		text = strings.TrimSpace(text)
		if len(text) < 2 || !oneOf(text[0], "{[") || !oneOf(text[len(text)-1], "}]") {
			return false
		}
	}
	return text != "" && json.Valid([]byte(text))
}

// walk yields the keys, strings and numbers of the valid JSON in doc.
func (l *lexicon) walk(doc piece, yield func(piece) bool) bool {
	r := reader{l, doc.text}
	said, previous := false, ""
	key, outer := doc.key, []cue{doc.key}
	for i := 0; i < len(r.text); i++ {
		p := piece{parent: &doc, field: doc.field, form: doc.form, key: key, said: said, inJSON: true, depth: doc.depth}
		switch c := r.text[i]; {
		case c == '{' || c == '[':
			outer = append(outer, key)
			continue
		case c == '}' || c == ']':
			key, outer = outer[len(outer)-1], outer[:len(outer)-1]
			continue
		case c == '"':
			end := stringEnd(r.text, i+1)
			p.view = unescape(r.text[i+1 : end])
			p.base, i = i+1, end
			if strings.HasPrefix(strings.TrimLeft(r.text[end+1:], " \t\r\n"), ":") {
				key, p.key, p.isKey = l.keyCue(p.text, outer[len(outer)-1]), 0, true
				if p.text == "value" && key == 0 { // {"name": "password", "value": …}
					key = l.keyCue(previous, 0)
				}
				said = slices.Contains(inputKeys, p.text) || slices.Contains(otherSaidKeys, p.text)
			} else if p.depth < maxNesting && holdsJSON(p.text, Prose) {
				p.depth++
				if !l.walk(p, yield) {
					return false
				}
				continue
			}
			previous = p.text
		case c == '-' || isDigit(c):
			end := len(r.text) - len(strings.TrimLeft(r.text[i:], "0123456789+-.eE"))
			p.said = false
			p.view, p.number, i = view{text: r.text[i:end], base: i}, true, end-1
		default:
			continue
		}
		p.folded = fold(p.text)
		if p.text != "" && !yield(p) {
			return false
		}
	}
	return true
}

func stringEnd(text string, i int) int {
	for ; text[i] != '"'; i++ {
		if text[i] == '\\' {
			i++
		}
	}
	return i
}

// hit returns the hit for a stretch of the folded text.
func (p *piece) hit(kind Kind, start, end int) hit {
	h := hit{field: p.field, keyed: p.key == cuePersonName && end-start == len(p.folded.text)}
	if p.number {
		start, end = 0, len(p.text)
		h.quote = strings.Repeat(`\`, 1<<p.depth-1) + `"`
	}
	h.value = p.folded.text[start:end]
	start, end = p.source(p.folded.source(start)), p.source(p.folded.source(end))
	for outer := p.parent; outer != nil; outer = outer.parent {
		start, end = outer.source(start), outer.source(end)
	}
	h.Finding = Finding{kind, start, end}
	return h
}
