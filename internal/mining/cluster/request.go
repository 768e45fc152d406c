package cluster

import (
	"slices"

	"goldset/internal/mining/vectors"
	"goldset/internal/traffic/logs"
)

// Failures are the failure signals of a record or of several, as bits.
type Failures uint8

// The failure signals, worst first.
const (
	Safety Failures = 1 << iota
	Escalated
	Error
	ThumbsDown
)

// FailuresOf returns the failures that signals report.
func FailuresOf(s logs.Signals) (f Failures) {
	for bit, set := range [...]bool{s.Safety, s.Escalated, s.Error, s.ThumbsDown} {
		if set {
			f |= 1 << bit
		}
	}
	return f
}

// Worst returns the gravest of the failures, or 0.
func (f Failures) Worst() Failures { return f & -f }

// A Tally sums up how some records went.
type Tally struct {
	Count    int   // exchanges
	Failed   int   // exchanges with a failure
	Worst    int32 // the first record with the gravest failure, or else the costliest
	Cost     float32
	Failures Failures
}

func newTally(record, count int, signals logs.Signals) Tally {
	t := Tally{Count: max(1, count), Worst: int32(record), Cost: float32(signals.Cost), Failures: FailuresOf(signals)}
	if t.Failures != 0 {
		t.Failed = t.Count
	}
	return t
}

func (t *Tally) add(other Tally) {
	worse := (t.Failures | other.Failures).Worst() != t.Failures.Worst()
	if t.Count == 0 || worse || t.Failures == 0 && other.Cost > t.Cost {
		t.Worst = other.Worst
	}
	t.Count, t.Failed = t.Count+other.Count, t.Failed+other.Failed
	t.Failures, t.Cost = t.Failures|other.Failures, max(t.Cost, other.Cost)
}

// A Request stands for all the records with the same wording and history.
type Request struct {
	Tally
	Key      uint64
	Sketch   vectors.Sketch
	Context  uint64 // the key of its history
	First    int32  // record
	Cluster  int32
	Numbers  [several - 1]uint32 // see [vectors.Digest]
	Variants uint8               // how many different numbers it came with, up to several
}

// NewRequest returns the request for record number i alone.
func NewRequest(i int, r *logs.Record) Request {
	d := vectors.NewDigest(r.Input)
	q := Request{Key: d.Key, Sketch: d.Sketch, First: int32(i), Cluster: None, Variants: 1, Tally: newTally(i, r.Count, r.Signals)}
	if q.Numbers[0] = d.Numbers; len(r.History) > 0 {
		q.Context = vectors.NewDigest(vectors.Transcript(r.History)).Key
		q.Key = q.Key*0x9e3779b97f4a7c15 + q.Context
	}
	return q
}

// Add counts other in q.
func (q *Request) Add(other Request) {
	q.add(other.Tally)
	if n := int(q.Variants); n < several && !slices.Contains(q.Numbers[:n], other.Numbers[0]) {
		if q.Variants++; n < len(q.Numbers) {
			q.Numbers[n] = other.Numbers[0]
		}
	}
}
