package logs

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// extracted is what a batch says.
type extracted struct {
	*source
	parts   []part
	invalid []error
	unread  [fieldTotal]int // values that were there, and not understood
	shapes  []string
	paths   map[string]string // where its first rows had each field
	unused  map[string]int    // how many rows fill each column that nothing reads
	tests   bool              // it has a row that looks like a test
}

// extractor reads rows. It is reused for many batches, but by one goroutine at a time.
type extractor struct {
	*reader
	parser
	planner
	out             *extracted
	signals, scores map[string]signal // by name
	cells           []node
}

func (r *reader) extract(b batch) *extracted {
	x, _ := r.extractors.Get().(*extractor)
	if x == nil {
		x = &extractor{reader: r, signals: map[string]signal{}, scores: map[string]signal{}}
	}
	defer r.extractors.Put(x)
	var parts []part
	select {
	case parts = <-r.spentParts:
	default:
	}
	x.out = &extracted{
		source: b.source, parts: slices.Grow(parts[:0], len(b.rows)),
		paths: map[string]string{}, unused: map[string]int{},
	}
	x.cells = named(b.header)
	for _, row := range b.rows {
		root, err := x.tree(row, x.cells)
		if err == nil {
			x.row(&root, row, 0)
		} else {
			x.reject(row.line, err)
		}
	}
	return x.out
}

func (x *extractor) reject(line int, cause error) {
	x.out.invalid = append(x.out.invalid, &RowError{File: x.out.name, Line: line, Err: cause})
}

// tree parses a row. That of a table is put into cells, which have the header's names.
func (p *parser) tree(r row, cells []node) (node, error) {
	switch {
	case r.err != nil:
		return node{}, r.err
	case len(cells) == 0:
		return p.parseRow(r.text)
	case !utf8.ValidString(r.text):
		return node{}, errEncoding
	}
	for i := range cells {
		cells[i] = node{key: cells[i].key, kind: text}
		if i < len(r.cells) {
			cells[i].raw = r.cells[i]
		}
	}
	return node{kind: object, kids: cells}, nil
}

// row reads an object: a record, a piece of one, or a wrapper around more rows.
func (x *extractor) row(n *node, from row, depth int) {
	nested, err := x.readOrUnwrap(n, from, depth)
	if err != nil {
		line := from.line
		if len(x.out.invalid) < reported { // finding the line takes a scan
			line = from.lineOf(n)
		}
		x.reject(line, err)
	}
	for _, list := range nested {
		if list.kind == object {
			x.row(list, from, depth+1)
		}
		for i := range list.items() {
			if item := list.kids[i].opened(); item.kind == object {
				x.row(item, from, depth+1)
			}
		}
	}
}

// readOrUnwrap reads an object if it is a row, and returns the rows and lists of rows within it.
func (x *extractor) readOrUnwrap(n *node, from row, depth int) (nested []*node, err error) {
	plan := x.plan(n.kids, x.mapping)
	x.out.tests = x.out.tests || plan.tests
	if list := x.wrapped(n, plan); list != nil {
		return []*node{list}, nil
	}
	if plan.shape == &mlflowTraces && n.member("data").is(array) { // any API's {"info", "data"}
		return []*node{n.member("data")}, nil
	}
	if plan.shape != nil {
		if children := plan.get(n, fieldChildren).opened(); children != nil {
			nested = append(nested, children)
		}
		return nested, x.read(n, plan, from)
	}
	for _, i := range plan.lists {
		list := &n.kids[i]
		if list.kind == object || list.kind == array && (len(list.kids) == 0 || list.kids[0].kind == object) {
			nested = append(nested, list)
		}
	}
	emptyTelemetry := depth > 0 && n.first("scope", "traceid", "body") != nil
	if nested == nil && !emptyTelemetry {
		return nil, x.noInput(n.kids)
	}
	return nested, nil
}

// wrapped returns the list of plain records that an object holds under a name of
// its own choosing, if the object has no text that could make it a record itself.
func (x *extractor) wrapped(n *node, plan *plan) (list *node) {
	isRow := plan.shape != nil && (!plan.shape.plain() || plan.routes[fieldOutput] != nil)
	if isRow || plan.shape == nil && plan.lists != nil {
		return nil
	}
	for i := range n.kids {
		switch kid := &n.kids[i]; {
		case kid.kind == text && strings.Contains(kid.raw, " "):
			return nil
		case list != nil || len(kid.items()) == 0 || !kid.kids[0].is(object) || kid.get("0.role") != nil:
		case plan.shape == nil || kid == plan.get(n, fieldInput):
			if x.plan(kid.kids[0].kids, x.mapping).shape.plain() {
				list = kid
			}
		}
	}
	return list
}

// lineOf returns the line on which a value within the row starts.
func (r row) lineOf(n *node) int {
	return r.line + strings.Count(r.text[:max(strings.Index(r.text, n.raw), 0)], "\n")
}

// describe notes a row's shape, and which paths its values came from.
func (x *extractor) describe(row *node, plan *plan) {
	const sampled = 4
	if !slices.Contains(x.out.shapes, plan.shape.name) {
		x.out.shapes = append(x.out.shapes, plan.shape.name)
	}
	for _, member := range plan.unused {
		if column := &row.kids[member]; !column.blank() {
			x.out.unused[column.key]++
		}
	}
	if len(x.out.parts) > sampled && plan.described {
		return
	}
	plan.described = true
	for f, name := range Fields {
		for _, r := range plan.routes[f] {
			if x.mapping[field(f)] != "" || r.follow(row) != nil {
				x.out.paths[name] = r.name
				break
			}
		}
	}
	for _, member := range plan.signals {
		x.out.paths[Fields[signalFields[member.signal]]] = plan.keys[member.member]
	}
	for _, r := range plan.routes[fieldSignals] {
		for _, member := range r.follow(row).opened().members() {
			if s := x.signalNamed(member.key); s != noSignal {
				x.out.paths[Fields[signalFields[s]]] = r.name + "." + member.key
			}
		}
	}
}
