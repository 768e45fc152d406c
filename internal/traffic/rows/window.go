package rows

import (
	"errors"
	"io"
	"strings"

	"goldset/report"
)

// windowBytes is how much text is read at a time, and so the size of a batch.
const windowBytes = 128 << 10

// batcher gathers the rows of one file, and sends them in batches.
type batcher struct {
	Batch
	layout Layout
	send   func(Batch) error
	line   int // of the next row
}

func (b *batcher) flush() error {
	if len(b.Rows) == 0 {
		return nil
	}
	full := b.Batch
	b.Rows = make([]Row, 0, len(b.Rows)+len(b.Rows)/8)
	return b.send(full)
}

// fail ends the reading of a file, after the rows so far.
func (b *batcher) fail(cause error) error {
	if err := b.flush(); err != nil {
		return err
	}
	return &report.LogError{File: b.File, Line: b.line, Err: cause, Fatal: true}
}

// window moves over a file's text.
type window struct {
	*batcher
	text    io.Reader
	arrived func() int // how many bytes text can give without waiting
	buffer  []byte
	rest    string // read, and not yet consumed
	eof     bool
}

// more sends the rows so far and lengthens rest, unless the file has ended. A long rest is doubled, so that
// scanning it again each time stays linear. Else it takes what has arrived, so that a slow pipe is not held up.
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
	size := max(least, windowBytes)
	if len(w.buffer) != size {
		w.buffer = make([]byte, size)
	}
	filled := 0
	for !w.eof && (filled < least || filled < size && w.arrived() > 0) {
		n, err := w.text.Read(w.buffer[filled:])
		filled += n
		w.eof = errors.Is(err, io.EOF)
		if err != nil && !w.eof {
			return w.fail(err)
		}
	}
	w.rest += string(w.buffer[:filled])
	return nil
}

// until reads on until rest is enough, or the file has ended.
func (w *window) until(enough func() bool) error {
	for !enough() && !w.eof {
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
	w.line += strings.Count(taken, "\n")
	return taken
}
