package logs

import (
	"fmt"
	"slices"
	"strings"

	"goldset/internal/base/hint"
	"goldset/internal/traffic/tree"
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
	member int // or flattened
	rest   string
	name   string // the path as the log spells it
}

// flattened stands for the row itself, where a value is spread over several members.
const flattened = -1

func (r route) follow(row *tree.Node) *tree.Node {
	if r.member == flattened {
		return row.Get(r.rest)
	}
	return row.Kids[r.member].Get(r.rest)
}

// plan is how to read every row that has the same keys, so that the table of
// shapes is searched a few times for a log and not for every row.
type plan struct {
	keys    []string
	shape   *shape // nil if none fits
	routes  [fieldTotal][]route
	signals []signalMember
	lists   []int // the members that may hold rows, if no shape fits
	unused  []int // the members that nothing reads, in a team's own log
	tests   bool  // the row is a test, or a list of them
}

type signalMember struct {
	member int
	signal signal
}

func newPlan(members []*tree.Node, mapped mapping) *plan {
	p := &plan{}
	for i, member := range members {
		p.keys = append(p.keys, strings.Clone(member.Key))
		if listKeys.Has(member.Key) {
			p.lists = append(p.lists, i)
		}
	}
	p.shape = p.recognise(mapped)
	p.tests = slices.ContainsFunc(p.keys, testKeys.Has) && (p.shape == nil || p.shape.plain() || p.bears("dataset_id"))
	if p.shape == nil {
		return p
	}
	taken := p.findRoutes(mapped)
	if p.shape.isVendorScore() {
		return p // its "error" is its evaluator's
	}
	routes := slices.Concat(p.routes[:]...)
	for i, key := range p.keys {
		switch s := columnSignal(key); {
		case taken[i]:
		case s != noSignal:
			p.signals = append(p.signals, signalMember{i, s})
		case (p.shape.plain() || p.shape == &messageRows) && !p.reads(routes, i):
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

func (p *plan) resolve(path string) (routes []route) {
	folded, spread := tree.Fold(path), false
	for i, key := range p.keys {
		switch rest, keyRest, ok := tree.Overlap(folded, key); {
		case !ok || folded == "":
		case keyRest != "":
			spread = true
		default:
			below := strings.Split(path, ".")[strings.Count(key, ".")+1:]
			routes = append(routes, route{i, rest, strings.Join(slices.Insert(below, 0, key), ".")})
		}
	}
	if spread {
		routes = append(routes, route{flattened, folded, path})
	}
	return routes
}

// reads reports whether one of some routes leads to a member.
func (p *plan) reads(routes []route, member int) bool {
	return slices.ContainsFunc(routes, func(r route) bool {
		return r.member == member || r.member == flattened && strings.HasPrefix(tree.Fold(p.keys[member]), r.rest+".")
	})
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
		case slices.ContainsFunc(strings.Fields(s.marks), p.bearsMark) && (s.role == roleCase || !p.asksOtherwise(s)):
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
	inputs := tree.NamesOf(s.paths[fieldInput])
	for i := range inputs {
		inputs[i], _, _ = strings.Cut(inputs[i], ".")
	}
	return slices.ContainsFunc(p.keys, func(key string) bool { return askedKeys.Has(key) && !inputs.Has(key) })
}

var (
	ratedKeys    = tree.NamesOf(idNames, sessionNames)
	feedbackKeys = tree.NamesOf(idNames, sessionNames, noteNames, timeNames, userNames)
)

// isFeedback reports whether the row has an id and signals, and nothing unknown.
func (p *plan) isFeedback() bool {
	isSignal := func(key string) bool { return columnSignal(key) != noSignal || tree.Fold(key) == "signals" }
	return slices.ContainsFunc(p.keys, ratedKeys.Has) && slices.ContainsFunc(p.keys, isSignal) &&
		every(p.keys, func(key string) bool { return feedbackKeys.Has(key) || isSignal(key) })
}

func (p *plan) bearsMark(mark string) bool {
	return every(strings.Split(mark, "+"), func(names string) bool {
		return slices.ContainsFunc(strings.Split(names, "|"), p.bears)
	})
}

// bears reports whether the row has that member, whole or flattened.
func (p *plan) bears(name string) bool {
	return slices.ContainsFunc(p.resolve(name), func(r route) bool { return r.member == flattened || r.rest == "" })
}

// planner remembers plans by their keys.
type planner struct {
	last  *plan
	plans map[string]*plan
}

// maxRemembered bounds what is kept by name, since a log may never repeat one.
const maxRemembered = 4096

func (p *planner) planFor(members []*tree.Node, mapped mapping) *plan {
	hasKey := func(member *tree.Node, key string) bool { return member.Key == key }
	if p.last != nil && slices.EqualFunc(members, p.last.keys, hasKey) {
		return p.last
	}
	if p.plans == nil || len(p.plans) > maxRemembered {
		p.plans = map[string]*plan{}
	}
	keys := make([]byte, 0, 512)
	for _, member := range members {
		keys = append(append(keys, member.Key...), 0xff) // which no UTF-8 holds
	}
	p.last = p.plans[string(keys)]
	if p.last == nil {
		p.last = newPlan(members, mapped)
		p.plans[string(keys)] = p.last
	}
	return p.last
}
