package goldset

import (
	"fmt"
	"strings"

	"golang.org/x/crypto/ssh"

	"goldset/internal/base/files"
	"goldset/internal/base/hint"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/ledger"
)

// Reviewer is a key that may confirm, with its owner's name and role.
type Reviewer = gate.Reviewer

// Identity is the caller's key, and what the policy lets it do.
type Identity = ledger.Identity

// Reviewers lists the policy's keys.
func (s *Set) Reviewers() ([]Reviewer, error) {
	trust, err := s.ledger.Trust()
	if err != nil {
		return nil, err
	}
	if len(trust.Chain) == 0 {
		return nil, gate.Fail(trust.Problems)
	}
	return trust.Chain.Head().Reviewers, nil
}

// Identity finds the caller's key, or makes one, and looks it up in the policy.
func (s *Set) Identity() (Identity, error) { return s.ledger.Identity() }

// AddReviewer lets a key sign as "human", "oracle" or "maintainer", and commits.
// The key is a public key's file or its text. Only a maintainer may call it.
func (s *Set) AddReviewer(name, key, role string) (Outcome, error) {
	parsedRole, err := gate.ParseReviewerRole(role)
	if err != nil {
		return Outcome{}, err
	}
	public, _, _, _, err := ssh.ParseAuthorizedKey([]byte(key))
	if err != nil {
		if public, err = readPublicKey(key); err != nil {
			return Outcome{}, err
		}
	}
	return s.ledger.AddReviewer(gate.NewReviewer(name, parsedRole, public))
}

func readPublicKey(file string) (ssh.PublicKey, error) {
	data, err := files.ReadText(file)
	if err != nil {
		return nil, err
	}
	public, _, _, rest, err := ssh.ParseAuthorizedKey(data)
	if err != nil {
		return nil, hint.With(fmt.Errorf("%s:1: not an SSH public key", file), "use the file that ends in .pub")
	}
	if _, _, _, _, err := ssh.ParseAuthorizedKey(rest); err == nil {
		line := strings.Count(string(data[:len(data)-len(rest)]), "\n") + 1
		return nil, hint.With(fmt.Errorf("%s:%d: a second key", file, line), "add the keys one at a time; they may share a name")
	}
	return public, nil
}

// RemoveReviewer takes away the keys listed under a name, or the one with that
// fingerprint, and commits. What they confirmed stays golden unless distrust is set.
func (s *Set) RemoveReviewer(name string, distrust bool) (Outcome, error) {
	return s.ledger.RemoveReviewer(name, distrust)
}

// Recover makes the caller a maintainer when every maintainer's key is lost.
// Each other clone fails the gate until its owner accepts the returned pin.
func (s *Set) Recover(reason string) (pin string, outcome Outcome, err error) {
	return s.ledger.Recover(reason)
}
