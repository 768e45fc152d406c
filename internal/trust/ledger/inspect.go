package ledger

import (
	"errors"
	"fmt"
	"slices"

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
	return l.run(func(t *transaction) error {
		if repo := l.Workspace.Repo; repo.Interrupted() || repo.Branch() == "" {
			return hint.With(fmt.Errorf("%w, and an inspection recorded here would not last", ErrHoldoutLocked),
				"finish or abort any merge or rebase, switch to a branch, and run this again")
		}
		view, err := holdout.Open(l.Workspace.Place)
		if err != nil {
			return err
		}
		ids := slices.Sorted(slices.Values(workspace.IDs(items)))
		if err := t.signEvent(&gate.Event{Kind: gate.EventInspect, Reason: reason, Cases: ids}); err != nil {
			return err
		}
		if err := t.commit("Inspect the holdout\n\n"+reason, items...); err != nil {
			return err
		}
		l.Notice(fmt.Sprintf("Recorded inspection %d of the holdout (%s). Push it, so that the team's count is right.",
			len(view.Inspections())+1, workspace.Count(items)))
		return nil
	})
}
