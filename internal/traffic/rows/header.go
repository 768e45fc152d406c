package rows

import (
	"iter"
	"slices"
	"strings"

	"goldset/internal/traffic/tree"
)

// headerRows is how far down a table its header may be, below titles and notes.
const headerRows = 30

// candidate is a row that may be the header.
type candidate struct {
	cells     []string
	line      int
	delimiter byte
	end       int // of its text
}

// findHeader picks and notes a table's header: the first row of several columns that the layout takes for one,
// under the delimiter that gives it the most. Failing that it takes a lone column, whose cells then need no
// quotes around commas. The result has no cells if the table is empty.
func (b *batcher) findHeader(candidates iter.Seq[candidate]) (candidate, error) {
	var found, widest candidate
	widestAbove := map[byte]int{} // by delimiter
	for row := range candidates {
		if row.line > headerRows || row.line > found.line && len(found.cells) > 1 {
			break
		}
		width := countFilled(row.cells)
		if width == 0 {
			continue
		}
		doubtful := found.cells != nil && found.line < row.line || width <= widestAbove[row.delimiter]
		if len(row.cells) > len(found.cells) && b.layout != nil && b.layout.IsHeader(named(row.cells), doubtful) {
			found = row
		}
		// A later row may be the wider only because its text has another delimiter in it.
		most := countFilled(widest.cells)
		if width > most && (row.delimiter == widest.delimiter || row.line == widest.line || most < 2) {
			widest = row
		}
		widestAbove[row.delimiter] = max(widestAbove[row.delimiter], width)
	}
	if found.cells == nil && widest.cells != nil && b.layout != nil {
		if cause := b.layout.NoHeader(named(widest.cells)); cause != nil {
			b.line = widest.line
			return candidate{}, b.fail(cause)
		}
	}
	if found.cells == nil {
		found = widest
	}
	b.header = found.cells
	return found, nil
}

// isData reports whether a row is neither blank nor the header again, as where two files were concatenated.
func (b *batcher) isData(cells []string) bool {
	isHeader := len(cells) > 1 && slices.Equal(cells[1:], b.header[1:]) && tree.Fold(cells[0]) == tree.Fold(b.header[0])
	return !isHeader && countFilled(cells) > 0
}

func countFilled(cells []string) (filled int) {
	for _, cell := range cells {
		if strings.TrimSpace(cell) != "" {
			filled++
		}
	}
	return filled
}

// named returns a header as members that have only a key.
func named(header []string) []*tree.Node {
	members := make([]*tree.Node, len(header))
	for i, name := range header {
		members[i] = &tree.Node{Key: strings.Trim(strings.ToValidUTF8(name, "?"), " \u00a0\ufeff")}
	}
	return members
}
