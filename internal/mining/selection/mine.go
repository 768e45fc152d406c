package selection

import (
	"context"
	"slices"

	"goldset/casefile"
	"goldset/internal/mining/cluster"
)

// A Failure is a request that went wrong, together with its near duplicates.
type Failure struct {
	Candidate casefile.Case
	Failed    int     // exchanges with a failure signal
	Cost      float64 // of the dearest exchange
	Note      string  // the logged error or comment
	Pending   string  // the id of a case for it that is not golden yet, if there is one
}

// Mine returns up to limit of the failures that no golden case covers and that
// were not rejected, worst first, and about how many there are in all. A golden
// case covers its near duplicates only: an answer that is right for a similar
// request says little about the one that failed.
func Mine(
	ctx context.Context, in *cluster.Intents, golden Known, pending []*casefile.Case, limit int,
) ([]Failure, int, error) {
	cl, err := newClaims(in, golden)
	if err != nil {
		return nil, 0, err
	}
	waiting, err := newOwners(in, Known{Cases: pending})
	if err != nil {
		return nil, 0, err
	}
	var groups []*group
	beyondLimit := 0
	for _, n := range cl.failures() {
		if cl.claimed[n] {
			continue
		}
		if len(groups) == limit {
			beyondLimit++
			continue
		}
		g, err := cl.gather(n)
		if err != nil {
			return nil, 0, err
		}
		if g != nil {
			groups = append(groups, g)
		}
	}
	slices.SortStableFunc(groups, func(a, b *group) int { return cl.worse(&a.Request, &b.Request) })
	failures := make([]Failure, len(groups))
	for i, g := range groups {
		candidate := Candidate(&g.record, in.NameOf(g.Cluster), g.Count, cl.signals(&g.Request).Names()...)
		failures[i] = Failure{candidate, g.Failed, float64(g.Cost), g.record.Note, waiting.of(&g.Request, &g.record)}
	}
	return failures, len(groups) + beyondLimit, ctx.Err()
}
