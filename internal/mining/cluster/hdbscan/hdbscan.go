// Package hdbscan clusters points by density (Campello, Moulavi and Sander, 2013), with the
// conventions of scikit-learn's HDBSCAN, which chooses clusters by excess of mass.
//
// It is exact, so its time grows with the square of the number of points. Its
// memory grows linearly.
package hdbscan

import (
	"cmp"
	"context"
	"math"
	"slices"

	"goldset/internal/base/unionfind"
)

// Noise is the label of a point that is in no cluster.
const Noise = -1

// Options set how dense and how large a cluster must be.
type Options struct {
	MinClusterSize int // at least 2
	MinSamples     int // how many points, itself included, measure the density at a point; more makes more noise
}

// A Metric calls visit, perhaps from several goroutines, with the squared
// distances from each of some points to every point. They are visit's to change.
type Metric func(from []int, visit func(point int, distances []float32))

// Cluster labels each of n points with [Noise] or its cluster. Clusters are numbered
// from 0 in order of first appearance. The whole set is never one cluster.
func Cluster(ctx context.Context, n int, metric Metric, opts Options) ([]int32, error) {
	if n/2 < opts.MinClusterSize {
		return slices.Repeat([]int32{Noise}, n), nil
	}
	edges, err := spanningTree(ctx, n, metric, min(opts.MinSamples, n))
	if err != nil {
		return nil, err
	}
	return label(condense(link(edges), opts.MinClusterSize)), nil
}

// A node of the single-linkage tree is a point, or the join of two earlier nodes.
type node struct {
	children [2]int
	size     int
	density  float64 // 1 / the distance at which the children join
}

// link returns the points and then the joins, the root last.
func link(edges []edge) []node {
	slices.SortStableFunc(edges, func(a, b edge) int { return cmp.Compare(a.weight, b.weight) })
	nodes, sets := slices.Repeat([]node{{size: 1}}, len(edges)+1), unionfind.New(len(edges)+1)
	top := slices.Clone(sets) // the node of each set
	for _, e := range edges {
		a, b := top[sets.Find(e.from)], top[sets.Find(e.to)]
		sets.Join(e.from, e.to)
		top[sets.Find(e.from)] = len(nodes)
		// Equal points get a finite density, so that stabilities can be subtracted.
		density := 1 / max(math.Sqrt(float64(e.weight)), 1e-30)
		nodes = append(nodes, node{[2]int{a, b}, nodes[a].size + nodes[b].size, density})
	}
	return nodes
}

// A candidate is a cluster from the density at which it splits off until it
// splits in turn or thins out.
type candidate struct {
	parent           int
	birth, stability float64
}

// condense returns the candidates, parents first, and the last one that each point is in.
func condense(nodes []node, minSize int) (candidates []candidate, last []int) {
	candidates, last = []candidate{{}}, make([]int, len(nodes))
	fallen := make([]bool, len(nodes))
	for i := len(nodes) - 1; nodes[i].size > 1; i-- {
		n, c := nodes[i], last[i]
		splits := min(nodes[n.children[0]].size, nodes[n.children[1]].size) >= minSize
		for _, child := range n.children {
			last[child] = c
			fallen[child] = nodes[child].size < minSize
			if splits || fallen[child] && !fallen[i] {
				candidates[c].stability += (n.density - candidates[c].birth) * float64(nodes[child].size)
			}
			if splits {
				last[child] = len(candidates)
				candidates = append(candidates, candidate{parent: c, birth: n.density})
			}
		}
	}
	return candidates, last[:(len(nodes)+1)/2]
}

// label keeps each candidate that is more stable than the best choice among its descendants.
func label(candidates []candidate, last []int) []int32 {
	below, kept := make([]float64, len(candidates)), make([]int, len(candidates))
	for i := len(candidates) - 1; i > 0; i-- {
		c := candidates[i]
		if c.stability >= below[i] {
			kept[i] = i
		}
		below[c.parent] += max(c.stability, below[i])
	}
	for i, c := range candidates {
		kept[i] = cmp.Or(kept[c.parent], kept[i])
	}
	labels, numbers := make([]int32, len(last)), map[int]int32{0: Noise}
	for i, c := range last {
		if _, ok := numbers[kept[c]]; !ok {
			numbers[kept[c]] = int32(len(numbers) - 1)
		}
		labels[i] = numbers[kept[c]]
	}
	return labels
}
