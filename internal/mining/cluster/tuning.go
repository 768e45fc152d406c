package cluster

import (
	"math"

	"goldset/internal/mining/vectors"
)

// A tuning is what [Divide] needs to be told. The constants behind it were
// fitted together, on logs of 12 to 8,000 requests and of 2 to 150 intents.
type tuning struct {
	few, many    int     // neighbours in the narrow and in the wide graph
	fine, coarse float64 // the resolutions on those
	same         float32 // clusters whose centres are this alike are one intent
	apart        float32 // halves of a cluster that are less alike may be two
}

// tuning asks for more intents where the traffic is varied, and where a larger
// log can tell more of them apart.
func (p Points) tuning(granularity float64) tuning {
	n, v := float64(len(p.Vectors)), variety(p.Words)/300
	t := tuning{
		few: max(4, int(0.17*math.Sqrt(n))), many: max(6, int(0.9*math.Sqrt(n))),
		fine: 2 + 5*v, coarse: 1.6 + 9.8*min(math.Pow(v, 1.3), 1.2*v)*math.Pow(n/3000, 0.25),
	}
	same := 0.68 * min(max(math.Pow(v, 0.2), 0.68), 1)
	if p.Dense { // a model's neighbours are right from farther away, and its cosines run higher
		t.many = max(6, int(min(2.5*math.Sqrt(n), n/20)))
		t.fine, t.coarse, same = 2+14*v, 2+19*min(math.Pow(v, 2.2), 1.4*v)*math.Pow(n/8000, 0.15), 0.85
	}
	scale := math.Pow(granularity, 1.5) // so that the number of intents about follows it
	t.fine, t.coarse, t.same = t.fine*scale, t.coarse*scale, float32(math.Pow(same, 1/max(granularity, 1)))
	if !p.Dense { // a model is not misled by a turn of phrase
		t.apart = t.same + 0.13
	}
	return t
}

// weakest returns the cosine below which two vectors do not resemble each other.
func weakest(dense bool) float32 {
	if dense {
		return 0.15
	}
	return 0.09
}

// variety estimates in how many independent directions word vectors spread, as
// the inverse of their mean squared cosine.
func variety(words []vectors.Vector) float64 {
	var probes []vectors.Vector
	for i := 0; i < len(words); i += max(1, len(words)/300) {
		probes = append(probes, words[i])
	}
	squares := make([]float64, len(probes))
	vectors.NewIndex(words).Compare(probes, func(q int, cosines []float32) {
		for _, c := range cosines {
			squares[q] += float64(c * c)
		}
	})
	total := 1e-9
	for _, s := range squares {
		total += s
	}
	return min(float64(len(probes))/total, 1) * float64(len(words))
}
