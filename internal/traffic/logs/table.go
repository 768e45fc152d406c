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
	delimiter, end, err := findHeader(w)
	if err != nil || w.header == nil {
		return err
	}
	w.take(end)
	// A header typed as "a, b" shows that a space belongs to each delimiter.
	spaced := len(w.header) > 1 && !strings.HasPrefix(w.header[0], " ") &&
		!slices.ContainsFunc(w.header[1:], func(name string) bool { return !strings.HasPrefix(name, " ") })
	var cells []string
	for w.rest != "" || !w.eof {
		if cap(cells)-len(cells) < len(w.header) {
			cells = make([]string, 0, max(4096, len(w.header)))
		}
		own, end, err := cutRow(w.rest, delimiter, w.eof, cells[len(cells):])
		if end < 0 {
			if err := w.more(); err != nil {
				return err
			}
			continue
		}
		r := row{line: w.line, text: w.rest[:end], cells: own, err: err}
		cells = cells[:min(len(cells)+len(own), cap(cells))]
		w.take(end)
		if len(own) > len(w.header) && filled(own[len(w.header):]) {
			r.err = fmt.Errorf("%d cells under a header of %d; put a cell that holds %q in double quotes", len(own), len(w.header), delimiter)
		}
		headerAgain := len(own) > 1 && slices.Equal(own[1:], w.header[1:]) && fold(own[0]) == fold(w.header[0])
		for i := 1; spaced && i < len(own); i++ {
			own[i] = strings.TrimPrefix(own[i], " ")
		}
		if r.err != nil || filled(own) && !headerAgain {
			w.rows = append(w.rows, r)
		}
	}
	return w.flush()
}

func filled(cells []string) bool {
	return slices.ContainsFunc(cells, func(cell string) bool { return !blankCell(cell) })
}

// cutRow appends the cells of the row that s starts with, and returns the row's
// length, or -1 if more text is needed. A broken row ends with its first line.
func cutRow(s string, delimiter byte, eof bool, cells []string) (_ []string, end int, err error) {
	multiline := false
	for i := 0; ; i++ {
		start, cell, quoted := i, "", false
		for i < len(s) && s[i] == ' ' {
			i++
		}
		if i < len(s) && s[i] == '"' {
			if cell, i, quoted = cutQuoted(s, i); i == len(s) && !eof {
				return nil, -1, nil
			}
			quoted = quoted && (i == len(s) || s[i] == delimiter || s[i] == '\n' || s[i] == '\r')
			spans := strings.Contains(cell, "\n")
			// TSV is mostly written without quoting, so there a stray quote is text.
			if !quoted && delimiter != '\t' && (spans || i == len(s) || strings.IndexByte(cell, delimiter) >= 0) {
				if line := strings.IndexByte(s, '\n'); line >= 0 {
					return nil, line + 1, errQuote
				}
				return nil, len(s), errQuote
			}
			multiline = multiline || spans
		}
		if !quoted {
			for i = start; i < len(s) && s[i] != delimiter && s[i] != '\n' && s[i] != '\r'; {
				i++
			}
			cell = s[start:i]
		}
		if cells = append(cells, cell); len(cells) > maxValues {
			return nil, len(s), errTooMany
		}
		switch {
		case !eof && (i == len(s) || s[i:] == "\r"):
			return nil, -1, nil
		case strings.HasPrefix(s[i:], "\r\n"):
			for n := 0; multiline && n < len(cells); n++ {
				cells[n] = strings.ReplaceAll(cells[n], "\r\n", "\n")
			}
			return cells, i + 2, nil
		case i == len(s) || s[i] != delimiter:
			return cells, min(i+1, len(s)), nil
		}
	}
}

// cutQuoted reads the cell whose opening quote is at start, and spaces after it.
func cutQuoted(s string, start int) (cell string, end int, closed bool) {
	for end = start + 1; ; end++ {
		n := strings.IndexByte(s[end:], '"')
		if n < 0 {
			return "", len(s), false
		}
		if end += n + 1; end == len(s) || s[end] != '"' {
			break
		}
	}
	cell = strings.ReplaceAll(s[start+1:end-1], `""`, `"`)
	for end < len(s) && s[end] == ' ' {
		end++
	}
	return cell, end, true
}
