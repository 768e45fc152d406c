package corpus

import (
	"goldset/internal/traffic/logs"
)

// original is a record that the corpus holds, or is about to.
type original struct {
	index int
	facts facts
	count int
}

// copies are the originals with one digest. Identical lines within a log are
// traffic, so a log's nth copy repeats only the nth original.
type copies struct {
	originals []original
	log, seen int
}

// matching is the comparison of a batch with the corpus.
type matching struct {
	*Batch
	firsts map[uint64]int32 // the first staged record with a digest
	copies []*copies        // by the place of that record; nil if it is unique
	rated  map[uint64]int   // the last record with an id that has feedback
}

// amendments are what a batch adds to records, by their indexes.
type amendments struct {
	repeats   map[int][]logs.Record // later accounts that know more
	feedback  map[int][]logs.Record
	unmatched int // pieces of feedback on no known record
}

// match marks the staged records that repeat an earlier one.
func (b *Batch) match() (amendments, error) {
	m := matching{b, make(map[uint64]int32, len(b.staged)), make([]*copies, len(b.staged)), map[uint64]int{}}
	firsts := m.indexStaged()
	if len(m.firsts) > 0 || len(b.feedback) > 0 {
		if err := m.scanStored(); err != nil {
			return amendments{}, err
		}
	}
	knowsMore := map[int]int{} // by a repeat's index, its original's
	for _, n := range b.inLogOrder() {
		s := &b.staged[n]
		if s.forgotten {
			continue
		}
		own := original{b.corpus.Len() + n, s.facts, s.count}
		kept := m.copies[firsts[n]].next(own, int(s.log))
		s.repeat = s.repeat || kept.index != own.index
		if s.facts&^kept.facts != 0 || s.count > kept.count {
			knowsMore[own.index] = kept.index
		}
		if b.feedback[s.id] != nil {
			m.rated[s.id] = kept.index
		}
	}
	return m.amendments(knowsMore)
}

// indexStaged returns for each staged record the first one with its digest.
func (m matching) indexStaged() []int32 {
	firsts := make([]int32, len(m.staged))
	for n := range m.staged {
		firsts[n] = int32(n)
		if m.staged[n].anonymous() {
			continue
		}
		if first, seen := m.firsts[m.staged[n].record]; seen {
			firsts[n] = first
			m.copiesOf(first)
		} else {
			m.firsts[m.staged[n].record] = int32(n)
		}
	}
	return firsts
}

func (m matching) copiesOf(first int32) *copies {
	if m.copies[first] == nil {
		m.copies[first] = &copies{}
	}
	return m.copies[first]
}

func (m matching) amendments(knowsMore map[int]int) (amendments, error) {
	a := amendments{repeats: map[int][]logs.Record{}, feedback: map[int][]logs.Record{}}
	for id, feedback := range m.feedback {
		if index, ok := m.rated[id]; ok && id != 0 {
			a.feedback[index] = append(a.feedback[index], feedback...)
		} else {
			a.unmatched += len(feedback)
		}
	}
	if len(knowsMore) == 0 {
		return a, nil
	}
	return a, m.draft.Since(m.corpus.Len(), func(i int, later logs.Record) error {
		if kept, ok := knowsMore[i]; ok {
			a.repeats[kept] = append(a.repeats[kept], later)
		}
		return nil
	})
}

// next returns the original that a log's next copy repeats, or else the copy itself.
func (c *copies) next(own original, log int) original {
	if c == nil {
		return own
	}
	if c.log != log {
		c.log, c.seen = log, 0
	}
	c.seen++
	if c.seen > len(c.originals) {
		c.originals = append(c.originals, own)
	}
	return c.originals[c.seen-1]
}

// scanStored finds the stored records that the batch repeats or rates. It reads
// no text, and indexes only the batch, so a small batch stays cheap.
func (m matching) scanStored() error {
	c := m.corpus
	for _, s := range c.m.Segments {
		keys, err := c.read(s, 0, s.inputsAt())
		if err != nil {
			return err
		}
		rows := keys[s.rowsAt():]
		for n := range s.Records {
			key := storedDigests(keys, n)
			if m.feedback[key.id] != nil {
				m.rated[key.id] = s.first + n
			}
			first, repeated := m.firsts[key.record]
			if !repeated {
				continue
			}
			r, copies := row(rows[n*rowSize:]), m.copiesOf(first)
			copies.originals = append(copies.originals, original{s.first + n, r.facts(), r.count()})
		}
	}
	return nil
}
