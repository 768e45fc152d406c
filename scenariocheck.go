package goldset

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"goldset/internal/base/display"
	"goldset/scenarios"
)

// ScenarioReport is the verdict on a transcript.
type ScenarioReport struct {
	Passed bool `json:"passed"`
	Golden bool `json:"golden"` // every scenario that was checked is golden
	// Counts covers every scenario that was checked, a locked holdout's too.
	Counts ScenarioCounts `json:"counts"`
	// Holdout is the locked holdout's part of Counts. It has no entry in Scenarios.
	Holdout ScenarioCounts `json:"holdout"`
	// LeftOut counts the locked holdout if the transcript answers none of it.
	LeftOut int `json:"holdout_left_out"`
	// Unbacked lists the scenarios that claim a confirmation which the gate does not back.
	Unbacked  []string         `json:"unbacked,omitempty"`
	Scenarios []ScenarioResult `json:"scenarios"`
}

// ScenarioCounts counts scenarios.
type ScenarioCounts struct {
	Total       int `json:"total"`
	Failed      int `json:"failed"`
	Golden      int `json:"golden"`
	ModelGraded int `json:"model_graded"` // passed only by a model's judgement
}

// ScenarioResult is one scenario's verdicts. A failed one has its turns.
type ScenarioResult struct {
	scenarios.Result
	Golden bool             `json:"golden"`
	Turns  []scenarios.Turn `json:"turns,omitempty"`
}

// Check judges a transcript. With a model, which may be nil, it also applies
// [scenarios.Rescue]. If a scenario fails, it returns both the report and an
// error that wraps [ErrCheckFailed].
func (s *ScenarioSuite) Check(ctx context.Context, transcript scenarios.Transcript, model scenarios.Entailment) (*ScenarioReport, error) {
	transcript = maps.Clone(transcript)
	maps.DeleteFunc(transcript, func(id string, _ scenarios.Answers) bool {
		_, taken := s.golden[id]
		return s.known[id] && !taken
	})
	report := &ScenarioReport{Unbacked: s.unbacked, Scenarios: []ScenarioResult{}}
	list := slices.Concat(s.open, s.locked)
	// A run leaves the locked holdout out unless it is asked for, but a part of it is never enough.
	if len(s.open) > 0 && !slices.ContainsFunc(s.locked, func(l *scenarios.Scenario) bool { return transcript[l.ID] != nil }) {
		list, report.LeftOut = s.open, len(s.locked)
	}
	if len(list) == 0 {
		return nil, ErrNoScenarios
	}
	results, err := scenarios.CheckAll(list, transcript)
	if err == nil && model != nil {
		err = scenarios.Rescue(ctx, results, model)
	}
	if err != nil {
		return nil, err
	}
	for i, result := range results {
		r := ScenarioResult{Result: result, Golden: s.golden[result.ID]}
		if !r.Passed {
			r.Turns = result.Scenario.Turns
		}
		if report.Counts.add(r); i < len(s.open) {
			report.Scenarios = append(report.Scenarios, r)
		} else {
			report.Holdout.add(r)
		}
	}
	report.Passed, report.Golden = report.Counts.Failed == 0, report.Counts.Golden == report.Counts.Total
	if !report.Passed {
		return report, fmt.Errorf("%w for %d of %s", ErrCheckFailed, report.Counts.Failed, display.Count(report.Counts.Total, "scenario"))
	}
	return report, nil
}

func (c *ScenarioCounts) add(r ScenarioResult) {
	c.Total++
	if r.Golden {
		c.Golden++
	}
	if !r.Passed {
		c.Failed++
	} else if slices.ContainsFunc(r.Verdicts, func(v scenarios.Verdict) bool { return v.Tier == scenarios.ModelGraded }) {
		c.ModelGraded++
	}
}
