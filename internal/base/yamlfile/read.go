package yamlfile

import (
	"encoding/json"
	"iter"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"
)

// IsList reports whether n is a list.
func IsList(n *Node) bool { return n.Kind == yaml.SequenceNode }

// IsText reports whether n is a single value, and not a list or a mapping.
func IsText(n *Node) bool { return n.Kind == yaml.ScalarNode }

func isNull(n *Node) bool { return IsText(n) && n.ShortTag() == "!!null" }

func (d *Doc) is(n *Node, kind yaml.Kind, want string) bool {
	switch {
	case n.Kind == kind:
		return true
	case n.Kind == yaml.AliasNode:
		d.Fail(n, "YAML aliases are not supported; write the value out")
	case kind == yaml.ScalarNode:
		d.Fail(n, "want text here; put it in quotes if it starts with a bracket or holds \": \"")
	case !isNull(n):
		d.Fail(n, "want %s here", want)
	}
	return false
}

// Fields yields the keys and values of a mapping. A repeated key is a fault,
// and so is one that is not among known, when any are given.
func (d *Doc) Fields(n *Node, known ...string) iter.Seq2[string, *Node] {
	return func(yield func(string, *Node) bool) {
		if !d.is(n, yaml.MappingNode, "keys and values") {
			return
		}
		seen := make(map[string]int, 8)
		for i := 0; i < len(n.Content) && d.err == nil; i += 2 {
			key := n.Content[i]
			d.noteKey(key, seen)
			if len(known) > 0 && !slices.Contains(known, key.Value) {
				d.Fail(key, "unknown key %q; the keys here are %s", key.Value, strings.Join(known, ", "))
			}
			if d.err != nil || !yield(key.Value, n.Content[i+1]) {
				return
			}
		}
	}
}

// noteKey adds a key to the lines of those seen, where it must not be yet.
func (d *Doc) noteKey(key *Node, seen map[string]int) {
	d.is(key, yaml.ScalarNode, "")
	if line, repeated := seen[key.Value]; repeated {
		d.Fail(key, "duplicate key %q, first on line %d", key.Value, line)
	}
	seen[key.Value] = key.Line
}

// List returns the items of a list. A key with no value is an empty list.
func (d *Doc) List(n *Node) []*Node {
	if !d.is(n, yaml.SequenceNode, "a list") {
		return nil
	}
	return n.Content
}

// String returns a value as it was typed: 007 and no stay text. A null is "".
func (d *Doc) String(n *Node) string {
	if !d.is(n, yaml.ScalarNode, "") || isNull(n) {
		return ""
	}
	if n.Style&yaml.TaggedStyle != 0 && n.Tag != "!!str" {
		d.Fail(n, "YAML tags are not supported; put text that starts with ! in quotes")
	}
	return n.Value
}

// Checked returns text that parse has taken, and records its error as a fault.
func Checked[T any](d *Doc, n *Node, parse func(string) (T, error)) T {
	value, err := parse(d.String(n))
	if err != nil {
		d.Fail(n, "%v", err)
	}
	return value
}

// Strings returns a list of text.
func (d *Doc) Strings(n *Node) []string {
	var values []string
	for _, item := range d.List(n) {
		values = append(values, d.String(item))
	}
	return values
}

// Int returns a whole number.
func (d *Doc) Int(n *Node) int {
	value, err := strconv.Atoi(d.String(n))
	if err != nil {
		d.Fail(n, "want a whole number here")
	}
	return value
}

// JSON returns any value as JSON. What is a number in JSON keeps its digits,
// and what is not, such as 007 or a date, is text.
func (d *Doc) JSON(n *Node) []byte { return d.appendJSON(nil, n) }

func (d *Doc) appendJSON(b []byte, n *Node) []byte {
	switch {
	case n.Kind == yaml.MappingNode:
		b = append(b, '{')
		for key, value := range d.Fields(n) {
			b = append(d.appendJSON(append(appendQuoted(b, key), ':'), value), ',')
		}
		return closeWith(b, '}')
	case IsList(n):
		b = append(b, '[')
		for _, item := range n.Content {
			b = append(d.appendJSON(b, item), ',')
		}
		return closeWith(b, ']')
	case isNull(n):
		return append(b, "null"...)
	case n.ShortTag() == "!!bool":
		return append(b, strings.ToLower(d.String(n))...)
	case IsText(n) && n.Style == 0 && json.Valid([]byte(n.Value)):
		return append(b, n.Value...)
	}
	return appendQuoted(b, d.String(n))
}

func closeWith(b []byte, bracket byte) []byte {
	if b[len(b)-1] == ',' {
		b = b[:len(b)-1]
	}
	return append(b, bracket)
}

// Line returns the line of a top-level key, or 1 if there is none.
func (d *Doc) Line(key string) int {
	if i := d.index(key); i >= 0 {
		return d.Root.Content[i].Line
	}
	return 1
}

func (d *Doc) index(key string) int {
	if d.Root.Kind != yaml.MappingNode {
		return -1
	}
	return KeyIndex(d.Root, key)
}

// KeyIndex returns where a key stands in a mapping's content, or -1.
func KeyIndex(mapping *Node, key string) int {
	for i := 0; i < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == key {
			return i
		}
	}
	return -1
}
