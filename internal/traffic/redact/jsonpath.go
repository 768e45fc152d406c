package redact

import (
	"slices"

	"github.com/go-json-experiment/json/jsontext"
)

// The keys under which logs commonly keep a conversation.
var (
	historyKeys = []string{"history", "messages"}
	inputKeys   = []string{"input", "prompt", "query", "question"}
	outputKeys  = []string{"output", "response", "completion", "answer", "content", "text"}
)

// meaning is what a JSON key says of its value.
type meaning struct {
	cue    cue
	speech bool // it is what someone said
}

type nestedKey struct {
	name   string
	parent cue
}

func (c *cutter) meaningOf(name string, parent cue) meaning {
	m, known := c.meanings[nestedKey{name, parent}]
	if !known {
		m = meaning{c.keyCue(name, parent), slices.Contains(inputKeys, name) || slices.Contains(outputKeys, name)}
		c.meanings[nestedKey{name, parent}] = m
	}
	return m
}

// jsonPath follows a walk through JSON, and knows what the keys and headings on the way say of a value.
type jsonPath struct {
	key      meaning
	parents  []cue
	previous string // the last key or string

	row     []cue // of the strings in the current array
	columns []cue // of the last array whose strings can be a table's headings
}

// pass is called at a bracket, a boolean or a null.
func (p *jsonPath) pass(kind jsontext.Kind) {
	switch kind {
	case '{', '[':
		p.parents, p.row = append(p.parents, p.key.cue), p.row[:0]
	case '}', ']':
		p.key.cue, p.parents = p.parents[len(p.parents)-1], p.parents[:len(p.parents)-1]
		if kind == ']' && slices.ContainsFunc(p.row, func(c cue) bool { return c != 0 }) {
			p.columns, p.row = p.row, nil
		}
	}
}

// enter is called at a key.
func (p *jsonPath) enter(c *cutter, name string) {
	p.key = c.meaningOf(name, p.parents[len(p.parents)-1])
	if name == "value" && p.key.cue == 0 { // {"name": "password", "value": …}
		p.key.cue = c.keyCue(p.previous, 0)
	}
	p.previous = name
}

// value returns the meaning of the string or number that d has just read. In an array
// of arrays, that is the meaning of the heading with the same index.
func (p *jsonPath) value(c *cutter, d *jsontext.Decoder, text string) meaning {
	p.previous = text
	depth := d.StackDepth()
	container, length := d.StackIndex(depth)
	if container != '[' {
		return p.key
	}
	outer, _ := d.StackIndex(depth - 1)
	if outer == '[' && int(length) <= len(p.columns) {
		return meaning{cue: p.columns[length-1]}
	}
	if text != "" && len(p.row) == int(length)-1 {
		p.row = append(p.row, c.keyCue(text, 0))
	}
	return p.key
}
