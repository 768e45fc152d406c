package cluster

import (
	"slices"

	"goldset/internal/mining/vectors"
)

const (
	// headWeight is how much of a cluster's centre one term must be, for the cluster to be about it.
	headWeight = 0.45
	leastHalf  = 0.25 // of a cluster, that a split may take off
)

// split divides each cluster that only a turn of phrase holds together, as in
// "report a problem with my payment" and "… with my sign-up". The sign is a
// word that another cluster is about, and that part of this one has.
func (r *refiner) split(likeness float32) {
	if likeness == 0 {
		return
	}
	count := renumber(r.labels)
	centres, _ := Centres(r.Words, r.labels, count)
	heads := map[int32][]int{}
	for c, centre := range centres {
		for n, term := range centre.Dims {
			if centre.Values[n] >= headWeight {
				heads[term] = append(heads[term], c)
			}
		}
	}
	for c, members := range Members(r.labels, count) {
		var best []int32
		least := likeness
		for n, term := range centres[c].Dims {
			if centres[c].Values[n] < 0.1 || !slices.ContainsFunc(heads[term], func(other int) bool { return other != c }) {
				continue
			}
			if halves, cosine := r.halve(members, term); cosine < least {
				best, least = halves, cosine
			}
		}
		for n, half := range best {
			r.labels[members[n]] += half * int32(count)
		}
	}
}

// halve marks the members that have a term, and returns the cosine between the
// two halves' centres, or 1 if a half is too small.
func (r *refiner) halve(members []int, term int32) (halves []int32, cosine float32) {
	halves, vectors, with := make([]int32, len(members)), make([]vectors.Vector, len(members)), 0
	for n, i := range members {
		vectors[n] = r.Vectors[i]
		if _, has := slices.BinarySearch(r.Words[i].Dims, term); has {
			halves[n] = 1
			with++
		}
	}
	if smaller := min(with, len(members)-with); smaller < 2*r.voters || float64(smaller) < leastHalf*float64(len(members)) {
		return nil, 1
	}
	centres, _ := Centres(vectors, halves, 2)
	return halves, centres[0].Dot(centres[1])
}
