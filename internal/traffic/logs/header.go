package logs

import (
	"slices"
	"strings"
)

// headerRows is how far down a table its header may be, below titles and notes.
const headerRows = 30

// findHeader sets the header to the first row of several columns that names an
// input, under the delimiter that gives it the most. Failing that it takes a
// lone column that does, whose cells then need no quotes around commas.
func findHeader(w *window) (delimiter byte, end int, err error) {
	var widest []string
	widestLine, above := 1, map[byte]int{} // the most cells that a row above has filled
	for at, line := 0, 1; at < len(w.rest) && line <= headerRows && len(w.header) < 2; line++ {
		headed := w.header != nil
		for _, candidate := range []byte("\x00,\t;|") {
			cells, n, err := cutRow(w.rest[at:], candidate, true, nil)
			width := len(slices.DeleteFunc(slices.Clone(cells), blankCell))
			if err != nil || width == 0 {
				continue
			}
			if len(cells) > len(w.header) && isHeader(cells, w.mapping, headed || width <= above[candidate]) {
				w.header, delimiter, end = cells, candidate, at+n
			}
			if above[candidate] = max(above[candidate], width); len(cells) > len(widest) {
				widest, widestLine = cells, line
			}
		}
		_, n, _ := cutRow(w.rest[at:], 0, true, nil)
		at += n
	}
	if w.header == nil && widest != nil {
		return 0, 0, &RowError{File: w.name, Line: widestLine, Err: w.noInput(named(widest)), fatal: true}
	}
	return delimiter, end, nil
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
