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
	// Continues means that the record before it is an earlier turn of its conversation.
	Continues bool
}

// Heads calls visit with the head of each record from index from on, in order.
// Inputs may be kept: those of a segment share one allocation.
func (c *Corpus) Heads(from int, visit func(i int, h Head) error) error {
	for _, s := range c.m.Segments[c.segmentOf(from):] {
		err := c.heads(s.whole(), func(i int, h Head, _ row) error {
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

// Records calls visit with each whole record, in order. The turns of a conversation
// share one history, which must not be changed. Keeping one of a
// record's strings keeps a few megabytes alive; clone it, or use [Corpus.At].
func (c *Corpus) Records(visit func(i int, r logs.Record) error) error { return c.Since(0, visit) }

// Since is [Corpus.Records] from index from on.
func (c *Corpus) Since(from int, visit func(i int, r logs.Record) error) error {
	for _, s := range c.m.Segments[c.segmentOf(from):] {
		err := c.records(s.whole(), func(i int, r logs.Record) error {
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

// At returns the record with index i. It reads no more than that record's conversation.
func (c *Corpus) At(i int) (found logs.Record, err error) {
	if i < 0 || i >= c.Len() {
		return logs.Record{}, fmt.Errorf("there is no record %d among %d", i, c.Len())
	}
	s := c.m.Segments[c.segmentOf(i)]
	n := i - s.first
	own, err := c.read(s, s.rowsAt()+n*rowSize, s.rowsAt()+(n+1)*rowSize)
	if err != nil {
		return logs.Record{}, err
	}
	err = c.records(stretch{s, max(n-row(own).position(), 0), n + 1}, func(_ int, r logs.Record) error {
		found = r
		return nil
	})
	return found, err
}

func (c *Corpus) segmentOf(i int) int {
	segments := c.m.Segments
	return sort.Search(len(segments), func(n int) bool { return segments[n].first+segments[n].Records > i })
}

// stretch is some records of a segment, counting from its first.
type stretch struct {
	segment
	from, to int
}

func (s segment) whole() stretch { return stretch{s, 0, s.Records} }

// rows returns the rows of a stretch, after that of the record before it, which says where its texts begin.
func (c *Corpus) rows(s stretch) ([]byte, error) {
	rows, err := c.read(s.segment, s.rowsAt()+max(s.from-1, 0)*rowSize, s.rowsAt()+s.to*rowSize)
	if s.from == 0 {
		rows = append(make([]byte, rowSize, rowSize+len(rows)), rows...)
	}
	return rows, err
}

// texts reads a stretch's share of the section at an offset, and returns a function that
// cuts the next record's text from it. end says where a row's text ends in the section.
func (c *Corpus) texts(s stretch, rows []byte, offset int, end func(row) int) (func(row) (string, bool), error) {
	at := end(rows)
	rest, err := c.readText(s.segment, offset+at, offset+end(rows[len(rows)-rowSize:]))
	return func(r row) (string, bool) {
		length := end(r) - at
		if length < 0 || length > len(rest) {
			return "", false
		}
		text := rest[:length]
		rest, at = rest[length:], at+length
		return text, true
	}, err
}

func (c *Corpus) heads(s stretch, visit func(int, Head, row) error) error {
	rows, err := c.rows(s)
	if err != nil {
		return err
	}
	return c.headsOf(s, rows, visit)
}

func (c *Corpus) headsOf(s stretch, rows []byte, visit func(int, Head, row) error) error {
	nextInput, err := c.texts(s, rows, s.inputsAt(), row.inputEnd)
	if err != nil {
		return err
	}
	for n := range s.to - s.from {
		r := row(rows[(n+1)*rowSize:])
		input, ok := nextInput(r)
		if !ok {
			return c.damaged(s.File)
		}
		if err := visit(s.first+s.from+n, r.head(input), r); err != nil {
			return err
		}
	}
	return nil
}

func (c *Corpus) records(s stretch, visit func(int, logs.Record) error) error {
	rows, err := c.rows(s)
	if err != nil {
		return err
	}
	nextDetails, err := c.texts(s, rows, s.detailsAt(), row.detailEnd)
	if err != nil {
		return err
	}
	var d decoder
	return c.headsOf(s, rows, func(i int, h Head, r row) error {
		details, cut := nextDetails(r)
		record, decoded := d.record(h, details)
		if !cut || !decoded {
			return c.damaged(s.File)
		}
		return visit(i, record)
	})
}
