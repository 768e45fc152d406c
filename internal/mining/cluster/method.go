package cluster

import (
	"context"
	"errors"
	"fmt"
	"math"

	"goldset/internal/base/hint"
	"goldset/internal/mining/cluster/hdbscan"
	"goldset/internal/mining/vectors"
)

// A Method is a way to find clusters.
type Method string

// The methods.
const (
	Leiden  Method = "leiden"
	HDBSCAN Method = "hdbscan"
)

// The range of granularities.
const (
	MinGranularity = 0.1
	MaxGranularity = 10
)

// Check reports a method or a granularity that there is not.
func (s Settings) Check() error {
	if s.Method != Leiden && s.Method != HDBSCAN {
		return fmt.Errorf("the method is %s or %s, not %q", Leiden, HDBSCAN, s.Method)
	}
	if !(s.Granularity >= MinGranularity && s.Granularity <= MaxGranularity) {
		return fmt.Errorf("the granularity is from %v to %v, not %v", MinGranularity, MaxGranularity, s.Granularity)
	}
	return nil
}

func (m Method) divide(ctx context.Context, p Points, granularity float64) (Partition, error) {
	if m != HDBSCAN {
		return Divide(p, granularity), ctx.Err()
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
	size := max(2, int(max(min(5, float64(len(points))/8), math.Sqrt(float64(len(points)))/9)/granularity))
	found, err := hdbscan.Cluster(ctx, points, hdbscan.Options{MinClusterSize: size, MinSamples: min(3, size, len(points))})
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
	return Partition{labels, count, labels, vectors.Neighbours(p.Vectors, RingSize)}, nil
}
