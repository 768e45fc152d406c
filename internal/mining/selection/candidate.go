package selection

import (
	"cmp"
	"slices"

	"goldset/casefile"
	"goldset/internal/mining/cluster"
	"goldset/internal/traffic/logs"
)

// Why a case was picked. Failure signals are reasons too, under their own names.
const (
	Medoid   = "medoid"    // the most typical request of its intent
	Boundary = "boundary"  // nearly as close to another intent as to its own
	Diverse  = "diverse"   // unlike every other case
	Tool     = "tool"      // it calls a tool that no other case does
	HighCost = "high_cost" // far dearer than most exchanges
	Drift    = "drift"     // new traffic that the set does not represent
)

// Candidate makes an unconfirmed case of a record that stands for count exchanges.
func Candidate(r *logs.Record, intent string, count int, reasons ...string) casefile.Case {
	c := r.Case()
	c.Intent, c.Source.Count, c.Source.Reasons = intent, count, reasons
	return c
}

// Signalled reports whether any record bears a signal.
func Signalled(in *cluster.Intents) bool {
	return slices.ContainsFunc(in.Requests, func(q cluster.Request) bool { return q.Failures != 0 || q.Cost > 0 })
}

// highCost returns the cost that is five times the median and among the top twentieth, or 0 if none is logged.
func highCost(in *cluster.Intents) float32 {
	var costs []float32
	for _, e := range in.Examples {
		if cost := in.Requests[e.Request].Cost; cost > 0 {
			costs = append(costs, cost)
		}
	}
	if len(costs) == 0 {
		return 0
	}
	slices.Sort(costs)
	return max(5*costs[(len(costs)-1)/2], costs[len(costs)*19/20])
}

// signals returns a request's failures, with its cost if that is high.
func (cl *claims) signals(q *cluster.Request) cluster.Failures {
	if cl.highCost > 0 && q.Cost >= cl.highCost {
		return q.Failures | cluster.HighCost
	}
	return q.Failures
}

// failures lists the unclaimed requests that bear a signal, worst first.
func (cl *claims) failures() (failed []int32) {
	for i := range cl.Requests {
		if cl.signals(&cl.Requests[i]) != 0 && !cl.claimed[i] {
			failed = append(failed, int32(i))
		}
	}
	slices.SortFunc(failed, func(a, b int32) int {
		p, q := &cl.Requests[a], &cl.Requests[b]
		return cmp.Or(cl.worse(p, q), cmp.Compare(p.Key, q.Key))
	})
	return failed
}

// worse is negative if p went worse than q.
func (cl *claims) worse(p, q *cluster.Request) int {
	return cmp.Or(cmp.Compare(cl.signals(q), cl.signals(p)), cmp.Compare(q.Failed, p.Failed), cmp.Compare(q.Cost, p.Cost))
}
