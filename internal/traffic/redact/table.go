package redact

import (
	"cmp"
	"slices"
	"strings"
)

// A heading speaks of each cell below it as a JSON key does of its value.

// maxRow is the most bytes of a table's row.
const maxRow = 2048

// grid is a way to write a table.
type grid struct{ open, separator, close string }

// grids are tried in this order. A row that has no opening is a line.
var grids = []grid{
	{"<tr", "</t", "</tr>"},
	{"", "|", "\n"},
	{"", "\t", "\n"},
	{"", ";", "\n"},
	{"(", ",", ")"}, // SQL's INSERT, and tuples
	{"[", ",", "]"},
	{"", ",", "\n"},
	{"", "  ", "\n"}, // aligned columns
}

type extent struct{ start, end int }

// mayHeadColumn reports whether a cue is followed by the end of a cell.
func (s *scanner) mayHeadColumn(cue token) bool {
	aligned := s.at(cue.end) == ' ' && s.at(cue.end+1) == ' '
	return aligned || oneOf(s.at(s.skip(cue.end, ` "'*`)), "|\t;,<)]\r\n")
}

// tables reads the tables that the scan found headings of.
func (s *scanner) tables() {
	const sameRow = 64
	done := 0
	for _, heading := range s.headings {
		if heading.start < done {
			continue
		}
		rest, _, _ := strings.Cut(s.text[heading.end:min(len(s.text), heading.end+sameRow)], "\n")
		done = heading.end + len(rest)
		for _, g := range grids {
			if end := s.table(g, heading); end > 0 {
				done = end
				break
			}
		}
	}
	s.dropKept()
}

// table reads the rows after a heading's, and returns their end or 0.
func (s *scanner) table(g grid, heading token) int {
	if !strings.Contains(s.text[heading.end:min(len(s.text), heading.end+maxRow)], g.close) {
		return 0
	}
	from := max(0, heading.start-maxRow)
	start := from + strings.LastIndex(s.text[from:heading.start], cmp.Or(g.open, "\n")) + 1
	header, end := s.row(g, start-min(start, len(g.open), 1))
	if end < heading.end || len(header) < 2 {
		return 0
	}
	columns, tableEnd := s.columns(g, header), 0
	for len(columns) > 0 && end < len(s.text) {
		cells, next := s.row(g, end)
		if next > 0 && only(s.text[end:next], "-+=:| \r\n") { // a rule
			end = next
			continue
		}
		if g.separator == "  " && len(cells) == len(columns)+1 { // a data frame's index has no heading
			cells = cells[1:]
		}
		if len(cells) != len(columns) {
			break
		}
		for i, cell := range cells {
			s.cell(columns[i], cell)
		}
		end, tableEnd = next, next
	}
	return tableEnd
}

// row returns the cells of the row that starts at i or after a few signs, and its end. That is 0 if there is none.
func (s *scanner) row(g grid, i int) (cells []extent, end int) {
	text := s.text[i:min(len(s.text), i+maxRow)]
	between, text, opened := strings.Cut(text, g.open)
	text, _, closed := strings.Cut(text, g.close)
	if !opened || !closed && g.open != "" || !partsRows(between) {
		return nil, 0
	}
	i += len(between) + len(g.open)
	end = min(len(s.text), i+len(text)+len(g.close))
	for _, cell := range splitOutsideQuotes(text, g.separator) {
		value := trimCell(cell, g)
		if value != "" || g.separator != "  " {
			start := i + strings.LastIndex(cell, value)
			cells = append(cells, extent{start, start + len(value)})
		}
		i += len(cell) + len(g.separator)
	}
	return cells, end
}

// partsRows reports whether a text can stand between two rows.
func partsRows(text string) bool {
	text = strings.Trim(text, ", \t\r\n")
	return text == "" || strings.EqualFold(text, "values") || strings.HasPrefix(text, "</thead>")
}

func splitOutsideQuotes(text, separator string) (parts []string) {
	open := false
	for part := range strings.SplitSeq(text, separator) {
		if open {
			parts[len(parts)-1] += separator + part
		} else {
			parts = append(parts, part)
		}
		open = open != (strings.Count(part, `"`)%2 == 1)
	}
	return parts
}

func trimCell(cell string, g grid) string {
	if g.open == "<tr" {
		cell = cell[strings.LastIndexByte(cell, '>')+1:]
	}
	return strings.Trim(cell, " \"'*`\r\n")
}

// columns returns each heading's cue, or nothing for prose and code.
func (s *scanner) columns(g grid, header []extent) (columns []cue) {
	for _, cell := range header {
		heading := s.text[cell.start:cell.end]
		spaces := strings.Count(heading, " ")
		listed := g.open == "" && strings.HasPrefix(s.text[s.skip(cell.end, `"'`):], ", ")
		sentence := spaces > 3 || spaces > 0 && s.word(heading).is(function)
		code := strings.ContainsAny(heading, `:={\`) || g.separator == "," && (heading == "" || s.holdsProgram())
		if listed || sentence || code {
			return nil
		}
		columns = append(columns, s.keyCue(heading, 0))
	}
	return columns
}

func (s *scanner) cell(heading cue, cell extent) {
	value := s.text[cell.start:cell.end]
	first := s.lex(cell.start)
	switch {
	case heading == 0 || !hasWord(value):
	case heading == cuePassword && (strings.Contains(value, " ") || s.ordinary(cell.start, cell.end)):
		// It is a rule for passwords.
	case heading == cueKeep || heading == cueUserID && !s.holdsName(value):
		s.kept = append(s.kept, cell)
	case heading == cueName && s.rare(first) && s.weightOf(first, true) > 0: // a column of people's names
		s.add(Name, cell.start, cell.end)
	default:
		s.labelled(heading, cell.start, cell.end)
	}
}

// dropKept removes the bare numbers whose heading says that they are not personal.
func (s *scanner) dropKept() {
	s.spans = slices.DeleteFunc(s.spans, func(sp span) bool {
		_, found := slices.BinarySearchFunc(s.kept, sp.Start, func(c extent, start int) int { return c.start - start })
		return found && sp.Kind != Card && only(s.text[sp.Start:sp.End], "0123456789")
	})
}
