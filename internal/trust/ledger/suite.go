package ledger

import (
	"errors"
	"fmt"
	"slices"

	"goldset/casefile"
	"goldset/internal/base/hint"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/holdout"
	"goldset/internal/workspace"
)

// ErrHoldoutLocked means that the locked holdout was asked for, and no inspection could be recorded.
var ErrHoldoutLocked = errors.New("the holdout is locked")

// LockedError returns [ErrHoldoutLocked] with what to do about it.
func LockedError() error {
	return hint.With(ErrHoldoutLocked,
		"pass --reason TEXT to see it; that records an inspection, and each one makes the holdout less honest")
}

// Inspect records and commits that the user is about to see holdout items. If it
// fails, nothing may be shown. It needs a commit on a branch, since one that is
// only staged, or made on a detached HEAD, would vanish.
func (l *Ledger) Inspect(items []*workspace.Item, reason string) (Outcome, error) {
	reason, err := l.reason(reason)
	if err != nil {
		return Outcome{}, err
	}
	return l.run(func(t *transaction) (Outcome, error) {
		if repo := l.Workspace.Repo; repo.Interrupted() || repo.Branch() == "" {
			return Outcome{}, hint.With(fmt.Errorf("%w, and an inspection recorded here would not last", ErrHoldoutLocked),
				"finish or abort any merge or rebase, switch to a branch, and run this again")
		}
		view, err := holdout.Open(l.Workspace.Place)
		if err != nil {
			return Outcome{}, err
		}
		ids := idsOf(items)
		event := &gate.Event{Kind: gate.EventInspect, Reason: reason, Cases: slices.Sorted(slices.Values(ids))}
		if err := event.Sign(t.key, t.trust.Chain); err != nil {
			return Outcome{}, err
		}
		t.writeLock(event.Line)
		outcome, err := t.commit("Inspect the holdout\n\n"+reason, ids)
		if err == nil {
			l.Notice(fmt.Sprintf("Recorded inspection %d of the holdout (%s). Push it, so that the team's count is right.",
				len(view.Inspections())+1, workspace.Count(items)))
		}
		return outcome, err
	})
}

// SuiteOptions say what to take from which revision.
type SuiteOptions struct {
	gate.Options
	Role              casefile.Role
	IncludeCandidates bool
	// Holdout takes the locked holdout too. Until the caller has called [Ledger.Inspect], it may
	// show nothing about an item that [gate.Suite.Hides], other than in a total over all of them.
	Holdout bool
}

// Suite runs the gate and returns what may leave the set.
func (l *Ledger) Suite(opts SuiteOptions) (*gate.Suite, error) {
	report, version, err := l.CheckVersion(opts.Options)
	if err != nil {
		return nil, err
	}
	view, err := holdout.Of(report)
	if err != nil {
		return nil, err
	}
	suite, err := report.Suite(gate.Selection{
		Role: opts.Role, IncludeCandidates: opts.IncludeCandidates, Version: version,
		Holdout: opts.Holdout, Hides: view.Hides,
	})
	if errors.Is(err, gate.ErrNothingGolden) && opts.Role == casefile.Holdout && !opts.Holdout && view.Locked() {
		return nil, LockedError()
	}
	return suite, err
}
