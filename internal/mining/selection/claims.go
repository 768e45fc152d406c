package selection

import (
	"goldset/internal/mining/cluster"
	"goldset/internal/mining/vectors"
	"goldset/internal/traffic/logs"
)

// claims keeps track of which requests need no case. Pleasantries, and those with a
// known case's very wording, are marked at the start. Near duplicates are looked
// for only when a request is picked, so that a large set costs no more for that.
type claims struct {
	*cluster.Intents
	*owners
	known    Known
	sketches []vectors.Sketch // by request; apart from the requests, they are several times as quick to scan
	marked   []bool           // by request
}

func newClaims(in *cluster.Intents, known Known) (*claims, error) {
	o, err := newOwners(in, known)
	if err != nil {
		return nil, err
	}
	keys := map[uint64]bool{}
	for _, texts := range o.byExact {
		for _, t := range texts {
			keys[t.digest.Key] = true
		}
	}
	cl := &claims{in, o, known, make([]vectors.Sketch, len(in.Requests)), make([]bool, len(in.Requests))}
	for i := range in.Requests {
		q := &in.Requests[i]
		cl.sketches[i], cl.marked[i] = q.Sketch, keys[q.Key] || q.Role == cluster.Pleasantry
	}
	return cl, nil
}

func (cl *claims) claimed(request int32) bool { return cl.marked[request] }

// A group is a request together with its near duplicates.
type group struct {
	cluster.Request
	record logs.Record // the one that a case would be made from
}

// mostCompared bounds the records that are read for one pick. Requests from one template all have near sketches.
const mostCompared = 300

// gather claims a request and its near duplicates for a new case. It returns
// nil if some case stands for the request already, or if it must stay hidden.
func (cl *claims) gather(request int32) (*group, error) {
	if cl.claimed(request) {
		return nil, nil
	}
	cl.marked[request] = true
	q := cl.Requests[request]
	record, err := cl.Records.At(int(q.Worst))
	if err != nil || cl.of(&q, &record) != "" || cl.known.hides(record.Input, record.History) {
		return nil, err
	}
	g, wording, compared := &group{q, record}, vectors.NewWording(record.Input), 0
	for n, sketch := range cl.sketches {
		if !sketch.Near(q.Sketch) || cl.marked[n] || cl.Requests[n].Exact != q.Exact || compared == mostCompared {
			continue
		}
		compared++
		other := &cl.Requests[n]
		r, err := cl.Records.At(int(other.First))
		if err != nil {
			return nil, err
		}
		if !wording.Alike(vectors.NewWording(r.Input)) {
			continue
		}
		cl.marked[n] = true
		if cl.of(other, &r) == "" {
			g.Add(other.Tally)
		}
	}
	return g, nil
}
