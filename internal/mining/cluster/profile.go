package cluster

import (
	"math"
	"slices"

	"goldset/internal/mining/vectors"
)

// A profile is a cluster's centre as its members are compared with it. For word
// vectors the commonest words are damped, so that the cluster's wider vocabulary
// counts, and one shared word does not decide.
type profile struct {
	vectors.Vector
	centre vectors.Vector
	length float32 // of the sum whose direction is centre
	scale  float32 // the length of the damped centre
}

func newProfile(centre vectors.Vector, length float32) profile {
	p := profile{Vector: centre, centre: centre, length: length}
	if centre.Dense() {
		return p
	}
	p.Values = make([]float32, len(centre.Values))
	for i, x := range centre.Values {
		p.Values[i] = damp(x)
		p.scale += p.Values[i] * p.Values[i]
	}
	p.scale = root(p.scale)
	for i := range p.Values {
		p.Values[i] /= p.scale
	}
	return p
}

// damp is like a fourth root, but straight near 0.
func damp(x float32) float32 { return root(root(max(x, 0)/0.03+1)) - 1 }

func root(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// without returns the cosine of a member with the profile of the others, given
// its cosine with the profile of all.
func (p profile) without(v vectors.Vector, cosine float32) float32 {
	var dot, square float32 // with the others' profile, and of that profile's length
	if p.Dense() {
		dot = cosine*p.length - 1
		square = p.length*p.length - 2*cosine*p.length + 1
	} else {
		square = p.scale * p.scale
		for n, d := range v.Dims {
			i, _ := slices.BinarySearch(p.Dims, d)
			with, less := p.Values[i]*p.scale, damp(p.centre.Values[i]-v.Values[n]/p.length)
			dot += less * v.Values[n]
			square += less*less - with*with
		}
	}
	if square < 0.001 { // it is the only member
		return 0
	}
	return dot / root(square)
}
