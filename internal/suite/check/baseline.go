package check

import (
	"slices"

	"goldset/casefile"
	"goldset/internal/base/stats"
	"goldset/report"
)

// comparison is a report.Comparison in the making.
type comparison struct {
	report.Comparison
	opts  Options
	pairs []stats.Pair
}

// compare sets a run against its baseline, and passes it if the options excuse all that failed.
func compare(r *report.Check, before, now *gradedRun, opts Options) {
	c := comparison{opts: opts}
	c.Regressed, c.Fixed, c.NoiseAllowed = []string{}, []string{}, opts.AllowNoise
	for i, o := range now.open {
		r.Cases[i].BaselineRuns, r.Cases[i].BaselinePasses = before.open[i].Runs, before.open[i].Passes
		c.add(before.open[i], o)
	}
	switch {
	case before.holdout != nil && now.holdout != nil:
		c.addHoldoutCases(before.holdout, now.holdout)
	case before.holdoutTotal != nil && now.holdoutTotal != nil:
		c.addHoldoutTotal(*before.holdoutTotal, *now.holdoutTotal)
	case now.holdoutTotal != nil && now.holdoutTotal.Failed > 0:
		c.Unexcused = append(c.Unexcused, report.HoldoutID)
	}
	c.PValue = stats.LossTest(c.pairs)
	c.Significant = stats.Significant(c.PValue)
	r.OK = len(c.Unexcused) == 0 && (!opts.AllowNoise || !c.Significant)
	if !opts.AllowNoise && !opts.AllowKnownFailures {
		c.Unexcused = nil
	}
	r.Baseline = &c.Comparison
}

func (c *comparison) add(before, now *outcome) {
	if before.answered && now.Runs > 0 {
		c.pairs = append(c.pairs, stats.Pair{Before: before.Count, Now: now.Count})
	}
	switch {
	case before.status == casefile.Failed && now.status == casefile.Failed:
		c.StillFailing++
	case before.status == casefile.Passed && now.status != casefile.Passed:
		c.Regressed = append(c.Regressed, now.item.ID)
	case before.Runs > 0 && before.status != casefile.Passed && now.status == casefile.Passed:
		c.Fixed = append(c.Fixed, now.item.ID)
	}
	if now.status != casefile.Passed && !c.excuses(before, now) {
		c.Unexcused = append(c.Unexcused, now.item.ID)
	}
}

// excuses never holds for a result that is lost or outdated, or for a case that got no answer at all.
func (c *comparison) excuses(before, now *outcome) bool {
	if !now.answered || len(now.absent) > 0 {
		return false
	}
	knownFailure := before.status == casefile.Failed && now.status == casefile.Failed
	mayBeNoise := before.answered || 2*now.Passes > now.Runs // a new case must pass most of its runs
	return c.opts.AllowKnownFailures && knownFailure || c.opts.AllowNoise && mayBeNoise
}

// addHoldoutCases compares the holdout case by case, and keeps no id.
func (c *comparison) addHoldoutCases(before, now []*outcome) {
	hidden := comparison{opts: c.opts}
	for i := range now {
		hidden.add(before[i], now[i])
	}
	c.pairs = slices.Concat(c.pairs, hidden.pairs)
	c.StillFailing += hidden.StillFailing
	c.HoldoutRegressed = len(hidden.Regressed)
	if len(hidden.Unexcused) > 0 {
		c.Unexcused = append(c.Unexcused, report.HoldoutID)
	}
}

// addHoldoutTotal takes the holdout for one case with many runs. That overstates its noise, if anything.
func (c *comparison) addHoldoutTotal(before, now report.HoldoutTotal) {
	bothRan := before.Passes > 0 && now.Runs > 0 // a baseline that passed nothing may not have started
	if bothRan {
		c.pairs = append(c.pairs, stats.Pair{
			Before: stats.Count{Runs: before.Runs, Passes: before.Passes},
			Now:    stats.Count{Runs: now.Runs, Passes: now.Passes},
		})
	}
	c.StillFailing += min(before.Failed, now.Failed)
	c.HoldoutRegressed = max(0, now.Failed-before.Failed)
	excused := c.opts.AllowNoise && bothRan || c.opts.AllowKnownFailures && c.HoldoutRegressed == 0
	if now.Failed > 0 && !excused {
		c.Unexcused = append(c.Unexcused, report.HoldoutID)
	}
}
