package logs

import (
	"fmt"
	"slices"
	"strings"

	"goldset/internal/base/display"
	"goldset/internal/base/hint"
)

// mapping holds the paths that the user gave. An empty one turns a field off.
type mapping map[field]string

func newMapping(given map[string]string) (mapping, error) {
	m := mapping{}
	for name, path := range given {
		i := slices.Index(Fields, name)
		if i < 0 {
			return nil, hint.With(fmt.Errorf("cannot map %q: a record has no such field", name), "the fields are %s", strings.Join(Fields, ", "))
		}
		m[field(i)] = path
	}
	return m, nil
}

// route is a path, resolved against the keys of a row.
type route struct {
	member int // or -1 for the row itself, where the value is flattened
	rest   string
	name   string // the path as written
}

func (r route) follow(row *node) *node {
	if r.member < 0 {
		return row.get(r.rest)
	}
	return row.kids[r.member].at(r.rest)
}

// plan is how to read every row that has the same keys, so that the table of
// shapes is searched a few times for a log and not for every row.
type plan struct {
	keys      []string
	shape     *shape // nil if none fits
	routes    [fieldTotal][]route
	signals   []signalMember
	described bool
	lists     []int // the members that may hold rows, if no shape fits
}

type signalMember struct {
	member int
	signal signal
}

func newPlan(members []node, mapped mapping) *plan {
	p := &plan{}
	for i := range members {
		p.keys = append(p.keys, strings.Clone(members[i].key))
		if holdsRows(members[i].key) {
			p.lists = append(p.lists, i)
		}
	}
	if p.shape = p.recognise(mapped); p.shape == nil {
		return p
	}
	taken := map[int]bool{}
	for f, paths := range p.shape.paths {
		if path, ok := mapped[field(f)]; ok {
			p.routes[f] = p.resolve(path)
			for _, r := range p.routes[f] {
				taken[r.member] = taken[r.member] || r.rest == ""
			}
			continue
		}
		for path := range strings.FieldsSeq(paths) {
			p.routes[f] = append(p.routes[f], p.resolve(path)...)
		}
	}
	// A field that the user has given one meaning does not keep its usual one.
	for f := range p.routes {
		if _, ok := mapped[field(f)]; !ok {
			p.routes[f] = slices.DeleteFunc(p.routes[f], func(r route) bool { return taken[r.member] })
		}
	}
	if p.shape.role == roleScore && p.shape != &feedbackShape {
		return p // a score's "error" is its evaluator's
	}
	for i, key := range p.keys {
		if s := signalNamed(key); s != noSignal && !taken[i] {
			p.signals = append(p.signals, signalMember{i, s})
		}
	}
	return p
}

func (p *plan) recognise(mapped mapping) *shape {
	input, remapped := mapped[fieldInput]
	for i := range shapes {
		s := &shapes[i]
		if remapped && s.plain() {
			if p.resolve(input) != nil {
				return s
			}
			continue
		}
		if s.role != roleCase && slices.ContainsFunc(p.keys, func(key string) bool {
			return among(askedNames, key) && !among(s.paths[fieldInput], key)
		}) {
			continue // a team's own log, with some field names in common with a vendor's
		}
		for mark := range strings.FieldsSeq(s.marks) {
			if !slices.ContainsFunc(strings.Split(mark, "+"), func(name string) bool { return !p.bears(name) }) {
				return s
			}
		}
	}
	hasID, hasSignal := false, false
	for _, key := range p.keys {
		switch {
		case among(idNames, key):
			hasID = true
		case signalNamed(key) != noSignal || fold(key) == "signals":
			hasSignal = true
		case !among(noteNames+" "+timeNames+" "+partyNames, key):
			return nil
		}
	}
	if hasID && hasSignal {
		return &feedbackShape
	}
	return nil
}

// bears reports whether the row has that member, whole or flattened.
func (p *plan) bears(name string) bool {
	return slices.ContainsFunc(p.resolve(name), func(r route) bool { return r.member < 0 || r.rest == "" })
}

func (p *plan) resolve(path string) (routes []route) {
	folded, flattened := fold(path), false
	for i, key := range p.keys {
		rest, keyRest, ok := overlap(folded, key)
		switch {
		case !ok || folded == "":
		case keyRest != "":
			flattened = true
		case rest != "":
			routes = append(routes, route{i, rest, key + path[dotBefore(path, strings.Count(rest, ".")+1):]})
		default:
			routes = append(routes, route{i, "", key})
		}
	}
	if flattened {
		routes = append(routes, route{-1, folded, path})
	}
	return routes
}

// dotBefore returns where the last n segments of a path begin, with their dot.
func dotBefore(path string, n int) int {
	for range n {
		path = path[:strings.LastIndexByte(path, '.')]
	}
	return len(path)
}

func (p *plan) fits(members []node) bool {
	if len(members) != len(p.keys) {
		return false
	}
	for i := range members {
		if members[i].key != p.keys[i] {
			return false
		}
	}
	return true
}

// among reports whether key is one of the names in a list.
func among(names, key string) bool {
	key = fold(key)
	for name := range strings.FieldsSeq(names) {
		if pathRest, keyRest, ok := overlap(key, name); ok && pathRest+keyRest == "" {
			return true
		}
	}
	return false
}

func holdsRows(key string) bool { return among(rowLists, key) }

// noInput describes a row of no known shape. Its keys are redacted, since in a
// table without a header they are data.
func (r *reader) noInput(members []node) error {
	const shown = 30
	var names []string
	guess, longest := "FIELD", 0
	for i := range members[:min(len(members), shown)] {
		name := display.Line(r.options.Redact(members[i].key), 40)
		if names = append(names, name); members[i].is(text) && len(members[i].raw) > longest && strings.Contains(members[i].raw, " ") && !among(outputNames, name) {
			guess, longest = name, len(members[i].raw)
		}
	}
	if len(members) > shown {
		names = append(names, "…")
	}
	found := "the record is empty"
	if names != nil {
		found = "the fields found are " + strings.Join(names, ", ")
	}
	if path, ok := r.mapping[fieldInput]; ok {
		found = fmt.Sprintf("there is no %q, and %s", path, found)
	}
	return hint.With(fmt.Errorf("%w; %s", ErrNoInput, found),
		"name the one with the user's text, as in --map %s", display.Shell("input="+guess))
}
