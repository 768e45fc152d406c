// Package stats measures proportions and agreement from small samples.
package stats

import "math"

// z is the normal quantile of a two-sided 95% interval.
const z = 1.959963984540054

// Interval is the low and the high end of a 95% confidence interval.
type Interval [2]float64

// Wilson returns the score interval of a proportion seen in n independent
// trials. Unlike the normal approximation, it holds near 0 and 1.
func Wilson(proportion float64, n int) Interval {
	if n == 0 {
		return Interval{0, 1}
	}
	weight := z * z / float64(n)
	centre := (proportion + weight/2) / (1 + weight)
	margin := math.Sqrt(weight*proportion*(1-proportion)+weight*weight/4) / (1 + weight)
	return Interval{max(0, centre-margin), min(1, centre+margin)}
}

// Kappa returns Cohen's kappa for two raters, given the pair of labels that they
// gave each item. It is undefined if chance alone would make them always agree.
func Kappa(pairs [][2]string) (kappa float64, defined bool) {
	first, second, agreed := map[string]int{}, map[string]int{}, 0
	for _, pair := range pairs {
		first[pair[0]]++
		second[pair[1]]++
		if pair[0] == pair[1] {
			agreed++
		}
	}
	n, chance := len(pairs), 0
	for label, count := range first {
		chance += count * second[label]
	}
	if chance == n*n {
		return 0, false
	}
	return float64(agreed*n-chance) / float64(n*n-chance), true
}
