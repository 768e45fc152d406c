package mining

import (
	"cmp"
	"context"

	"golang.org/x/sync/errgroup"

	"goldset/casefile"
	"goldset/internal/mining/cluster"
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
	cases, err := selection.Select(ctx, in, known, budget)
	if err != nil {
		return nil, err
	}
	picked := &report.Selection{Budget: budget, Intents: intents, Signals: selection.Signalled(in)}
	picked.Cases = append([]casefile.Case{}, cases...)
	return picked, m.Store.Workspace.AddToInbox(cases)
}

// Cases are a set's cases and scenarios, and which of them are golden.
type Cases struct {
	Items    []*workspace.Item
	IsGolden func(*workspace.Item) bool
}

// Mine lists up to limit of the failures that no golden case covers. With propose,
// it writes those that have no case yet to the inbox.
func (m Miner) Mine(
	ctx context.Context, cases Cases, holdout Holdout, limit int, propose bool,
) (*report.Backlog, error) {
	settled := selection.Known{Hidden: holdout.HidesInput}
	var pending []*casefile.Case
	for _, item := range cases.Items {
		own := workspace.CasesOf([]*workspace.Item{item})
		if cases.IsGolden(item) {
			settled.Cases = append(settled.Cases, own...)
		} else {
			pending = append(pending, own...)
		}
	}
	backlog := &report.Backlog{Failures: []report.Failure{}}
	err := m.withIntents(ctx, Options{}, func(in *cluster.Intents) (err error) {
		settled.Rejected, err = m.Store.Workspace.Settled()
		if err != nil {
			return err
		}
		found, total, err := selection.Mine(ctx, in, settled, pending, limit)
		if err != nil {
			return err
		}
		var added []casefile.Case
		for _, f := range found {
			if f.Pending == "" && propose {
				f.Pending, added = f.Candidate.ID, append(added, f.Candidate)
			}
			backlog.Failures = append(backlog.Failures, describeFailure(f))
		}
		backlog.Signals, backlog.Total, backlog.Added = selection.Signalled(in), total, len(added)
		return m.Store.Workspace.AddToInbox(added)
	})
	if err != nil {
		return nil, err
	}
	return backlog, nil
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
