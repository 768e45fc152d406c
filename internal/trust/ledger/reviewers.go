package ledger

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"goldset/internal/base/display"
	"goldset/internal/base/hint"
	"goldset/internal/traffic"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/signing"
	"goldset/internal/workspace"
	"goldset/report"
)

// AddReviewer lists a key, given as its text or its file, or gives a listed one another role.
func (l *Ledger) AddReviewer(name, key, role string) (Outcome, error) {
	parsedRole, errRole := gate.ParseReviewerRole(role)
	public, errKey := signing.ReadPublicKey(key)
	if err := cmp.Or(errRole, errKey); err != nil {
		return Outcome{}, err
	}
	reviewer := gate.NewReviewer(display.Line(name, 0), parsedRole, public)
	if reviewer.Name == "" {
		return Outcome{}, errors.New("a reviewer needs a name")
	}
	if err := traffic.CheckReviewer(l.Workspace, reviewer.Name); err != nil {
		return Outcome{}, err
	}
	return l.run(func(t *transaction) error {
		next := t.trust.Chain.Head().Next()
		if had := next.Reviewer(reviewer.Fingerprint); had.Role != "" && had.Name != reviewer.Name {
			return hint.With(fmt.Errorf("that key is already listed, as %s", had.Name),
				"each reviewer, and each oracle, needs a key of their own")
		}
		t.list(next, reviewer)
		return t.commitPolicy(next, fmt.Sprintf("Add %s as %s", reviewer.Name, reviewer.Role))
	})
}

// RemoveReviewer takes away the keys listed under a name, or the one with that
// fingerprint. What they confirmed so far stays golden, on any branch that this
// clone has, unless distrust is set. Distrust may also come later, for a key that
// is already removed.
func (l *Ledger) RemoveReviewer(name string, distrust bool) (Outcome, error) {
	return l.run(func(t *transaction) error {
		branches, err := gate.OtherBranches(l.Workspace.Place, "HEAD", t.trust.Chain)
		if err != nil {
			return err
		}
		for _, branch := range branches { // so that a pull request of theirs can still be merged
			t.trust.Records = append(t.trust.Records, branch.Records...)
		}
		next, found := t.trust.Chain.Head().Next(), false
		for _, p := range t.trust.Chain {
			for _, r := range p.Reviewers {
				if now := t.trust.Chain.Known(r.Fingerprint); now.Name == name || now.Fingerprint == name {
					found = true
					t.unlist(next, r.Fingerprint, distrust)
				}
			}
		}
		if !found {
			return hint.With(fmt.Errorf("no such reviewer: %s", name),
				"`goldset reviewers list` shows the names")
		}
		if distrust {
			return t.commitPolicy(next, "Remove "+name+" and distrust what they confirmed")
		}
		return t.commitPolicy(next, "Remove "+name+" and keep what they confirmed")
	})
}

// Recover makes the user a maintainer when no maintainer can sign. Nothing in
// the repository can prove that this is legitimate, so every clone's gate fails
// until its owner accepts the returned hash; this clone's is accepted here.
func (l *Ledger) Recover(reason string) (pin string, outcome Outcome, err error) {
	reason, err = l.reason(reason)
	if err != nil {
		return "", outcome, err
	}
	outcome, err = l.run(func(t *transaction) error {
		me, next := t.identity().Reviewer, t.trust.Chain.Head().Next()
		if me.Role == report.Maintainer {
			return errors.New("your key is a maintainer's, so there is nothing to recover")
		}
		me.Role, next.Recovery = report.Maintainer, reason
		t.list(next, me)
		if err := t.signPolicy(next); err != nil {
			return err
		}
		pin = next.Hash
		if err := l.Workspace.Repo.AddConfig(gate.RecoverySetting, pin); err != nil {
			return err
		}
		return t.commit("Recover the set without a maintainer's signature\n\n" + reason)
	})
	return pin, outcome, err
}

func (t *transaction) list(p *gate.Policy, reviewer report.Reviewer) {
	i := slices.IndexFunc(p.Reviewers, func(r report.Reviewer) bool { return r.Fingerprint == reviewer.Fingerprint })
	if i < 0 {
		p.Reviewers = append(p.Reviewers, reviewer)
		return
	}
	if reviewer.Role == report.Oracle && p.Reviewers[i].Role != report.Oracle {
		t.keep(p, reviewer.Fingerprint, false)
	}
	p.Reviewers[i] = reviewer
}

func (t *transaction) unlist(p *gate.Policy, fingerprint string, distrust bool) {
	t.keep(p, fingerprint, distrust)
	p.Reviewers = slices.DeleteFunc(p.Reviewers, func(r report.Reviewer) bool { return r.Fingerprint == fingerprint })
}

// keep sets which of a key's records outlive its role.
func (t *transaction) keep(p *gate.Policy, signer string, distrust bool) {
	for _, record := range t.trust.Records {
		stamp := record.Stamp()
		if stamp.Signer != signer {
			continue
		}
		i, listed := slices.BinarySearch(p.Keep, stamp.Hash)
		switch kept := record.Outlives(t.trust, distrust); {
		case kept && !listed:
			p.Keep = slices.Insert(p.Keep, i, stamp.Hash)
		case !kept && listed:
			p.Keep = slices.Delete(p.Keep, i, i+1)
		}
	}
}

// commitPolicy signs next unless it changes nothing, and commits.
func (t *transaction) commitPolicy(next *gate.Policy, message string) error {
	head := t.trust.Chain.Head()
	if slices.Equal(next.Reviewers, head.Reviewers) && slices.Equal(next.Keep, head.Keep) {
		return t.commit(message)
	}
	if err := t.mustMaintain(); err != nil {
		return err
	}
	if !slices.ContainsFunc(next.Reviewers, func(r report.Reviewer) bool { return r.Role == report.Maintainer }) {
		return hint.With(errors.New("the set would have no maintainer"),
			"first add another with `goldset reviewers add NAME --key FILE.pub --role maintainer`")
	}
	if err := t.takeOverLostPolicy(next); err != nil {
		return err
	}
	if err := t.signPolicy(next); err != nil {
		return err
	}
	return t.commit(message)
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
