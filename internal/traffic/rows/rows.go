// Package rows cuts a file into rows, whatever its format: JSON, JSONL, CSV, TSV, Parquet or a workbook, plain or
// packed. Cutting is quick, and parsing is left to the caller, which can share it out among the processors.
package rows

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"goldset/internal/base/files"
	"goldset/internal/traffic/tree"
	"goldset/report"
)

const maxRowBytes = 64 << 20

var (
	errTooLarge = fmt.Errorf("%w of %d MiB for one record", report.ErrLogLimit, maxRowBytes>>20)
	errEncoding = errors.New("the text is not UTF-8; save the file as UTF-8")
)

// Reader reads files.
type Reader struct {
	Stdin io.Reader // what the path "-" reads
	// Layout finds the rows in a table or under a wrapper. Without one, text must be JSON, and is read as it stands.
	Layout    Layout
	BytesRead atomic.Int64
}

// Layout knows what the rows of interest look like. A header is given as members that have only a key.
type Layout interface {
	// IsHeader reports whether a table's row is its header. The row is doubtful if one above it might be.
	IsHeader(header []*tree.Node, doubtful bool) bool
	// NoHeader returns the error for a table in which no row is, or nil to take its widest row for one.
	NoHeader(widest []*tree.Node) error
	// TimeColumns returns the columns in which a workbook's numbers are dates.
	TimeColumns(header []*tree.Node) []int
	// IsWrapper reports whether an object that starts with these members lists rows under the last of them.
	IsWrapper(members []*tree.Node) bool
}

// Row is a JSON object or a table's row, not yet parsed.
type Row struct {
	Line  int
	Err   error    // why it is broken
	text  string   // as written
	cells []string // if it is a table's
}

// LineOf returns the line on which a value within the row starts.
func (r *Row) LineOf(n *tree.Node) int {
	offset := max(strings.Index(r.text, n.Raw), 0)
	return r.Line + strings.Count(r.text[:offset], "\n")
}

// Batch is consecutive rows of one file.
type Batch struct {
	File   string // as messages name it
	Rows   []Row
	header []string // if the file is a table
}

// Objects yields each row with its object, which lasts until the next. A broken row has its Err set, and no object.
func (b Batch) Objects(parser *tree.Parser) iter.Seq2[*Row, *tree.Node] {
	return func(yield func(*Row, *tree.Node) bool) {
		cells := tree.NewObject(named(b.header)...)
		for i := range b.Rows {
			row := &b.Rows[i]
			object, err := row.parse(parser, cells)
			row.Err = err
			if !yield(row, object) {
				return
			}
		}
	}
}

// parse puts a table's row into cells, which have the header's names.
func (r *Row) parse(parser *tree.Parser, cells *tree.Node) (*tree.Node, error) {
	switch {
	case r.Err != nil:
		return nil, r.Err
	case len(r.text) > maxRowBytes:
		return nil, errTooLarge
	case !utf8.ValidString(r.text):
		return nil, errEncoding
	case r.cells == nil:
		return parser.Parse(r.text)
	}
	for i, cell := range cells.Kids {
		*cell = tree.Node{Key: cell.Key, Kind: tree.Text}
		if i < len(r.cells) {
			cell.Raw = r.cells[i]
		}
	}
	return cells, nil
}

// Split sends the rows of a file, whose first bytes tell its format.
func (r *Reader) Split(path string, send func(Batch) error) error {
	in := r.Stdin
	var file *os.File
	if path != Stdin {
		var err error
		file, err = os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		in = file
	} else if in == nil {
		return errors.New("there is no standard input to read")
	}
	out := &batcher{Batch: Batch{File: Name(path)}, layout: r.Layout, send: send, line: 1}
	plain, packed, err := unpack(counted{in, &r.BytesRead})
	if err != nil {
		return out.fail(err)
	}
	defer plain.Close()
	buffered := bufio.NewReaderSize(plain, windowBytes)
	switch magic, _ := buffered.Peek(4); string(magic) {
	case "PAR1":
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() && !packed {
			return splitParquet(out, file, info.Size())
		}
		return splitParquetInMemory(out, buffered)
	case "PK\x03\x04":
		return splitWorkbook(out, buffered)
	case "\xd0\xcf\x11\xe0":
		return out.fail(errors.New("this is an .xls workbook, or one with a password; save it as .xlsx or CSV"))
	}
	return splitText(&window{batcher: out, text: files.Text(buffered), arrived: buffered.Buffered})
}

func splitText(w *window) error {
	for strings.TrimSpace(w.rest) == "" && !w.eof {
		w.take(strings.LastIndexByte(w.rest, '\n') + 1)
		if err := w.more(); err != nil {
			return err
		}
	}
	start := strings.TrimLeft(w.rest, " \t\r\n\x1e")
	if strings.Contains(start[:min(len(start), 64)], "\x00") {
		return w.fail(errors.New("the file is binary, or UTF-16 without a byte order mark; save it as UTF-8"))
	}
	format := formatOf(w.File)
	if w.layout == nil || format == "json" || startsAsJSON(start) || format == "" && jsonOnSecondLine(start) {
		return w.splitJSON()
	}
	return w.splitTable()
}

func startsAsJSON(s string) bool {
	return strings.HasPrefix(strings.TrimLeft(s, "["+whiteSpace), "{") || strings.HasPrefix(s, "[]")
}

// jsonOnSecondLine holds below a comment, and where tail has cut the first line.
func jsonOnSecondLine(s string) bool {
	_, second, _ := strings.Cut(s, "\n")
	return strings.HasPrefix(second, `{"`) || strings.HasPrefix(second, "[\n")
}
