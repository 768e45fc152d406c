package corpus

import "goldset/internal/traffic/logs"

// knowledge is how much a record says of its exchange.
type knowledge struct {
	facts facts
	count int
}

func knowledgeOf(r *logs.Record) knowledge { return knowledge{factsOf(r), r.Count} }

func (k knowledge) addsTo(other knowledge) bool {
	return k.facts&^other.facts != 0 || k.count > other.count
}

// original is a record that the corpus holds, or is about to.
type original struct {
	knowledge
	index int
}

// copies are the originals with one digest. Identical lines within a log are
// traffic, so a log's nth copy repeats only the nth original.
type copies struct {
	originals []original
	log, seen int
}

// next returns the original that a log's next copy repeats, or else the copy itself.
func (c *copies) next(own original, log int) original {
	if c.log != log {
		c.log, c.seen = log, 0
	}
	c.seen++
	if c.seen > len(c.originals) {
		c.originals = append(c.originals, own)
	}
	return c.originals[c.seen-1]
}

// matching is the comparison of a batch with the corpus.
type matching struct {
	*Batch
	copies map[uint64]*copies // by digest, for the staged records that are not unique
	rated  map[uint64]int     // by an id that has feedback, the last record with it
}

// amendments are what a batch adds to records, by their indexes.
type amendments struct {
	repeats   map[int][]logs.Record // later accounts that know more
	feedback  map[int][]logs.Record
	unmatched int // pieces of feedback on no known record
}

// match marks the staged records that repeat an earlier one, taking them in that order.
func (b *Batch) match(order []int) (amendments, error) {
	m := matching{b, map[uint64]*copies{}, map[uint64]int{}}
	if err := m.findCopies(); err != nil {
		return amendments{}, err
	}
	knowsMore := map[int]int{} // by a repeat's index, its original's
	for _, n := range order {
		s := &b.staged[n]
		if s.forgotten {
			continue
		}
		own := original{s.knowledge, b.corpus.Len() + n}
		kept := own
		if alike := m.copies[s.record]; alike != nil {
			kept = alike.next(own, s.log)
		}
		s.repeat = s.repeat || kept.index != own.index
		if own.addsTo(kept.knowledge) {
			knowsMore[own.index] = kept.index
		}
		if b.feedback[s.id] != nil {
			m.rated[s.id] = kept.index
		}
	}
	return m.amendments(knowsMore)
}

// findCopies finds the digests that come twice, and the stored records that the batch repeats
// or rates. It reads no text, and indexes only the batch, so a small batch stays cheap.
func (m matching) findCopies() error {
	inBatch := make(map[uint64]bool, len(m.staged))
	for _, s := range m.staged {
		if inBatch[s.record] {
			m.copiesOf(s.record)
		} else if !s.anonymous() {
			inBatch[s.record] = true
		}
	}
	if len(inBatch)+len(m.feedback) == 0 {
		return nil
	}
	for _, s := range m.corpus.m.Segments {
		keysAndRows, err := m.corpus.read(s, 0, s.inputsAt())
		if err != nil {
			return err
		}
		for n := range s.Records {
			key := storedDigests(keysAndRows, n)
			if m.feedback[key.id] != nil {
				m.rated[key.id] = s.first + n
			}
			if inBatch[key.record] {
				r := row(keysAndRows[s.rowsAt()+n*rowSize:])
				alike := m.copiesOf(key.record)
				alike.originals = append(alike.originals, original{knowledge{r.facts(), r.count()}, s.first + n})
			}
		}
	}
	return nil
}

func (m matching) copiesOf(digest uint64) *copies {
	if m.copies[digest] == nil {
		m.copies[digest] = &copies{}
	}
	return m.copies[digest]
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
	err := m.draft.Since(m.corpus.Len(), func(i int, later logs.Record) error {
		if kept, ok := knowsMore[i]; ok {
			a.repeats[kept] = append(a.repeats[kept], later)
		}
		return nil
	})
	return a, err
}
