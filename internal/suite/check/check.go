// Package check judges a runner's results against a suite.
//
// It reads only what the system answered, and asks casefile and scenarios for
// every verdict, so a contract means the same whichever runner produced the answers.
package check

import (
	"fmt"
	"maps"
	"slices"

	"goldset/internal/base/hint"
	"goldset/internal/base/parallel"
	"goldset/internal/trust/gate"
	"goldset/internal/workspace"
)

// Options say how to judge a run.
type Options struct {
	// WholeHoldout expects a result for every item of a locked holdout.
	// Otherwise, as an export leaves them out, only those in the run are judged.
	WholeHoldout bool
	// Inspected says that an inspection is on record, so the holdout is like any other role.
	Inspected bool
	// Baseline is an earlier run, or nil.
	Baseline []Row
	// AllowKnownFailures lets a case fail if it failed in Baseline too.
	AllowKnownFailures bool
	// Redact cleans what the report quotes from the run.
	Redact func(string) string
}

// Judge judges a run against some of a suite's items.
func Judge(suite *gate.Suite, items []*workspace.Item, rows []Row, opts Options) (*Report, error) {
	s := scope{
		items:  items,
		known:  func(id string) bool { return suite.Report().Item(id) != nil },
		hidden: func(it *workspace.Item) bool { return !opts.Inspected && suite.Hides(it) },
	}
	r := s.judge(rows, opts)
	if r.Total == 0 {
		return nil, hint.With(fmt.Errorf("%w outside the locked holdout", gate.ErrNothingGolden), "confirm more cases, or pass --role holdout")
	}
	r.Golden, r.Commit = suite.Golden(), suite.Report().Commit
	return r, nil
}

// scope is what a run is judged against.
type scope struct {
	items  []*workspace.Item
	known  func(id string) bool       // whether the set has the id at all
	hidden func(*workspace.Item) bool // whether its verdict may appear only in totals
}

func (s scope) judge(rows []Row, opts Options) *Report {
	now, before := newRun(rows), newRun(opts.Baseline)
	items := slices.DeleteFunc(slices.Clone(s.items), func(it *workspace.Item) bool {
		return !opts.WholeHoldout && now.rows[it.ID] == nil && s.hidden(it)
	})
	outcomes, earlier := make([]Outcome, len(items)), make([]Status, len(items))
	parallel.For(len(items), func(i int) {
		outcomes[i], earlier[i] = now.judge(items[i]), before.judge(items[i]).Status
		for n := range outcomes[i].Failures {
			f := &outcomes[i].Failures[n]
			f.Reason, f.Target, f.Output = excerpt(f.Reason, opts.Redact), excerpt(f.Target, opts.Redact), excerpt(f.Output, opts.Redact)
		}
	})
	r := &Report{ByIntent: map[string]Tally{}, ByRole: map[string]Tally{}, Cases: []Outcome{}}
	change, unused := &Change{Regressed: []string{}, Fixed: []string{}}, maps.Clone(now.rows)
	for i, it := range items {
		delete(unused, it.ID)
		r.add(outcomes[i], s.hidden(it))
		change.add(earlier[i], outcomes[i], s.hidden(it))
	}
	for id, rows := range unused {
		if id == "" || s.known(id) {
			r.Ignored += len(rows)
		} else {
			r.Unknown = append(r.Unknown, excerpt(id, opts.Redact))
		}
	}
	slices.Sort(r.Unknown)
	if opts.Baseline != nil {
		r.Baseline = change
	}
	r.OK = len(r.Unknown) == 0 && (r.Failed == 0 || opts.AllowKnownFailures && r.Failed == change.StillFailing)
	return r
}
