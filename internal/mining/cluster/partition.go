// Package cluster finds the intents in logged traffic, names them, and keeps
// the intent of each record.
package cluster

import (
	"runtime"

	"goldset/internal/base/parallel"
	"goldset/internal/mining/vectors"
)

// None labels what resembles no intent.
const None = -1

// Points are what is clustered: a vector for each distinct request.
type Points struct {
	Vectors []vectors.Vector
	Words   []vectors.Vector // the same, unless those are dense
	// Long marks the points that hold replies, or several turns. Those have many words
	// in common whatever they are about, so only close ones are related. It may be nil.
	Long []bool
	// Popular marks the requests that are repeated so often that each could be
	// an intent by itself. It may be nil.
	Popular []bool
}

func (p Points) popular(i int) bool { return p.Popular != nil && p.Popular[i] }

func (p Points) long(i int) bool { return p.Long != nil && p.Long[i] }

// A Partition gives each point an intent, numbered from 0, or [None].
type Partition struct {
	Labels []int32
	Count  int
	// Neighbours are each point's nearest others, best first.
	Neighbours [][]vectors.Match
}

// Divide finds the intents among points. A granularity of 1 lets the data
// decide how many there are; 2 asks for more, and 0.5 for fewer.
//
// Leiden on a graph of each point's few nearest neighbours gives small, pure
// clusters. Leiden on those clusters, joined by a wider graph, then puts together
// the ones that word an intent differently. Comparing centres corrects both.
func (t Tuning) Divide(p Points, granularity float64) Partition {
	if len(p.Vectors) == 0 {
		return Partition{}
	}
	plan := t.plan(p, granularity)
	r := refiner{Points: p, neighbours: vectors.Neighbours(p.Vectors, plan.many), voters: plan.few}
	for i, matches := range r.neighbours {
		if p.long(i) {
			r.neighbours[i] = matches[:min(len(matches), plan.manyIfLong)]
		}
	}
	r.labels = leiden(p.graph(r.neighbours, plan.few).undirected(), plan.fine)
	wide := p.graph(r.neighbours, plan.many).coarsen(r.labels, renumber(r.labels))
	r.relabel(leiden(wide.undirected(), plan.coarse))
	r.merge(plan)
	r.reassign()
	r.dropLoners()
	return Partition{r.labels, renumber(r.labels), r.neighbours}
}

// graph has an edge from each point to those of its k nearest neighbours that resemble it.
func (p Points) graph(neighbours [][]vectors.Match, k int) graph {
	g := graph{make([][]vectors.Match, len(neighbours)), make([]float64, len(neighbours))}
	for i, matches := range neighbours {
		if p.popular(i) {
			g.degrees[i] += float64(k) // its repeats would be its neighbours
		}
		for n, m := range matches {
			if n == k || !resembles(p.Vectors[i], m) {
				break
			}
			g.edges[i] = matches[:n+1]
			g.degrees[i] += float64(m.Similarity)
			g.degrees[m.Index] += float64(m.Similarity)
		}
	}
	return g
}

// resembles reports whether v is close enough to a match to have anything to do with it.
func resembles(v vectors.Vector, m vectors.Match) bool {
	if v.Dense() {
		return m.Similarity >= 0.15
	}
	return m.Similarity >= 0.09
}

// Centres returns the direction and the length of each cluster's sum.
func Centres(points []vectors.Vector, labels []int32, count int) ([]vectors.Vector, []float32) {
	centres, lengths := make([]vectors.Vector, count), make([]float32, count)
	members := Members(labels, count)
	parts := runtime.GOMAXPROCS(0)
	parallel.For(parts, func(part int) {
		var sum vectors.Sum
		for c := part; c < count; c += parts {
			for _, i := range members[c] {
				sum.Add(points[i], 1)
			}
			centres[c], lengths[c] = sum.Take()
		}
	})
	return centres, lengths
}

// Place returns each point's nearest centre. Its index is [None] if the point resembles none.
func Place(points, centres []vectors.Vector) []vectors.Match {
	nearest := vectors.NewIndex(centres).Closest(points)
	for i, m := range nearest {
		if !resembles(points[i], m) {
			nearest[i].Index = None
		}
	}
	return nearest
}
