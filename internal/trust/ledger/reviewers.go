package ledger

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/crypto/ssh"

	"goldset/internal/base/display"
	"goldset/internal/base/files"
	"goldset/internal/base/hint"
	"goldset/internal/traffic"
	"goldset/internal/trust/gate"
)

// Errors of a change to the policy.
var (
	ErrUnknownReviewer = errors.New("no such reviewer")
	ErrLastMaintainer  = errors.New("the set would have no maintainer")
)

// ReadPublicKey reads an SSH public key from its text, or else from the file that the text names.
func ReadPublicKey(key string) (ssh.PublicKey, error) {
	if public, _, _, _, err := ssh.ParseAuthorizedKey([]byte(key)); err == nil {
		return public, nil
	}
	data, err := files.ReadText(key)
	if err != nil {
		return nil, err
	}
	public, _, _, rest, err := ssh.ParseAuthorizedKey(data)
	if err != nil {
		return nil, hint.With(fmt.Errorf("%s:1: not an SSH public key", key), "use the file that ends in .pub")
	}
	if _, _, _, _, err := ssh.ParseAuthorizedKey(rest); err == nil {
		line := bytes.Count(data[:len(data)-len(rest)], []byte("\n")) + 1
		return nil, hint.With(fmt.Errorf("%s:%d: a second key", key, line),
			"add the keys one at a time; they may share a name")
	}
	return public, nil
}

// AddReviewer lists a key, or gives a listed one another name or role.
func (l *Ledger) AddReviewer(reviewer gate.Reviewer) (Outcome, error) {
	reviewer.Name = display.Line(reviewer.Name, 0)
	if reviewer.Name == "" {
		return Outcome{}, errors.New("a reviewer needs a name")
	}
	if err := traffic.CheckReviewer(l.Workspace, reviewer.Name); err != nil {
		return Outcome{}, err
	}
	return l.run(func(t *transaction) (Outcome, error) {
		next := t.trust.Chain.Head().Next()
		if had := next.Reviewer(reviewer.Fingerprint); had.Role != "" && had.Name != reviewer.Name {
			return Outcome{}, hint.With(fmt.Errorf("that key is already listed, as %s", had.Name),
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
	return l.run(func(t *transaction) (Outcome, error) {
		branches, err := gate.OtherBranches(l.Workspace.Place, "HEAD", t.trust.Chain)
		if err != nil {
			return Outcome{}, err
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
			return Outcome{}, hint.With(fmt.Errorf("%w: %s", ErrUnknownReviewer, name),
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
	outcome, err = l.run(func(t *transaction) (Outcome, error) {
		me, next := t.identity().Reviewer, t.trust.Chain.Head().Next()
		if me.Role == gate.Maintainer {
			return Outcome{}, errors.New("your key is a maintainer's, so there is nothing to recover")
		}
		me.Role, next.Recovery = gate.Maintainer, reason
		t.list(next, me)
		if err := t.signPolicy(next); err != nil {
			return Outcome{}, err
		}
		pin = next.Hash
		if err := l.Workspace.Repo.AddConfig(gate.RecoverySetting, pin); err != nil {
			return Outcome{}, err
		}
		return t.commit("Recover the set without a maintainer's signature\n\n"+reason, nil)
	})
	return pin, outcome, err
}

func (t *transaction) list(p *gate.Policy, reviewer gate.Reviewer) {
	i := slices.IndexFunc(p.Reviewers, func(r gate.Reviewer) bool { return r.Fingerprint == reviewer.Fingerprint })
	if i < 0 {
		p.Reviewers = append(p.Reviewers, reviewer)
		return
	}
	if reviewer.Role == gate.Oracle && p.Reviewers[i].Role != gate.Oracle {
		t.keep(p, reviewer.Fingerprint, false)
	}
	p.Reviewers[i] = reviewer
}

func (t *transaction) unlist(p *gate.Policy, fingerprint string, distrust bool) {
	t.keep(p, fingerprint, distrust)
	p.Reviewers = slices.DeleteFunc(p.Reviewers, func(r gate.Reviewer) bool { return r.Fingerprint == fingerprint })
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

func (t *transaction) commitPolicy(next *gate.Policy, message string) (Outcome, error) {
	head := t.trust.Chain.Head()
	if !slices.Equal(next.Reviewers, head.Reviewers) || !slices.Equal(next.Keep, head.Keep) {
		if err := t.mustMaintain(); err != nil {
			return Outcome{}, err
		}
		if !slices.ContainsFunc(next.Reviewers, func(r gate.Reviewer) bool { return r.Role == gate.Maintainer }) {
			return Outcome{}, hint.With(ErrLastMaintainer,
				"first add another with `goldset reviewers add NAME --key FILE.pub --role maintainer`")
		}
		if err := t.takeOverLostPolicy(next); err != nil {
			return Outcome{}, err
		}
		if err := t.signPolicy(next); err != nil {
			return Outcome{}, err
		}
	}
	return t.commit(message, nil)
}
