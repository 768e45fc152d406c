// Package tree holds a row of a file as a tree of values, whatever the file's format, and finds values in it by
// name. It is lenient, since every program spells names and nests values in its own way.
package tree

import (
	"math"
	"strconv"
	"strings"

	"goldset/casefile"
)

// Kind is the type of a value, as in JSON.
type Kind uint8

// The kinds of value.
const (
	Null Kind = iota
	Boolean
	Number
	Text
	Array
	Object
)

// Node is a value. Its methods accept nil, which stands for a value that is absent.
type Node struct {
	Key  string  // its name within an object
	Raw  string  // the source of a scalar without its quotes, or of a container that was parsed
	Kids []*Node // an array's items or an object's members
	Kind Kind

	escaped bool  // Raw still has JSON's escapes
	opened  *Node // the result of Opened, once it is known
}

// NewText returns a string.
func NewText(s string) *Node { return &Node{Kind: Text, Raw: s} }

// NewArray returns an array.
func NewArray(items ...*Node) *Node { return &Node{Kind: Array, Kids: items} }

// NewObject returns an object.
func NewObject(members ...*Node) *Node { return &Node{Kind: Object, Kids: members} }

// Named returns a copy of n under another key.
func (n *Node) Named(key string) *Node {
	return &Node{Key: key, Raw: n.Raw, Kids: n.Kids, Kind: n.Kind, escaped: n.escaped}
}

// Is reports whether n is of that kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// IsContainer reports whether n is an array or an object.
func (n *Node) IsContainer() bool { return n.Is(Array) || n.Is(Object) }

// Blank reports whether n is absent, null or empty.
func (n *Node) Blank() bool {
	return n == nil || n.Kind == Null || n.Kind == Text && n.Raw == "" || n.IsContainer() && len(n.Kids) == 0
}

// Items returns an array's items, or nil.
func (n *Node) Items() []*Node {
	if !n.Is(Array) {
		return nil
	}
	return n.Kids
}

// Members returns an object's members, or nil.
func (n *Node) Members() []*Node {
	if !n.Is(Object) {
		return nil
	}
	return n.Kids
}

// String returns a scalar's text or a container's JSON. It may share the memory of the whole file's text.
func (n *Node) String() string {
	switch {
	case n == nil || n.Kind == Null:
		return ""
	case n.IsContainer():
		return string(n.JSON())
	case n.escaped:
		n.Raw = unescape(n.Raw)
		n.escaped = false
	}
	return n.Raw
}

// Copy is String for a text that is kept, so that it does not hold its file in memory.
func (n *Node) Copy() string {
	if n.IsContainer() || n != nil && n.escaped {
		return n.String()
	}
	return strings.Clone(n.String())
}

// Scalar is String, but empty for a container.
func (n *Node) Scalar() string {
	if n.IsContainer() {
		return ""
	}
	return n.String()
}

// Float reads a number, also from a string with a decimal comma or a currency sign.
func (n *Node) Float() (float64, bool) {
	if !n.Is(Number) && !n.Is(Text) {
		return 0, false
	}
	s := strings.Trim(n.String(), " \u00a0$€£")
	if s == "" || s[0] > '9' {
		return 0, false
	}
	f, err := strconv.ParseFloat(strings.Replace(s, ",", ".", 1), 64)
	return f, err == nil && !math.IsInf(f, 0)
}

// IsNumeric reports whether Float reads n.
func (n *Node) IsNumeric() bool {
	_, ok := n.Float()
	return ok
}

// JSON returns n with no white space.
func (n *Node) JSON() []byte { return n.appendJSON(make([]byte, 0, len(n.Raw)+2)) }

func (n *Node) appendJSON(b []byte) []byte {
	switch n.Kind {
	case Null:
		return append(b, "null"...)
	case Text:
		return casefile.AppendString(b, n.String())
	case Array:
		return append(n.appendKids(append(b, '[')), ']')
	case Object:
		return append(n.appendKids(append(b, '{')), '}')
	default:
		return append(b, n.Raw...)
	}
}

func (n *Node) appendKids(b []byte) []byte {
	for i, kid := range n.Kids {
		if i > 0 {
			b = append(b, ',')
		}
		if n.Kind == Object {
			b = append(casefile.AppendString(b, kid.Key), ':')
		}
		b = kid.appendJSON(b)
	}
	return b
}

// Opened returns the JSON or the Python literal that a string holds, or else n.
// Tables and tracing libraries keep structure that way, some of them encoded twice.
func (n *Node) Opened() *Node {
	const starts = "{[\"\\ \n"
	if !n.Is(Text) || n.Raw == "" || strings.IndexByte(starts, n.Raw[0]) < 0 {
		return n
	}
	if n.opened == nil {
		n.opened = n.open()
	}
	return n.opened
}

func (n *Node) open() *Node {
	inner, err := Parse(fromPython(n.String()))
	switch {
	case err != nil || !inner.Is(Text) && !inner.IsContainer():
		return n
	case strings.HasPrefix(inner.Raw, "{") || strings.HasPrefix(inner.Raw, "[{"):
		return inner.Opened()
	}
	return inner
}
