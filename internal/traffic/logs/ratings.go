package logs

import "strings"

// rating is numeric feedback. Whether it is bad depends on the scale.
type rating struct {
	name  string
	value float64
}

// scales holds the range seen so far of each name's ratings.
type scales map[string]struct{ low, high float64 }

func (s scales) observe(r rating) {
	seen, ok := s[r.name]
	if !ok {
		seen.low, seen.high = r.value, r.value
	}
	if !ok || r.value < seen.low || r.value > seen.high {
		seen.low, seen.high = min(seen.low, r.value), max(seen.high, r.value)
		s[strings.Clone(r.name)] = seen
	}
}

// bad judges a rating. A 1 is a thumb up, or the worst of five stars.
func (s scales) bad(r rating) bool {
	switch seen := s[r.name]; {
	case seen.high > 10:
		return r.value <= 40
	case seen.high > 5:
		return r.value <= 4
	case seen.high > 1 && seen.low >= 0, seen.low == 1 && among("rating user_rating stars star_rating csat", r.name):
		return r.value <= 2
	case seen.low < 0:
		return r.value < 0
	}
	return r.value < 0.5
}
