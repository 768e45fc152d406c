package cluster

import (
	"context"
	"errors"
	"math"

	"goldset/internal/base/hint"
	"goldset/internal/mining/cluster/hdbscan"
	"goldset/internal/mining/vectors"
)

// divideByDensity is [Tuning.Divide] by HDBSCAN, for at least one point.
func divideByDensity(ctx context.Context, points []vectors.Vector, granularity float64) (Partition, error) {
	if !points[0].Dense() {
		return Partition{}, hint.With(errors.New("hdbscan needs a model's vectors"),
			"run `goldset models pull embed`, or `goldset cluster --method leiden`")
	}
	n := float64(len(points))
	size := max(min(5, n/8), math.Sqrt(n)/9) // a larger one has HDBSCAN prefer a few huge clusters
	opts := hdbscan.Options{MinClusterSize: max(2, int(size/granularity))}
	opts.MinSamples = min(3, opts.MinClusterSize)
	labels, err := hdbscan.Cluster(ctx, len(points), distancesAmong(points), opts)
	if err != nil {
		return Partition{}, err
	}
	// HDBSCAN calls the thin edge of every cluster noise, which is a third of
	// typical traffic. Coverage needs that traffic counted.
	count := renumber(labels)
	centres, _ := Centres(points, labels, count)
	for i, nearest := range Place(points, centres) {
		if labels[i] == hdbscan.Noise {
			labels[i] = nearest.Index
		}
	}
	return Partition{labels, count, vectors.Neighbours(points, keptNeighbours)}, nil
}

func distancesAmong(points []vectors.Vector) hdbscan.Metric {
	index := vectors.NewIndex(points)
	return func(from []int, visit func(point int, distances []float32)) {
		index.Compare(Pick(points, from), func(n int, cosines []float32) {
			for i, c := range cosines {
				cosines[i] = max(0, 2-2*c) // the squared distance between unit vectors
			}
			visit(from[n], cosines)
		})
	}
}
