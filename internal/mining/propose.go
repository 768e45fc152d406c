package mining

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"

	"goldset/casefile"
	"goldset/internal/mining/selection"
	"goldset/internal/workspace"
	"goldset/report"
)

// Holdout is the view that says which logged requests would give away a locked holdout.
type Holdout interface {
	HidesInput(input string, history []casefile.Turn) bool
}

// known returns the working tree's cases, inbox included, and the rejected ids.
func (m Miner) known(holdout Holdout) (selection.Known, error) {
	items, err := m.Store.Items()
	if err != nil {
		return selection.Known{}, err
	}
	rejected, err := m.Store.Workspace.Settled()
	return selection.Known{Cases: workspace.CasesOf(items), Rejected: rejected, Hidden: holdout.HidesInput}, err
}

// Select writes up to budget candidates to the inbox. A budget of 0 asks for the default.
func (m Miner) Select(ctx context.Context, budget int, holdout Holdout) (*report.Selection, error) {
	if budget < 0 {
		return nil, errors.New("the budget cannot be negative")
	}
	unlock, err := m.Store.Lock()
	if err != nil {
		return nil, err
	}
	defer unlock()
	var known selection.Known
	var reading errgroup.Group
	reading.Go(func() (err error) {
		known, err = m.known(holdout)
		return err
	})
	in, err := m.current(ctx, Options{})
	if err := cmp.Or(reading.Wait(), err); err != nil {
		return nil, err
	}
	intents := len(in.Catalog.Intents)
	budget = cmp.Or(budget, selection.DefaultBudget(intents))
	m.Progress("Selecting candidates", 0, 0)
	cases, err := selection.Select(ctx, in, known, budget, selection.DefaultWeights(in.Space.Dense()))
	if err != nil {
		return nil, err
	}
	picked := &report.Selection{Budget: budget, Intents: intents, Signals: selection.Signalled(in)}
	picked.Cases = append([]casefile.Case{}, cases...)
	return picked, m.propose(cases)
}

// propose writes candidates to the inbox, and notes that the caller is shown them.
func (m Miner) propose(candidates []casefile.Case) error {
	if err := m.Store.Workspace.AddToInbox(candidates); err != nil {
		return err
	}
	for i := range candidates {
		m.Store.Workspace.MarkShown(&candidates[i])
	}
	return nil
}

// Mine lists up to limit of the failures that no golden case covers, by default 100.
// With propose, it writes those that have no case yet to the inbox.
func (m Miner) Mine(
	ctx context.Context, golden []*workspace.Item, holdout Holdout, limit int, propose bool,
) (*report.Backlog, error) {
	if limit <= 0 {
		limit = 100
	}
	unlock, err := m.Store.Lock()
	if err != nil {
		return nil, err
	}
	defer unlock()
	working, errItems := m.Store.Workspace.Items(golden...)
	rejected, errRejected := m.Store.Workspace.Settled()
	in, err := m.current(ctx, Options{})
	if err := cmp.Or(errItems, errRejected, err); err != nil {
		return nil, err
	}
	settled := selection.Known{Cases: workspace.CasesOf(golden), Rejected: rejected, Hidden: holdout.HidesInput}
	found, total, err := selection.Mine(ctx, in, settled, workspace.CasesOf(without(working, golden)), limit)
	if err != nil {
		return nil, err
	}
	backlog := &report.Backlog{Signals: selection.Signalled(in), Total: total, Failures: []report.Failure{}}
	var added []casefile.Case
	for _, f := range found {
		if f.Pending == "" && propose {
			f.Pending = f.Candidate.ID
			added = append(added, f.Candidate)
		}
		backlog.Failures = append(backlog.Failures, describeFailure(f))
	}
	backlog.Added = len(added)
	return backlog, m.Store.Workspace.AddToInbox(added)
}

// without returns the items whose ids none of the others has.
func without(items, others []*workspace.Item) []*workspace.Item {
	ids := make(map[string]bool, len(others))
	for _, item := range others {
		ids[item.ID] = true
	}
	return slices.DeleteFunc(slices.Clone(items), func(item *workspace.Item) bool { return ids[item.ID] })
}

func describeFailure(f selection.Failure) report.Failure {
	c := f.Candidate
	return report.Failure{
		ID: cmp.Or(f.Pending, c.ID), Entry: c.Source.Entry, Turn: c.Source.Turn,
		Input: c.Input, History: c.History, Output: c.Suggestion, Intent: c.Intent,
		Signals: c.Source.Reasons, Count: c.Source.Count, Failed: f.Failed, Cost: f.Cost, Note: f.Note,
		Pending: f.Pending != "",
	}
}
