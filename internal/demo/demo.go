// Package demo runs the real pipeline on a sample log with problems planted in
// it, and reports whether each was recovered. It works in a temporary
// repository with keys of its own, and leaves nothing behind.
package demo

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"

	"goldset"
	"goldset/casefile"
	"goldset/scenarios"
)

// Report is what the demo did and found.
type Report struct {
	Passed   bool      `json:"passed"`
	Steps    []Step    `json:"steps"`
	Findings []Finding `json:"findings"`
	Intents  []Intent  `json:"intents"`
	Trials   []Trial   `json:"agents"`
	Releases []Release `json:"bots"`
	Case     string    `json:"case"` // a golden case's file, as an example
}

// Step is one stage of the pipeline, and how many things came out of it.
type Step struct {
	Command string `json:"command"`
	Count   int    `json:"count"`
	Noun    string `json:"noun"`
	Detail  string `json:"detail"`
}

// Finding is one planted problem, and what became of it.
type Finding struct {
	Name      string `json:"name"`
	Planted   string `json:"planted"`
	Found     string `json:"found"`
	Recovered bool   `json:"recovered"`
}

// Intent is one intent's share of the traffic, and its golden cases.
type Intent struct {
	Name    string `json:"name"`
	Records int    `json:"records"`
	Golden  int    `json:"golden"`
}

// Counts returns how many checks there are, and how many of them held.
func (r *Report) Counts() (held, total int) {
	for _, f := range r.Findings {
		if f.Recovered {
			held++
		}
	}
	for _, t := range r.Trials {
		if t.Right {
			held++
		}
	}
	for _, release := range r.Releases {
		if release.Right {
			held++
		}
	}
	return held, len(r.Findings) + len(r.Trials) + len(r.Releases)
}

// library is what the demo asks of a [goldset.Set]. Tests break one method at a time.
type library interface {
	Ingest(context.Context, []string, goldset.LogOptions) (goldset.Ingested, error)
	Entries() iter.Seq2[goldset.Entry, error]
	Cluster(context.Context, goldset.ClusterOptions) (*goldset.Clustering, error)
	Select(context.Context, goldset.SelectOptions) (*goldset.Selection, error)
	Add(casefile.Case) (goldset.Item, error)
	List(...string) ([]goldset.Item, error)
	AssignRoles(lock bool) (goldset.Split, error)
	Export(io.Writer, goldset.ExportOptions) (*goldset.Exported, error)
	Coverage(context.Context, goldset.CoverageOptions) (*goldset.Coverage, error)
	Drift(context.Context, []string, goldset.DriftOptions) (*goldset.Drift, error)
	Run(context.Context, goldset.RunOptions) (*goldset.CheckReport, error)
	Verify(goldset.VerifyOptions) (*goldset.Verification, error)
}

// run is one run of the demo. Each stage adds to the report, and leaves what later ones need.
type run struct {
	Report
	box    *sandbox
	set    library
	oracle *goldset.Set
	check  checker

	topics      map[string]string // the true intent of each record, by id
	entries     []goldset.Entry   // read before the lock hides some
	candidates  []casefile.Case
	unconfirmed goldset.Item
}

// Run runs the demo. If a problem is not recovered, it returns both the report
// and an error that wraps [goldset.ErrCheckFailed].
func Run(ctx context.Context) (*Report, error) { return runWith(ctx, func(*run) {}) }

func runWith(ctx context.Context, alter func(*run)) (_ *Report, err error) {
	box, err := newSandbox()
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, box.remove()) }()
	r := &run{box: box, check: (*scenarios.Scenario).Check, topics: topics()}
	r.set, r.oracle, err = box.initSet()
	if err != nil {
		return nil, err
	}
	alter(r)
	for _, stage := range []func(context.Context) error{
		r.mine, r.confirm, r.split, r.export, r.findGap, r.findDrift, r.tryBots, r.forge,
		r.searchForPersonalData, r.tryAgents,
	} {
		if err := errors.Join(stage(ctx), ctx.Err()); err != nil {
			return nil, err
		}
	}
	held, total := r.Counts()
	r.Passed = held == total
	if !r.Passed {
		return &r.Report, fmt.Errorf("%w: %d of the demo's %d checks did not hold", goldset.ErrCheckFailed, total-held, total)
	}
	return &r.Report, nil
}

func (r *run) step(command string, count int, noun, detail string) {
	r.Steps = append(r.Steps, Step{command, count, noun, detail})
}

func (r *run) find(name, planted string, recovered bool, found string, args ...any) {
	r.Findings = append(r.Findings, Finding{name, planted, fmt.Sprintf(found, args...), recovered})
}

func (r *run) tryAgents(ctx context.Context) error {
	suite := scenarios.Build(scenarios.Starter(), scenarios.BuildOptions{Variations: 2})
	for _, a := range agents {
		trial, err := a.try(ctx, suite, r.check)
		if err != nil {
			return err
		}
		r.Trials = append(r.Trials, trial)
	}
	return nil
}
