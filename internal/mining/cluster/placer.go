package cluster

import "goldset/internal/mining/vectors"

// A Placer finds the cluster for a vector that was not among those clustered.
type Placer struct {
	centres *vectors.Index
	weak    float32
}

// A Placement is a vector's nearest cluster, or [None], and its cosine with that cluster's centre.
type Placement struct {
	Cluster int32
	Fit     float32
}

// NewPlacer places vectors among clusters with these centres.
func NewPlacer(centres []vectors.Vector, dense bool) *Placer {
	return &Placer{vectors.NewIndex(centres), weakest(dense)}
}

// Place places each vector.
func (p *Placer) Place(vectors []vectors.Vector) []Placement {
	placements := make([]Placement, len(vectors))
	p.centres.Compare(vectors, func(i int, cosines []float32) {
		best := Placement{Cluster: None}
		for c, fit := range cosines {
			if fit > best.Fit {
				best = Placement{int32(c), fit}
			}
		}
		if best.Fit < p.weak {
			best.Cluster = None
		}
		placements[i] = best
	})
	return placements
}
