package coverage

import (
	"cmp"
	"math"
	"slices"
)

// A Shift is a known intent whose share of the traffic has changed.
type Shift struct {
	Name   string  `json:"name"`
	Before float64 `json:"before"`
	After  float64 `json:"after"` // of the new traffic that is not novel
}

// shifts returns the changes that are both large and unlikely to be chance.
func (r *Reference) shifts(counts []int, total int) []Shift {
	// Keywords place traffic less surely than the records do.
	ratio := 3.0
	if r.Sampled() {
		ratio = 1.5
	}
	const deviations = 3.5 // among a hundred intents, chance gives one in twenty reports a false shift
	shifts := []Shift{}
	if total == 0 {
		return shifts
	}
	old, fresh := float64(max(r.Catalog.Records, 1)), float64(total)
	for i, intent := range r.Catalog.Intents {
		before, after := intent.Share, float64(counts[i])/fresh
		// The arcsine gives a share the same variance whether it is small or large.
		z := 2 * (math.Asin(math.Sqrt(after)) - math.Asin(math.Sqrt(before))) / math.Sqrt(1/old+1/fresh)
		if math.Abs(z) >= deviations && max(before, after) >= ratio*min(before, after) && max(before, after)*fresh >= 8 {
			shifts = append(shifts, Shift{intent.Name, before, after})
		}
	}
	slices.SortStableFunc(shifts, func(a, b Shift) int { return cmp.Compare(math.Abs(b.After-b.Before), math.Abs(a.After-a.Before)) })
	return shifts
}
