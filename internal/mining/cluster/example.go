package cluster

import (
	"goldset/internal/base/parallel"
	"goldset/internal/mining/vectors"
)

// An Example is a request that the intents were learnt from.
type Example struct {
	Request      int32
	Conversation int32 // its first record
	Gist         string
	Tools        []string       // that the system called
	Words        vectors.Packed // its word vector
	Neighbours   vectors.Packed // its nearest other examples, best first
	Support      float32        // see [Support]
	Density      float32        // its cosine with the farthest neighbour that clustering looked at
}

// KeptNeighbours is the most neighbours that an example keeps.
const KeptNeighbours = 10

// note keeps what selection needs to know of an example. Its neighbours come best first.
func (e *Example) note(words vectors.Vector, neighbours []vectors.Match) {
	e.Words = vectors.Pack(len(words.Dims), func(n int) (int32, float32) { return words.Dims[n], words.Values[n] })
	e.Neighbours = vectors.Pack(min(len(neighbours), KeptNeighbours), func(n int) (int32, float32) {
		return neighbours[n].Index, neighbours[n].Similarity
	})
	e.Support = Support(neighbours)
	if len(neighbours) > 0 {
		e.Density = neighbours[len(neighbours)-1].Similarity
	}
}

// Support returns a point's mean cosine with the nearest two of its neighbours, which come best first.
func Support(neighbours []vectors.Match) (support float32) {
	for _, m := range neighbours[:min(2, len(neighbours))] {
		support += m.Similarity / 2
	}
	return support
}

// Gists returns the text of each example.
func (t *Traffic) Gists() []string {
	gists := make([]string, len(t.Examples))
	for i, e := range t.Examples {
		gists[i] = e.Gist
	}
	return gists
}

// Words returns the word vector of each example.
func (t *Traffic) Words() []vectors.Vector {
	points := make([]vectors.Vector, len(t.Examples))
	parallel.Ranges(len(points), func(from, to int) {
		size := 0
		for _, e := range t.Examples[from:to] {
			size += len(e.Words) / 3
		}
		dims, values := make([]int32, 0, size), make([]float32, 0, size)
		for i := from; i < to; i++ {
			start := len(dims)
			for dim, value := range t.Examples[i].Words.All {
				dims, values = append(dims, dim), append(values, value)
			}
			points[i] = vectors.Vector{Dims: dims[start:], Values: values[start:]}
		}
	})
	return points
}
