package ledger

import (
	"errors"
	"fmt"
	"strings"

	"goldset/casefile"
	"goldset/gitstore"
	"goldset/internal/base/hint"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/holdout"
	"goldset/internal/trust/version"
	"goldset/report"
)

// CheckVersion is [gate.Check] for a Ref that may also be a version, as
// goldset/v1.2.0, v1.2.0 or 1.2.0. It returns the commit's version tag, or "".
// A version whose tag describes another golden set fails the gate, and so does an
// earlier commit that rests on a key which has since been distrusted.
func (l *Ledger) CheckVersion(opts gate.Options) (found *gate.Report, tag string, err error) {
	versions, err := version.List(l.Workspace.Place)
	if err != nil {
		return nil, "", err
	}
	asked := version.Named(versions, opts.Ref)
	if asked != nil {
		opts.Ref = asked.Commit
	}
	found, err = gate.Check(l.Workspace.Place, opts)
	if errors.Is(err, gitstore.ErrNoRevision) && hint.Of(err) == "" {
		err = hint.With(err, "`goldset version` lists the versions; `git fetch --tags` gets any that this clone lacks")
	}
	if err != nil {
		return nil, "", err
	}
	for _, v := range versions {
		if v.Commit == found.Commit {
			tag = v.Tag
		}
	}
	if asked != nil {
		tag = asked.Tag
		checkDigest(asked, found)
	}
	err = found.Reconsider()
	if revoked := found.RevokedSince; len(revoked) > 0 {
		l.Notice(fmt.Sprintf("Warning: golden at %.12s, but revoked since: %s.", found.Commit, strings.Join(revoked, ", ")))
	}
	return found, tag, err
}

func checkDigest(v *report.Version, found *gate.Report) {
	if found.Err() == nil && v.Digest != "" && v.Digest != found.Digest() {
		found.Problems = append(found.Problems, gate.Problem{
			Path: v.Tag, Line: 1, Reason: "the tag's digest is not that of the golden set at its commit",
			Fix: "fetch the tag again from a clone that you trust",
		})
	}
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
	found, tag, err := l.CheckVersion(opts.Options)
	if err != nil {
		return nil, err
	}
	view, err := holdout.Of(found)
	if err != nil {
		return nil, err
	}
	suite, err := found.Suite(gate.Selection{
		Role: opts.Role, IncludeCandidates: opts.IncludeCandidates, Version: tag,
		Holdout: opts.Holdout, Hides: view.Hides,
	})
	if errors.Is(err, gate.ErrNothingGolden) && opts.Role == casefile.Holdout && !opts.Holdout && view.Locked() {
		return nil, LockedError()
	}
	return suite, err
}
