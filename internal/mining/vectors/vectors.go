// Package vectors compares texts. It finds near duplicates in integer
// arithmetic, and turns texts into unit vectors: sparse ones from their words,
// or dense ones from a model.
package vectors

import (
	"math"
	"slices"
)

// A Vector has unit length, or is zero. It is dense if Dims is nil, and
// otherwise holds Values at Dims, which ascend.
type Vector struct {
	Dims   []int32
	Values []float32
}

// Dense reports whether v comes from a model. A zero vector does not.
func (v Vector) Dense() bool { return v.Dims == nil && len(v.Values) > 0 }

// Dot returns the cosine of two vectors of one space.
func (v Vector) Dot(w Vector) float32 {
	var sum float32
	if v.Dense() && w.Dense() {
		for i := range v.Values {
			sum += v.Values[i] * w.Values[i]
		}
		return sum
	}
	for i, j := 0, 0; i < len(v.Dims) && j < len(w.Dims); {
		switch a, b := v.Dims[i], w.Dims[j]; {
		case a < b:
			i++
		case a > b:
			j++
		default:
			sum += v.Values[i] * w.Values[j]
			i++
			j++
		}
	}
	return sum
}

// normalise scales v to unit length, and returns the length that it had.
func (v Vector) normalise() float32 {
	var sum float32
	for _, x := range v.Values {
		sum += x * x
	}
	length := float32(math.Sqrt(float64(sum)))
	if length > 0 {
		for i := range v.Values {
			v.Values[i] /= length
		}
	}
	return length
}

// A Sum adds vectors up. The zero value is empty.
type Sum struct {
	values []float32
	dims   []int32 // those in use, if the vectors are sparse
	dense  bool
}

// Add adds v times weight, which must be positive.
func (s *Sum) Add(v Vector, weight float32) {
	if v.Dense() {
		s.dense = true
		s.grow(len(v.Values))
		for i, x := range v.Values {
			s.values[i] += x * weight
		}
	}
	for i, d := range v.Dims {
		s.add(d, v.Values[i]*weight)
	}
}

func (s *Sum) add(dim int32, x float32) {
	s.grow(int(dim) + 1)
	if s.values[dim] == 0 && x != 0 {
		s.dims = append(s.dims, dim)
	}
	s.values[dim] += x
}

func (s *Sum) grow(n int) {
	if n > len(s.values) {
		s.values = append(s.values, make([]float32, n-len(s.values))...)
	}
}

// Take returns the direction and the length of the sum, and empties it.
func (s *Sum) Take() (Vector, float32) {
	var v Vector
	if s.dense {
		v.Values = slices.Clone(s.values)
		clear(s.values)
	} else if len(s.dims) > 0 {
		slices.Sort(s.dims)
		v = Vector{slices.Clone(s.dims), make([]float32, len(s.dims))}
		for i, d := range s.dims {
			v.Values[i] = s.values[d]
			s.values[d] = 0
		}
	}
	s.dims = s.dims[:0]
	s.dense = false
	return v, v.normalise()
}
