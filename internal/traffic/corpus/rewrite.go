package corpus

import (
	"bytes"
	"crypto/rand"
	"errors"
	"slices"

	"goldset/internal/traffic/logs"
	"goldset/internal/traffic/redact"
)

// Rewrite replaces the records, a batch at a time, with what clean makes of
// them, notes the fingerprint, and deletes the old text. Records keep their
// index, and are still known when their log is ingested again. clean returns a
// record for a record and leaves its argument alone, as [redact.Redactor.Records] does.
// If it fails, the corpus stays as it was.
func (c *Corpus) Rewrite(fingerprint string, clean func([]logs.Record) ([]redact.Clean, error)) (changed int, err error) {
	defer func() { err = errors.Join(err, c.sweep()) }()
	draft := c.draft(fingerprint)
	draft.m.Readings = nil // their reports name fields, under the old rules
	var before, after []byte
	var failure error
	err = draft.edit(func(segment) bool { return true }, func(_ int, records []logs.Record) (drop []bool) {
		var batch []redact.Clean
		if failure == nil {
			batch, failure = clean(slices.Clone(records))
		}
		for n, cleaned := range batch {
			r := &records[n]
			before, _ = appendDetails(appendText(before[:0], r.Input), r)
			*r = cleaned.Record()
			after, _ = appendDetails(appendText(after[:0], r.Input), r)
			if !bytes.Equal(before, after) {
				changed++
			}
		}
		return nil
	})
	if err = errors.Join(failure, err); err != nil {
		return 0, err
	}
	if changed > 0 {
		draft.m.Revision = rand.Text()
	}
	return changed, c.publish(draft)
}

// edit writes the touched segments of a draft anew, with their records as
// change leaves them, less any that it drops.
func (c *Corpus) edit(touched func(segment) bool, change func(first int, records []logs.Record) (drop []bool)) error {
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
		records = records[:0]
		if err := c.records(s, func(_ int, r logs.Record) error { records = append(records, r); return nil }); err != nil {
			return err
		}
		drop := change(s.first, records)
		for n := range records {
			if drop == nil || !drop[n] {
				b.add(&records[n], storedDigests(keys, n))
			}
		}
		if err := b.flush(c); err != nil {
			return err
		}
	}
	return nil
}
