package corpus

import (
	"math/bits"

	"goldset/internal/traffic/logs"
)

// index finds the first staged record with a digest. Digests are random already,
// so a flat table does in a fifth of a map's time.
type index struct {
	staged []staged
	slots  []int32 // a record's place, plus one
}

func newIndex(records []staged) index {
	return index{records, make([]int32, 2<<bits.Len(uint(len(records))))}
}

func (x index) slot(digest uint64) *int32 {
	for i := int(digest >> 33); ; i++ {
		if slot := &x.slots[i&(len(x.slots)-1)]; *slot == 0 || x.staged[*slot-1].record == digest {
			return slot
		}
	}
}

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
	index  index
	copies []*copies      // by the first staged record's place; nil if it is unique
	rated  map[uint64]int // the last record with an id that has feedback
}

// match marks the staged records that repeat an earlier one. It returns, by
// index, the repeats and feedback that add something to a record.
func (b *Batch) match() (amendments map[int][]logs.Record, unmatched int, err error) {
	m := matching{b, newIndex(b.staged), make([]*copies, len(b.staged)), map[uint64]int{}}
	first, identified := make([]int32, len(b.staged)), false
	for n := range b.staged {
		if first[n] = int32(n); b.staged[n].anonymous() {
			continue
		}
		identified = true
		if slot := m.index.slot(b.staged[n].record); *slot == 0 {
			*slot = int32(n) + 1
		} else if first[n] = *slot - 1; m.copies[first[n]] == nil {
			m.copies[first[n]] = &copies{}
		}
	}
	if identified || len(b.feedback) > 0 {
		if err := m.scanStored(); err != nil {
			return nil, 0, err
		}
	}
	amendments = map[int][]logs.Record{}
	for n := range b.staged {
		s := &b.staged[n]
		own := original{b.corpus.Len() + n, s.facts, s.count}
		kept := m.copies[first[n]].next(own, int(s.log))
		if kept.index != own.index {
			if s.repeat = true; s.facts&^kept.facts != 0 || s.count > kept.count {
				later, err := b.draft.At(own.index)
				if err != nil {
					return nil, 0, err
				}
				amendments[kept.index] = append(amendments[kept.index], later)
			}
		}
		if b.feedback[s.id] != nil {
			m.rated[s.id] = kept.index
		}
	}
	for id, feedback := range b.feedback {
		if index, ok := m.rated[id]; ok && id != 0 {
			amendments[index] = append(amendments[index], feedback...)
		} else {
			unmatched += len(feedback)
		}
	}
	return amendments, unmatched, nil
}

// next returns the original that a log's next copy repeats, or else the copy itself.
func (c *copies) next(own original, log int) original {
	if c == nil {
		return own
	}
	if c.log != log {
		c.log, c.seen = log, 0
	}
	if c.seen++; c.seen > len(c.originals) {
		c.originals = append(c.originals, own)
	}
	return c.originals[c.seen-1]
}

// scanStored finds the stored records that the batch repeats or rates. It reads
// their keys alone, and indexes only the batch, so a small batch stays cheap.
func (m matching) scanStored() error {
	c := m.corpus
	for _, s := range c.m.Segments {
		keys, err := c.read(s, 0, s.rowsAt())
		if err != nil {
			return err
		}
		var rows []byte
		for n := range s.Records {
			key := storedDigests(keys, n)
			if m.feedback[key.id] != nil {
				m.rated[key.id] = s.first + n
			}
			first := *m.index.slot(key.record) - 1
			if first < 0 {
				continue
			}
			if rows == nil {
				if rows, err = c.read(s, s.rowsAt(), s.inputsAt()); err != nil {
					return err
				}
			}
			if m.copies[first] == nil {
				m.copies[first] = &copies{}
			}
			r := row(rows[n*rowSize:])
			m.copies[first].originals = append(m.copies[first].originals, original{s.first + n, r.facts(), r.count()})
		}
	}
	return nil
}
