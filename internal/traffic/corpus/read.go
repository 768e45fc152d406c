package corpus

import (
	"fmt"
	"slices"
	"sort"

	"goldset/internal/traffic/logs"
)

// Head is the part of a record that is cheapest to scan.
type Head struct {
	Input   string
	Signals logs.Signals
	Count   int
	History uint64 // a digest of the redacted history; 0 if there is none
	// Continues means that the record before it is an earlier turn of its conversation.
	Continues bool
}

// Heads calls visit with the head of each record from index from on, in order.
// Inputs may be kept: those of a segment share one allocation.
func (c *Corpus) Heads(from int, visit func(i int, h Head) error) error {
	for _, s := range c.m.Segments[c.segmentOf(from):] {
		start := max(from-s.first, 0)
		heads, err := c.readStretch(s, start, s.Records)
		if err != nil {
			return err
		}
		for n := range s.Records - start {
			if err := visit(s.first+start+n, heads.head(n)); err != nil {
				return err
			}
		}
	}
	return nil
}

// Records calls visit with each whole record, in order. The turns of a conversation
// share one history, which must not be changed. Keeping one of a
// record's strings keeps a few megabytes alive; clone it, or use [Corpus.At].
func (c *Corpus) Records(visit func(i int, r logs.Record) error) error { return c.Since(0, visit) }

// Since is [Corpus.Records] from index from on.
func (c *Corpus) Since(from int, visit func(i int, r logs.Record) error) error {
	for _, s := range c.m.Segments[c.segmentOf(from):] {
		if err := c.records(s, max(from-s.first, 0), s.Records, visit); err != nil {
			return err
		}
	}
	return nil
}

// At returns the record with index i. It reads no more than that record's conversation.
func (c *Corpus) At(i int) (found logs.Record, err error) {
	if i < 0 || i >= c.Len() {
		return logs.Record{}, fmt.Errorf("there is no record %d among %d", i, c.Len())
	}
	s := c.m.Segments[c.segmentOf(i)]
	err = c.records(s, i-s.first, i-s.first+1, func(_ int, r logs.Record) error {
		found = r
		return nil
	})
	return found, err
}

func (c *Corpus) segmentOf(i int) int {
	segments := c.m.Segments
	return sort.Search(len(segments), func(n int) bool { return segments[n].first+segments[n].Records > i })
}

// records visits some records of a segment, counting from its first. It decodes
// from the start of a conversation, since each turn's history builds on the last.
func (c *Corpus) records(s segment, from, to int, visit func(int, logs.Record) error) error {
	own, err := c.readRows(s, from, from+1)
	if err != nil {
		return err
	}
	start := max(from-row(own).position(), 0)
	heads, err := c.readStretch(s, start, to)
	if err != nil {
		return err
	}
	offset := heads.row(-1).detailEnd()
	details, err := c.readText(s, s.detailsAt()+offset, s.detailsAt()+heads.row(to-start-1).detailEnd())
	if err != nil {
		return err
	}
	var d decoder
	for n := range to - start {
		record, ok := d.record(heads.head(n), details[heads.row(n-1).detailEnd()-offset:heads.row(n).detailEnd()-offset])
		if !ok {
			return c.damaged(s.File)
		}
		if start+n < from {
			continue
		}
		if err := visit(s.first+start+n, record); err != nil {
			return err
		}
	}
	return nil
}

// stretch is the rows and the inputs of some consecutive records. Row -1 is that
// of the record before them, and so says where their texts begin.
type stretch struct {
	rows   []byte
	inputs string
}

func (s stretch) row(n int) row { return s.rows[(n+1)*rowSize:] }

func (s stretch) head(n int) Head {
	offset := s.row(-1).inputEnd()
	return s.row(n).head(s.inputs[s.row(n-1).inputEnd()-offset : s.row(n).inputEnd()-offset])
}

func (c *Corpus) readStretch(s segment, from, to int) (read stretch, err error) {
	read.rows, err = c.readRows(s, max(from-1, 0), to)
	if err != nil {
		return stretch{}, err
	}
	if from == 0 {
		read.rows = slices.Concat(make([]byte, rowSize), read.rows)
	}
	for n := range to - from {
		if read.row(n).inputEnd() < read.row(n-1).inputEnd() || read.row(n).detailEnd() < read.row(n-1).detailEnd() {
			return stretch{}, c.damaged(s.File)
		}
	}
	read.inputs, err = c.readText(s, s.inputsAt()+read.row(-1).inputEnd(), s.inputsAt()+read.row(to-from-1).inputEnd())
	return read, err
}

func (c *Corpus) readRows(s segment, from, to int) ([]byte, error) {
	return c.read(s, s.rowsAt()+from*rowSize, s.rowsAt()+to*rowSize)
}
