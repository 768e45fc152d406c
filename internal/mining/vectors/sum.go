package vectors

import (
	"math/bits"
	"slices"
)

// A Sum adds vectors up. The zero value is empty.
type Sum struct {
	values []float32
	used   []uint64 // a bit for each dimension in use, if the vectors are sparse
	count  int      // of those bits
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
	if int(dim) >= len(s.values) {
		s.grow(int(dim) + 1)
	}
	if s.values[dim] == 0 && x != 0 {
		s.used[dim/64] |= 1 << (dim % 64)
		s.count++
	}
	s.values[dim] += x
}

func (s *Sum) grow(n int) {
	s.values = append(s.values, make([]float32, max(n-len(s.values), 0))...)
	s.used = append(s.used, make([]uint64, len(s.values)/64+1-len(s.used))...)
}

// Take returns the direction and the length of the sum, and empties it.
func (s *Sum) Take() (Vector, float32) {
	v := s.total()
	return v, v.normalise()
}

// total returns the sum at its full length, and empties it.
func (s *Sum) total() (v Vector) {
	if s.dense {
		v.Values = slices.Clone(s.values)
		clear(s.values)
	} else if s.count > 0 {
		v = Vector{make([]int32, 0, s.count), make([]float32, 0, s.count)}
		for n, word := range s.used {
			for ; word != 0; word &= word - 1 {
				d := 64*n + bits.TrailingZeros64(word)
				v.Dims = append(v.Dims, int32(d))
				v.Values = append(v.Values, s.values[d])
				s.values[d] = 0
			}
		}
	}
	clear(s.used)
	s.count, s.dense = 0, false
	return v
}
