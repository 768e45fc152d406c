package ledger

import (
	"errors"
	"fmt"
	"slices"

	"goldset/casefile"
	"goldset/internal/base/display"
	"goldset/internal/base/hint"
	"goldset/internal/trust/gate"
)

// Errors of a change to the policy.
var (
	ErrUnknownReviewer = errors.New("no such reviewer")
	ErrLastMaintainer  = errors.New("the set would have no maintainer")
)

// AddReviewer lists a key, or gives a listed one another name or role.
func (l *Ledger) AddReviewer(reviewer gate.Reviewer) (Outcome, error) {
	if reviewer.Name = display.Line(reviewer.Name, 0); reviewer.Name == "" {
		return Outcome{}, errors.New("a reviewer needs a name")
	}
	return l.run(func(s *session) (Outcome, error) {
		next := s.trust.Chain.Head().Next()
		if had := next.Reviewer(reviewer.Fingerprint); had.Role != "" && had.Name != reviewer.Name {
			return Outcome{}, hint.With(fmt.Errorf("that key is already listed, as %s", had.Name), "each reviewer, and each oracle, needs a key of their own")
		}
		s.list(next, reviewer)
		return s.commitPolicy(next, fmt.Sprintf("Add %s as %s", reviewer.Name, reviewer.Role))
	})
}

// RemoveReviewer takes away the keys listed under a name, or the one with that
// fingerprint. What they confirmed so far stays golden, unless distrust is set.
// Distrust may also come later, for a key that is already removed.
func (l *Ledger) RemoveReviewer(name string, distrust bool) (Outcome, error) {
	return l.run(func(s *session) (Outcome, error) {
		next, found := s.trust.Chain.Head().Next(), false
		for _, p := range s.trust.Chain {
			for _, r := range p.Reviewers {
				if now := s.trust.Chain.Known(r.Fingerprint); now.Name == name || now.Fingerprint == name {
					found = true
					s.unlist(next, r.Fingerprint, distrust)
				}
			}
		}
		if !found {
			return Outcome{}, hint.With(fmt.Errorf("%w: %s", ErrUnknownReviewer, name), "`goldset reviewers list` shows the names")
		}
		if distrust {
			return s.commitPolicy(next, "Remove "+name+" and distrust what they confirmed")
		}
		return s.commitPolicy(next, "Remove "+name+" and keep what they confirmed")
	})
}

// Recover makes the user a maintainer when no maintainer can sign. Nothing in
// the repository can prove that this is legitimate, so every clone's gate fails
// until its owner accepts the returned hash; this clone's is accepted here.
func (l *Ledger) Recover(reason string) (pin string, outcome Outcome, err error) {
	if reason, err = l.reason(reason); err != nil {
		return "", outcome, err
	}
	outcome, err = l.run(func(s *session) (Outcome, error) {
		me, next := s.identity().Reviewer, s.trust.Chain.Head().Next()
		if me.Role == gate.Maintainer {
			return Outcome{}, errors.New("your key is a maintainer's, so there is nothing to recover")
		}
		me.Role, next.Recovery = gate.Maintainer, reason
		s.list(next, me)
		if err := s.signPolicy(next); err != nil {
			return Outcome{}, err
		}
		pin = next.Hash
		if err := l.Workspace.Repo.AddConfig(gate.RecoverySetting, pin); err != nil {
			return Outcome{}, err
		}
		return s.commit("Recover the set without a maintainer's signature\n\n"+reason, nil)
	})
	return pin, outcome, err
}

func (s *session) list(p *gate.Policy, reviewer gate.Reviewer) {
	i := slices.IndexFunc(p.Reviewers, func(r gate.Reviewer) bool { return r.Fingerprint == reviewer.Fingerprint })
	if i < 0 {
		p.Reviewers = append(p.Reviewers, reviewer)
		return
	}
	if reviewer.Role == gate.Oracle && p.Reviewers[i].Role != gate.Oracle {
		s.keep(p, reviewer.Fingerprint, false)
	}
	p.Reviewers[i] = reviewer
}

func (s *session) unlist(p *gate.Policy, fingerprint string, distrust bool) {
	s.keep(p, fingerprint, distrust)
	p.Reviewers = slices.DeleteFunc(p.Reviewers, func(r gate.Reviewer) bool { return r.Fingerprint == fingerprint })
}

// keep sets which of a key's records outlive its role. The split always does:
// dropping it would unlock the holdout.
func (s *session) keep(p *gate.Policy, signer string, distrust bool) {
	set := func(hash string, kept bool) {
		if i, listed := slices.BinarySearch(p.Keep, hash); kept && !listed {
			p.Keep = slices.Insert(p.Keep, i, hash)
		} else if !kept && listed {
			p.Keep = slices.Delete(p.Keep, i, i+1)
		}
	}
	for _, r := range s.trust.Receipts {
		if r.Signer == signer {
			set(r.Hash, !distrust && !slices.ContainsFunc(r.Entries, func(e gate.Entry) bool { return !s.trust.Counts(signer, r.Hash, e.Tier) }))
		}
	}
	for _, v := range s.trust.Verdicts {
		if v.Signer == signer {
			set(v.Hash, !distrust)
		}
	}
	for _, e := range s.trust.Events {
		if e.Signer == signer && e.Kind != gate.EventInspect {
			set(e.Hash, s.trust.Counts(signer, e.Hash, casefile.HumanConfirmed))
		}
	}
}

func (s *session) commitPolicy(next *gate.Policy, message string) (Outcome, error) {
	if head := s.trust.Chain.Head(); !slices.Equal(next.Reviewers, head.Reviewers) || !slices.Equal(next.Keep, head.Keep) {
		if err := s.mustMaintain(); err != nil {
			return Outcome{}, err
		}
		if !slices.ContainsFunc(next.Reviewers, func(r gate.Reviewer) bool { return r.Role == gate.Maintainer }) {
			return Outcome{}, hint.With(ErrLastMaintainer, "first add another with `goldset reviewers add NAME --key FILE.pub --role maintainer`")
		}
		if err := s.takeOverLostPolicy(next); err != nil {
			return Outcome{}, err
		}
		if err := s.signPolicy(next); err != nil {
			return Outcome{}, err
		}
	}
	return s.commit(message, nil)
}
