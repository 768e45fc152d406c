package goldset

import (
	"context"
	"fmt"
	"slices"

	"goldset/casefile"
	"goldset/internal/mining/coverage"
	"goldset/internal/mining/selection"
	"goldset/internal/traffic/redact"
	"goldset/internal/workspace"
)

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

// NewIntent is a group of requests that the set does not represent.
type NewIntent = coverage.NewIntent

// Shift is a known intent whose share of the traffic has changed.
type Shift = coverage.Shift

// Drift is the new traffic that the set does not represent.
type Drift struct {
	coverage.Drift
	Candidates []casefile.Case `json:"candidates,omitempty"`
	Log        LogReport       `json:"-"`
}

// Drift compares logs with the traffic as it was last clustered, or, if the
// cache has none, with the cases and the intents' keywords. It does not ingest
// them. Above FailAbove, it returns both the report and an error that wraps
// [ErrCheckFailed].
func (s *Set) Drift(ctx context.Context, paths []string, opts DriftOptions) (*Drift, error) {
	reference, err := s.reference(ctx, "", false)
	if err == nil && len(reference.Catalog.Intents) == 0 {
		reference, err = s.reference(ctx, "", true)
	}
	if err != nil {
		return nil, err
	}
	items, err := s.ws.Items()
	if err != nil {
		return nil, err
	}
	items = slices.DeleteFunc(items, func(item *workspace.Item) bool { return item.InInbox })
	if len(reference.Catalog.Intents)+len(items) == 0 && !reference.Sampled() {
		return nil, noIntents()
	}
	arrivals := reference.Arrivals(opts.Candidates)
	log, err := s.readLogs(ctx, paths, opts.LogOptions, func(clean redact.Clean) error {
		arrivals.Add(clean.Record())
		return ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	s.opts.Progress("Comparing", 0, 0)
	found, err := arrivals.Drift(ctx, coverageCases(items, nil))
	if err != nil {
		return nil, err
	}
	drift := &Drift{Drift: *found, Log: log}
	if opts.Candidates {
		if drift.Candidates, err = s.keepDrift(arrivals, found, opts.Budget); err != nil {
			return nil, err
		}
	}
	if opts.FailAbove != nil && drift.Share > *opts.FailAbove {
		err = fmt.Errorf("%w: %.1f%% of the traffic is novel, which is above %.4g%%", ErrCheckFailed, 100*drift.Share, 100**opts.FailAbove)
	}
	return drift, err
}

func (s *Set) keepDrift(arrivals *coverage.Arrivals, found *coverage.Drift, budget int) ([]casefile.Case, error) {
	unlock, err := s.lock()
	if err != nil {
		return nil, err
	}
	defer unlock()
	known, err := s.known()
	if err != nil {
		return nil, err
	}
	if budget <= 0 {
		budget = selection.DefaultBudget(len(found.Intents))
	}
	candidates := arrivals.Candidates(found, known, budget)
	return candidates, s.ws.AddToInbox(candidates)
}
