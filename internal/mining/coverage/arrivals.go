package coverage

import (
	"strconv"
	"strings"

	"goldset/internal/mining/cluster"
	"goldset/internal/mining/vectors"
	"goldset/internal/traffic/logs"
)

// Arrivals gathers new traffic, to be judged for drift.
type Arrivals struct {
	reference *Reference
	keep      int // how many more bytes of whole records may be kept

	ids       []string
	requestOf []int32
	requests  []cluster.Request
	byKey     map[uint64]int32
	gists     []string
	records   map[int32]logs.Record // by request

	pending   []string // the inputs of the requests that have no gist yet
	templates vectors.Templates
}

// keptBytes bounds the records that are held to make candidates from.
const keptBytes = 128 << 20

// Arrivals starts to gather new traffic. With records, whole records are kept too.
func (r *Reference) Arrivals(records bool) *Arrivals {
	a := &Arrivals{reference: r, byKey: map[uint64]int32{}, records: map[int32]logs.Record{}}
	if records {
		a.keep = keptBytes
	}
	return a
}

// Add takes one redacted record. One with no id is known by its place, from 1.
func (a *Arrivals) Add(r logs.Record) {
	q := cluster.NewRequest(len(a.ids), &r)
	if r.ID == "" {
		a.ids = append(a.ids, strconv.Itoa(len(a.ids)+1))
	} else {
		a.ids = append(a.ids, strings.Clone(r.ID))
	}
	n, seen := a.byKey[q.Key]
	if seen {
		a.requests[n].Add(q)
	} else {
		n = int32(len(a.requests))
		a.byKey[q.Key], a.requests = n, append(a.requests, q)
		if a.pending = append(a.pending, vectors.Searched(r.Input)); len(a.pending) == cluster.TemplateSample {
			a.settle()
		}
	}
	if a.requestOf = append(a.requestOf, n); a.keep > 0 && a.requests[n].Worst == q.First {
		a.records[n] = r
		a.keep -= 400 + len(r.Input) + len(r.Output) + len(vectors.Transcript(r.History))
	}
}

// settle takes the pending inputs out of the known templates, and out of any new one.
func (a *Arrivals) settle() {
	gists := a.reference.templates.Gists(a.pending)
	if len(a.gists) == 0 {
		a.templates = vectors.LearnTemplates(gists)
	}
	for _, gist := range a.templates.Gists(gists) {
		a.gists = append(a.gists, strings.Clone(gist))
	}
	a.pending = a.pending[:0]
}
