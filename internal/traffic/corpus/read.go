package corpus

import (
	"fmt"
	"sort"

	"goldset/internal/traffic/logs"
)

// Head is the part of a record that is cheapest to scan.
type Head struct {
	Input   string
	Signals logs.Signals
	Count   int
	History uint64 // a digest of the redacted history; 0 if there is none
}

// Heads calls visit with the head of each record from index from on, in order.
// Inputs may be kept: those of a segment share one allocation.
func (c *Corpus) Heads(from int, visit func(i int, h Head) error) error {
	for _, s := range c.m.Segments[c.segmentOf(from):] {
		err := c.heads(s, func(i int, h Head, _ row) error {
			if i < from {
				return nil
			}
			return visit(i, h)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// Records calls visit with each whole record, in order. Keeping one of a
// record's strings keeps a few megabytes alive; clone it, or use [Corpus.At].
func (c *Corpus) Records(visit func(i int, r logs.Record) error) error { return c.Since(0, visit) }

// Since is [Corpus.Records] from index from on.
func (c *Corpus) Since(from int, visit func(i int, r logs.Record) error) error {
	for _, s := range c.m.Segments[c.segmentOf(from):] {
		err := c.records(s, func(i int, r logs.Record) error {
			if i < from {
				return nil
			}
			return visit(i, r)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// At returns the record with index i, reading that record alone.
func (c *Corpus) At(i int) (logs.Record, error) {
	if i < 0 || i >= c.Len() {
		return logs.Record{}, fmt.Errorf("there is no record %d among %d", i, c.Len())
	}
	s := c.m.Segments[c.segmentOf(i)]
	at := s.rowsAt() + (i-s.first)*rowSize
	rows, err := c.read(s, max(at-rowSize, s.rowsAt()), at+rowSize)
	if err != nil {
		return logs.Record{}, err
	}
	before, own := make(row, rowSize), row(rows[len(rows)-rowSize:])
	copy(before, rows[:len(rows)-rowSize])
	input, err := c.readText(s, s.inputsAt()+before.inputEnd(), s.inputsAt()+own.inputEnd())
	if err != nil {
		return logs.Record{}, err
	}
	details, err := c.readText(s, s.detailsAt()+before.detailEnd(), s.detailsAt()+own.detailEnd())
	if err != nil {
		return logs.Record{}, err
	}
	r, ok := decode(own.head(input), details)
	if !ok {
		return logs.Record{}, c.damaged(s.File)
	}
	return r, nil
}

func (c *Corpus) segmentOf(i int) int {
	return sort.Search(len(c.m.Segments), func(n int) bool { return c.m.Segments[n].first+c.m.Segments[n].Records > i })
}

func (c *Corpus) heads(s segment, visit func(int, Head, row) error) error {
	rows, err := c.read(s, s.rowsAt(), s.inputsAt())
	if err != nil {
		return err
	}
	inputs, err := c.readText(s, s.inputsAt(), s.detailsAt())
	if err != nil {
		return err
	}
	start := 0
	for n := range s.Records {
		r := row(rows[n*rowSize:])
		end := r.inputEnd()
		if end < start || end > len(inputs) {
			return c.damaged(s.File)
		}
		if err := visit(s.first+n, r.head(inputs[start:end]), r); err != nil {
			return err
		}
		start = end
	}
	return nil
}

func (c *Corpus) records(s segment, visit func(int, logs.Record) error) error {
	details, err := c.readText(s, s.detailsAt(), s.size())
	if err != nil {
		return err
	}
	start := 0
	return c.heads(s, func(i int, h Head, r row) error {
		end := r.detailEnd()
		if end < start || end > len(details) {
			return c.damaged(s.File)
		}
		record, ok := decode(h, details[start:end])
		if !ok {
			return c.damaged(s.File)
		}
		start = end
		return visit(i, record)
	})
}
