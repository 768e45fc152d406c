package check

import (
	"cmp"
	"fmt"
	"strings"

	"goldset/internal/base/display"
)

// Tally counts the verdicts on a group of cases.
type Tally struct {
	Total  int `json:"total"`
	Passed int `json:"passed"`
	Failed int `json:"failed"` // missing results included
}

func (t Tally) with(o Outcome) Tally {
	if t.Total++; o.Status == Passed {
		t.Passed++
	} else {
		t.Failed++
	}
	return t
}

// Report is the verdict on a run. Scenarios count as cases.
type Report struct {
	OK     bool   `json:"ok"`
	Golden bool   `json:"golden"` // false if candidates were judged too
	Commit string `json:"commit"`
	Tally
	ByIntent map[string]Tally `json:"by_intent"`
	ByRole   map[string]Tally `json:"by_role"`
	Cases    []Outcome        `json:"cases"`
	// Holdout is all that is told of a locked holdout that nobody has inspected.
	// It counts in the totals and in ByRole, and appears nowhere else.
	Holdout  *Tally   `json:"holdout,omitempty"`
	Baseline *Change  `json:"baseline,omitempty"`
	Unknown  []string `json:"unknown_ids,omitempty"` // results for nothing in the set
	Ignored  int      `json:"ignored"`               // results for tests outside this suite
}

// Change compares a run with an earlier one, both judged by today's contracts.
type Change struct {
	Regressed        []string `json:"regressed"`
	Fixed            []string `json:"fixed"`
	StillFailing     int      `json:"still_failing"`
	HoldoutRegressed int      `json:"holdout_regressed,omitempty"`
}

func (r *Report) add(o Outcome, hidden bool) {
	role, intent := cmp.Or(string(o.Role), "unassigned"), cmp.Or(o.Intent, "(none)")
	r.Tally, r.ByRole[role] = r.with(o), r.ByRole[role].with(o)
	if hidden {
		r.Holdout = new(cmp.Or(r.Holdout, &Tally{}).with(o))
		return
	}
	r.ByIntent[intent], r.Cases = r.ByIntent[intent].with(o), append(r.Cases, o)
}

// add counts a failure as known only if both runs really answered, so that a
// lost or outdated result is never excused.
func (c *Change) add(before Status, now Outcome, hidden bool) {
	switch {
	case before == Failed && now.Status == Failed:
		c.StillFailing++
	case before == Passed && now.Status != Passed && hidden:
		c.HoldoutRegressed++
	case hidden:
	case before == Passed && now.Status != Passed:
		c.Regressed = append(c.Regressed, now.ID)
	case (before == Failed || before == Errored) && now.Status == Passed:
		c.Fixed = append(c.Fixed, now.ID)
	}
}

// excerpt redacts before it shortens, since half of a card number is not recognised.
func excerpt(text string, redact func(string) string) string {
	const width = 300
	if text == "" {
		return ""
	}
	return display.Line(redact(text), width)
}

// Why says in one line what is wrong with the run.
func (r *Report) Why() string {
	var causes []string
	if r.Failed > 0 {
		causes = append(causes, fmt.Sprintf("%d of %s did not pass", r.Failed, display.Count(r.Total, "case")))
	}
	if n := len(r.Unknown); n > 0 {
		const most = 5
		ids := strings.Join(r.Unknown[:min(n, most)], ", ")
		if n > most {
			ids += fmt.Sprintf(" and %d more", n-most)
		}
		causes = append(causes, "the set has no case or scenario "+ids)
	}
	return strings.Join(causes, "; ")
}
