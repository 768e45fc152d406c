package logs

import (
	"slices"
	"strings"
)

// headerRows is how far down a table its header may be, below titles and notes.
const headerRows = 30

// headerSearch picks a table's header from its first rows: the first row of several
// columns that names an input, under the delimiter that gives it the most. Failing
// that it takes a lone column that does, whose cells then need no quotes around commas.
type headerSearch struct {
	mapping       mapping
	found, widest candidate
	above         map[byte]int // by delimiter, the most cells that a row above has filled
}

// candidate is a row that may be the header.
type candidate struct {
	cells     []string
	line      int
	delimiter byte
	end       int // of its text
}

func (c candidate) width() int { return len(slices.DeleteFunc(slices.Clone(c.cells), blankCell)) }

func (h *headerSearch) done() bool { return len(h.found.cells) > 1 }

func (h *headerSearch) consider(row candidate) {
	width := row.width()
	if width == 0 {
		return
	}
	doubtful := h.found.cells != nil && h.found.line < row.line || width <= h.above[row.delimiter]
	if len(row.cells) > len(h.found.cells) && isHeader(row.cells, h.mapping, doubtful) {
		h.found = row
	}
	// A later row may be the wider only because its text has another delimiter in it.
	sameTable := row.delimiter == h.widest.delimiter || row.line == h.widest.line || h.widest.width() < 2
	if width > h.widest.width() && sameTable {
		h.widest = row
	}
	h.above[row.delimiter] = max(h.above[row.delimiter], width)
}

// header returns what was found. It has no cells if the table is empty.
func (h *headerSearch) header(src *source) (candidate, error) {
	switch {
	case h.found.cells != nil || h.widest.cells == nil:
		return h.found, nil
	case src.anyTable:
		return h.widest, nil
	}
	cause := src.noInput(named(h.widest.cells))
	return candidate{}, &RowError{File: src.name, Line: h.widest.line, Err: cause, Fatal: true}
}

// findHeader looks for the header at the start of CSV or TSV.
func findHeader(w *window) (candidate, error) {
	search := headerSearch{mapping: w.mapping, above: map[byte]int{}}
	for at, line := 0, 1; at < len(w.rest) && line <= headerRows && !search.done(); line++ {
		for _, delimiter := range []byte("\x00,\t;|") {
			if cells, n, err := cutRow(w.rest[at:], delimiter, true, nil); err == nil {
				search.consider(candidate{cells, line, delimiter, at + n})
			}
		}
		_, n, _ := cutRow(w.rest[at:], 0, true, nil)
		at += n
	}
	return search.header(w.source)
}

// isHeader reports whether cells name a known shape. Below what may be a header
// itself, one cell that says "question" is not enough: it is likely to be data.
func isHeader(cells []string, mapped mapping, doubtful bool) bool {
	p := newPlan(named(cells), mapped)
	if p.shape == nil || !doubtful {
		return p.shape != nil
	}
	known := map[int]bool{}
	for _, routes := range p.routes {
		for _, r := range routes {
			known[r.member] = true
		}
	}
	_, remapped := mapped[fieldInput]
	return len(known)+len(p.signals) > 1 || remapped || len(cells) == 1 && among("input prompt", cells[0])
}

func blankCell(cell string) bool { return strings.TrimSpace(cell) == "" }

func named(header []string) []node {
	members := make([]node, len(header))
	for i, name := range header {
		members[i].key = strings.Trim(strings.ToValidUTF8(name, "?"), " \u00a0\ufeff")
	}
	return members
}
