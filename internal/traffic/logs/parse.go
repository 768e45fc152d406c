package logs

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

// lenient lets a key repeat, and reads half a surrogate pair, which truncation leaves, as U+FFFD.
var lenient = []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}

// parser makes nodes of the tokens that jsontext reads, within the limits. A
// shape asks dozens of paths of a row, so one tree is cheaper than a scan for each.
type parser struct {
	decoder jsontext.Decoder
	buffer  bytes.Buffer
	src     string
	values  int
	stack   []node // the members of the containers that are still open
	arena   []node // those of the closed ones, until the next parse
}

var parsers = sync.Pool{New: func() any { return new(parser) }}

// parseOnce is [parser.parse] for nodes that outlive the next call.
func parseOnce(src string) (node, error) {
	p, _ := parsers.Get().(*parser)
	defer parsers.Put(p)
	p.arena = nil
	return p.parse(src)
}

// parseRow is parse for a row of a file.
func (p *parser) parseRow(src string) (node, error) {
	if len(src) > maxRowBytes {
		return node{}, errTooLarge
	}
	n, err := p.parse(src)
	if err == nil && !utf8.ValidString(src) {
		err = errEncoding
	}
	return n, err
}

// parse reads one value. Its errors quote nothing of src.
func (p *parser) parse(src string) (node, error) {
	n, err := p.parseStrictly(src)
	var syntax *jsontext.SyntacticError
	switch {
	case err == nil || errors.Is(err, ErrLimit):
		return n, err
	case !errors.As(err, &syntax) || errors.Is(err, io.ErrUnexpectedEOF):
		return node{}, errCutOff
	}
	if at := int(syntax.ByteOffset); at < len(src) && (src[at] < ' ' || src[at] == 'N' || src[at] == 'I') {
		if n, err := p.parseStrictly(mended(src)); err == nil {
			return n, nil
		}
	}
	return node{}, fmt.Errorf("not valid JSON at byte %d of the record", syntax.ByteOffset+1)
}

func (p *parser) parseStrictly(src string) (node, error) {
	p.src, p.values, p.stack, p.arena = src, 0, p.stack[:0], p.arena[:0]
	p.buffer.Reset()
	p.buffer.WriteString(src)
	p.decoder.Reset(&p.buffer, lenient...)
	if err := p.value(""); err != nil {
		return node{}, err
	}
	if end := p.decoder.InputOffset(); strings.TrimSpace(src[end:]) != "" {
		return node{}, &jsontext.SyntacticError{ByteOffset: end}
	}
	return p.stack[0], nil
}

// value pushes the next value on the stack.
func (p *parser) value(key string) error {
	p.values++
	if p.values > maxValues {
		return errTooMany
	}
	next := p.decoder.PeekKind()
	if next == '{' || next == '[' {
		return p.container(key, next)
	}
	raw, err := p.scalar()
	if err != nil {
		return err
	}
	n := node{key: key, raw: raw}
	switch next {
	case '"':
		n.kind, n.raw, n.escaped = text, raw[1:len(raw)-1], strings.IndexByte(raw, '\\') >= 0
	case '0':
		n.kind = number
	case 't', 'f':
		n.kind = boolean
	}
	p.stack = append(p.stack, n)
	return nil
}

// scalar returns the source of the next value, which shares the memory of src.
func (p *parser) scalar() (string, error) {
	value, err := p.decoder.ReadValue()
	if err != nil {
		return "", err
	}
	end := int(p.decoder.InputOffset())
	return p.src[end-len(value) : end], nil
}

func (p *parser) container(key string, opener jsontext.Kind) error {
	if p.decoder.StackDepth() == maxDepth {
		return errTooDeep
	}
	if _, err := p.decoder.ReadToken(); err != nil {
		return err
	}
	n, closer := node{key: key, kind: array}, jsontext.Kind(']')
	if opener == '{' {
		n.kind, closer = object, '}'
	}
	start, base := p.decoder.InputOffset()-1, len(p.stack)
	for p.decoder.PeekKind() != closer {
		if err := p.element(n.kind); err != nil {
			return err
		}
	}
	if _, err := p.decoder.ReadToken(); err != nil {
		return err
	}
	kids := p.stack[base:]
	if len(p.arena)+len(kids) > cap(p.arena) {
		p.arena = make([]node, 0, max(2*cap(p.arena), len(kids)))
	}
	p.arena = append(p.arena, kids...)
	end := len(p.arena)
	n.raw, n.kids = p.src[start:p.decoder.InputOffset()], p.arena[end-len(kids):end:end]
	p.stack = append(p.stack[:base], n)
	return nil
}

func (p *parser) element(within kind) error {
	if within == array {
		return p.value("")
	}
	quoted, err := p.scalar()
	if err != nil {
		return err
	}
	key := quoted[1 : len(quoted)-1]
	if strings.IndexByte(key, '\\') >= 0 {
		key = unescape(key)
	}
	return p.value(key)
}

// unescape decodes the inside of a string that the parser has checked.
func unescape(s string) string {
	// The only error left is half a surrogate pair, which has then become U+FFFD.
	decoded, _ := jsontext.AppendUnquote(make([]byte, 0, len(s)), `"`+s+`"`)
	return string(decoded)
}

var stringOrNaN = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`"(?:[^"\\\n]|\\.)*"|NaN|-?Infinity`)
})

// mended returns src with what loggers write and JSON forbids put right: Python's
// NaN and Infinity become null, and a raw tab or the like in a string is escaped.
func mended(src string) string {
	return stringOrNaN().ReplaceAllStringFunc(src, func(match string) string {
		if match[0] != '"' {
			return "null"
		}
		for c := range rune(' ') {
			match = strings.ReplaceAll(match, string(c), fmt.Sprintf(`\u%04x`, c))
		}
		return match
	})
}
