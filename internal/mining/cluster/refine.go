package cluster

import (
	"slices"

	"goldset/internal/base/parallel"
	"goldset/internal/base/unionfind"
	"goldset/internal/mining/vectors"
)

// A refiner improves the labels of points by comparing them with the centres of their clusters.
type refiner struct {
	Points
	neighbours [][]vectors.Match
	voters     int
	labels     []int32
}

// voteWeight is what the agreement of all a point's neighbours is worth, beside its cosine with a centre.
const voteWeight = 0.1

// reassign moves each point to the cluster that suits it best, leaving the
// point itself out of its own cluster's centre.
func (r *refiner) reassign() {
	const rounds = 5
	for range rounds {
		centres, lengths := Centres(r.Vectors, r.labels, renumber(r.labels))
		profiles := make([]profile, len(centres))
		for c := range centres {
			profiles[c] = newProfile(centres[c], lengths[c])
			centres[c] = profiles[c].Vector
		}
		old := slices.Clone(r.labels)
		vectors.NewIndex(centres).Compare(r.Vectors, func(i int, scores []float32) {
			if c := old[i]; c != None && !r.popular(i) {
				scores[c] = profiles[c].without(r.Vectors[i], scores[c])
			}
			r.vote(i, old, scores)
			r.labels[i] = None
			if best := vectors.Highest(scores); resembles(r.Vectors[i], best) {
				r.labels[i] = best.Index
			}
		})
	}
}

func (r *refiner) vote(i int, labels []int32, scores []float32) {
	voters := r.neighbours[i][:min(r.voters, len(r.neighbours[i]))]
	total := float32(1) // so that faint neighbours have little say
	for _, m := range voters {
		total += m.Similarity
	}
	for _, m := range voters {
		if c := labels[m.Index]; c != None {
			scores[c] += voteWeight * m.Similarity / total
		}
	}
}

// mergeRounds bounds the work of a merge. Thousands of clusters that are all
// equally alike, as those of one template are, would join one pair a round.
const mergeRounds = 8

// merge joins clusters that are each other's nearest, while their centres are alike
// enough. In the last round, each that is left joins its nearest.
func (r *refiner) merge(plan plan) {
	for round := 1; round <= mergeRounds; round++ {
		centres, _ := Centres(r.Vectors, r.labels, renumber(r.labels))
		nearest, sets := make([]vectors.Match, len(centres)), unionfind.New(len(centres))
		vectors.NewIndex(centres).Compare(centres, func(c int, cosines []float32) {
			cosines[c] = 0
			nearest[c] = vectors.Highest(cosines)
		})
		merged := false
		long := r.mostlyLong(len(centres))
		for c, m := range nearest {
			likeness := plan.same
			if long[c] || long[m.Index] {
				likeness = plan.sameIfLong
			}
			mutual := int(nearest[m.Index].Index) == c
			if m.Similarity >= likeness && (mutual || round == mergeRounds) {
				sets.Join(c, int(m.Index))
				merged = true
			}
		}
		if !merged {
			return
		}
		into := make([]int32, len(centres))
		for c := range into {
			into[c] = int32(sets.Find(c))
		}
		r.relabel(into)
	}
}

// mostlyLong marks the clusters in which most points are long.
func (r *refiner) mostlyLong(count int) []bool {
	return parallel.Map(Members(r.labels, count), func(members []int) bool {
		all := len(members)
		return 2*len(slices.DeleteFunc(members, r.long)) < all
	})
}

func (r *refiner) relabel(into []int32) {
	for i, label := range r.labels {
		r.labels[i] = into[label]
	}
}

// dropLoners takes the label from a request that is alone in its cluster, unless it is popular.
func (r *refiner) dropLoners() {
	for _, members := range Members(r.labels, renumber(r.labels)) {
		if len(members) == 1 && !r.popular(members[0]) {
			r.labels[members[0]] = None
		}
	}
}
