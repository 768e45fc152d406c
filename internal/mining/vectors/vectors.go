// Package vectors compares texts. It finds near duplicates in integer
// arithmetic, and turns texts into unit vectors: sparse ones from their words,
// or dense ones from a model.
package vectors

import "math"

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
