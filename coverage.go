package goldset

import (
	"context"
	"fmt"
	"slices"

	"goldset/internal/base/display"
	"goldset/internal/base/files"
	"goldset/internal/mining/cluster"
	"goldset/internal/mining/coverage"
	"goldset/internal/trust/gate"
	"goldset/internal/workspace"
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

// Coverage says which intents have a golden case.
type Coverage = coverage.Report

// IntentCoverage is the coverage of one intent.
type IntentCoverage = coverage.Row

// Coverage counts the golden cases of each intent. It needs no cache. Below
// FailBelow, it returns both the report and an error that wraps [ErrCheckFailed].
func (s *Set) Coverage(ctx context.Context, opts CoverageOptions) (*Coverage, error) {
	var entries []coverage.Entry
	if opts.Taxonomy != "" {
		data, err := files.ReadText(opts.Taxonomy)
		if err != nil {
			return nil, err
		}
		if entries, err = coverage.ParseTaxonomy(opts.Taxonomy, data); err != nil {
			return nil, err
		}
	}
	gated, _, err := s.ledger.CheckVersion(gate.Options{Ref: opts.Ref})
	if err != nil {
		return nil, err
	}
	if n := len(gated.Problems); n > 0 {
		s.opts.Notice(fmt.Sprintf("warning: the gate found %s, and only golden cases count; run `goldset verify`.", display.Count(n, "problem")))
	}
	items, revision := gated.Items, gated.Commit
	if opts.Ref == "" {
		revision = ""
		if items, err = s.withWorkingItems(gated); err != nil {
			return nil, err
		}
	}
	reference, err := s.reference(ctx, revision, !opts.Cached && opts.Ref == "")
	if err != nil {
		return nil, err
	}
	var report *Coverage
	switch cases := coverageCases(items, gated); {
	case entries != nil:
		report, err = reference.Against(ctx, entries, cases)
	case len(reference.Catalog.Intents) == 0 && !reference.Sampled():
		err = noIntents()
	default:
		report, err = reference.Observed(ctx, cases)
	}
	if err != nil {
		return nil, err
	}
	return report, opts.judge(report)
}

func (o CoverageOptions) judge(report *Coverage) error {
	share, of := report.Coverage, "intents"
	if o.Weighted {
		share, of = report.Weighted, "traffic"
	}
	if share < o.FailBelow {
		return fmt.Errorf("%w: golden cases cover %.1f%% of the %s, which is below %.4g%%", ErrCheckFailed, 100*share, of, 100*o.FailBelow)
	}
	return nil
}

// withWorkingItems returns a commit's golden items, and the working tree's others.
func (s *Set) withWorkingItems(gated *gate.Report) ([]*workspace.Item, error) {
	working, err := s.ws.Items()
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

// coverageCases describes items. gated may be nil if it does not matter which are golden.
func coverageCases(items []*workspace.Item, gated *gate.Report) []coverage.Case {
	cases := make([]coverage.Case, len(items))
	for i, item := range items {
		cases[i] = coverage.Case{Text: item.Text(), Intent: item.Intent, Golden: gated != nil && gated.IsGolden(item)}
	}
	return cases
}

// reference returns the known intents: those of a commit if it has any, and
// otherwise the working tree's. With refresh, they first take in new records.
func (s *Set) reference(ctx context.Context, commit string, refresh bool) (*coverage.Reference, error) {
	if err := s.refresh(); err != nil {
		return nil, err
	}
	records, err := s.corpus()
	if err != nil {
		return nil, err
	}
	in, err := s.storedIntents(records)
	if err != nil {
		return nil, err
	}
	if in, err = s.intentsAt(commit, in); err != nil {
		return nil, err
	}
	if in.Traffic != nil && !in.Complete() {
		in.Traffic = nil // the intents come from other traffic than this cache's
	}
	never := len(in.Catalog.Intents) == 0 && records.Len() > 0
	if refresh && (never || in.Traffic != nil && records.Len() > 0 && !in.Current(records)) {
		unlock, err := s.ws.Lock()
		if err != nil {
			return nil, err
		}
		defer unlock()
		if in, err = s.currentIntents(ctx, ClusterOptions{}); err != nil {
			return nil, err
		}
	}
	model, modelID, err := s.model()
	if err != nil {
		return nil, err
	}
	return coverage.NewReference(in, model, modelID), nil
}

// intentsAt swaps in the catalog of a commit, if one is given and has it.
func (s *Set) intentsAt(commit string, in *cluster.Intents) (*cluster.Intents, error) {
	if commit == "" {
		return in, nil
	}
	entries, err := s.ws.Repo.Tree(commit, s.ws.Path(workspace.IntentsFile))
	if err != nil || len(entries) == 0 {
		return in, err
	}
	contents, err := s.ws.Repo.Read(entries)
	if err != nil {
		return nil, err
	}
	catalog, err := cluster.ParseCatalog(entries[0].Path, contents[0])
	if err != nil {
		return nil, err
	}
	return cluster.NewIntents(in.Traffic, in.Records, catalog), nil
}
