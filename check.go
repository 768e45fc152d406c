package goldset

import (
	"fmt"
	"io"

	"goldset/casefile"
	"goldset/internal/suite/check"
	"goldset/internal/traffic"
)

// Answer is what a system did with one case, or with one turn of a scenario.
type Answer = check.Row

// CheckReport is the verdict on a run, case by case and by intent and role.
type CheckReport = check.Report

// ErrBadResults is the error for a file that [ReadResults] cannot read.
var ErrBadResults = check.ErrBadResults

// ReadResults reads promptfoo's results, JSON lines of {id, output, tool_calls,
// final_state}, or a scenario transcript. The name is for error messages.
func ReadResults(name string, r io.Reader) ([]Answer, error) { return check.Read(name, r) }

// CheckOptions say what a run is judged against.
type CheckOptions struct {
	SuiteOptions
	// Baseline is an earlier run to compare with, or nil.
	Baseline []Answer
	// AllowKnownFailures lets a case fail if it failed in Baseline too.
	AllowKnownFailures bool
}

// Check judges a run against the cases that [Set.Export] gives with the same
// options. A locked holdout shows only in total, unless there is a Reason. If
// the run fails, Check returns both the report and an error that wraps [ErrCheckFailed].
func (s *Set) Check(run []Answer, opts CheckOptions) (*CheckReport, error) {
	redactor, err := traffic.Redactor(s.ws)
	if err != nil {
		return nil, err
	}
	suite, err := s.suite(opts.SuiteOptions, true)
	if err != nil {
		return nil, err
	}
	items, err := opts.Only.Of(suite)
	if err != nil {
		return nil, err
	}
	report, err := check.Judge(suite, items, run, check.Options{
		WholeHoldout: opts.Role == casefile.Holdout, Inspected: opts.Reason != "",
		Baseline: opts.Baseline, AllowKnownFailures: opts.AllowKnownFailures, Redact: redactor.Text,
	})
	if err == nil && opts.Reason != "" {
		err = s.inspect(suite, items, opts.Reason)
	}
	if err != nil {
		return nil, err
	}
	if !report.OK {
		return report, fmt.Errorf("%w: %s", ErrCheckFailed, report.Why())
	}
	return report, nil
}
