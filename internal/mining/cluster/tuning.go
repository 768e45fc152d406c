package cluster

import (
	"math"

	"goldset/internal/mining/vectors"
)

// A Tuning says how finely [Tuning.Divide] divides. bench/fit fits these numbers.
type Tuning struct {
	// Leiden's resolution on the narrow and on the wide graph is a base, plus a
	// slope times the traffic's variety: varied traffic has more intents.
	FineBase, FineSlope     float64
	CoarseBase, CoarseSlope float64
	// Reach times the square root of the points is how many neighbours the wide graph joins.
	Reach float64
	// Clusters whose centres are this alike are one intent. It too rises with the variety.
	SameBase, SameSlope float64
}

// DefaultTuning returns the tuning for a model's vectors, or for word vectors.
func DefaultTuning(dense bool) Tuning {
	if dense {
		return Tuning{FineBase: 2, FineSlope: 14, CoarseBase: 1, CoarseSlope: 15, Reach: 2.5, SameBase: 0.85}
	}
	return Tuning{
		FineBase: 2, FineSlope: 5, CoarseBase: 1.1, CoarseSlope: 10, Reach: 1.7, SameBase: 0.44, SameSlope: 0.26,
	}
}

// These stand for Reach and SameBase where the points are long.
const longReach, longSame = 0.7, 0.8

// A plan is a tuning worked out for some points.
type plan struct {
	few, many    int     // neighbours in the narrow and in the wide graph
	fine, coarse float64 // the resolutions on those
	same         float32

	manyIfLong int // see [Points.Long]
	sameIfLong float32
}

func (t Tuning) plan(p Points, granularity float64) plan {
	const typicalVariety, typicalSize = 300, 3000
	n, v := float64(len(p.Vectors)), variety(p.Words)/typicalVariety
	within := func(reach float64) int { return max(6, int(min(reach*math.Sqrt(n), n/10))) }
	finer := func(same float64) float32 { return float32(math.Pow(same, 1/max(granularity, 1))) }
	same := t.SameBase + t.SameSlope*min(v, 1)
	size := math.Pow(n/typicalSize, 0.25) // a larger log tells more apart
	scale := math.Pow(granularity, 1.5)   // so that the number of intents about follows it
	return plan{
		few:        max(4, int(math.Sqrt(n)/6)),
		many:       within(t.Reach),
		manyIfLong: within(longReach),
		fine:       scale * (t.FineBase + t.FineSlope*v),
		coarse:     scale * (t.CoarseBase + t.CoarseSlope*v*size),
		same:       finer(same),
		sameIfLong: finer(max(same, longSame)),
	}
}

// variety estimates in how many independent directions word vectors spread, as
// the inverse of their mean squared cosine.
func variety(words []vectors.Vector) float64 {
	const probeCount = 300
	var probes []vectors.Vector
	for i := 0; i < len(words); i += max(1, len(words)/probeCount) {
		probes = append(probes, words[i])
	}
	squares := make([]float64, len(probes))
	vectors.NewIndex(words).Compare(probes, func(q int, cosines []float32) {
		var sum float64
		for _, c := range cosines {
			sum += float64(c * c)
		}
		squares[q] = sum
	})
	total := 1e-9
	for _, s := range squares {
		total += s
	}
	return min(float64(len(probes))/total, 1) * float64(len(words))
}
