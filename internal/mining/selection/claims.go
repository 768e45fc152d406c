package selection

import (
	"goldset/internal/mining/cluster"
	"goldset/internal/mining/vectors"
	"goldset/internal/traffic/logs"
)

// claims keeps track of which requests a case already stands for. Those with a
// known case's very wording are marked at the start. Near duplicates are looked
// for only when a request is picked, so that a large set costs no more for that.
type claims struct {
	*cluster.Intents
	*owners
	requests *vectors.Sketches
	marked   []bool // by request
}

func newClaims(in *cluster.Intents, known Known) (*claims, error) {
	o, err := newOwners(in, known)
	if err != nil {
		return nil, err
	}
	keys := make(map[uint64]bool, len(o.texts))
	for _, t := range o.texts {
		keys[t.request.Key] = true
	}
	sketches, marked := make([]vectors.Sketch, len(in.Requests)), make([]bool, len(in.Requests))
	for i := range in.Requests {
		sketches[i], marked[i] = in.Requests[i].Sketch, keys[in.Requests[i].Key]
	}
	return &claims{in, o, vectors.NewSketches(sketches), marked}, nil
}

func (cl *claims) claimed(request int32) bool { return cl.marked[request] }

// A group is a request together with its near duplicates.
type group struct {
	cluster.Request
	record  logs.Record // the one that a case would be made from
	wording vectors.Wording
}

// gather claims a request and its near duplicates for a new case. It returns
// nil if some case stands for the request already.
func (cl *claims) gather(request int32) (*group, error) {
	if cl.claimed(request) {
		return nil, nil
	}
	cl.marked[request] = true
	g := &group{Request: cl.Requests[request]}
	var err error
	if g.record, err = cl.Records.At(int(g.Worst)); err != nil {
		return nil, err
	}
	if g.wording = vectors.NewWording(g.record.Input); cl.of(&g.Request, g.wording) != "" {
		return nil, nil
	}
	for _, n := range cl.requests.Near(g.Sketch) {
		q := &cl.Requests[n]
		if q.Context != g.Context || cl.claimed(n) {
			continue
		}
		other, err := cl.Records.At(int(q.First))
		if err != nil {
			return nil, err
		}
		if wording := vectors.NewWording(other.Input); g.wording.Alike(wording) {
			if cl.marked[n] = true; cl.of(q, wording) == "" {
				g.Add(*q)
			}
		}
	}
	return g, nil
}
