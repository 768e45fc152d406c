package goldset

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"goldset/casefile"
	"goldset/internal/base/display"
	"goldset/internal/base/files"
	"goldset/internal/base/hint"
	"goldset/internal/traffic"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/holdout"
	"goldset/internal/trust/ledger"
	"goldset/internal/workspace"
	"goldset/scenarios"
)

// ErrNoScenarios means that there is no scenario to run or check.
var ErrNoScenarios = errors.New("no scenarios")

// AddScenarios writes each scenario to a file of its own, and returns the ids
// of those that were new. It replaces nothing that the set has, brings back
// nothing that was rejected, and does not commit.
func (s *Set) AddScenarios(list ...*scenarios.Scenario) (added []string, err error) {
	working, err := s.traffic.Items()
	if err != nil {
		return nil, err
	}
	taken, errRejected := s.ws.Rejected()
	redactor, errRedactor := s.traffic.Redactor()
	if err := errors.Join(errRejected, errRedactor); err != nil {
		return nil, err
	}
	for _, item := range working {
		taken[item.ID], taken[item.Path] = true, true
	}
	var items []*workspace.Item
	for _, scenario := range list {
		item, err := s.ws.ParseItem(s.ws.Path(workspace.Scenarios, scenario.ID+".yaml"), scenarios.Marshal(scenario))
		if err != nil {
			return nil, err
		}
		if taken[item.ID] || taken[item.Path] {
			continue
		}
		if found := traffic.PersonalData(item, redactor); found != nil {
			return nil, hint.With(fmt.Errorf("%s: %s", item.ID, found.Cause),
				"if the value is invented, list it under redact.allow in %s", s.ws.Path(workspace.ConfigFile))
		}
		taken[item.ID], items = true, append(items, item)
	}
	for _, item := range items {
		if err := files.Write(s.ws.Repo.File(item.Path), item.Data); err != nil {
			return added, err
		}
		added = append(added, item.ID)
	}
	return added, nil
}

// ScenarioOptions say which of a set's scenarios to take.
type ScenarioOptions struct {
	// Golden takes only the golden scenarios of HEAD, and fails if the gate does.
	// The default is every scenario of the working tree, confirmed or not.
	Golden bool
	Base   string // the gate's anchor, as in [VerifyOptions]
	Pin    string
	Role   casefile.Role
	// Reason opens the locked holdout, and records an inspection.
	Reason string
}

// ScenarioSuite is scenarios to run or check, and what the gate says of them.
type ScenarioSuite struct {
	open, locked []*scenarios.Scenario
	known        map[string]bool // every scenario of the set, taken or not
	golden       map[string]bool // has an entry for each one taken
	unbacked     []string
}

// NewScenarioSuite returns a suite that belongs to no set, so none of it is golden.
func NewScenarioSuite(list []*scenarios.Scenario) *ScenarioSuite { return &ScenarioSuite{open: list} }

// Scenarios returns the set's scenarios.
func (s *Set) Scenarios(opts ScenarioOptions) (*ScenarioSuite, error) {
	report, err := gate.Check(s.ws.Place, gate.Options{Base: opts.Base, Pin: opts.Pin})
	if err != nil {
		return nil, err
	}
	view, err := holdout.Of(report)
	if err != nil {
		return nil, err
	}
	suite := &ScenarioSuite{known: map[string]bool{}, golden: map[string]bool{}}
	items, err := s.traffic.Items()
	for _, item := range slices.Concat(items, report.Items) {
		suite.known[item.ID] = !item.IsCase()
	}
	committed := report.Items
	if opts.Golden { // HEAD alone decides, even if the working tree cannot be read
		items, committed, err = report.Golden(), report.Golden(), report.Err()
	}
	if err != nil {
		return nil, err
	}
	passedOver := func(item *workspace.Item) bool {
		return item.IsCase() || opts.Role != "" && item.Role != opts.Role
	}
	items = slices.DeleteFunc(slices.Clone(items), passedOver)
	var hidden []*workspace.Item
	for _, item := range items {
		if view.Hides(item) {
			hidden = append(hidden, item)
		}
	}
	if opts.Reason == "" {
		items = slices.DeleteFunc(items, view.Hides)
		// The total is HEAD's whole holdout, so that deleting files singles out no verdict.
		for _, item := range committed {
			if !passedOver(item) && item.Role == casefile.Holdout && view.Hides(item) {
				suite.locked = append(suite.locked, suite.take(item, report))
			}
		}
	}
	for _, item := range items {
		suite.open = append(suite.open, suite.take(item, report))
	}
	switch {
	case len(suite.golden) == 0 && len(hidden) > 0:
		return nil, ledger.LockedError()
	case len(suite.golden) == 0:
		return nil, noScenarios(opts)
	case opts.Reason != "" && len(hidden) > 0:
		_, err = s.ledger.Inspect(hidden, opts.Reason)
	}
	if err != nil {
		return nil, err
	}
	return suite, nil
}

