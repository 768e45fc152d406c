package corpus

import (
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"unsafe"

	"goldset/internal/base/files"
	"goldset/internal/base/hint"
	"goldset/internal/traffic/logs"
)

// A segment is closed at either size, which bounds the memory of a writer and
// the cost of amending one record.
const (
	segmentRecords = 1 << 15
	segmentBytes   = 8 << 20
)

// keySize is the width of a stored key: the record's digest, then its id's.
const keySize = 16

// segment describes a file of four sections: keys, rows, inputs and details.
// In that order, each kind of scan reads one stretch of the file.
type segment struct {
	File    string `json:"file"`
	Records int    `json:"records"`
	Inputs  int    `json:"inputs"`
	Details int    `json:"details"`
	first   int    // the index of its first record
}

func (s segment) rowsAt() int    { return s.Records * keySize }
func (s segment) inputsAt() int  { return s.Records * (keySize + rowSize) }
func (s segment) detailsAt() int { return s.inputsAt() + s.Inputs }
func (s segment) size() int      { return s.detailsAt() + s.Details }

// read returns the bytes of s from start up to end.
func (c *Corpus) read(s segment, start, end int) ([]byte, error) {
	f, err := os.Open(c.path(s.File))
	if errors.Is(err, fs.ErrNotExist) {
		if now, err := Open(c.dir); err == nil && !slices.ContainsFunc(now.m.Segments, func(o segment) bool { return o.File == s.File }) {
			return nil, hint.With(errors.New("another command changed the cache while it was being read"), "run this one again")
		}
		return nil, c.damaged(s.File)
	} else if err != nil {
		return nil, err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() != int64(s.size()) || min(s.Records, s.Inputs, s.Details) < 0 || start > end || end > s.size() {
		return nil, c.damaged(s.File)
	}
	data := make([]byte, end-start)
	_, err = f.ReadAt(data, int64(start))
	return data, err
}

// readText is read without a copy; nothing else ever holds the bytes.
func (c *Corpus) readText(s segment, start, end int) (string, error) {
	data, err := c.read(s, start, end)
	return unsafe.String(unsafe.SliceData(data), len(data)), err
}

// builder gathers the sections of a segment in memory.
type builder struct{ keys, rows, inputs, details []byte }

func (b *builder) add(r *logs.Record, key digests) {
	var history uint64
	b.keys = le.AppendUint64(le.AppendUint64(b.keys, key.record), key.id)
	b.inputs = append(b.inputs, r.Input...)
	b.details, history = appendDetails(b.details, r)
	b.rows = appendRow(b.rows, r, len(b.inputs), len(b.details), history)
}

func (b *builder) full() bool {
	return len(b.rows) >= segmentRecords*rowSize || len(b.inputs)+len(b.details) >= segmentBytes
}

// flush writes what b holds, if anything, as the last segment of c.
func (b *builder) flush(c *Corpus) error {
	if len(b.rows) == 0 {
		return nil
	}
	s := segment{File: rand.Text() + ".records", Records: len(b.rows) / rowSize, Inputs: len(b.inputs), Details: len(b.details), first: c.Len()}
	c.m.Segments = append(c.m.Segments, s)
	return files.WriteWith(c.path(s.File), func(w io.Writer) error {
		for _, section := range []*[]byte{&b.keys, &b.rows, &b.inputs, &b.details} {
			if _, err := w.Write(*section); err != nil {
				return err
			}
			*section = (*section)[:0]
		}
		return nil
	})
}
