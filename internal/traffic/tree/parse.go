package tree

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"goldset/report"
)

// The limits on one row, each far above what real logs hold.
const (
	MaxValues = 1 << 21
	MaxDepth  = 200
)

// The errors of a row that is past them.
var (
	ErrTooMany = fmt.Errorf("%w of %d values in one record", report.ErrLogLimit, MaxValues)
	ErrTooDeep = fmt.Errorf("%w of %d levels of nesting", report.ErrLogLimit, MaxDepth)
)

// lenient lets a key repeat, and reads half a surrogate pair, which truncation leaves, as U+FFFD.
var lenient = []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}

// Parser makes nodes of the tokens that jsontext reads. It uses their memory again for the next value.
type Parser struct {
	decoder jsontext.Decoder
	buffer  bytes.Buffer
	src     string
	values  int
	pending []*Node // the kids of the containers that are still open
	nodes   arena[Node]
	kids    arena[*Node]
}

// arena hands out short slices of a few large allocations.
type arena[T any] []T

func (a *arena[T]) add(values ...T) []T {
	if len(*a)+len(values) > cap(*a) {
		*a = make([]T, 0, max(2*cap(*a), len(values), 4))
	}
	start := len(*a)
	*a = append(*a, values...)
	return (*a)[start:len(*a):len(*a)]
}

var parsers = sync.Pool{New: func() any { return new(Parser) }}

// Parse is [Parser.Parse] for nodes that must last.
func Parse(src string) (*Node, error) {
	p, _ := parsers.Get().(*Parser)
	defer parsers.Put(p)
	p.nodes, p.kids = nil, nil
	return p.Parse(src)
}

// Parse reads one JSON value, whose nodes last until the next call. Its errors quote nothing of src.
func (p *Parser) Parse(src string) (*Node, error) {
	root, err := p.parseStrictly(src)
	if err == nil || errors.Is(err, report.ErrLogLimit) {
		return root, err
	}
	syntax, ok := errors.AsType[*jsontext.SyntacticError](err)
	if !ok || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, errors.New("the JSON is cut off")
	}
	if mendable(src[syntax.ByteOffset:]) {
		if root, err := p.parseStrictly(mended(src)); err == nil {
			return root, nil
		}
	}
	return nil, fmt.Errorf("not valid JSON at byte %d of the record", syntax.ByteOffset+1)
}

func (p *Parser) parseStrictly(src string) (*Node, error) {
	p.src = src
	p.values = 0
	p.pending, p.nodes, p.kids = p.pending[:0], p.nodes[:0], p.kids[:0]
	p.buffer.Reset()
	p.buffer.WriteString(src)
	p.decoder.Reset(&p.buffer, lenient...)
	root, err := p.value("")
	if err != nil {
		return nil, err
	}
	if end := p.decoder.InputOffset(); strings.TrimSpace(src[end:]) != "" {
		return nil, &jsontext.SyntacticError{ByteOffset: end}
	}
	return root, nil
}

func (p *Parser) value(key string) (n *Node, err error) {
	p.values++
	if p.values > MaxValues {
		return nil, ErrTooMany
	}
	n = &p.nodes.add(Node{Key: key})[0]
	switch p.decoder.PeekKind() {
	case '{':
		n.Kind = Object
		return n, p.container(n, '}')
	case '[':
		n.Kind = Array
		return n, p.container(n, ']')
	case '"':
		n.Kind = Text
	case '0':
		n.Kind = Number
	case 't', 'f':
		n.Kind = Boolean
	}
	n.Raw, n.escaped, err = p.scalar()
	return n, err
}

// scalar returns the source of the next value without any quotes. It shares the memory of src.
func (p *Parser) scalar() (raw string, escaped bool, err error) {
	value, err := p.decoder.ReadValue()
	if err != nil {
		return "", false, err
	}
	end := int(p.decoder.InputOffset())
	raw = p.src[end-len(value) : end]
	if raw[0] != '"' {
		return raw, false, nil
	}
	return raw[1 : len(raw)-1], strings.IndexByte(raw, '\\') >= 0, nil
}

func (p *Parser) container(n *Node, closer jsontext.Kind) error {
	if p.decoder.StackDepth() == MaxDepth {
		return ErrTooDeep
	}
	if _, err := p.decoder.ReadToken(); err != nil {
		return err
	}
	start, first := p.decoder.InputOffset()-1, len(p.pending)
	for p.decoder.PeekKind() != closer {
		kid, err := p.kid(n.Kind)
		if err != nil {
			return err
		}
		p.pending = append(p.pending, kid)
	}
	_, err := p.decoder.ReadToken()
	n.Raw = p.src[start:p.decoder.InputOffset()]
	n.Kids = p.kids.add(p.pending[first:]...)
	p.pending = p.pending[:first]
	return err
}

func (p *Parser) kid(within Kind) (*Node, error) {
	if within == Array {
		return p.value("")
	}
	key, escaped, err := p.scalar()
	if err != nil {
		return nil, err
	}
	if escaped {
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

// mendable reports whether JSON that goes wrong at the start of rest may be put right by mended.
func mendable(rest string) bool {
	return rest != "" && (rest[0] < ' ' || rest[0] == 'N' || rest[0] == 'I')
}

var stringOrNaN = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`"(?:[^"\\\n]|\\.)*"|NaN|-?Infinity`)
})

// mended puts right what loggers write and JSON forbids: Python's NaN and
// Infinity become null, and a raw tab or the like in a string is escaped.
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
