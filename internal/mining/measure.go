package mining

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"goldset/casefile"
	"goldset/internal/base/hint"
	"goldset/internal/base/parallel"
	"goldset/internal/mining/catalog"
	"goldset/internal/mining/cluster"
	"goldset/internal/mining/coverage"
	"goldset/internal/mining/dialogue"
	"goldset/internal/mining/selection"
	"goldset/internal/traffic/logs"
	"goldset/internal/workspace"
	"goldset/report"
)

// ErrNoIntents means that there is nothing to measure against.
var ErrNoIntents = errors.New("the set has no intents yet")

func noIntents() error {
	return hint.With(ErrNoIntents, "run `goldset ingest LOG` and `goldset cluster`; `goldset intents commit` shares them")
}

// A Basis says which cases to measure, and against which intents.
type Basis struct {
	Golden []*workspace.Item
	// The other cases and the intents are the working tree's, unless Commit is set. Then they
	// are its Items, and its intents if it has any.
	Commit string
	Items  []*workspace.Item
	Cached bool // take the intents as they are, even if records have come since
}

func (m Miner) reference(ctx context.Context, basis Basis) (*coverage.Reference, error) {
	s, err := m.load(catalog.Settings{})
	if err != nil {
		return nil, err
	}
	if basis.Commit != "" {
		c, err := catalog.At(m.Store.Workspace.Place, basis.Commit)
		if err != nil {
			return nil, err
		}
		s.Intents = cluster.NewIntents(s.Traffic, s.Records, cmp.Or(c, s.Catalog))
	} else if !basis.Cached && s.Records.Len() > 0 && !s.fresh() {
		s.Intents, err = m.refresh(ctx, Options{})
		if err != nil {
			return nil, err
		}
	}
	if !s.Complete() {
		s.Traffic = nil // the intents come from other traffic than this cache's
	}
	return coverage.NewReference(s.Intents, s.model, s.settings.Model), nil
}

// Coverage counts the golden cases of each intent: those of a taxonomy, or else of the traffic.
func (m Miner) Coverage(ctx context.Context, taxonomy []coverage.Entry, basis Basis) (*report.Coverage, error) {
	if basis.Commit == "" {
		var err error
		basis.Items, err = m.Store.Items(basis.Golden...)
		if err != nil {
			return nil, err
		}
	}
	cases := append(describe(basis.Golden, true), describe(without(basis.Items, basis.Golden), false)...)
	reference, err := m.reference(ctx, basis)
	switch {
	case err != nil:
		return nil, err
	case taxonomy != nil:
		return reference.Against(ctx, taxonomy, cases)
	case reference.Empty():
		return nil, noIntents()
	}
	return reference.Observed(ctx, cases)
}

func describe(items []*workspace.Item, golden bool) []coverage.Case {
	return parallel.Map(items, func(item *workspace.Item) coverage.Case {
		c := coverage.Case{ID: item.ID, Text: item.Text(), Intent: item.Intent, Golden: golden}
		if item.IsCase() {
			c.Text, c.Tools = dialogue.Subject(item.Case), dialogue.Exercised(item.Case)
		}
		return c
	})
}

// A Comparison is new logs to look for drift in.
type Comparison struct {
	// Read gives visit batches of whole conversations, redacted.
	Read    func(visit func([]logs.Record) error) error
	Holdout Holdout
	// Propose writes up to Budget of the most typical novel requests to the inbox. 0 asks for the default.
	Propose bool
	Budget  int
}

// Drift compares logs with the traffic as it was last clustered, or else with what is committed.
func (m Miner) Drift(ctx context.Context, c Comparison) (*report.Drift, []casefile.Case, error) {
	reference, err := m.reference(ctx, Basis{Cached: true})
	if err == nil && !reference.Sampled() {
		reference, err = m.reference(ctx, Basis{})
	}
	if err != nil {
		return nil, nil, err
	}
	items, err := m.Store.Items()
	if err != nil {
		return nil, nil, err
	}
	items = slices.DeleteFunc(items, func(item *workspace.Item) bool { return item.InInbox })
	if reference.Empty() && len(items) == 0 {
		return nil, nil, noIntents()
	}
	arrivals := reference.Arrivals(c.Propose, c.Holdout.HidesInput)
	if err := c.Read(func(batch []logs.Record) error { return arrivals.Add(ctx, batch) }); err != nil {
		return nil, nil, err
	}
	m.Progress("Comparing", 0, 0)
	drift, err := arrivals.Drift(ctx, describe(items, false))
	if err != nil || !c.Propose {
		return drift, nil, err
	}
	unlock, err := m.Store.Lock()
	if err != nil {
		return nil, nil, err
	}
	defer unlock()
	known, err := m.known(c.Holdout)
	if err != nil {
		return nil, nil, err
	}
	if c.Budget <= 0 {
		c.Budget = selection.DefaultBudget(len(drift.Intents))
	}
	candidates := arrivals.Candidates(known, c.Budget)
	return drift, candidates, m.propose(candidates)
}
