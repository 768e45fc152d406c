package cluster

import (
	"context"
	"errors"
	"math"

	"goldset/internal/base/hint"
	"goldset/internal/mining/catalog"
	"goldset/internal/mining/cluster/hdbscan"
	"goldset/internal/mining/vectors"
)

// divide finds clusters by the method that the settings name.
func (s Settings) divide(ctx context.Context, p Points) (Partition, error) {
	if s.Method != catalog.HDBSCAN || len(p.Vectors) == 0 {
		return s.Tuning.Divide(p, s.Granularity), ctx.Err()
	}
	if !p.Dense {
		return Partition{}, hint.With(errors.New("hdbscan needs a model's vectors"),
			"run `goldset models pull embed`, or `goldset cluster --method leiden`")
	}
	points := make([][]float32, len(p.Vectors))
	for i, v := range p.Vectors {
		points[i] = v.Values
	}
	// A larger size has HDBSCAN prefer a few huge clusters.
	size := max(2, int(max(min(5, float64(len(points))/8), math.Sqrt(float64(len(points)))/9)/s.Granularity))
	opts := hdbscan.Options{MinClusterSize: size, MinSamples: min(3, size, len(points))}
	found, err := hdbscan.Cluster(ctx, points, opts)
	if err != nil {
		return Partition{}, err
	}
	labels := make([]int32, len(found))
	for i, label := range found {
		labels[i] = int32(label)
	}
	// HDBSCAN calls the thin edge of every cluster noise, which is a third of
	// typical traffic. Coverage needs that traffic counted.
	count := renumber(labels)
	centres, _ := Centres(p.Vectors, labels, count)
	for i, placement := range NewPlacer(centres, true).Place(p.Vectors) {
		if labels[i] == None {
			labels[i] = placement.Cluster
		}
	}
	return Partition{labels, count, vectors.Neighbours(p.Vectors, KeptNeighbours)}, nil
}
