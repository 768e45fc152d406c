package cluster

import (
	"slices"
	"testing"

	"goldset/internal/mining/vectors"
)

// ring returns cliques of five nodes, each joined to the next by one edge.
func ring(cliques int) graph {
	g := graph{make([][]vectors.Match, 5*cliques), make([]float64, 5*cliques)}
	join := func(a, b int) {
		g.edges[a] = append(g.edges[a], vectors.Match{Index: int32(b), Similarity: 1})
		g.edges[b] = append(g.edges[b], vectors.Match{Index: int32(a), Similarity: 1})
		g.degrees[a]++
		g.degrees[b]++
	}
	for a := range g.edges {
		for b := a + 1; b/5 == a/5; b++ {
			join(a, b)
		}
		if a%5 == 4 {
			join(a, (a+1)%len(g.edges))
		}
	}
	return g
}

func TestLeidenFollowsTheResolution(t *testing.T) {
	labels := leiden(ring(12), 1)
	for node, label := range labels {
		if int(label) != node/5 {
			t.Fatalf("the cliques were not found: %v", labels)
		}
	}
	if coarse, fine := slices.Max(leiden(ring(12), 0.1)), slices.Max(leiden(ring(12), 100)); coarse >= 6 || fine != 59 {
		t.Errorf("%d communities at a low resolution, and %d at a high one", coarse+1, fine+1)
	}
}
