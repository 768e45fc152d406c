package vectors

import (
	"encoding/binary"
	"math"
)

// Packed is a list of indexes, each with a value from 0 to 1 that it keeps to
// four digits. Thousands of them load many times as fast as slices do.
type Packed string

func appendEntry(b []byte, index int32, value float32) []byte {
	b = binary.AppendUvarint(b, uint64(index))
	return binary.LittleEndian.AppendUint16(b, uint16(min(value, 1)*math.MaxUint16))
}

// Pack packs a sparse vector.
func (v Vector) Pack() Packed {
	b := make([]byte, 0, 4*len(v.Dims))
	for n, d := range v.Dims {
		b = appendEntry(b, d, v.Values[n])
	}
	return Packed(b)
}

// PackMatches packs matches.
func PackMatches(matches []Match) Packed {
	b := make([]byte, 0, 4*len(matches))
	for _, m := range matches {
		b = appendEntry(b, m.Index, m.Similarity)
	}
	return Packed(b)
}

// Vector undoes [Vector.Pack].
func (p Packed) Vector() Vector {
	v := Vector{make([]int32, 0, len(p)/3), make([]float32, 0, len(p)/3)}
	for index, value := range p.all {
		v.Dims = append(v.Dims, index)
		v.Values = append(v.Values, value)
	}
	return v
}

// Matches undoes [PackMatches].
func (p Packed) Matches() []Match {
	matches := make([]Match, 0, len(p)/3)
	for index, value := range p.all {
		matches = append(matches, Match{index, value})
	}
	return matches
}

func (p Packed) all(yield func(index int32, value float32) bool) {
	for b := []byte(p); len(b) > 0; {
		index, size := binary.Uvarint(b)
		if !yield(int32(index), float32(binary.LittleEndian.Uint16(b[size:]))/math.MaxUint16) {
			return
		}
		b = b[size+2:]
	}
}
