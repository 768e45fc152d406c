package check

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"goldset/casefile"
	"goldset/internal/base/display"
	"goldset/internal/workspace"
	"goldset/scenarios"
)

// Status is how a case fared. Every status but Passed fails the check.
type Status string

// The statuses.
const (
	Passed  Status = "passed"
	Failed  Status = "failed"  // an assertion is not met
	Errored Status = "error"   // the system gave no answer
	Missing Status = "missing" // the run has no result for it
	Changed Status = "changed" // the result is for an earlier version of the case
)

// Failure is one reason why a case did not pass.
type Failure struct {
	Assertion string `json:"assertion,omitempty"`
	Reason    string `json:"reason"`
	Target    string `json:"target,omitempty"` // set when the run had several providers or prompts
	Output    string `json:"output,omitempty"` // the start of the answer, redacted
}

// Outcome is the verdict on one case or scenario.
type Outcome struct {
	ID       string        `json:"id"`
	Intent   string        `json:"intent,omitempty"`
	Role     casefile.Role `json:"set_role,omitempty"`
	Status   Status        `json:"status"`
	Failures []Failure     `json:"failures,omitempty"`
}

// Absent reports whether the run has nothing at all for the case.
func (o Outcome) Absent() bool { return slices.Equal(o.Failures, []Failure{{Reason: noResult}}) }

// Lines describes the failures for a person, with each answer quoted once.
func (o Outcome) Lines() []string {
	var lines []string
	for i, f := range o.Failures {
		line := f.Reason
		if f.Assertion != "" {
			line = display.Line(f.Assertion, 0) + " (" + f.Reason + ")"
		}
		if f.Target != "" {
			line = f.Target + ": " + line
		}
		lines = append(lines, line)
		if f.Output != "" && (i == len(o.Failures)-1 || o.Failures[i+1].Output != f.Output) {
			lines = append(lines, "output: "+f.Output)
		}
	}
	return lines
}

func (o *Outcome) fail(status Status, f Failure) {
	if o.Status == Passed {
		o.Status = status
	}
	if !slices.Contains(o.Failures, f) {
		o.Failures = append(o.Failures, f)
	}
}

// run is a results file, by case.
type run struct {
	rows map[string][]Row
	// Scenarios need a provider that remembers, so they often have targets of their own.
	caseTargets, scenarioTargets []string
}

func newRun(rows []Row) run {
	r := run{rows: make(map[string][]Row, len(rows))}
	for _, row := range rows {
		r.rows[row.ID] = append(r.rows[row.ID], row)
		targets := &r.caseTargets
		if row.Step != 0 {
			targets = &r.scenarioTargets
		}
		if row.ID != "" && row.Target != "" && !slices.Contains(*targets, row.Target) {
			*targets = append(*targets, row.Target)
		}
	}
	return r
}

// judge passes an item only if every answer to it does, from every target.
func (r run) judge(it *workspace.Item) Outcome {
	o := Outcome{ID: it.ID, Intent: it.Intent, Role: it.Role, Status: Passed}
	rows := r.rows[it.ID]
	if len(rows) == 0 {
		o.fail(Missing, Failure{Reason: noResult})
		return o
	}
	if slices.ContainsFunc(rows, func(row Row) bool { return row.Digest != "" && strings.TrimPrefix(row.Digest, "sha256:") != it.Digest }) {
		o.fail(Changed, Failure{Reason: "it has changed since the export that this run used"})
		return o
	}
	targets := r.caseTargets
	if rows[0].Step != 0 {
		targets = r.scenarioTargets
	}
	byTarget := map[string][]Row{}
	if rows[0].Target != "" {
		for _, target := range targets {
			byTarget[target] = nil
		}
	}
	for _, row := range rows {
		byTarget[row.Target] = append(byTarget[row.Target], row)
	}
	for _, target := range slices.Sorted(maps.Keys(byTarget)) {
		fail := func(status Status, f Failure) {
			if len(byTarget) > 1 {
				f.Target = target
			}
			o.fail(status, f)
		}
		switch own := byTarget[target]; {
		case len(own) == 0:
			fail(Missing, Failure{Reason: noResult})
		case it.Case != nil:
			judgeCase(it.Case, own, fail)
		default:
			judgeScenario(it.Scenario, own, fail)
		}
	}
	return o
}

const (
	noResult   = "the run has no result for it"
	noContract = "it has no assertions, so nothing can pass"
)

func judgeCase(c *casefile.Case, rows []Row, fail func(Status, Failure)) {
	if len(c.Assertions) == 0 {
		fail(Failed, Failure{Reason: noContract})
	}
	for _, row := range rows {
		if row.Error != "" {
			fail(Errored, Failure{Reason: row.Error})
			continue
		}
		for _, f := range c.Judge(row.Result) {
			fail(Failed, Failure{Assertion: f.Assertion.String(), Reason: f.Reason, Output: row.Output})
		}
	}
}

// judgeScenario takes a step's nth answer to belong to the nth repeat of the scenario.
func judgeScenario(s *scenarios.Scenario, rows []Row, fail func(Status, Failure)) {
	if len(s.Assertions) == 0 {
		fail(Failed, Failure{Reason: noContract})
	}
	var repeats []scenarios.Answers
	seen := map[int]int{}
	for _, row := range rows {
		switch {
		case row.Step < 1 || row.Step > len(s.Turns):
			fail(Errored, Failure{Reason: fmt.Sprintf("step %d is not a turn; the scenario has %s, counted from 1", row.Step, display.Count(len(s.Turns), "step"))})
		case row.Error != "":
			fail(Errored, Failure{Reason: fmt.Sprintf("step %d: %s", row.Step, row.Error)})
		default:
			if seen[row.Step] == len(repeats) {
				repeats = append(repeats, scenarios.Answers{})
			}
			repeats[seen[row.Step]][row.Step] = row.Output
			seen[row.Step]++
		}
	}
	for _, answers := range repeats {
		for i, v := range s.Check(answers).Verdicts {
			if status := Failed; !v.Passed {
				if v.Missing {
					status = Missing
				}
				fail(status, Failure{Assertion: s.Assertions[i].String(), Reason: v.Reason, Output: v.Answer})
			}
		}
	}
}