// take records what the gate says of a scenario.
func (s *ScenarioSuite) take(item *workspace.Item, report *gate.Report) *scenarios.Scenario {
	s.golden[item.ID] = report.IsGolden(item)
	if !s.golden[item.ID] && item.Tier.Confirmed() {
		s.unbacked = append(s.unbacked, item.ID)
	}
	return item.Scenario
}

func noScenarios(opts ScenarioOptions) error {
	switch {
	case opts.Golden:
		return hint.With(fmt.Errorf("%w among the scenarios", ErrNothingGolden), "confirm some with `goldset confirm ID…`")
	case opts.Role != "":
		return hint.With(fmt.Errorf("%w with the role %s", ErrNoScenarios, opts.Role), "`goldset roles` assigns roles")
	}
	return hint.With(fmt.Errorf("%w in this set", ErrNoScenarios),
		"write a starter suite with `goldset scenarios build`, or name a file")
}

// Runnable returns the scenarios whose text may be seen, and how many more are
// in the locked holdout. If they all are, the error is [ErrHoldoutLocked].
func (s *ScenarioSuite) Runnable() (list []*scenarios.Scenario, locked int, err error) {
	if len(s.open) == 0 && len(s.locked) > 0 {
		err = ledger.LockedError()
	}
	return slices.Clone(s.open), len(s.locked), err
}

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
func (s *ScenarioSuite) Check(
	ctx context.Context, transcript scenarios.Transcript, model scenarios.Entailment,
) (*ScenarioReport, error) {
	transcript = maps.Clone(transcript)
	maps.DeleteFunc(transcript, func(id string, _ scenarios.Answers) bool {
		_, taken := s.golden[id]
		return s.known[id] && !taken
	})
	report := &ScenarioReport{Unbacked: s.unbacked, Scenarios: []ScenarioResult{}}
	list := slices.Concat(s.open, s.locked)
	// A run leaves the locked holdout out unless it is asked for. The total of a part would give verdicts away.
	answered := func(locked *scenarios.Scenario) bool { return transcript[locked.ID] != nil }
	incomplete := func(locked *scenarios.Scenario) bool {
		return slices.ContainsFunc(locked.Assertions, func(a scenarios.Assertion) bool {
			_, ok := transcript[locked.ID][a.Step]
			return !ok
		})
	}
	switch {
	case len(s.open) > 0 && !slices.ContainsFunc(s.locked, answered):
		list, report.LeftOut = s.open, len(s.locked)
	case slices.ContainsFunc(s.locked, incomplete):
		return nil, hint.With(fmt.Errorf("%w: the transcript lacks part of the locked holdout", ErrCheckFailed),
			"a holdout has a total only as a whole; answer all of it, or pass --reason TEXT, which records an inspection")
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
		report.Counts.add(r)
		if i < len(s.open) {
			report.Scenarios = append(report.Scenarios, r)
		} else {
			report.Holdout.add(r)
		}
	}
	report.Passed, report.Golden = report.Counts.Failed == 0, report.Counts.Golden == report.Counts.Total
	if !report.Passed {
		return report, fmt.Errorf("%w for %d of %s", ErrCheckFailed, report.Counts.Failed,
			display.Count(report.Counts.Total, "scenario"))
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
