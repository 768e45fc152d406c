package ledger

import (
	"cmp"
	"errors"
	"fmt"

	"goldset/casefile"
	"goldset/internal/base/display"
	"goldset/internal/base/hint"
	"goldset/internal/trust/gate"
	"goldset/internal/workspace"
)

// ErrNotAllowed means that the policy does not let the user's key make a change.
var ErrNotAllowed = errors.New("not allowed")

// Identity is the user's key and what the policy lets it do.
type Identity struct {
	gate.Reviewer        // its Role is "" if the key is not listed
	KeyFile       string `json:"key_file"`
}

// Identity finds or makes the user's key, and looks it up in the policy.
func (l *Ledger) Identity() (Identity, error) {
	trust, err := l.Trust()
	if err != nil {
		return Identity{}, err
	}
	if len(trust.Chain) == 0 {
		return Identity{}, gate.Fail(trust.Problems)
	}
	key, err := l.Key(trust.Chain)
	if err != nil {
		return Identity{}, err
	}
	return (&transaction{Ledger: l, trust: trust, key: key}).identity(), nil
}

func (t *transaction) identity() Identity {
	reviewer := t.trust.Chain.Head().Reviewer(t.key.Fingerprint())
	if reviewer.Role == "" {
		name, _ := t.Workspace.Repo.UserName()
		reviewer = gate.NewReviewer(cmp.Or(name, "NAME"), "", t.key.Public)
	}
	return Identity{reviewer, t.key.File}
}

// AddCommand returns the line with which a maintainer lists this key as a person's.
func (i Identity) AddCommand() string {
	return fmt.Sprintf("goldset reviewers add %s --role human --key %s", display.Shell(i.Name), display.Shell(i.Key))
}

// May returns nil if the key may sign at a tier, and otherwise why not and what to do.
func (i Identity) May(tier casefile.Tier) error {
	switch {
	case i.Role.May(tier):
		return nil
	case i.Role == gate.Oracle:
		return hint.With(fmt.Errorf("%w: your key is an oracle's, and cannot sign as a person", ErrNotAllowed),
			"to confirm as an oracle, pass --oracle")
	}
	return hint.With(fmt.Errorf("%w: your key (%s) is not among the set's reviewers", ErrNotAllowed, i.KeyFile),
		"ask a maintainer to run this and push, then pull:\n  %s", i.AddCommand())
}

func (t *transaction) mustMaintain() error {
	if t.identity().Role == gate.Maintainer {
		return nil
	}
	return hint.With(fmt.Errorf("%w: only a maintainer can change who may confirm", ErrNotAllowed),
		"`goldset reviewers list` names them; if every maintainer's key is lost, see `goldset reviewers recover --help`")
}

func (t *transaction) signPolicy(p *gate.Policy) error {
	if err := p.Sign(t.key); err != nil {
		return err
	}
	p.Path = t.Workspace.Path(workspace.Policies, p.FileName())
	t.write(p.Path, p.Data)
	t.trust.Chain = append(t.trust.Chain, p)
	return nil
}
