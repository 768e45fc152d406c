package corpus

import (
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
	digests
	count  int
	log    int32
	facts  facts
	repeat bool
}

// Outcome says what a batch did.
type Outcome struct {
	Added     int // new records
	Repeated  int // records that were there already
	Amended   int // records that gained a signal, an output or a count
	Unmatched int // pieces of feedback on no known record
}

// Append starts a batch of records from the redactor with that fingerprint.
// The caller must Close it.
func (c *Corpus) Append(fingerprint string) (*Batch, error) {
	if c.Len() > 0 && fingerprint != c.Fingerprint() {
		return nil, ErrStale
	}
	return &Batch{
		corpus: c, draft: c.draft(fingerprint),
		feedback: map[uint64][]logs.Record{},
	}, nil
}

// Add stages a record. Those of one log must come together and in order.
func (b *Batch) Add(clean redact.Clean, key Key) error {
	r := clean.Record()
	if len(b.staged) == cap(b.staged) { // append grows a long slice by only a quarter
		b.staged = slices.Grow(b.staged, len(b.staged))
	}
	b.staged = append(b.staged, staged{digests: key.digests, log: int32(key.log), facts: factsOf(&r), count: r.Count})
	if b.open.add(&r, key.digests); b.open.full() {
		return b.open.flush(b.draft)
	}
	return nil
}

// AddFeedback stages signals and a note for the last record, stored or staged,
// that has the key's id.
func (b *Batch) AddFeedback(clean redact.Clean, key Key) {
	b.feedback[key.id] = append(b.feedback[key.id], clean.Record())
}

// Commit stores the staged records that the corpus does not hold already, and
// adds to those that it does hold whatever their repeats know better.
func (b *Batch) Commit() (Outcome, error) {
	if err := b.open.flush(b.draft); err != nil {
		return Outcome{}, err
	}
	if err := b.markOverlaps(); err != nil {
		return Outcome{}, err
	}
	amendments, unmatched, err := b.match()
	if err != nil {
		return Outcome{}, err
	}
	stored, outcome := b.corpus.Len(), Outcome{Unmatched: unmatched}
	touched := map[int]bool{}
	for i := range amendments {
		touched[b.draft.m.Segments[b.draft.segmentOf(i)].first] = true
	}
	err = b.draft.edit(func(s segment) bool {
		return touched[s.first] || s.first >= stored &&
			slices.ContainsFunc(b.staged[s.first-stored:][:s.Records], func(r staged) bool { return r.repeat })
	}, func(first int, records []logs.Record) (drop []bool) {
		for n := range records {
			i, r := first+n, &records[n]
			facts, count := factsOf(r), r.Count
			for _, later := range amendments[i] {
				r.Complete(&later)
			}
			if i < stored && (facts != factsOf(r) || count != r.Count) {
				outcome.Amended++
			}
			drop = append(drop, i >= stored && b.staged[i-stored].repeat)
		}
		return drop
	})
	if err != nil {
		return Outcome{}, err
	}
	outcome.Added = b.draft.Len() - stored
	outcome.Repeated = len(b.staged) - outcome.Added
	if unmatched == 0 { // or else a later log may bring the record that feedback is for
		b.draft.m.remember(b.reading)
	}
	return outcome, b.corpus.publish(b.draft)
}

// Close removes the files that the corpus has no use for: all of the batch's,
// if it was not committed.
func (b *Batch) Close() error { return b.corpus.sweep() }
