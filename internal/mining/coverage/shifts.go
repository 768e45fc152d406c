package coverage

import (
	"cmp"
	"math"
	"slices"

	"goldset/report"
)

// shifts returns the changes that are both large and unlikely to be chance.
// The turns of a task come together, and so count as one observation.
func (r *Reference) shifts(counts []int, total int, turnsPerTask float64) []report.Shift {
	// Keywords place traffic less surely than the records do.
	ratio := 3.0
	if r.Sampled() {
		ratio = 1.5
	}
	const deviations = 3.5 // among a hundred intents, chance gives one in twenty reports a false shift
	shifts := []report.Shift{}
	if total == 0 {
		return shifts
	}
	old, fresh := float64(max(r.Catalog.Records, 1))/turnsPerTask, float64(total)/turnsPerTask
	for i, intent := range r.Catalog.Intents {
		before, after := intent.Share, float64(counts[i])/float64(total)
		// The arcsine gives a share the same variance whether it is small or large.
		z := 2 * (math.Asin(math.Sqrt(after)) - math.Asin(math.Sqrt(before))) / math.Sqrt(1/old+1/fresh)
		large := max(before, after) >= ratio*min(before, after) && max(before, after)*fresh >= 8
		if math.Abs(z) >= deviations && large && slices.Contains(r.intents, int32(i)) {
			shifts = append(shifts, report.Shift{Name: intent.Name, Before: before, After: after})
		}
	}
	size := func(s report.Shift) float64 { return math.Abs(s.After - s.Before) }
	slices.SortStableFunc(shifts, func(a, b report.Shift) int { return cmp.Compare(size(b), size(a)) })
	return shifts
}
