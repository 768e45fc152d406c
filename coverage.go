package goldset

import (
	"context"
	"fmt"
	"slices"

	"goldset/casefile"
	"goldset/internal/base/display"
	"goldset/internal/mining"
	"goldset/internal/mining/coverage"
	"goldset/internal/traffic/logs"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/holdout"
	"goldset/internal/workspace"
	"goldset/report"
)

// The results of [Set.Coverage] and [Set.Drift].
type (
	// Coverage says which intents and tools have a golden case.
	Coverage = report.Coverage
	// IntentCoverage is the coverage of one intent.
	IntentCoverage = report.IntentCoverage
	// NewIntent is a group of requests that the set does not represent.
	NewIntent = report.NewIntent
	// Shift is a known intent whose share of the traffic has changed.
	Shift = report.Shift
)

// CoverageOptions steer [Set.Coverage].
type CoverageOptions struct {
	// Taxonomy is a file that lists the intents to measure against. The default
	// is those of the observed traffic.
	Taxonomy string
	// Ref is the revision or version whose golden cases and intents count. The
	// default is HEAD's cases and the working tree's intents.
	Ref string
	// FailBelow is the least share of the intents that must have a golden case.
	FailBelow float64
	// Weighted applies FailBelow to the share of the traffic.
	Weighted bool
	// Cached takes the intents as they are, even if records have come since.
	Cached bool
}

// Coverage counts the golden cases of each intent. It needs no cache. Below
// FailBelow, it returns both the report and an error that wraps [ErrCheckFailed].
func (s *Set) Coverage(ctx context.Context, opts CoverageOptions) (*Coverage, error) {
	taxonomy, err := coverage.ReadTaxonomy(opts.Taxonomy)
	if err != nil {
		return nil, err
	}
	gated, _, err := s.ledger.CheckVersion(gate.Options{Ref: opts.Ref})
	if err != nil {
		return nil, err
	}
	if n := len(gated.Problems); n > 0 {
		const warning = "warning: the gate found %s, and only golden cases count; run `goldset verify`."
		s.opts.Notice(fmt.Sprintf(warning, display.Count(n, "problem")))
	}
	cases, basis := mining.Cases{Items: gated.Items, IsGolden: gated.IsGolden}, mining.Basis{Commit: gated.Commit}
	if opts.Ref == "" {
		basis = mining.Basis{Cached: opts.Cached}
		cases.Items, err = s.withWorkingItems(gated)
		if err != nil {
			return nil, err
		}
	}
	found, err := s.miner().Coverage(ctx, cases, taxonomy, basis)
	if err != nil {
		return nil, err
	}
	return found, opts.judge(found)
}

func (o CoverageOptions) judge(c *Coverage) error {
	share, of := c.Coverage, "intents"
	if o.Weighted {
		share, of = c.Weighted, "traffic"
	}
	if share < o.FailBelow {
		const below = "%w: golden cases cover %.1f%% of the %s, which is below %.4g%%"
		return fmt.Errorf(below, ErrCheckFailed, 100*share, of, 100*o.FailBelow)
	}
	return nil
}

// withWorkingItems returns a commit's golden items, and the working tree's others.
func (s *Set) withWorkingItems(gated *gate.Report) ([]*workspace.Item, error) {
	working, err := s.traffic.Items()
	items := slices.Clone(gated.Golden())
	golden := make(map[string]bool, len(items))
	for _, item := range items {
		golden[item.ID] = true
	}
	for _, item := range working {
		if !golden[item.ID] {
			items = append(items, item)
		}
	}
	return items, err
}

// DriftOptions steer [Set.Drift].
type DriftOptions struct {
	LogOptions
	// FailAbove, if set, is the largest share of the traffic that may be novel.
	FailAbove *float64
	// Candidates writes the most typical novel requests to the inbox.
	Candidates bool
	// Budget is the most candidates to write. The default is two for each new intent, and at least 20.
	Budget int
}

// Drift is the new traffic that the set does not represent.
type Drift struct {
	report.Drift
	Candidates []casefile.Case `json:"candidates,omitempty"` // those that were written to the inbox
	Log        LogReport       `json:"-"`                    // how the logs were read
}

// Drift compares logs with the traffic as it was last clustered, or, if the
// cache has none, with the cases and the intents' keywords. It does not ingest
// them. Above FailAbove, it returns both the report and an error that wraps
// [ErrCheckFailed].
func (s *Set) Drift(ctx context.Context, paths []string, opts DriftOptions) (*Drift, error) {
	view, err := holdout.Open(s.ws.Place)
	if err != nil {
		return nil, err
	}
	var log LogReport
	read := func(visit func([]logs.Record) error) (err error) {
		log, err = s.readRecords(ctx, paths, opts.LogOptions, visit)
		return err
	}
	comparison := mining.Comparison{Read: read, Holdout: view, Propose: opts.Candidates, Budget: opts.Budget}
	found, candidates, err := s.miner().Drift(ctx, comparison)
	if err != nil {
		return nil, err
	}
	for i := range candidates {
		s.ws.MarkShown(&candidates[i])
	}
	if opts.FailAbove != nil && found.Share > *opts.FailAbove {
		const above = "%w: %.1f%% of the traffic is novel, which is above %.4g%%"
		err = fmt.Errorf(above, ErrCheckFailed, 100*found.Share, 100**opts.FailAbove)
	}
	return &Drift{*found, candidates, log}, err
}
