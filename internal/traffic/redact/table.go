package redact

import "strings"

// Bounds on a table's header line and on each of its cells, in bytes.
const (
	maxHeader  = 1024
	maxHeading = 48
)

// table is called at a cue that may head a column of pasted CSV, TSV or Markdown.
// A heading speaks of each cell below it as a JSON key does of its value.
func (s *scanner) table(cue token) {
	inProse := s.at(cue.end) == ' ' && isLetter(s.at(cue.end+1))
	if inProse || cue.start < s.tabled || !oneOf(s.at(s.skip(cue.end, ` "*`)), "|\t;,\r\n") {
		return
	}
	from := max(s.tabled, cue.start-maxHeader)
	start := from + strings.LastIndexByte(s.text[from:cue.start], '\n') + 1
	header, _, more := strings.Cut(s.text[start:], "\n")
	s.tabled = min(len(s.text), start+len(header)+1)
	if !more || len(header) > maxHeader {
		return
	}
	delimiter, columns := s.headings(header)
	if len(columns) < 2 {
		return
	}
	for line := range strings.Lines(s.text[s.tabled:]) {
		row := cells(line, delimiter)
		if len(row) != len(columns) {
			return
		}
		for i, c := range row {
			s.cell(columns[i], s.tabled+c.start, s.tabled+c.end)
		}
		s.tabled += len(line)
	}
}

// headings returns a header's delimiter and each column's cue, or no columns for
// a line of prose.
func (s *scanner) headings(header string) (delimiter byte, columns []cue) {
	for _, delimiter = range []byte("|\t;,") {
		if strings.IndexByte(header, delimiter) >= 0 {
			break
		}
	}
	if delimiter == ',' && strings.Contains(header, ", ") {
		return 0, nil
	}
	for _, c := range cells(header, delimiter) {
		heading := header[c.start:c.end]
		words := reader{s.lexicon, heading}
		sentence := strings.Count(heading, " ") > 3 || words.from(0).is(function) && strings.Contains(heading, " ")
		if len(heading) > maxHeading || sentence || heading == "" && delimiter == ',' {
			return 0, nil
		}
		columns = append(columns, s.keyCue(heading, 0))
	}
	return delimiter, columns
}

type extent struct{ start, end int }

// cells cuts a line at each delimiter outside double quotes, and trims the parts.
func cells(line string, delimiter byte) (row []extent) {
	const padding = " \"*`\r\n"
	start, quoted := 0, false
	for i := 0; i <= len(line); i++ {
		if i < len(line) && (line[i] != delimiter || quoted) {
			quoted = quoted != (line[i] == '"')
			continue
		}
		rest := strings.TrimLeft(line[start:i], padding)
		from := i - len(rest)
		row, start = append(row, extent{from, from + len(strings.TrimRight(rest, padding))}), i+1
	}
	return row
}

func (s *scanner) cell(heading cue, start, end int) {
	switch {
	case heading == 0 || !hasWord(s.text[start:end]):
	case heading == cuePassword && (strings.Contains(s.text[start:end], " ") || s.ordinary(start, end)):
		// It is a rule for passwords.
	case heading == cueKeep || heading == cueUserID && !s.holdsName(s.text[start:end]):
		if s.kept == nil {
			s.kept = map[int]bool{}
		}
		s.kept[start] = true
	default:
		inner := scanner{reader: reader{s.lexicon, s.text[start:end]}, data: true, tabled: end - start}
		inner.label = keyLabel(heading)
		inner.scan()
		inner.keyedValue(heading)
		// A column of names holds people's, if this is no English word.
		first := inner.from(0)
		inner.addIf(heading == cueName && inner.rare(first) && inner.weightOf(first, true) > 0, Name, 0, end-start)
		for _, sp := range inner.spans {
			sp.Start, sp.End = start+sp.Start, start+sp.End
			s.later = append(s.later, sp)
		}
	}
}
