package tree

import (
	"slices"
	"strconv"
	"strings"
)

// Member returns an object's member of that folded name, even a blank one.
func (n *Node) Member(name string) *Node {
	for _, member := range n.Members() {
		if pathRest, keyRest, ok := Overlap(name, member.Key); ok && pathRest == "" && keyRest == "" {
			return member
		}
	}
	return nil
}

// Has reports whether Member finds one.
func (n *Node) Has(name string) bool { return n.Member(name) != nil }

// First returns the value of the first path that leads to one.
func (n *Node) First(paths ...string) *Node {
	n = n.Opened()
	if !n.IsContainer() {
		return nil
	}
	for _, path := range paths {
		if found := n.Get(path); found != nil {
			return found
		}
	}
	return nil
}

// Get follows a folded, dotted path such as "choices.0.text" to a value that is not blank. It finds the
// value nested, in a string of JSON, under a dotted key, or flattened over several. The empty path is n itself.
func (n *Node) Get(path string) *Node {
	switch {
	case n.Blank():
		return nil
	case path == "":
		return n
	}
	n = n.Opened()
	if n.Kind == Array {
		if i, rest := cutIndex(path); i >= 0 && i < len(n.Kids) {
			return n.Kids[i].Get(rest)
		}
	}
	var flattened []*Node
	for _, member := range n.Members() {
		if startsOtherwise(path, member.Key) {
			continue
		}
		switch pathRest, keyRest, ok := Overlap(path, member.Key); {
		case !ok:
		case keyRest == "":
			if found := member.Get(pathRest); found != nil {
				return found
			}
		case !member.Blank() && len(keyRest) <= MaxDepth: // dots nest too
			flattened = append(flattened, member.Named(keyRest))
		}
	}
	return unflatten(flattened)
}

// startsOtherwise tells by a key's first letter that it is not on a path, as most keys are not.
func startsOtherwise(path, key string) bool { return key != "" && key[0] >= 'a' && key[0] != path[0] }

// cutIndex returns the number that a path starts with, or -1, and the rest of the path.
func cutIndex(path string) (index int, rest string) {
	head, rest, _ := strings.Cut(path, ".")
	if head == "" || head[0] > '9' { // an error of Atoi's would be allocated
		return -1, rest
	}
	index, err := strconv.Atoi(head)
	if err != nil {
		return -1, rest
	}
	return index, rest
}

// unflatten makes an array of members named like "0.role", and an object of any others.
func unflatten(members []*Node) *Node {
	if members == nil {
		return nil
	}
	indexOf := func(member *Node) int {
		index, _ := cutIndex(member.Key)
		return index
	}
	if indexOf(members[0]) < 0 {
		return NewObject(members...)
	}
	slices.SortStableFunc(members, func(a, b *Node) int { return indexOf(a) - indexOf(b) })
	var items []*Node
	previous := 0
	for _, member := range members {
		index, rest := cutIndex(member.Key)
		member.Key = rest
		switch {
		case rest == "":
			items = append(items, member)
		case items != nil && index == previous && items[len(items)-1].Is(Object):
			last := items[len(items)-1]
			last.Kids = append(last.Kids, member)
		default:
			items = append(items, NewObject(member))
		}
		previous = index
	}
	return NewArray(items...)
}
