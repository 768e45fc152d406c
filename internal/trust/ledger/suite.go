package ledger

import (
	"errors"
	"fmt"
	"slices"

	"goldset/casefile"
	"goldset/internal/base/hint"
	"goldset/internal/trust/gate"
	"goldset/internal/workspace"
)

// ErrHoldoutLocked means that the locked holdout was asked for without a reason.
var ErrHoldoutLocked = errors.New("the holdout is locked")

// LockedError returns [ErrHoldoutLocked] with what to do about it.
func LockedError() error {
	return hint.With(ErrHoldoutLocked, "pass --reason TEXT to see it; that records an inspection, and each one makes the holdout less honest")
}

// Inspect records and commits that the user is about to see holdout items.
func (l *Ledger) Inspect(items []*workspace.Item, reason string) (Outcome, error) {
	ids := idsOf(items)
	reason, err := l.reason(reason)
	if err != nil {
		return Outcome{}, err
	}
	return l.run(func(s *session) (Outcome, error) {
		event := &gate.Event{Kind: gate.EventInspect, Reason: reason, Cases: slices.Sorted(slices.Values(ids))}
		if err := event.Sign(s.key, s.trust.Chain); err != nil {
			return Outcome{}, err
		}
		s.writeLock(event.Line)
		outcome, err := s.commit("Inspect the holdout\n\n"+reason, ids)
		if err == nil {
			l.Notice(fmt.Sprintf("Recorded inspection %d of the holdout (%s). Push it, so that the team's count is right.",
				len(s.trust.Inspections())+1, workspace.Count(items)))
		}
		return outcome, err
	})
}

// SuiteOptions say what to take from which revision.
type SuiteOptions struct {
	gate.Options
	Role              casefile.Role
	IncludeCandidates bool
	// Holdout takes the locked holdout too. Until the caller has called [Ledger.Inspect],
	// it may show nothing about an item that [gate.Suite.Hides], other than in a total.
	Holdout bool
}

// Suite runs the gate and returns what may leave the set.
func (l *Ledger) Suite(opts SuiteOptions) (*gate.Suite, error) {
	report, version, err := l.CheckVersion(opts.Options)
	if err != nil {
		return nil, err
	}
	later, err := l.LaterTrust(report.Commit)
	if err != nil {
		return nil, err
	}
	selection := gate.Selection{Role: opts.Role, IncludeCandidates: opts.IncludeCandidates, Holdout: opts.Holdout, Later: later, Version: version}
	suite, err := report.Suite(selection)
	if errors.Is(err, gate.ErrNothingGolden) && opts.Role == casefile.Holdout && !selection.Holdout && report.Trust.Locked() {
		return nil, LockedError()
	}
	return suite, err
}

// LaterTrust returns HEAD's trust, or nil if the commit is HEAD. An old commit
// must not show what has become holdout since.
func (l *Ledger) LaterTrust(commit string) (*gate.Trust, error) {
	if head, _ := l.Workspace.Repo.Resolve("HEAD"); head == "" || head == commit {
		return nil, nil
	}
	return gate.TrustAt(l.Workspace.Place, "HEAD", gate.Pin(""))
}
