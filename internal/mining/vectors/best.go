package vectors

import (
	"math"
	"slices"
)

// Highest returns the first of the highest cosines, or the zero Match if none is positive.
func Highest(cosines []float32) (best Match) {
	for i, c := range cosines {
		if c > best.Similarity {
			best = Match{int32(i), c}
		}
	}
	return best
}

// Best returns the k highest positive cosines, best first; the lower index wins a tie.
func Best(cosines []float32, k int) []Match {
	if k <= 0 {
		return nil
	}
	floor := likelyFloor(cosines, k)
	best := bestAbove(cosines, k, floor)
	if len(best) < k && floor > 0 {
		return bestAbove(cosines, k, 0)
	}
	return best
}

// likelyFloor guesses, from a sample, a value that somewhat more than k of the cosines exceed.
func likelyFloor(cosines []float32, k int) float32 {
	const stride, steps = 8, 256
	var counts [steps + 1]int32
	for i := 0; i < len(cosines); i += stride {
		counts[min(max(int(cosines[i]*steps), 0), steps)]++
	}
	expected := float64(k) / stride
	wanted := int32(expected + 1.5*math.Sqrt(expected) + 2)
	for step := steps; step > 0; step-- {
		wanted -= counts[step]
		if wanted <= 0 {
			return (float32(step) - 0.01) / steps
		}
	}
	return 0
}

func bestAbove(cosines []float32, k int, floor float32) []Match {
	var room [512]sortKey
	keys := room[:0]
	for i, c := range cosines {
		if c <= floor {
			continue
		}
		keys = append(keys, newSortKey(i, c))
		if len(keys) > 2*k+64 { // the floor was too low
			slices.Sort(keys)
			keys = keys[:k]
			floor = keys[k-1].match().Similarity
		}
	}
	slices.Sort(keys)
	best := make([]Match, min(k, len(keys)))
	for n := range best {
		best[n] = keys[n].match()
	}
	return best
}

// A sortKey is a match as an integer that sorts best first, since a positive float orders as its bits do.
type sortKey uint64

func newSortKey(index int, cosine float32) sortKey {
	return sortKey(^math.Float32bits(cosine))<<32 | sortKey(index)
}

func (k sortKey) match() Match { return Match{int32(k), math.Float32frombits(^uint32(k >> 32))} }
