package hdbscan

import (
	"context"
	"math"
	"slices"

	"goldset/internal/base/unionfind"
)

// An edge's weight is the squared mutual reachability of its ends: the greatest
// of their distance and their two core distances. The distance breaks ties, of
// which there are many, so that a point on a border joins the nearer side.
type edge struct {
	from, to         int
	weight, distance float32
}

func (e edge) less(other edge) bool {
	return e.weight < other.weight || e.weight == other.weight && e.distance < other.distance
}

func noEdge() edge { return edge{weight: float32(math.Inf(1))} }

// spanningTree returns a minimum spanning tree, by Borůvka's algorithm: in each
// round, every component takes its lightest edge out.
func spanningTree(ctx context.Context, n int, metric Metric, samples int) ([]edge, error) {
	sets, core := unionfind.New(n), make([]float32, n)
	metric(sets, func(p int, distances []float32) { core[p] = kthLeast(distances, samples) })

	// out[p] was p's lightest edge out when last measured. If both ends are now in
	// one component, it is still a lower bound, which spares most measuring.
	out, tree := make([]edge, n), make([]edge, 0, n-1)
	for p := range out {
		out[p] = edge{from: p, to: p, weight: core[p]}
	}
	for component := make([]int, n); len(tree) < n-1 && ctx.Err() == nil; {
		for p := range component {
			component[p] = sets.Find(p)
		}
		lightest := lightestOut(out, component)
		var stale []int
		for p, e := range out {
			if component[e.to] == component[p] && e.less(lightest[component[p]]) {
				stale = append(stale, p)
			}
		}
		metric(stale, func(p int, distances []float32) {
			best := noEdge()
			for q, d := range distances {
				if d > best.weight || component[q] == component[p] {
					continue
				}
				if e := (edge{p, q, max(d, core[p], core[q]), d}); e.less(best) {
					best = e
				}
			}
			out[p] = best
		})
		for _, e := range lightestOut(out, component) {
			if sets.Join(e.from, e.to) {
				tree = append(tree, e)
			}
		}
	}
	return tree, ctx.Err()
}

// lightestOut returns, at the root of each component, the lightest of edges that leaves it.
func lightestOut(edges []edge, component []int) []edge {
	lightest := slices.Repeat([]edge{noEdge()}, len(component))
	for _, e := range edges {
		if c := component[e.from]; c != component[e.to] && e.less(lightest[c]) {
			lightest[c] = e
		}
	}
	return lightest
}

// kthLeast reorders x.
func kthLeast(x []float32, k int) float32 {
	least := x[:k]
	slices.Sort(least)
	for _, v := range x[k:] {
		if v < least[k-1] {
			i, _ := slices.BinarySearch(least, v)
			copy(least[i+1:], least[i:])
			least[i] = v
		}
	}
	return least[k-1]
}
