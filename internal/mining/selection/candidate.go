package selection

import (
	"cmp"
	"math/bits"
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

// Signals names failures, worst first.
func Signals(f cluster.Failures) []string {
	var names []string
	for bit, name := range [...]string{"safety", "escalated", "error", "thumbs_down"} {
		if f&(1<<bit) != 0 {
			names = append(names, name)
		}
	}
	return names
}

// Candidate makes an unconfirmed case of a record that stands for count exchanges.
func Candidate(r *logs.Record, intent string, count int, reasons ...string) casefile.Case {
	c := r.Case()
	c.Intent, c.Source.Count, c.Source.Reasons = intent, count, reasons
	return c
}

// A scale weighs what went wrong with requests.
type scale struct{ highCost float32 }

// newScale calls a cost high if it is five times the median, and among the top twentieth.
func newScale(in *cluster.Intents) scale {
	var costs []float32
	for _, e := range in.Examples {
		if cost := in.Requests[e.Request].Cost; cost > 0 {
			costs = append(costs, cost)
		}
	}
	slices.Sort(costs)
	if len(costs) == 0 {
		return scale{}
	}
	return scale{max(5*costs[(len(costs)-1)/2], costs[len(costs)*19/20])}
}

func (s scale) costly(q *cluster.Request) bool { return s.highCost > 0 && q.Cost >= s.highCost }

func (s scale) reasons(q *cluster.Request) []string {
	if s.costly(q) {
		return append(Signals(q.Failures), HighCost)
	}
	return Signals(q.Failures)
}

// kinds has a bit for each signal that a request bears. A graver signal has a
// higher bit, so the number orders requests by how badly they went.
func (s scale) kinds(q *cluster.Request) uint8 {
	kinds := bits.Reverse8(uint8(q.Failures)) >> 3
	if s.costly(q) {
		kinds |= 1
	}
	return kinds
}

// failures lists the unclaimed requests that bear a signal, worst first.
func (s scale) failures(cl *claims) []int32 {
	var failed []int32
	for i := range cl.Requests {
		if s.kinds(&cl.Requests[i]) != 0 && !cl.claimed(int32(i)) {
			failed = append(failed, int32(i))
		}
	}
	slices.SortFunc(failed, func(a, b int32) int {
		p, q := &cl.Requests[a], &cl.Requests[b]
		return cmp.Or(s.worse(p, q), cmp.Compare(p.Key, q.Key))
	})
	return failed
}

// worse is negative if p went worse than q.
func (s scale) worse(p, q *cluster.Request) int {
	return cmp.Or(cmp.Compare(s.kinds(q), s.kinds(p)), cmp.Compare(q.Failed, p.Failed), cmp.Compare(q.Cost, p.Cost))
}

// Signalled reports whether any record bears a signal.
func Signalled(in *cluster.Intents) bool {
	return slices.ContainsFunc(in.Requests, func(q cluster.Request) bool { return q.Failures != 0 || q.Cost > 0 })
}
