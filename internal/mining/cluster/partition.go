// Package cluster finds the intents in logged traffic, names them, and keeps
// the intent of each record.
package cluster

import (
	"goldset/internal/mining/vectors"
)

// Points are what is clustered: a vector for each distinct request.
type Points struct {
	Vectors []vectors.Vector
	Words   []vectors.Vector // the same, unless those are dense
	Dense   bool
	// Long is whether most points are several turns of a conversation. Those have many
	// words in common whatever they are about, so their centres are all much alike.
	Long bool
	// Popular marks the requests that are repeated so often that each could be
	// an intent by itself. It may be nil.
	Popular []bool
}

func (p Points) popular(i int) bool { return p.Popular != nil && p.Popular[i] }

// A Partition gives each point an intent, numbered from 0, or [None].
type Partition struct {
	Labels []int32
	Count  int
	// Neighbours are each point's nearest others, best first.
	Neighbours [][]vectors.Match
}

// None labels what resembles no intent.
const None = -1

// Divide finds the intents among points. A granularity of 1 lets the data
// decide how many there are; 2 asks for more, and 0.5 for fewer.
//
// It works in two steps. Leiden on a graph of each point's few nearest
// neighbours gives small, pure clusters. Leiden on those clusters, joined by a
// wider graph, then puts together the ones that word an intent differently.
// Comparing points with the clusters' centres corrects both.
func (t Tuning) Divide(p Points, granularity float64) Partition {
	if len(p.Vectors) == 0 {
		return Partition{}
	}
	plan := t.plan(p, granularity)
	neighbours := vectors.Neighbours(p.Vectors, plan.many)
	r := refiner{Points: p, neighbours: neighbours, voters: plan.few}
	r.labels = leiden(p.graph(neighbours, plan.few), plan.fine)
	r.reassign(2)
	r.relabel(leiden(p.graph(neighbours, plan.many).coarsen(r.labels, renumber(r.labels)), plan.coarse))
	r.merge(plan.same)
	r.reassign(4)
	r.merge(plan.same)
	r.reassign(3)
	r.dropLoners()
	return Partition{r.labels, renumber(r.labels), neighbours}
}

// graph joins each point to its k nearest neighbours.
func (p Points) graph(neighbours [][]vectors.Match, k int) graph {
	g := graph{make([][]vectors.Match, len(neighbours)), make([]float64, len(neighbours))}
	weak, ends, total := weakest(p.Dense), make([]int, len(neighbours)), 0
	each := func(visit func(i int32, m vectors.Match)) {
		for i, matches := range neighbours {
			for _, m := range matches[:min(k, len(matches))] {
				if m.Similarity >= weak {
					visit(int32(i), m)
				}
			}
		}
	}
	each(func(i int32, m vectors.Match) {
		ends[i]++
		ends[m.Index]++
		total += 2
	})
	room := make([]vectors.Match, total)
	for i, count := range ends {
		g.edges[i], room = room[:0:count], room[count:]
		if p.popular(i) {
			g.degrees[i] = float64(k) // its repeats would be its neighbours
		}
	}
	each(func(i int32, m vectors.Match) {
		g.edges[i] = append(g.edges[i], m)
		g.edges[m.Index] = append(g.edges[m.Index], vectors.Match{Index: i, Similarity: m.Similarity})
		g.degrees[i] += float64(m.Similarity)
		g.degrees[m.Index] += float64(m.Similarity)
	})
	return g
}
