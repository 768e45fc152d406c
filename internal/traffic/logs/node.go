package logs

import (
	"slices"
	"strconv"
	"strings"

	"goldset/casefile"
)

type kind uint8

const (
	null kind = iota
	boolean
	number
	text
	array
	object
)

// node is a value in a row, whatever the file's format. Its methods accept nil,
// which stands for a value that is absent.
type node struct {
	key     string // within an object
	raw     string // a scalar's text, without quotes; a parsed container's source
	kids    []node
	kind    kind
	escaped bool // raw still has JSON's escapes
}

func textNode(s string) *node { return &node{kind: text, raw: s} }

func (n *node) is(k kind) bool { return n != nil && n.kind == k }

// blank reports whether n is absent, null or empty.
func (n *node) blank() bool {
	return n == nil || n.kind == null || n.kind == text && n.raw == "" || n.kind >= array && len(n.kids) == 0
}

// has reports whether an object has a member of that folded name, even a blank one.
func (n *node) has(name string) bool { return n.member(name) != nil }

func (n *node) member(name string) *node {
	members := n.members()
	for i := range members {
		if pathRest, keyRest, ok := overlap(name, members[i].key); ok && pathRest+keyRest == "" {
			return &members[i]
		}
	}
	return nil
}

// String returns a scalar's text, and a container's JSON.
func (n *node) String() string {
	switch {
	case n == nil || n.kind == null:
		return ""
	case n.kind >= array:
		return string(n.json())
	case n.escaped:
		n.raw, n.escaped = unescape(n.raw), false
	}
	return n.raw
}

// scalar is String, but empty for a container.
func (n *node) scalar() string {
	if n == nil || n.kind >= array {
		return ""
	}
	return n.String()
}

// json returns n as JSON with no white space.
func (n *node) json() []byte { return n.appendJSON(make([]byte, 0, len(n.raw)+2)) }

func (n *node) appendJSON(b []byte) []byte {
	switch n.kind {
	case null:
		return append(b, "null"...)
	case text:
		return casefile.AppendString(b, n.String())
	case array, object:
		b = append(b, "[{"[n.kind-array])
		for i := range n.kids {
			if i > 0 {
				b = append(b, ',')
			}
			if n.kind == object {
				b = append(casefile.AppendString(b, n.kids[i].key), ':')
			}
			b = n.kids[i].appendJSON(b)
		}
		return append(b, "]}"[n.kind-array])
	default:
		return append(b, n.raw...)
	}
}

// opened returns the JSON that a string holds, or else n. Tables and tracing
// libraries keep structure that way, some of them encoded twice.
func (n *node) opened() *node {
	if !n.is(text) || n.raw == "" || strings.IndexByte("{[\"\\ \n", n.raw[0]) < 0 {
		return n
	}
	if n.kids == nil { // remembers the attempt
		n.kids = []node{}
		if inner, err := parseOnce(fromPython(n.String())); err == nil && inner.kind >= text {
			n.kids = append(n.kids, inner)
		}
	}
	if len(n.kids) == 0 {
		return n
	}
	inner := &n.kids[0]
	if inner.kind == text && (strings.HasPrefix(inner.raw, "{") || strings.HasPrefix(inner.raw, "[{")) {
		return inner.opened()
	}
	return inner
}

// items returns an array's elements.
func (n *node) items() []node {
	if !n.is(array) {
		return nil
	}
	return n.kids
}

// first returns the value of the first path that leads to one.
func (n *node) first(paths ...string) *node {
	n = n.opened()
	if n == nil || n.kind < array {
		return nil
	}
	for _, path := range paths {
		if found := n.get(path); found != nil {
			return found
		}
	}
	return nil
}

// get follows a folded, dotted path to a value that is not blank. It finds it
// nested, in a string of JSON, under a dotted key, or flattened over several.
func (n *node) get(path string) *node {
	n = n.opened()
	if n.is(array) {
		head, rest, _ := strings.Cut(path, ".")
		if head == "" || head[0] > '9' {
			return nil
		}
		if i, err := strconv.Atoi(head); err == nil && i >= 0 && i < len(n.kids) {
			return n.kids[i].at(rest)
		}
	}
	if !n.is(object) {
		return nil
	}
	var flattened []node
	for i := range n.kids {
		kid := &n.kids[i]
		if startsOtherwise(path, kid.key) {
			continue
		}
		switch pathRest, keyRest, ok := overlap(path, kid.key); {
		case !ok:
		case keyRest == "":
			if found := kid.at(pathRest); found != nil {
				return found
			}
		case !kid.blank() && len(keyRest) <= maxDepth: // dots nest too
			flattened = append(flattened, *kid)
			flattened[len(flattened)-1].key = keyRest
		}
	}
	if flattened == nil {
		return nil
	}
	return unflatten(flattened)
}

// at is get, where the empty path is n itself.
func (n *node) at(path string) *node {
	if path != "" {
		return n.get(path)
	}
	if n.blank() {
		return nil
	}
	return n
}

// unflatten makes an array of members named like "0.role", and an object of others.
func unflatten(members []node) *node {
	index := func(member node) int {
		head, _, _ := strings.Cut(member.key, ".")
		if i, err := strconv.Atoi(head); err == nil {
			return i
		}
		return -1
	}
	if index(members[0]) < 0 {
		return &node{kind: object, kids: members}
	}
	slices.SortStableFunc(members, func(a, b node) int { return index(a) - index(b) })
	list, last := &node{kind: array}, 0
	for _, member := range members {
		i := index(member)
		_, member.key, _ = strings.Cut(member.key, ".")
		switch end := len(list.kids) - 1; {
		case member.key == "":
			list.kids = append(list.kids, member)
		case end >= 0 && i == last:
			list.kids[end].kids = append(list.kids[end].kids, member)
		default:
			list.kids = append(list.kids, node{kind: object, kids: []node{member}})
		}
		last = i
	}
	return list
}

// members returns an object's members.
func (n *node) members() []node {
	if !n.is(object) {
		return nil
	}
	return n.kids
}
