package corpus

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"unsafe"

	"goldset/internal/base/hint"
)

// A segment is closed between conversations, at either size, which bounds the
// memory of a writer and the cost of amending one record.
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
		return nil, c.missing(s)
	}
	if err != nil {
		return nil, err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	intact := info.Size() == int64(s.size())
	if !intact || min(s.Records, s.Inputs, s.Details) < 0 || start < 0 || start > end || end > s.size() {
		return nil, c.damaged(s.File)
	}
	data := make([]byte, end-start)
	_, err = f.ReadAt(data, int64(start))
	return data, err
}

// missing says why a segment's file is not there.
func (c *Corpus) missing(s segment) error {
	now, err := Open(c.dir)
	if err != nil || slices.ContainsFunc(now.m.Segments, func(other segment) bool { return other.File == s.File }) {
		return c.damaged(s.File)
	}
	return hint.With(errors.New("another command changed the cache while it was being read"), "run this one again")
}

// readText is read without a copy; nothing else ever holds the bytes.
func (c *Corpus) readText(s segment, start, end int) (string, error) {
	data, err := c.read(s, start, end)
	return unsafe.String(unsafe.SliceData(data), len(data)), err
}
