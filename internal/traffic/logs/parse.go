package logs

import (
	"fmt"
	"unicode/utf8"
)

// parser reads JSON into nodes in one pass, which also checks it and enforces
// the limits. A shape asks dozens of paths of a row, and a library that scans
// the text for each is several times slower. It takes Python's NaN for null.
type parser struct {
	src    string
	pos    int
	values int
	stack  []node // the members of the containers that are still open
	arena  []node // those of the closed ones, until the next parse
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

func (p *parser) parse(src string) (node, error) {
	p.src, p.pos, p.values, p.stack, p.arena = src, 0, 0, p.stack[:0], p.arena[:0]
	if p.stack == nil {
		p.stack = make([]node, 0, 8)
	}
	if err := p.value("", 0); err != nil {
		return node{}, err
	}
	if p.peek(); p.pos < len(src) {
		return node{}, p.unexpected("the end of the record")
	}
	return p.stack[0], nil
}

// peek skips white space and returns the next byte, or 0 at the end.
func (p *parser) peek() byte {
	for ; p.pos < len(p.src); p.pos++ {
		if c := p.src[p.pos]; !space(c) {
			return c
		}
	}
	return 0
}

func space(c byte) bool { return c <= ' ' && (c == ' ' || c == '\n' || c == '\r' || c == '\t') }

func (p *parser) unexpected(want string) error {
	if p.pos >= len(p.src) {
		return errCutOff
	}
	return fmt.Errorf("not valid JSON: want %s at byte %d of the record", want, p.pos+1)
}

// value pushes the next value on the stack.
func (p *parser) value(key string, depth int) (err error) {
	if p.values++; p.values > maxValues {
		return errTooMany
	}
	n := node{key: key}
	switch p.peek() {
	case '"':
		n.kind = text
		n.raw, n.escaped, err = p.quoted()
	case '{':
		err = p.container(&n, object, '}', depth+1)
	case '[':
		err = p.container(&n, array, ']', depth+1)
	default:
		err = p.literal(&n)
	}
	p.stack = append(p.stack, n)
	return err
}

func (p *parser) container(n *node, k kind, closer byte, depth int) error {
	if depth > maxDepth {
		return errTooDeep
	}
	start, base := p.pos, len(p.stack)
	for p.pos++; p.peek() != closer; {
		if len(p.stack) > base {
			if p.peek() != ',' {
				return p.unexpected("a comma or " + string(closer))
			}
			p.pos++
		}
		key, err := "", error(nil)
		if k == object {
			key, err = p.key()
		}
		if err == nil {
			err = p.value(key, depth)
		}
		if err != nil {
			return err
		}
	}
	p.pos++
	kids := p.stack[base:]
	if len(p.arena)+len(kids) > cap(p.arena) {
		p.arena = make([]node, 0, max(2*cap(p.arena), len(kids), 8))
	}
	p.arena = append(p.arena, kids...)
	n.kind, n.raw, n.kids = k, p.src[start:p.pos], p.arena[len(p.arena)-len(kids):len(p.arena):len(p.arena)]
	p.stack = p.stack[:base]
	return nil
}

func (p *parser) key() (string, error) {
	if p.peek() != '"' {
		return "", p.unexpected("a key in double quotes")
	}
	key, escaped, err := p.quoted()
	if err != nil {
		return "", err
	}
	if p.peek() != ':' {
		return "", p.unexpected("a colon")
	}
	if p.pos++; escaped {
		key = unescape(key)
	}
	return key, nil
}

func (p *parser) quoted() (raw string, escaped bool, err error) {
	src, start := p.src, p.pos+1
	for i := start; ; {
		if i = nextInString(src, i); i >= len(src) {
			return "", false, errCutOff
		}
		switch {
		case src[i] == '"':
			p.pos = i + 1
			return src[start:i], escaped, nil
		case src[i] == '\n':
			return "", false, errCutOff
		case i+1 < len(src) && shortEscape(src[i+1]) != 0:
			i += 2
		case hexEscape(src[i:]) >= 0:
			i += 6
		default:
			p.pos = i + 1
			return "", false, p.unexpected("a known escape")
		}
		escaped = true
	}
}

func (p *parser) literal(n *node) error {
	end := p.pos
	for end < len(p.src) && !space(p.src[end]) && p.src[end] != ',' && p.src[end] != '}' && p.src[end] != ']' {
		end++
	}
	switch n.raw = p.src[p.pos:end]; n.raw {
	case "true", "false":
		n.kind = boolean
	case "null", "NaN", "Infinity", "-Infinity":
	default:
		if end == len(p.src) {
			return errCutOff
		}
		if n.kind = number; !validNumber(n.raw) {
			return p.unexpected("a value")
		}
	}
	p.pos = end
	return nil
}

func validNumber(s string) bool {
	digits := func() bool {
		before := len(s)
		for s != "" && '0' <= s[0] && s[0] <= '9' {
			s = s[1:]
		}
		return len(s) < before
	}
	skip := func(a, b byte) bool {
		ok := s != "" && (s[0] == a || s[0] == b)
		if ok {
			s = s[1:]
		}
		return ok
	}
	skip('-', '-')
	if !skip('0', '0') && !digits() || skip('.', '.') && !digits() {
		return false
	}
	if skip('e', 'E') {
		skip('+', '-')
		return digits() && s == ""
	}
	return s == ""
}
