package importer

import (
	"encoding/json"
	"slices"
	"strings"
	"unicode"

	"goldset/internal/traffic/tree"
)

// fields are the members of an object that no part of the case has taken yet.
type fields []field

type field struct {
	*tree.Node
	name string // its key's letters and digits, in lower case
}

// fieldsOf leaves out the members that are empty.
func fieldsOf(object *tree.Node) *fields {
	var f fields
	f.add(object.Members()...)
	return &f
}

func (f *fields) add(members ...*tree.Node) {
	for _, member := range members {
		if !structured(member).Blank() && (member.IsContainer() || strings.TrimSpace(member.String()) != "") {
			*f = append(*f, field{member, nameOf(member.Key)})
		}
	}
}

// nameOf is laxer than [tree.Fold], since people head their columns "Question?" or "Expected answer:".
func nameOf(key string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, key)
}

// take removes and returns the value of the first of the names that is there, or nil.
func (f *fields) take(names ...string) *tree.Node {
	for _, name := range names {
		if i := slices.IndexFunc(*f, func(x field) bool { return x.name == name }); i >= 0 {
			value := (*f)[i].Node
			*f = slices.Delete(*f, i, i+1)
			return value
		}
	}
	return nil
}

// takeAll removes and returns the fields that match.
func (f *fields) takeAll(matches func(field) bool) (taken fields) {
	*f = slices.DeleteFunc(*f, func(x field) bool {
		if !matches(x) {
			return false
		}
		taken = append(taken, x)
		return true
	})
	return taken
}

func (f *fields) has(names ...string) bool {
	return slices.ContainsFunc(*f, func(x field) bool { return slices.Contains(names, x.name) })
}

// json returns the fields as an object, or nil if there are none. Of two with one key, the later counts.
func (f *fields) json() json.RawMessage {
	if len(*f) == 0 {
		return nil
	}
	members := map[string]json.RawMessage{}
	for _, x := range *f {
		members[x.Key] = x.JSON()
	}
	object, _ := json.Marshal(members) // each member is valid JSON
	return object
}

// structured returns the object or list that a table's cell holds as text, or else the value itself.
func structured(value *tree.Node) *tree.Node {
	if value.Opened().IsContainer() {
		return value.Opened()
	}
	return value
}

// listOf returns a list's items, or else the value as the only one.
func listOf(value *tree.Node) []*tree.Node {
	if value == nil || value.Is(tree.Null) || value.Is(tree.Array) {
		return value.Items()
	}
	return []*tree.Node{value}
}

// member returns an object's member of exactly that key, or nil.
func member(object *tree.Node, key string) *tree.Node {
	for _, member := range object.Members() {
		if member.Key == key {
			return member
		}
	}
	return nil
}
