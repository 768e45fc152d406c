package redact

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// maxNesting is how deep JSON inside JSON strings is read as JSON. Deeper, it is text.
const maxNesting = 6

// piece is a stretch of a field that is scanned by itself: all of it, or one
// key, string or number of the JSON that it holds.
type piece struct {
	view           // unescaped and folded
	respelled bool // folding changed it, so its outer view has it as it was written
	field     int
	form      Form
	place     jsonPlace
	key       meaning // of the JSON key that it stands under
	follows   string  // the message before it, if it is one
	depth     uint8   // how many JSON strings enclose its JSON
}

// jsonPlace says what part of a JSON value a piece is.
type jsonPlace uint8

const (
	notJSON jsonPlace = iota
	jsonKey
	jsonString
	jsonNumber
)

// data reports whether a piece is an id or a value of a record, rather than a sentence.
func (p *piece) data() bool {
	return p.isID() || p.place != notJSON && !p.key.speech && strings.Count(p.text, " ") < 3
}

func (p *piece) isID() bool { return p.form == Identifier || p.form == loggedID }

// isSpeech reports whether a piece is a message of a conversation.
func (p *piece) isSpeech() bool {
	return p.place == notJSON && p.form == Prose || p.place == jsonString && p.key.speech
}

// hit returns the hit for a stretch of the piece's text.
func (p *piece) hit(kind Kind, start, end int) hit {
	h := hit{field: p.field, keyed: p.key.cue == cuePersonName && end-start == len(p.text)}
	if p.place == jsonNumber {
		start, end = 0, len(p.text)
		h.quote = strings.Repeat(`\`, 1<<p.depth-1) + `"`
	}
	h.value = p.text[start:end]
	h.Finding = Finding{kind, p.source(start), p.source(end)}
	return h
}

// cutter cuts fields into pieces. It keeps its memory from one scope to the next.
type cutter struct {
	*lexicon
	pieces   []piece
	said     string // the last message
	decoders [maxNesting + 1]*jsontext.Decoder
	meanings map[nestedKey]meaning // the same few keys come in every record
}

// cut returns the pieces of a scope's fields, or of those that are marked in only if it is not nil.
// They are valid until the next call.
func (c *cutter) cut(s *scope, only []bool) []piece {
	c.pieces, c.said = c.pieces[:0], s.follows
	for i, f := range s.fields {
		if only == nil || only[i] {
			c.addText(piece{view: view{text: *f.Text}, field: i, form: f.Form})
		} else if f.Form == Prose {
			c.said = *f.Text
		}
	}
	return c.pieces
}

// addText adds the pieces of the JSON that p holds, or else p itself.
func (c *cutter) addText(p piece) {
	anyValue := p.form == JSON && p.place == notJSON
	if !anyValue && !bracketed(p.text) || p.depth == maxNesting {
		c.add(p)
		return
	}
	before := len(c.pieces)
	if c.addJSON(p) != nil {
		c.pieces = c.pieces[:before]
		c.add(p)
	}
}

func (c *cutter) add(p piece) {
	if p.text == "" {
		return
	}
	if nextFoldable(p.text) >= 0 {
		p.view, p.respelled = p.folded()
	}
	if p.isSpeech() {
		p.follows, c.said = c.said, p.text
	}
	c.pieces = append(c.pieces, p)
}

// bracketed reports whether a text may be a JSON object or array.
func bracketed(text string) bool {
	if text == "" || isAlnum(text[0]) {
		return false
	}
	text = strings.TrimSpace(text)
	return len(text) >= 2 && oneOf(text[0], "{[") && oneOf(text[len(text)-1], "}]")
}

var errNotJSON = errors.New("not one JSON value")

// addJSON adds the keys, strings and numbers in doc, and fails if it is no JSON.
func (c *cutter) addJSON(doc piece) error {
	p := piece{field: doc.field, form: doc.form, depth: doc.depth}
	if doc.place != notJSON {
		p.depth++
	}
	text := strings.TrimSpace(doc.text)
	indent := strings.Index(doc.text, text)
	d, outer := c.decoder(p.depth, text), new(doc.view)
	path := jsonPath{key: meaning{cue: doc.key.cue}, parents: []cue{doc.key.cue}}
	for first := true; first || d.StackDepth() > 0; first = false {
		kind := d.PeekKind()
		if kind != '"' && kind != '0' {
			if _, err := d.ReadToken(); err != nil {
				return err
			}
			path.pass(kind)
			continue
		}
		raw, err := d.ReadValue()
		if err != nil {
			return err
		}
		end := indent + int(d.InputOffset())
		start := end - len(raw)
		container, length := d.StackIndex(d.StackDepth())
		switch {
		case kind == '0':
			p.view, p.place = outer.slice(start, end), jsonNumber
			p.key = meaning{cue: path.value(c, d, "").cue}
			c.add(p)
		case container == '{' && length%2 == 1:
			p.view, p.place, p.key = outer.slice(start+1, end-1).unescaped(), jsonKey, meaning{speech: path.key.speech}
			c.add(p)
			path.enter(c, p.text)
		default:
			p.view, p.place = outer.slice(start+1, end-1).unescaped(), jsonString
			p.key = path.value(c, d, p.text)
			c.addText(p)
		}
	}
	if _, err := d.ReadToken(); !errors.Is(err, io.EOF) {
		return errNotJSON
	}
	return nil
}

func (c *cutter) decoder(depth uint8, text string) *jsontext.Decoder {
	if c.decoders[depth] == nil {
		c.decoders[depth] = new(jsontext.Decoder)
	}
	d := c.decoders[depth]
	d.Reset(bytes.NewBufferString(text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	return d
}
