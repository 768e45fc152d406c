// Package score compares clusters with true labels.
package score

import "math"

// Count returns how often each label occurs.
func Count[T comparable](labels []T) map[T]float64 {
	counts := map[T]float64{}
	for _, label := range labels {
		counts[label]++
	}
	return counts
}

func zip(a, b []string) [][2]string {
	pairs := make([][2]string, len(a))
	for i := range a {
		pairs[i] = [2]string{a[i], b[i]}
	}
	return pairs
}

func entropy[T comparable](labels []T) (h float64) {
	for _, n := range Count(labels) {
		p := n / float64(len(labels))
		h -= p * math.Log(p)
	}
	return h
}

// NMI is the mutual information of two labellings, over the mean of their entropies.
func NMI(found, truth []string) float64 {
	both := entropy(found) + entropy(truth)
	return 2 * (both - entropy(zip(found, truth))) / both
}

// Purity is the share of the items that have their cluster's commonest label.
func Purity(found, truth []string) (share float64) {
	best := map[string]float64{}
	for pair, n := range Count(zip(found, truth)) {
		best[pair[0]] = max(best[pair[0]], n)
	}
	for _, n := range best {
		share += n / float64(len(found))
	}
	return share
}
