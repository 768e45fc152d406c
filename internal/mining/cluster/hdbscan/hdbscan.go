// Package hdbscan clusters dense vectors by density (Campello, Moulavi and
// Sander, 2013), with the defaults and conventions of scikit-learn's HDBSCAN:
// Euclidean distance, and clusters chosen by excess of mass.
//
// It is exact, so its time grows with the square of the number of vectors. Its
// memory grows linearly.
package hdbscan

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"goldset/internal/base/unionfind"
)

// Noise is the label of a vector that is in no cluster.
const Noise = -1

// Options set how dense and how large a cluster must be.
type Options struct {
	// MinClusterSize is at least 2. The default is 5.
	MinClusterSize int
	// MinSamples is how many vectors, itself included, measure the density at a
	// vector. More makes more noise. The default is MinClusterSize.
	MinSamples int
}

// Cluster labels each vector with [Noise] or its cluster. Clusters are numbered
// from 0 in order of first appearance. The whole set is never one cluster.
func Cluster(ctx context.Context, vectors [][]float32, opts Options) ([]int, error) {
	minSize := cmp.Or(opts.MinClusterSize, 5)
	samples := cmp.Or(opts.MinSamples, minSize)
	if minSize < 2 || samples < 1 {
		return nil, errors.New("a cluster needs a size of at least 2, and a density at least 1 sample")
	}
	if len(vectors)/2 < minSize {
		return slices.Repeat([]int{Noise}, len(vectors)), nil
	}
	s, err := newSpace(vectors)
	if err != nil {
		return nil, err
	}
	edges, err := s.spanningTree(ctx, min(samples, len(vectors)))
	if err != nil {
		return nil, err
	}
	return label(condense(link(edges), minSize)), nil
}

// A node of the single-linkage tree is a vector, or the join of two earlier nodes.
type node struct {
	children [2]int
	size     int
	density  float64 // 1 / the distance at which the children join
}

// link returns the vectors and then the joins, the root last.
func link(edges []edge) []node {
	slices.SortStableFunc(edges, func(a, b edge) int { return cmp.Compare(a.weight, b.weight) })
	nodes, sets := slices.Repeat([]node{{size: 1}}, len(edges)+1), unionfind.New(len(edges)+1)
	top := slices.Clone(sets) // the node of each set
	for _, e := range edges {
		a, b := top[sets.Find(e.from)], top[sets.Find(e.to)]
		sets.Join(e.from, e.to)
		top[sets.Find(e.from)] = len(nodes)
		// Equal vectors get a finite density, so that stabilities can be subtracted.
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

// condense returns the candidates, parents first, and the last one that each vector is in.
func condense(nodes []node, minSize int) (candidates []candidate, last []int) {
	candidates, last = []candidate{{}}, make([]int, len(nodes))
	fallen := make([]bool, len(nodes))
	for i := len(nodes) - 1; nodes[i].size > 1; i-- {
		n, c := nodes[i], last[i]
		splits := min(nodes[n.children[0]].size, nodes[n.children[1]].size) >= minSize
		for _, child := range n.children {
			last[child], fallen[child] = c, nodes[child].size < minSize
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
func label(candidates []candidate, last []int) []int {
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
	labels, numbers := make([]int, len(last)), map[int]int{0: Noise}
	for i, c := range last {
		if _, ok := numbers[kept[c]]; !ok {
			numbers[kept[c]] = len(numbers) - 1
		}
		labels[i] = numbers[kept[c]]
	}
	return labels
}
