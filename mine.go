package goldset

import (
	"context"

	"goldset/casefile"
	"goldset/internal/mining/selection"
	"goldset/internal/trust/gate"
)

// MineOptions steer [Set.Mine].
type MineOptions struct {
	// Limit is the most failures to return. The default is 100.
	Limit int
	// Candidates writes those that have no case yet to the inbox.
	Candidates bool
}

// Failure is a request that went wrong, together with its near duplicates.
type Failure struct {
	ID      string          `json:"id"`              // of its case, which it may not have yet
	Entry   string          `json:"entry,omitempty"` // the log's own id
	Input   string          `json:"input"`
	History []casefile.Turn `json:"history,omitempty"`
	Output  string          `json:"output"`
	Intent  string          `json:"intent"`
	Signals []string        `json:"signals"` // worst first
	Count   int             `json:"count"`   // exchanges
	Failed  int             `json:"failed"`  // of those, how many have a failure signal
	Cost    float64         `json:"cost,omitempty"`
	Note    string          `json:"note,omitempty"` // the logged error or comment
	Pending bool            `json:"pending"`        // it has a case that is not golden yet
}

// Backlog is the failures that no golden case covers.
type Backlog struct {
	Signals  bool      `json:"signals"` // false if no record bears one
	Total    int       `json:"total"`   // including those beyond the limit
	Failures []Failure `json:"failures"`
	Added    int       `json:"added"` // to the inbox
}

// Mine lists the signal-bearing requests that no golden case covers, worst
// first. It leaves out rejected ones, and those that would show a locked holdout.
func (s *Set) Mine(ctx context.Context, opts MineOptions) (*Backlog, error) {
	const defaultLimit = 100
	if opts.Limit <= 0 {
		opts.Limit = defaultLimit
	}
	unlock, err := s.lock()
	if err != nil {
		return nil, err
	}
	defer unlock()
	settled, pending, err := s.settledCases()
	if err != nil {
		return nil, err
	}
	in, err := s.currentIntents(ctx, ClusterOptions{})
	if err != nil {
		return nil, err
	}
	found, total, err := selection.Mine(ctx, in, settled, pending, opts.Limit)
	if err != nil {
		return nil, err
	}
	backlog := &Backlog{Signals: selection.Signalled(in), Total: total, Failures: []Failure{}}
	var added []casefile.Case
	for _, f := range found {
		c := f.Candidate
		if f.Pending != "" {
			c.ID = f.Pending
		} else if opts.Candidates {
			added = append(added, c)
		}
		backlog.Failures = append(backlog.Failures, Failure{
			ID: c.ID, Entry: c.Source.Entry, Input: c.Input, History: c.History, Output: c.Suggestion, Intent: c.Intent, Signals: c.Source.Reasons,
			Count: c.Source.Count, Failed: f.Failed, Cost: f.Cost, Note: f.Note, Pending: f.Pending != "" || opts.Candidates,
		})
	}
	if backlog.Added = len(added); len(added) == 0 {
		return backlog, nil
	}
	return backlog, s.ws.AddToInbox(added)
}

// settledCases splits the cases into the golden, hidden or rejected, and the rest.
func (s *Set) settledCases() (settled selection.Known, pending []*casefile.Case, err error) {
	gated, err := gate.Check(s.ws.Place, gate.Options{})
	if err != nil {
		return settled, nil, err
	}
	items, err := s.withWorkingItems(gated)
	if err != nil {
		return settled, nil, err
	}
	for _, item := range items {
		switch {
		case item.Case == nil:
		case gated.IsGolden(item) || gated.Trust.Hides(item):
			settled.Cases = append(settled.Cases, item.Case)
		default:
			pending = append(pending, item.Case)
		}
	}
	settled.Rejected, err = s.ws.Settled()
	return settled, pending, err
}
