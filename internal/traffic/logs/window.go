package logs

import (
	"errors"
	"io"
	"strings"
	"unsafe"
)

// windowBytes is how much text is read at a time, and so the size of a batch.
const windowBytes = 128 << 10

// row is a JSON value or a table's row, not yet understood.
type row struct {
	line  int
	text  string   // the JSON, or the row as written
	cells []string // if it is a table's
	err   error
}

// batch is consecutive rows of one file.
type batch struct {
	*source
	header []string // if the file is a table
	rows   []row
}

// window moves over a file's text, and sends the rows cut from it in batches.
// Its memory is never reused, so rows may refer to it.
type window struct {
	batch
	r     io.Reader
	held  func() int // how many bytes r can give without waiting
	send  func(batch) error
	rest  string // read, and not yet consumed
	line  int    // where rest starts
	eof   bool
	spare []byte // rest, and room behind it
}

func newWindow(src *source, send func(batch) error) *window {
	return &window{batch: batch{source: src}, send: send, line: 1}
}

// more sends the rows so far and lengthens rest, unless the file has ended. A
// long rest is doubled, so that scanning it again each time stays linear. Past
// that it takes only what has arrived, so that a slow pipe's rows are not held up.
func (w *window) more() error {
	if err := w.flush(); err != nil {
		return err
	}
	if len(w.rest) > maxRowBytes {
		return w.fail(errTooLarge)
	}
	least := 1
	if len(w.rest) > windowBytes/4 {
		least = min(len(w.rest), maxRowBytes+1-len(w.rest))
	}
	w.spare = w.spare[len(w.spare)-len(w.rest):]
	if cap(w.spare)-len(w.spare) < max(least, windowBytes/4) {
		w.spare = append(make([]byte, 0, len(w.rest)+max(least, windowBytes)), w.rest...)
	}
	goal := len(w.spare) + least
	for !w.eof && (len(w.spare) < goal || len(w.spare) < cap(w.spare) && w.held() > 0) {
		n, err := w.r.Read(w.spare[len(w.spare):cap(w.spare)])
		w.spare = w.spare[:len(w.spare)+n]
		w.eof = errors.Is(err, io.EOF)
		if err != nil && !w.eof {
			return w.fail(err)
		}
	}
	w.rest = unsafe.String(unsafe.SliceData(w.spare), len(w.spare))
	return nil
}

// need makes rest at least n bytes long, or the rest of the file.
func (w *window) need(n int) error {
	for len(w.rest) < n && !w.eof {
		if err := w.more(); err != nil {
			return err
		}
	}
	return nil
}

// take consumes n bytes, and returns them.
func (w *window) take(n int) string {
	taken := w.rest[:n]
	w.rest = w.rest[n:]
	if n == 1 && taken == "\n" {
		w.line++
	} else if n > 1 {
		w.line += strings.Count(taken, "\n")
	}
	return taken
}

func (w *window) flush() error {
	if len(w.rows) == 0 {
		return nil
	}
	full := w.batch
	w.rows = make([]row, 0, len(w.rows)+len(w.rows)/8)
	return w.send(full)
}

// fail ends the reading of a file, after the rows so far.
func (w *window) fail(cause error) error {
	if err := w.flush(); err != nil {
		return err
	}
	return &RowError{File: w.name, Line: w.line, Err: cause, Fatal: true}
}
