package coverage

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"goldset/casefile"
	"goldset/internal/base/parallel"
	"goldset/internal/mining/cluster"
	"goldset/internal/mining/dialogue"
	"goldset/internal/mining/vectors"
	"goldset/internal/traffic/logs"
)

// Arrivals gathers new traffic, to be judged for drift.
type Arrivals struct {
	reference *Reference
	hidden    func(input string, history []casefile.Turn) bool
	keep      int // how many more bytes of whole records may be kept

	ids       []string
	requestOf []int32
	requests  []cluster.Request
	byKey     map[uint64]int32
	// By request:
	leaders []int32 // the request that opened its task; only those that lead themselves are judged
	intents []int32 // what its conversation shows its intent to be, or unlabelled
	gists   []string
	secret  []bool // it would give away the holdout
	records map[int32]logs.Record

	pending   []string // the inputs of the requests that have no gist yet
	templates vectors.Templates
	groups    []group // once judged
}

// keptBytes bounds the records that are held to make candidates from.
const keptBytes = 128 << 20

// Arrivals starts to gather new traffic. With records, whole records are kept too.
// No example is given of a request that is hidden.
func (r *Reference) Arrivals(records bool, hidden func(input string, history []casefile.Turn) bool) *Arrivals {
	a := &Arrivals{reference: r, hidden: hidden, byKey: map[uint64]int32{}, records: map[int32]logs.Record{}}
	if records {
		a.keep = keptBytes
	}
	return a
}

// Add takes redacted records, in whole conversations. One with no id is known by its place, from 1.
func (a *Arrivals) Add(ctx context.Context, batch []logs.Record) error {
	first := len(a.ids)
	conversations := slices.Collect(logs.Conversations(batch))
	requests := slices.Concat(parallel.Map(conversations, func(c []logs.Record) []cluster.Request {
		return cluster.AppendRequests(nil, 0, c)
	})...)
	labels, err := a.labels(ctx, batch, requests)
	if err != nil {
		return err
	}
	leader := int32(cluster.None)
	for i, q := range requests {
		r := &batch[i]
		a.ids = append(a.ids, cmp.Or(strings.Clone(r.ID), strconv.Itoa(first+i+1)))
		q.First, q.Worst = int32(first+i), int32(first+i)
		n, isNew := a.count(q, r)
		if !r.Continues {
			leader = cluster.None
		}
		if q.Role != cluster.Pleasantry && (leader == cluster.None || labels != nil && labels[i].Asks) {
			leader = n
		}
		if !isNew {
			continue
		}
		intent, input := int32(unlabelled), ""
		if q.Role == cluster.Pleasantry {
			intent = cluster.None
		} else if labels != nil && q.Role != cluster.Alone {
			intent = a.reference.traffic.Number(labels[i].Cluster)
		}
		if leader == n {
			input = dialogue.Subject(&casefile.Case{Input: r.Input, History: unrecorded(r)})
		}
		a.leaders, a.intents = append(a.leaders, leader), append(a.intents, intent)
		a.pending = append(a.pending, vectors.Searched(input))
		a.secret = append(a.secret, leader == n && a.hidden(r.Input, r.History))
	}
	if len(a.pending) >= cluster.TemplateSample {
		a.settle()
	}
	return ctx.Err()
}

// unrecorded returns a record's history, unless that has records of its own.
func unrecorded(r *logs.Record) []casefile.Turn {
	if r.Continues {
		return nil
	}
	return r.History
}

// labels follows the tasks of the batch's conversations. It returns nil if there are none, or if that takes the cache.
func (a *Arrivals) labels(
	ctx context.Context, batch []logs.Record, requests []cluster.Request,
) ([]cluster.Label, error) {
	inConversation := func(q cluster.Request) bool { return q.Role == cluster.FollowUp }
	if a.reference.labeller == nil || !slices.ContainsFunc(requests, inConversation) {
		return nil, nil
	}
	return a.reference.labeller.Label(ctx, batch)
}

// count adds a record to its request, and returns the number of that.
func (a *Arrivals) count(q cluster.Request, r *logs.Record) (n int32, isNew bool) {
	n, seen := a.byKey[q.Key]
	if seen {
		a.requests[n].Add(q.Tally)
	} else {
		n = int32(len(a.requests))
		a.byKey[q.Key], a.requests = n, append(a.requests, q)
	}
	a.requestOf = append(a.requestOf, n)
	if a.keep > 0 && a.requests[n].Worst == q.First {
		a.records[n] = *r
		a.keep -= 400 + len(r.Input) + len(r.Output) + 1024*(len(r.Context)+len(r.ToolCalls))
	}
	return n, !seen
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
