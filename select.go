package goldset

import (
	"cmp"
	"context"
	"errors"

	"golang.org/x/sync/errgroup"

	"goldset/casefile"
	"goldset/internal/mining/selection"
)

// SelectOptions steer [Set.Select].
type SelectOptions struct {
	// Budget is the most new cases to write. The default is two for each intent, and at least 20.
	Budget int
}

// Selection is what [Set.Select] put in the inbox.
type Selection struct {
	Budget  int `json:"budget"`
	Intents int `json:"intents"`
	// Signals is false if no record bears a signal, so that only frequency-based mining was possible.
	Signals bool            `json:"signals"`
	Cases   []casefile.Case `json:"cases"`
}

// Select writes candidates to the inbox: failures, a typical request for each
// intent, and requests that differ from those. It clusters first if need be. It
// changes no case, and proposes no near duplicate of one, nor of a rejected one.
func (s *Set) Select(ctx context.Context, opts SelectOptions) (*Selection, error) {
	if opts.Budget < 0 {
		return nil, errors.New("the budget cannot be negative")
	}
	unlock, err := s.lock()
	if err != nil {
		return nil, err
	}
	defer unlock()
	var known selection.Known
	var reading errgroup.Group
	reading.Go(func() (err error) {
		known, err = s.known()
		return err
	})
	in, err := s.currentIntents(ctx, ClusterOptions{})
	if err := cmp.Or(reading.Wait(), err); err != nil {
		return nil, err
	}
	result := &Selection{Budget: opts.Budget, Intents: len(in.Catalog.Intents), Signals: selection.Signalled(in)}
	if result.Budget == 0 {
		result.Budget = selection.DefaultBudget(result.Intents)
	}
	s.opts.Progress("Selecting candidates", 0, 0)
	cases, err := selection.Select(ctx, in, known, result.Budget)
	if err != nil {
		return nil, err
	}
	result.Cases = append([]casefile.Case{}, cases...)
	return result, s.ws.AddToInbox(cases)
}

// known returns the working tree's cases, inbox included, and the rejected ids.
func (s *Set) known() (known selection.Known, err error) {
	items, err := s.ws.Items()
	if err != nil {
		return known, err
	}
	for _, item := range items {
		if item.Case != nil {
			known.Cases = append(known.Cases, item.Case)
		}
	}
	known.Rejected, err = s.ws.Settled()
	return known, err
}
