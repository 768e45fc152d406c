// Package unionfind keeps disjoint sets of small integers.
package unionfind

// Sets holds each element's parent. The lowest element of a set stands for it.
type Sets []int

// New returns n sets of one element each.
func New(n int) Sets {
	s := make(Sets, n)
	for i := range s {
		s[i] = i
	}
	return s
}

// Find returns the element that stands for i's set.
func (s Sets) Find(i int) int {
	for s[i] != i {
		s[i] = s[s[i]]
		i = s[i]
	}
	return i
}

// Join merges the sets of i and j, and reports whether they were two.
func (s Sets) Join(i, j int) bool {
	i, j = s.Find(i), s.Find(j)
	s[max(i, j)] = min(i, j)
	return i != j
}
