package corpus

import (
	"crypto/rand"
	"io"

	"github.com/cespare/xxhash/v2"

	"goldset/casefile"
	"goldset/internal/base/files"
	"goldset/internal/traffic/logs"
)

// builder gathers the sections of a segment in memory.
type builder struct {
	keys, rows, inputs, details []byte

	previous logs.Record // the one added last
	position int         // its place in its conversation
	history  uint64      // the digest of its history
}

func (b *builder) add(r *logs.Record, key digests) {
	var previous *logs.Record
	added := r.History
	if r.Continues && len(b.rows) > 0 && b.position < maxPosition {
		previous = &b.previous
		added = r.History[len(previous.History):]
		b.position++
	} else {
		b.position, b.history = 0, 0
	}
	b.history = extendDigest(b.history, added)
	b.keys = le.AppendUint64(le.AppendUint64(b.keys, key.record), key.id)
	b.inputs = append(b.inputs, r.Input...)
	b.details = appendDetails(b.details, r, previous, r.LinkTo(previous))
	b.rows = appendRow(b.rows, r, place{len(b.inputs), len(b.details), b.position, b.history})
	b.previous = *r
}

// extendDigest returns the digest of a history with some turns more. It is 0 only for no turns.
func extendDigest(digest uint64, turns []casefile.Turn) uint64 {
	mix := func(hash uint64) { digest = digest*multiplier + hash }
	for _, turn := range turns {
		mix(xxhash.Sum64String(turn.Role))
		mix(xxhash.Sum64String(turn.Content))
		for _, call := range turn.ToolCalls {
			mix(xxhash.Sum64String(call.Name))
			mix(xxhash.Sum64(call.Args))
			mix(xxhash.Sum64(call.Result))
		}
		digest |= 1
	}
	return digest
}

func (b *builder) full() bool {
	return len(b.rows) >= segmentRecords*rowSize || len(b.inputs)+len(b.details) >= segmentBytes
}

// flush writes what b holds, if anything, as the last segment of c.
func (b *builder) flush(c *Corpus) error {
	if len(b.rows) == 0 {
		return nil
	}
	s := segment{
		File: rand.Text() + ".records", first: c.Len(),
		Records: len(b.rows) / rowSize, Inputs: len(b.inputs), Details: len(b.details),
	}
	c.m.Segments = append(c.m.Segments, s)
	return files.WriteWith(c.path(s.File), func(w io.Writer) error {
		for _, section := range []*[]byte{&b.keys, &b.rows, &b.inputs, &b.details} {
			if _, err := w.Write(*section); err != nil {
				return err
			}
			*section = (*section)[:0]
		}
		return nil
	})
}
