package cluster

import (
	"math/rand/v2"
	"slices"

	"goldset/internal/mining/vectors"
)

// A graph lists the edges that leave each node.
type graph struct {
	edges   [][]vectors.Match
	degrees []float64 // of the edges that leave or reach a node, and of those inside one that stands for several
}

// undirected returns g with each edge listed at both of its ends.
func (g graph) undirected() graph {
	edges := make([][]vectors.Match, len(g.edges))
	for v, out := range g.edges {
		edges[v] = append(make([]vectors.Match, 0, 2*len(out)), out...)
	}
	for v, out := range g.edges {
		for _, e := range out {
			edges[e.Index] = append(edges[e.Index], vectors.Match{Index: int32(v), Similarity: e.Similarity})
		}
	}
	return graph{edges, g.degrees}
}

// leiden finds the communities of highest modularity in an undirected graph (Traag,
// Waltman and van Eck, 2019). A higher resolution makes them smaller. It
// returns a community for each node, numbered from 0.
func leiden(g graph, resolution float64) []int32 {
	var total float64
	for _, d := range g.degrees {
		total += d
	}
	communities := identity(len(g.edges))
	if total == 0 {
		return communities
	}
	search := &search{cost: resolution / total, random: rand.New(rand.NewPCG(1, 0))}
	for range 2 {
		communities = search.pass(g, communities)
	}
	return communities
}

type search struct {
	cost   float64 // of a pair of nodes being together, per unit of each one's degree
	random *rand.Rand
	links  keyedSum
}

// pass improves communities on g, then on ever coarser graphs.
func (s *search) pass(g graph, communities []int32) []int32 {
	nodes := identity(len(g.edges))
	for {
		s.move(g, communities)
		renumber(communities)
		parts := s.refine(g, communities)
		count := renumber(parts)
		if count == len(g.edges) {
			break
		}
		coarse := make([]int32, count)
		for v, p := range parts {
			coarse[p] = communities[v]
		}
		for i, v := range nodes {
			nodes[i] = parts[v]
		}
		g = g.coarsen(parts, count)
		communities = coarse
	}
	for i, v := range nodes {
		nodes[i] = communities[v]
	}
	return nodes
}

// move puts each node in the community where it gains most, until none moves.
func (s *search) move(g graph, communities []int32) {
	volumes, sizes := make([]float64, len(g.edges)), make([]int, len(g.edges))
	for v, c := range communities {
		volumes[c] += g.degrees[v]
		sizes[c]++
	}
	var empty []int32
	for c, size := range sizes {
		if size == 0 {
			empty = append(empty, int32(c))
		}
	}
	queue, settled := s.random.Perm(len(g.edges)), make([]bool, len(g.edges))
	for ; len(queue) > 0; queue = queue[1:] {
		v := queue[0]
		old := communities[v]
		settled[v] = true
		volumes[old] -= g.degrees[v]
		sizes[old]--
		s.links.reset(len(g.edges))
		for _, e := range g.edges[v] {
			s.links.add(communities[e.Index], float64(e.Similarity))
		}
		best, gain := s.best(old, g.degrees[v], volumes)
		if gain < 0 && sizes[old] > 0 {
			best = empty[len(empty)-1]
			empty = empty[:len(empty)-1]
		}
		volumes[best] += g.degrees[v]
		sizes[best]++
		if best == old {
			continue
		}
		communities[v] = best
		if sizes[old] == 0 {
			empty = append(empty, old)
		}
		for _, e := range g.edges[v] {
			if settled[e.Index] && communities[e.Index] != best {
				settled[e.Index] = false
				queue = append(queue, int(e.Index))
			}
		}
	}
}

// best returns the linked group that a node of this degree gains most by joining.
func (s *search) best(current int32, degree float64, volumes []float64) (int32, float64) {
	const noise = 1e-9 // rounding must not move a node back and forth
	best, gain := current, s.links.sums[current]-s.cost*degree*volumes[current]
	for _, c := range s.links.keys {
		if g := s.links.sums[c] - s.cost*degree*volumes[c]; g > gain+noise {
			best, gain = c, g
		}
	}
	return best, gain
}

// refine splits each community into connected parts, which then move as a whole.
func (s *search) refine(g graph, communities []int32) []int32 {
	parts, joined := identity(len(g.edges)), make([]bool, len(g.edges))
	volumes := slices.Clone(g.degrees)
	for _, v := range s.random.Perm(len(g.edges)) {
		if joined[v] {
			continue
		}
		s.links.reset(len(g.edges))
		for _, e := range g.edges[v] {
			if communities[e.Index] == communities[v] {
				s.links.add(parts[e.Index], float64(e.Similarity))
			}
		}
		volumes[v] = 0
		best, _ := s.best(int32(v), g.degrees[v], volumes)
		volumes[best] += g.degrees[v]
		parts[v] = best
		joined[best] = best != int32(v)
	}
	return parts
}

// coarsen returns the graph whose nodes are the parts of g.
func (g graph) coarsen(parts []int32, count int) graph {
	coarse := graph{make([][]vectors.Match, count), make([]float64, count)}
	var links keyedSum
	for p, members := range Members(parts, count) {
		links.reset(count)
		for _, v := range members {
			coarse.degrees[p] += g.degrees[v]
			for _, e := range g.edges[v] {
				if q := parts[e.Index]; int(q) != p {
					links.add(q, float64(e.Similarity))
				}
			}
		}
		coarse.edges[p] = make([]vectors.Match, len(links.keys))
		for n, q := range links.keys {
			coarse.edges[p][n] = vectors.Match{Index: q, Similarity: float32(links.sums[q])}
		}
	}
	return coarse
}
