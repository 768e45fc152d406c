package vectors

import (
	"math"
	"slices"
)

// Best returns the k highest positive cosines, best first; the lower index wins a tie.
func Best(cosines []float32, k int) []Match {
	if k <= 0 {
		return nil
	}
	if k == 1 {
		if best := Highest(cosines); best.Similarity > 0 {
			return []Match{best}
		}
		return nil
	}
	// A positive float orders as its bits do, so a match sorts as one integer.
	var room [512]uint64
	keys, floor := room[:0], cutoff(cosines, k)
	for i, c := range cosines {
		if c < floor {
			continue
		}
		keys = append(keys, uint64(^math.Float32bits(c))<<32|uint64(i))
		if len(keys) > 3*k+16 { // many ties
			slices.Sort(keys)
			keys, floor = keys[:k], math.Float32frombits(^uint32(keys[k-1]>>32)+1)
		}
	}
	slices.Sort(keys)
	best := make([]Match, min(k, len(keys)))
	for n := range best {
		best[n] = Match{int32(keys[n]), math.Float32frombits(^uint32(keys[n] >> 32))}
	}
	return best
}

// Highest returns the first of the highest cosines, or the zero Match if none is positive.
func Highest(cosines []float32) (best Match) {
	for i, c := range cosines {
		if c > best.Similarity {
			best = Match{int32(i), c}
		}
	}
	return best
}

// cutoff returns a positive value that the k highest cosines reach, and few others.
func cutoff(cosines []float32, k int) float32 {
	const shift, top = 19, 0x3f800000 >> 19 // 16 steps to each halving, down from 1
	var counts [128]int32
	for _, c := range cosines {
		if step := top - int32(math.Float32bits(c))>>shift; step < int32(len(counts)) {
			counts[max(step, 0)]++
		}
	}
	for step, count := range counts {
		k -= int(count)
		if k <= 0 {
			return math.Float32frombits(uint32(top-step) << shift)
		}
	}
	return math.SmallestNonzeroFloat32
}
