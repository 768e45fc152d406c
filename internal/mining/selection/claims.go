package selection

import (
	"goldset/internal/mining/cluster"
	"goldset/internal/mining/vectors"
	"goldset/internal/traffic/logs"
)

// claims keeps track of which requests need no case. Pleasantries, and those with a
// known case's very wording, are claimed at the start. Near duplicates are looked
// for only when a request is picked, so that a large set costs no more for that.
type claims struct {
	*cluster.Intents
	*owners
	known    Known
	highCost float32
	sketches []vectors.Sketch // by request; apart from the requests, they are several times as quick to scan
	claimed  []bool           // by request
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
	cl := &claims{Intents: in, owners: o, known: known, highCost: highCost(in)}
	cl.sketches, cl.claimed = make([]vectors.Sketch, len(in.Requests)), make([]bool, len(in.Requests))
	for i := range in.Requests {
		q := &in.Requests[i]
		cl.sketches[i] = q.Sketch
		cl.claimed[i] = keys[q.Key] || q.Role == cluster.Pleasantry
	}
	return cl, nil
}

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
	if cl.claimed[request] {
		return nil, nil
	}
	cl.claimed[request] = true
	q := cl.Requests[request]
	record, err := cl.Records.At(int(q.Worst))
	if err != nil || cl.of(&q, &record) != "" || cl.known.hides(record.Input, record.History) {
		return nil, err
	}
	g, wording, compared := &group{q, record}, vectors.NewWording(record.Input), 0
	for n, sketch := range cl.sketches {
		if !sketch.Near(q.Sketch) || cl.claimed[n] || cl.Requests[n].Exact != q.Exact || compared == mostCompared {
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
		cl.claimed[n] = true
		if cl.of(other, &r) == "" {
			g.Add(other.Tally)
		}
	}
	return g, nil
}
