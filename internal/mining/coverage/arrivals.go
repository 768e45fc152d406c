package coverage

import (
	"cmp"
	"context"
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
	cluster.Index
	reference *Reference
	hidden    func(input string, history []casefile.Turn) bool
	keep      int // how many more bytes of whole records may be kept

	ids     []string  // by record
	details []arrival // by request
	gists   []string  // by request; "" unless it leads itself
	pending []string  // the inputs of the requests that have no gist yet

	templates vectors.Templates
	groups    []group // once judged
}

// An arrival is what is known of a new request.
type arrival struct {
	leader int32        // the request that opened its task; only those that lead themselves are judged
	intent int32        // what its conversation shows its intent to be, or unlabelled
	secret bool         // it would give away the holdout
	record *logs.Record // the one that went worst, if it was kept
}

// keptBytes bounds the records that are held to make candidates from.
const keptBytes = 128 << 20

// Arrivals starts to gather new traffic. With records, whole records are kept too.
// No example is given of a request that is hidden.
func (r *Reference) Arrivals(records bool, hidden func(input string, history []casefile.Turn) bool) *Arrivals {
	a := &Arrivals{reference: r, hidden: hidden}
	if records {
		a.keep = keptBytes
	}
	return a
}

// Add takes redacted records, in whole conversations. One with no id is known by its place, from 1.
func (a *Arrivals) Add(ctx context.Context, batch []logs.Record) (err error) {
	conversations := cluster.Conversations(batch, len(a.ids))
	var labels map[int]cluster.Label
	if a.reference.follows {
		labels, err = a.reference.traffic.Label(ctx, conversations)
		if err != nil {
			return err
		}
	}
	for n, requests := range parallel.Map(conversations, cluster.Conversation.Requests) {
		a.addConversation(conversations[n].Records, requests, labels)
	}
	if len(a.pending) >= vectors.TemplateSample {
		a.settle()
	}
	return ctx.Err()
}

func (a *Arrivals) addConversation(records []logs.Record, requests []cluster.Request, labels map[int]cluster.Label) {
	leader := int32(cluster.None)
	for i, q := range requests {
		r := &records[i]
		a.ids = append(a.ids, cmp.Or(strings.Clone(r.ID), strconv.Itoa(int(q.First)+1)))
		n, isNew := a.Index.Add(q)
		label, followed := labels[int(q.First)]
		if q.Role != cluster.Pleasantry && (leader == cluster.None || label.Asks) {
			leader = n
		}
		if isNew {
			detail, subject := arrival{leader: leader, intent: unlabelled}, ""
			if followed {
				detail.intent = a.reference.traffic.Number(label.Cluster)
			}
			if leader == n {
				detail.secret = a.hidden(r.Input, r.History)
				subject = subjectOf(r)
			}
			a.details = append(a.details, detail)
			a.pending = append(a.pending, subject)
		}
		if a.keep > 0 && a.Requests[n].Worst == q.First {
			a.details[n].record = new(*r)
			a.keep -= cluster.SizeOf(r)
		}
	}
}

// subjectOf returns what a record is about. Its history counts unless that has records of its own.
func subjectOf(r *logs.Record) string {
	if r.Continues {
		return vectors.Searched(r.Input)
	}
	return vectors.Searched(dialogue.Subject(&casefile.Case{Input: r.Input, History: r.History}))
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
