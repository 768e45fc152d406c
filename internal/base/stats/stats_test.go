package stats

import (
	"math"
	"slices"
	"testing"
)

func TestWilson(t *testing.T) {
	for _, tc := range []struct {
		k, n int
		want Interval
	}{
		{81, 263, Interval{0.2553, 0.3662}}, {0, 20, Interval{0, 0.1611}}, {29, 29, Interval{0.8830, 1}},
		{1, 29, Interval{0.0061, 0.1718}}, {0, 0, Interval{0, 1}},
	} {
		got := Wilson(float64(tc.k)/float64(tc.n), tc.n)
		if !(math.Abs(got[0]-tc.want[0]) < 1e-4 && math.Abs(got[1]-tc.want[1]) < 1e-4) {
			t.Errorf("%d of %d: got %v, want %v", tc.k, tc.n, got, tc.want)
		}
	}
}

func TestKappa(t *testing.T) {
	times := func(n int, first, second string) [][2]string { return slices.Repeat([][2]string{{first, second}}, n) }
	for _, tc := range []struct {
		pairs   [][2]string
		want    float64
		defined bool
	}{
		{slices.Concat(times(20, "y", "y"), times(5, "y", "n"), times(10, "n", "y"), times(15, "n", "n")), 0.4, true},
		{slices.Concat(times(9, "y", "y"), times(1, "n", "y")), 0, true},
		{slices.Concat(times(2, "y", "n"), times(2, "n", "y")), -1, true},
		{slices.Concat(times(1, "a", "a"), times(1, "b", "b"), times(1, "c", "c")), 1, true},
		{times(5, "y", "y"), 0, false},
		{nil, 0, false},
	} {
		if got, defined := Kappa(tc.pairs); got != tc.want || defined != tc.defined {
			t.Errorf("%v: got %v, %v; want %v, %v", tc.pairs, got, defined, tc.want, tc.defined)
		}
	}
}
