package ledger

import (
	"cmp"
	"fmt"

	"goldset/internal/base/hint"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/signing"
	"goldset/internal/workspace"
	"goldset/report"
)

// Policies returns the chain that the next change would rest on. It is not empty.
func (l *Ledger) Policies() (gate.Chain, error) {
	files, _, err := l.signedFiles(workspace.Policies)
	if err != nil {
		return nil, err
	}
	trust := gate.NewTrust(l.Workspace.Place, files)
	if len(trust.Chain) == 0 {
		return nil, gate.Fail(trust.Problems)
	}
	return trust.Chain, nil
}

// Identity finds or makes the user's key, and looks it up in the policy.
func (l *Ledger) Identity() (report.Identity, error) {
	chain, err := l.Policies()
	if err != nil {
		return report.Identity{}, err
	}
	key, err := l.findKey(chain)
	if err != nil {
		return report.Identity{}, err
	}
	return l.identify(chain, key), nil
}

// findKey returns the user's key, and makes one if they have none.
func (l *Ledger) findKey(chain gate.Chain) (*signing.Key, error) {
	key, made, err := l.Keys.FindOrMake(func(fingerprint string) bool {
		return len(chain) > 0 && chain.Head().Reviewer(fingerprint).Role != ""
	})
	if made {
		l.Notice(fmt.Sprintf("You have no SSH key, so goldset made one: %s. Keep a copy of it.", key.File))
	}
	return key, err
}

func (l *Ledger) identify(chain gate.Chain, key *signing.Key) report.Identity {
	reviewer := chain.Head().Reviewer(key.Fingerprint())
	if reviewer.Role == "" {
		name, _ := l.Workspace.Repo.UserName()
		reviewer = gate.NewReviewer(cmp.Or(name, "NAME"), "", key.Public)
	}
	return report.Identity{Reviewer: reviewer, KeyFile: key.File}
}

func (t *transaction) identity() report.Identity { return t.identify(t.trust.Chain, t.key) }

func (t *transaction) mustMaintain() error {
	if t.identity().Role == report.Maintainer {
		return nil
	}
	return hint.With(fmt.Errorf("%w: only a maintainer can change who may confirm", report.ErrNotAllowed),
		"`goldset reviewers list` names them; if every maintainer's key is lost, see `goldset reviewers recover --help`")
}
