package cluster

import (
	"testing"

	"goldset/internal/mining/vectors"
)

// Merged pair by pair, these would take a round for each, and time would grow with the cube of their number.
func TestEquallyAlikeClustersMergeAtOnce(t *testing.T) {
	const count = 1500
	r := refiner{labels: identity(count)}
	for i := range int32(count) {
		r.Vectors = append(r.Vectors, vectors.Vector{Dims: []int32{0, i + 1}, Values: []float32{0.8, 0.6}})
	}
	r.merge(plan{same: 0.5})
	if left := renumber(r.labels); left != 1 {
		t.Errorf("%d clusters are left", left)
	}
}
