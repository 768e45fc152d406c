package rows

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"goldset/internal/traffic/tree"
)

var errQuote = errors.New("a quoted cell is cut off, or has text after its closing quote")

// splitTable cuts CSV or TSV into rows. encoding/csv would either refuse the
// bare quotes that people type (a 5" screen) or, told to be lazy, silently take
// the rest of the file into a cell whose quote is never closed.
func (w *window) splitTable() error {
	if err := w.until(func() bool { return len(w.rest) >= windowBytes/2 }); err != nil {
		return err
	}
	header, err := w.findHeader(textCandidates(w.rest))
	if err != nil || header.cells == nil {
		return err
	}
	w.take(header.end)
	spaced := spaceAfterDelimiter(w.header)
	for w.rest != "" || !w.eof {
		cells, end, err := cutRow(w.rest, header.delimiter, w.eof, len(w.header))
		if end == unknown {
			if err := w.more(); err != nil {
				return err
			}
			continue
		}
		if len(cells) > len(w.header) && countFilled(cells[len(w.header):]) > 0 {
			err = fmt.Errorf("%d cells under a header of %d; put a cell that holds %q in double quotes",
				len(cells), len(w.header), header.delimiter)
		}
		if err != nil || w.isData(cells) {
			w.Rows = append(w.Rows, Row{Line: w.line, text: w.rest[:end], cells: cells, Err: err})
		}
		w.take(end)
		for i := 1; spaced && i < len(cells); i++ {
			cells[i] = strings.TrimPrefix(cells[i], " ")
		}
	}
	return w.flush()
}

// textCandidates yields the rows at the start of a text, each as every usual delimiter cuts it.
func textCandidates(text string) iter.Seq[candidate] {
	const noDelimiter = 0
	return func(yield func(candidate) bool) {
		for at, line := 0, 1; at < len(text); line++ {
			for _, delimiter := range []byte{noDelimiter, ',', '\t', ';', '|'} {
				cells, length, err := cutRow(text[at:], delimiter, true, 0)
				if err == nil && !yield(candidate{cells, line, delimiter, at + length}) {
					return
				}
			}
			_, length, _ := cutRow(text[at:], noDelimiter, true, 0)
			at += length
		}
	}
}

// spaceAfterDelimiter reports whether a header is typed as "a, b", so that a space belongs to each delimiter.
func spaceAfterDelimiter(header []string) bool {
	unspaced := func(name string) bool { return !strings.HasPrefix(name, " ") }
	return len(header) > 1 && unspaced(header[0]) && !slices.ContainsFunc(header[1:], unspaced)
}

// cutRow returns the cells and the length of the row that s starts with, and expects about width cells.
// A broken row ends with its first line.
func cutRow(s string, delimiter byte, eof bool, width int) (cells []string, length int, err error) {
	cells = make([]string, 0, width)
	for start := 0; ; {
		cell, end, err := cutCell(s, start, delimiter, eof)
		rest := s[end:]
		if !eof && (rest == "" || rest == "\r") {
			return nil, unknown, nil
		}
		if err != nil {
			line, _, _ := strings.Cut(s, "\n")
			return nil, min(len(line)+1, len(s)), err
		}
		cells = append(cells, cell)
		switch {
		case len(cells) > tree.MaxValues:
			return nil, len(s), tree.ErrTooMany
		case strings.HasPrefix(rest, "\r\n"):
			for i := range cells {
				cells[i] = strings.ReplaceAll(cells[i], "\r\n", "\n")
			}
			return cells, end + 2, nil
		case rest == "" || rest[0] != delimiter:
			return cells, min(end+1, len(s)), nil
		}
		start = end + 1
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
