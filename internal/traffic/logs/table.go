package logs

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

var errQuote = errors.New("a quoted cell is cut off, or has text after its closing quote")

// splitTable cuts CSV or TSV into rows. encoding/csv would either refuse the
// bare quotes that people type (a 5" screen) or, told to be lazy, silently take
// the rest of the file into a cell whose quote is never closed.
func splitTable(w *window) error {
	if err := w.need(windowBytes / 2); err != nil {
		return err
	}
	header, err := findHeader(w)
	if err != nil || header.cells == nil {
		return err
	}
	w.header = header.cells
	w.take(header.end)
	spaced := spaceAfterDelimiter(w.header)
	var room []string // for the cells of many rows
	for w.rest != "" || !w.eof {
		if cap(room) < len(w.header) {
			room = make([]string, 0, max(4096, len(w.header)))
		}
		cells, end, err := cutRow(w.rest, header.delimiter, w.eof, room)
		if end < 0 {
			if err := w.more(); err != nil {
				return err
			}
			continue
		}
		room = room[min(len(cells), cap(room)):cap(room)][:0]
		r := row{line: w.line, cells: cells, err: err}
		r.text = w.take(end)
		if len(cells) > len(w.header) && filled(cells[len(w.header):]) {
			r.err = fmt.Errorf("%d cells under a header of %d; put a cell that holds %q in double quotes",
				len(cells), len(w.header), header.delimiter)
		}
		if r.err != nil || filled(cells) && !repeatsHeader(cells, w.header) {
			w.rows = append(w.rows, r)
		}
		for i := 1; spaced && i < len(cells); i++ {
			cells[i] = strings.TrimPrefix(cells[i], " ")
		}
	}
	return w.flush()
}

// spaceAfterDelimiter reports whether a header is typed as "a, b", so that a space belongs to each delimiter.
func spaceAfterDelimiter(header []string) bool {
	unspaced := func(name string) bool { return !strings.HasPrefix(name, " ") }
	return len(header) > 1 && unspaced(header[0]) && !slices.ContainsFunc(header[1:], unspaced)
}

// repeatsHeader reports whether a row is the header again, as where two files were concatenated.
func repeatsHeader(cells, header []string) bool {
	return len(cells) > 1 && slices.Equal(cells[1:], header[1:]) && fold(cells[0]) == fold(header[0])
}

func filled(cells []string) bool {
	return slices.ContainsFunc(cells, func(cell string) bool { return !blankCell(cell) })
}

// cutRow appends the cells of the row that s starts with, and returns the row's
// length, or -1 if more text is needed. A broken row ends with its first line.
func cutRow(s string, delimiter byte, eof bool, cells []string) (_ []string, end int, err error) {
	for start := 0; ; start = end + 1 {
		var cell string
		cell, end, err = cutCell(s, start, delimiter, eof)
		rest := s[end:]
		if !eof && (rest == "" || rest == "\r") {
			return nil, -1, nil
		}
		if err != nil {
			if line := lineEnd(s, 0); line >= 0 {
				return nil, line + 1, err
			}
			return nil, len(s), err
		}
		cells = append(cells, cell)
		switch {
		case len(cells) > maxValues:
			return nil, len(s), errTooMany
		case strings.HasPrefix(rest, "\r\n"):
			for n := range cells {
				cells[n] = strings.ReplaceAll(cells[n], "\r\n", "\n")
			}
			return cells, end + 2, nil
		case rest == "" || rest[0] != delimiter:
			return cells, min(end+1, len(s)), nil
		}
	}
}

// cutCell reads the cell at start, up to its delimiter or the end of its line.
func cutCell(s string, start int, delimiter byte, eof bool) (cell string, end int, err error) {
	ends := func(i int) bool { return i == len(s) || s[i] == delimiter || s[i] == '\n' || s[i] == '\r' }
	if quote := skipSpaces(s, start); quote < len(s) && s[quote] == '"' {
		cell, end, closed := cutQuoted(s, quote)
		if closed && ends(end) || !closed && !eof {
			return cell, end, nil
		}
		// TSV is mostly written without quoting, so there a stray quote is text.
		if delimiter != '\t' && (!closed || strings.ContainsAny(cell, "\n"+string(delimiter))) {
			return "", end, errQuote
		}
	}
	end = start
	for !ends(end) {
		end++
	}
	return s[start:end], end, nil
}

// cutQuoted reads the cell whose opening quote is at start, and spaces after it.
func cutQuoted(s string, start int) (cell string, end int, closed bool) {
	for end = start + 1; ; end++ {
		n := strings.IndexByte(s[end:], '"')
		if n < 0 {
			return "", len(s), false
		}
		end += n + 1
		if end == len(s) || s[end] != '"' {
			return strings.ReplaceAll(s[start+1:end-1], `""`, `"`), skipSpaces(s, end), true
		}
	}
}

func skipSpaces(s string, i int) int {
	for i < len(s) && s[i] == ' ' {
		i++
	}
	return i
}
