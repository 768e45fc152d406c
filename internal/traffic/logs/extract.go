package logs

import (
	"cmp"
	"slices"
	"strings"

	"goldset/internal/traffic/rows"
	"goldset/internal/traffic/tree"
	"goldset/report"
)

// batch is some rows of one of the logs that are read together.
type batch struct {
	rows.Batch
	log int
}

// findings are what a batch says.
type findings struct {
	log     int
	parts   []part
	invalid []error
	unread  [fieldTotal]int // how many values were there, and not understood
	shapes  []string
	paths   [fieldTotal]string // where the rows had each field
	unused  map[string]int     // how many rows fill each column that nothing reads
	tests   bool               // a row looks like a test
}

// extractor reads a batch. It is used again, with its memory and its plans, once its findings have been taken.
type extractor struct {
	*settings
	findings
	parser  tree.Parser
	planner planner
	file    string
	source  *rows.Row // the one that is being read
}

func (x *extractor) extract(b batch) {
	x.file = b.File
	x.findings = findings{log: b.log, parts: x.parts[:0], unused: map[string]int{}}
	for row, object := range b.Objects(&x.parser) {
		x.source = row
		if row.Err != nil {
			x.reject(row.Line, row.Err)
		} else {
			x.read(object, false)
		}
	}
}

func (x *extractor) reject(line int, cause error) {
	x.invalid = append(x.invalid, &report.LogError{File: x.file, Line: line, Err: cause})
}

// read reads an object, and the rows and lists of rows within it.
func (x *extractor) read(object *tree.Node, isNested bool) {
	nested, err := x.readOrUnwrap(object, isNested)
	switch {
	case err == nil:
	case len(x.invalid) < reported: // finding the line takes a scan
		x.reject(x.source.LineOf(object), err)
	default:
		x.reject(x.source.Line, err)
	}
	for _, list := range nested {
		if list.Is(tree.Object) {
			x.read(list, true)
		}
		for _, item := range list.Items() {
			if item.Opened().Is(tree.Object) {
				x.read(item.Opened(), true)
			}
		}
	}
}

// readOrUnwrap reads an object if it has a known shape, and returns what may hold more rows.
func (x *extractor) readOrUnwrap(n *tree.Node, isNested bool) (nested []*tree.Node, err error) {
	r := row{n, x.planner.planFor(n.Kids, x.mapping)}
	x.tests = x.tests || r.tests
	if list := x.ownList(r); list != nil {
		return []*tree.Node{list}, nil
	}
	if r.shape == &mlflowTraces && n.Member("data").Is(tree.Array) { // any API's {"info", "data"}
		return []*tree.Node{n.Member("data")}, nil
	}
	if r.shape != nil {
		if children := r.get(fieldChildren); children != nil {
			nested = append(nested, children.Opened())
		}
		return nested, x.addPart(r)
	}
	for _, i := range r.lists {
		list := n.Kids[i]
		if list.Is(tree.Object) || list.Is(tree.Array) && (list.Blank() || list.Kids[0].Is(tree.Object)) {
			nested = append(nested, list)
		}
	}
	emptyTelemetry := isNested && n.First("scope", "traceid", "body") != nil
	if nested == nil && !emptyTelemetry {
		return nil, x.noInput(n.Kids)
	}
	return nested, nil
}

// ownList returns the list of plain records that an object holds under a name of
// its own choosing, if the object has no text that could make it a record itself.
func (x *extractor) ownList(r row) (list *tree.Node) {
	isRecord := r.shape != nil && (!r.shape.plain() || r.routes[fieldOutput] != nil)
	if isRecord || r.shape == nil && r.lists != nil {
		return nil
	}
	for _, member := range r.object.Kids {
		switch items := member.Items(); {
		case member.Is(tree.Text) && strings.Contains(member.Raw, " "):
			return nil
		case list != nil || len(items) == 0 || !items[0].Is(tree.Object) || items[0].Get("role") != nil:
		case r.shape == nil || member == r.get(fieldInput):
			if x.planner.planFor(items[0].Kids, x.mapping).shape.plain() {
				list = member
			}
		}
	}
	return list
}

// describe notes a row's shape, its unused columns, and which paths its values came from.
func (x *extractor) describe(r row) {
	if !slices.Contains(x.shapes, r.shape.name) {
		x.shapes = append(x.shapes, r.shape.name)
	}
	for _, member := range r.unused {
		if !r.object.Kids[member].Blank() {
			x.unused[r.keys[member]]++
		}
	}
	for f := range field(len(Fields)) {
		if x.paths[f] == "" && r.routes[f] != nil {
			x.paths[f] = cmp.Or(r.path(f), x.mapping[f])
		}
	}
}

// row is an object of a log, and the plan that fits it.
type row struct {
	object *tree.Node
	*plan
}

// get returns a field's value, or nil.
func (r row) get(f field) *tree.Node {
	for _, route := range r.routes[f] {
		if found := route.follow(r.object); found != nil {
			return found
		}
	}
	return nil
}

// path returns where get finds a field.
func (r row) path(f field) string {
	for _, route := range r.routes[f] {
		if route.follow(r.object) != nil {
			return route.name
		}
	}
	return ""
}

// word returns a field that names something. MLflow encodes even those as JSON.
func (r row) word(f field) string {
	n := r.get(f)
	if r.shape.wrapped && n.Opened().Is(tree.Text) {
		n = n.Opened()
	}
	return n.Copy()
}
