package check

import (
	"slices"

	"goldset/casefile"
	"goldset/internal/base/display"
	"goldset/report"
)

// excerptWidth is how many characters of a text a report quotes.
const excerptWidth = 300

// describe returns an outcome as it may be shown.
func (s *Suite) describe(o *outcome) report.CheckedCase {
	c := report.CheckedCase{
		ID: o.item.ID, Intent: o.item.Intent, Role: o.item.Role, File: o.item.Path,
		Status: o.status, Runs: o.Runs, Passes: o.Passes, Flaky: o.flaky,
	}
	named := func(target string) string {
		if len(o.targets) == 1 {
			return ""
		}
		return s.excerpt(target)
	}
	if o.status == report.ResultOutdated {
		c.Failures = []report.CheckFailure{{Reason: "it has changed since the export that this run used"}}
	}
	for _, target := range o.absent {
		c.Failures = append(c.Failures, report.CheckFailure{Reason: "the run has no result for it", Target: named(target)})
	}
	for _, a := range o.attempts {
		for _, v := range a.verdicts {
			if v.Assertion != "" {
				c.Verdicts = appendNew(c.Verdicts, v.CheckVerdict)
			}
			if v.Status != casefile.Passed {
				c.Failures = appendNew(c.Failures, report.CheckFailure{
					Assertion: v.Assertion, Tier: v.Tier, Target: named(a.target()),
					Reason: s.excerpt(v.reason), Output: s.excerpt(v.output), Calls: s.excerpt(v.calls),
				})
			}
		}
	}
	if len(c.Failures) > 0 {
		c.Input = display.Line(o.item.Text(), excerptWidth)
	}
	return c
}

func appendNew[T comparable](list []T, value T) []T {
	if slices.Contains(list, value) {
		return list
	}
	return append(list, value)
}

// excerpt redacts before it shortens, since half of a card number is not recognised.
func (s *Suite) excerpt(text string) string {
	if text == "" {
		return ""
	}
	return display.Line(s.redactor.Text(text), excerptWidth)
}
