package logs

import (
	"fmt"
	"slices"
	"strings"

	"goldset/internal/base/hint"
)

// mapping holds the paths that the user gave. An empty one turns a field off.
type mapping map[field]string

func newMapping(given map[string]string) (mapping, error) {
	m := mapping{}
	for name, path := range given {
		i := slices.Index(Fields, name)
		if i < 0 {
			return nil, hint.With(fmt.Errorf("cannot map %q: a record has no such field", name),
				"the fields are %s", strings.Join(Fields, ", "))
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
	lists     []int // the members that may hold rows, if no shape fits
	unused    []int // the members that nothing reads, in a team's own log
	tests     bool  // the row is a test, or a list of them
	described bool
}

type signalMember struct {
	member int
	signal signal
}

func newPlan(members []node, mapped mapping) *plan {
	p := &plan{}
	for i := range members {
		p.keys = append(p.keys, strings.Clone(members[i].key))
		p.tests = p.tests || among(testNames, members[i].key)
		if holdsRows(members[i].key) {
			p.lists = append(p.lists, i)
		}
	}
	p.shape = p.recognise(mapped)
	if p.shape == nil {
		return p
	}
	taken := p.findRoutes(mapped)
	p.tests = p.tests && (p.shape.plain() || p.bears("dataset_id"))
	if p.shape.role == roleScore && p.shape != &feedbackShape {
		return p // a score's "error" is its evaluator's
	}
	for i, key := range p.keys {
		switch s := columnNamed(key); {
		case taken[i]:
		case s != noSignal:
			p.signals = append(p.signals, signalMember{i, s})
		case (p.shape.plain() || p.shape == &messageRows) && !p.reads(i):
			p.unused = append(p.unused, i)
		}
	}
	return p
}

// findRoutes resolves the shape's paths and the user's. It returns the members that the user has mapped.
func (p *plan) findRoutes(mapped mapping) (taken map[int]bool) {
	taken = map[int]bool{}
	for f, path := range mapped {
		p.routes[f] = p.resolve(path)
		for _, r := range p.routes[f] {
			taken[r.member] = taken[r.member] || r.rest == ""
		}
	}
	for f, paths := range p.shape.paths {
		if _, ok := mapped[field(f)]; ok {
			continue
		}
		for path := range strings.FieldsSeq(paths) {
			p.routes[f] = append(p.routes[f], p.resolve(path)...)
		}
		// A field that the user has given one meaning does not keep its usual one.
		p.routes[f] = slices.DeleteFunc(p.routes[f], func(r route) bool { return taken[r.member] })
	}
	return taken
}

// reads reports whether some field comes from a member.
func (p *plan) reads(member int) bool {
	for _, routes := range p.routes {
		for _, r := range routes {
			if r.member == member || r.member < 0 && strings.HasPrefix(fold(p.keys[member]), r.rest+".") {
				return true
			}
		}
	}
	return false
}

// fills reports whether a member is one that a field may come from.
func (p *plan) fills(f field, member int) bool {
	return slices.ContainsFunc(p.routes[f], func(r route) bool { return r.member == member })
}

// source returns the path at which a row has a field.
func (p *plan) source(row *node, f field) string {
	for _, r := range p.routes[f] {
		if r.follow(row) != nil {
			return r.name
		}
	}
	return ""
}

func (p *plan) recognise(mapped mapping) *shape {
	input, remapped := mapped[fieldInput]
	for _, s := range shapes {
		switch {
		case remapped && s.plain():
			if p.resolve(input) != nil {
				return s
			}
		case s == &messageRows && p.resolve(mapped[fieldSession]) != nil && p.bearsMark(messageMark):
			return s
		case s.role != roleCase && p.asksOtherwise(s):
		case slices.ContainsFunc(strings.Fields(s.marks), p.bearsMark):
			return s
		}
	}
	if p.isFeedback() {
		return &feedbackShape
	}
	return nil
}

// asksOtherwise reports whether the row has an input where a vendor's shape has none.
// It is then of a team's own log, with some field names in common with the vendor's.
func (p *plan) asksOtherwise(s *shape) bool {
	return slices.ContainsFunc(p.keys, func(key string) bool {
		return among(askedNames, key) && !slices.ContainsFunc(strings.Fields(s.paths[fieldInput]),
			func(path string) bool { return head(path) == fold(key) })
	})
}

func (p *plan) isFeedback() bool {
	hasID, hasSignal := false, false
	for _, key := range p.keys {
		switch {
		case among(idNames+" "+sessionNames, key):
			hasID = true
		case columnNamed(key) != noSignal || fold(key) == "signals":
			hasSignal = true
		case !among(noteNames+" "+timeNames+" "+userNames, key):
			return false
		}
	}
	return hasID && hasSignal
}

func (p *plan) bearsMark(mark string) bool {
	for names := range strings.SplitSeq(mark, "+") {
		if !slices.ContainsFunc(strings.Split(names, "|"), p.bears) {
			return false
		}
	}
	return true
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

func holdsRows(key string) bool { return among(rowLists, key) }
