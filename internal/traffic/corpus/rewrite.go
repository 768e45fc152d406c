package corpus

import (
	"bytes"
	"crypto/rand"
	"errors"
	"slices"

	"goldset/internal/traffic/logs"
	"goldset/internal/traffic/redact"
)

// Rewrite replaces the records, some conversations at a time, with what clean makes
// of them, notes the fingerprint, and deletes the old text. Records are still known
// when their log is ingested again, and keep their index unless some are forgotten.
// clean returns a record for a record and leaves its argument alone, as
// [redact.Redactor.Records] does. If it fails, the corpus stays as it was.
//
// It returns how many records changed or were dropped.
func (c *Corpus) Rewrite(
	fingerprint string, clean func([]logs.Record) ([]redact.Clean, error),
) (changed int, err error) {
	defer func() { err = errors.Join(err, c.sweep()) }()
	draft := c.draft(fingerprint)
	draft.m.Readings = nil // their reports name fields, under the old rules
	everySegment := func(segment) bool { return true }
	err = draft.edit(everySegment, func(_ int, records []logs.Record) ([]bool, error) {
		before := slices.Clone(records)
		cleaned, err := clean(before)
		if err != nil {
			return nil, err
		}
		drop := make([]bool, len(records))
		var was, now []byte
		for n := range records {
			records[n] = cleaned[n].Record()
			drop[n] = cleaned[n].Forgotten()
			was = appendOwnText(was[:0], before, n)
			now = appendOwnText(now[:0], records, n)
			if drop[n] || !bytes.Equal(was, now) {
				changed++
			}
		}
		return drop, nil
	})
	if err != nil {
		return 0, err
	}
	if changed > 0 {
		draft.m.Revision = rand.Text()
	}
	if draft.Len() < c.Len() {
		draft.m.ID = rand.Text()
	}
	return changed, c.publish(draft)
}

// appendOwnText encodes the text that the nth record adds to those before it.
func appendOwnText(b []byte, records []logs.Record, n int) []byte {
	r := records[n]
	r.Hidden = nil
	var previous *logs.Record
	if n > 0 && r.Continues {
		previous = &records[n-1]
	}
	return appendDetails(appendText(b, r.Input), &r, previous, r.LinkTo(previous))
}

// edit writes the touched segments of a draft anew, with their records as
// change leaves them, less any that it drops.
func (c *Corpus) edit(
	touched func(segment) bool, change func(first int, records []logs.Record) (drop []bool, err error),
) error {
	old := c.m.Segments
	c.m.Segments = nil
	defer c.number()
	var b builder
	var records []logs.Record
	for _, s := range old {
		if !touched(s) {
			c.m.Segments = append(c.m.Segments, s)
			continue
		}
		keys, err := c.read(s, 0, s.rowsAt())
		if err != nil {
			return err
		}
		records = slices.Grow(records[:0], s.Records)
		err = c.records(s, 0, s.Records, func(_ int, r logs.Record) error {
			records = append(records, r)
			return nil
		})
		if err != nil {
			return err
		}
		drop, err := change(s.first, records)
		if err != nil {
			return err
		}
		b.addKept(records, keys, drop)
		if err := b.flush(c); err != nil {
			return err
		}
	}
	return nil
}

// addKept adds the records that are not dropped. Where a conversation has lost its
// start, its first remaining turn takes over the history and the redactor's digests.
func (b *builder) addKept(records []logs.Record, keys []byte, drop []bool) {
	begun := false
	var hidden []byte
	for n := range records {
		r := &records[n]
		if !r.Continues {
			begun, hidden = false, nil
		}
		if drop[n] {
			hidden = append(hidden, r.Hidden...)
			continue
		}
		r.Complete(&logs.Record{Hidden: hidden})
		r.Continues = begun
		b.add(r, storedDigests(keys, n))
		begun, hidden = true, nil
	}
}
