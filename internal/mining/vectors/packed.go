package vectors

import (
	"encoding/binary"
	"math"
)

// Packed is a list of indexes, each with a value from 0 to 1 that it keeps to
// four digits. Thousands of them load many times as fast as slices do.
type Packed string

// Pack returns the list whose entries at gives.
func Pack(length int, at func(n int) (index int32, value float32)) Packed {
	b := make([]byte, 0, 4*length)
	for n := range length {
		index, value := at(n)
		b = binary.LittleEndian.AppendUint16(binary.AppendUvarint(b, uint64(index)), uint16(min(value, 1)*math.MaxUint16))
	}
	return Packed(b)
}

// All yields the indexes and their values.
func (p Packed) All(yield func(index int32, value float32) bool) {
	for b := []byte(p); len(b) > 0; {
		index, size := binary.Uvarint(b)
		if !yield(int32(index), float32(binary.LittleEndian.Uint16(b[size:]))/math.MaxUint16) {
			return
		}
		b = b[size+2:]
	}
}
