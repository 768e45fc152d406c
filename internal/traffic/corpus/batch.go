package corpus

import (
	"cmp"
	"errors"
	"slices"

	"goldset/internal/traffic/logs"
	"goldset/internal/traffic/redact"
)

// ErrStale means that the stored records went through another redactor than the
// new ones. [Corpus.Rewrite] brings them up to date.
var ErrStale = errors.New("the cached records were redacted by other rules")

// Batch is records on their way into a corpus. None is stored before Commit.
type Batch struct {
	corpus, draft *Corpus
	open          builder
	staged        []staged
	feedback      map[uint64][]logs.Record
	reading       reading
}

type staged struct {
	Key
	knowledge
	repeat bool
	// forgotten means that only its key is staged, so that the records around it are still known by their order.
	forgotten bool
}

// Outcome says what a batch did.
type Outcome struct {
	Added     int // new records
	Repeated  int // records that were there already
	Amended   int // records that gained a signal, an output or a count
	Forgotten int // records of forgotten customers, which were not stored
	Unmatched int // pieces of feedback on no known record
}

// Append starts a batch of records from the redactor with that fingerprint.
// The caller must Close it.
func (c *Corpus) Append(fingerprint string) (*Batch, error) {
	if c.Len() > 0 && fingerprint != c.Fingerprint() {
		return nil, ErrStale
	}
	return &Batch{corpus: c, draft: c.draft(fingerprint), feedback: map[uint64][]logs.Record{}}, nil
}

// Add stages a record. The turns of a conversation must come together and in order.
func (b *Batch) Add(clean redact.Clean, key Key) error {
	r := clean.Record()
	if clean.Forgotten() {
		r = logs.Record{}
	}
	if !r.Continues && b.open.full() {
		if err := b.open.flush(b.draft); err != nil {
			return err
		}
	}
	b.staged = append(b.staged, staged{Key: key, knowledge: knowledgeOf(&r), forgotten: clean.Forgotten()})
	b.open.add(&r, key.digests)
	return nil
}

// inLogOrder returns the places of the staged records in the order of their rows.
// Conversations that a log interleaves are staged one after the other.
func (b *Batch) inLogOrder() []int {
	order := make([]int, len(b.staged))
	for n := range order {
		order[n] = n
	}
	slices.SortFunc(order, func(m, n int) int {
		return cmp.Or(b.staged[m].log-b.staged[n].log, b.staged[m].row-b.staged[n].row, m-n)
	})
	return order
}

// AddFeedback stages signals and a note for the last record, stored or staged,
// that has the key's id, or for its conversation if the id is that of several turns.
func (b *Batch) AddFeedback(clean redact.Clean, key Key) {
	b.feedback[key.id] = append(b.feedback[key.id], clean.Record())
}

// Commit stores the staged records that the corpus does not hold already, and
// adds to those that it does hold whatever their repeats know better.
func (b *Batch) Commit() (Outcome, error) {
	if err := b.open.flush(b.draft); err != nil {
		return Outcome{}, err
	}
	order := b.inLogOrder()
	if err := b.markOverlaps(order); err != nil {
		return Outcome{}, err
	}
	amendments, err := b.match(order)
	if err != nil {
		return Outcome{}, err
	}
	outcome := Outcome{Unmatched: amendments.unmatched}
	outcome.Amended, err = b.apply(amendments)
	if err != nil {
		return Outcome{}, err
	}
	for _, s := range b.staged {
		if s.forgotten {
			outcome.Forgotten++
		}
	}
	outcome.Added = b.draft.Len() - b.corpus.Len()
	outcome.Repeated = len(b.staged) - outcome.Added - outcome.Forgotten
	// A later log may bring the record that feedback is for.
	if outcome.Unmatched+outcome.Forgotten == 0 {
		b.draft.m.remember(b.reading)
	}
	return outcome, b.corpus.publish(b.draft)
}

// apply amends the draft's records and drops its repeats. It returns how many stored records gained something.
func (b *Batch) apply(a amendments) (amended int, err error) {
	stored := b.corpus.Len()
	dropped := func(i int) bool { return i >= stored && (b.staged[i-stored].repeat || b.staged[i-stored].forgotten) }
	touched := func(s segment) bool {
		for i := s.first; i < s.first+s.Records; i++ {
			if dropped(i) || a.repeats[i] != nil || a.feedback[i] != nil {
				return true
			}
		}
		return false
	}
	err = b.draft.edit(touched, func(first int, records []logs.Record) ([]bool, error) {
		before := make([]knowledge, len(records))
		for n := range records {
			before[n] = knowledgeOf(&records[n])
			for _, later := range a.repeats[first+n] {
				records[n].Complete(&later)
			}
			for _, verdict := range a.feedback[first+n] {
				rate(records[:n+1], &verdict)
			}
		}
		drop := make([]bool, len(records))
		for n := range records {
			drop[n] = dropped(first + n)
			if first+n < stored && before[n] != knowledgeOf(&records[n]) {
				amended++
			}
		}
		return drop, nil
	})
	return amended, err
}

// rate gives feedback to the last of records, or to its conversation if the turns before it have its id too.
func rate(records []logs.Record, verdict *logs.Record) {
	n := len(records) - 1
	turns := []*logs.Record{&records[n]}
	for ; n > 0 && records[n].Continues && records[n-1].ID == records[n].ID; n-- {
		turns = append(turns, &records[n-1])
	}
	if len(turns) == 1 {
		turns[0].Complete(verdict)
		return
	}
	slices.Reverse(turns)
	logs.Attribute(turns, verdict)
	turns[0].Complete(&logs.Record{Hidden: verdict.Hidden})
}

// Close removes the files that the corpus has no use for: all of the batch's,
// if it was not committed.
func (b *Batch) Close() error { return b.corpus.sweep() }
