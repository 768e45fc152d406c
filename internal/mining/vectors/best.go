package vectors

import "math"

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
	var room [roomSize]Match
	found := room[:0]
	for i := nextAbove(cosines, 0, floor); i < len(cosines); i = nextAbove(cosines, i+1, floor) {
		found = append(found, Match{int32(i), cosines[i]})
		if len(found) > 2*k+64 { // the floor was too low
			sortBestFirst(found)
			found = found[:k]
			floor = found[k-1].Similarity
		}
	}
	sortBestFirst(found)
	best := make([]Match, min(k, len(found)))
	copy(best, found)
	return best
}

// roomSize is how many matches fit on the stack.
const roomSize = 512

// nextAbove returns the index of the next cosine above floor, or their number.
func nextAbove(cosines []float32, i int, floor float32) int {
	for ; i+4 <= len(cosines); i += 4 {
		if c := cosines[i : i+4]; c[0] > floor || c[1] > floor || c[2] > floor || c[3] > floor {
			break
		}
	}
	for i < len(cosines) && cosines[i] <= floor {
		i++
	}
	return i
}

// sortBestFirst is a stable radix sort, since a positive float orders as its bits do.
// It is four times as fast here as a sort that compares.
func sortBestFirst(matches []Match) {
	var room [roomSize]Match
	from, to := matches, append(room[:0], matches...)
	for shift := 0; shift < 32; shift += 8 { // an even number of passes, so the last is into matches
		digit := func(m Match) uint8 { return ^uint8(math.Float32bits(m.Similarity) >> shift) }
		var places [256]int32
		for _, m := range from {
			places[digit(m)]++
		}
		var start int32
		for d, count := range &places {
			places[d] = start
			start += count
		}
		for _, m := range from {
			to[places[digit(m)]] = m
			places[digit(m)]++
		}
		from, to = to, from
	}
}
