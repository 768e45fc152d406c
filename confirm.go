package goldset

import "goldset/internal/trust/ledger"

// Confirmation asks for cases or scenarios to be confirmed.
type Confirmation = ledger.Confirmation

// Confirm adds the given assertions, signs the working tree's content and
// commits. It confirms all or none, and refuses a case with no contract.
func (s *Set) Confirm(c Confirmation) (Outcome, error) {
	if err := s.refresh(); err != nil {
		return Outcome{}, err
	}
	return s.ledger.Confirm(c)
}

// Revoke withdraws confirmations and commits. The cases stay, unconfirmed.
func (s *Set) Revoke(reason string, ids ...string) (Outcome, error) {
	return s.ledger.Revoke(ids, reason)
}

// Reject drops candidates so that they are not mined again, and commits their ids.
func (s *Set) Reject(ids ...string) (Outcome, error) {
	if err := s.refresh(); err != nil {
		return Outcome{}, err
	}
	return s.ledger.Reject(ids)
}

// Propose moves candidates out of the inbox and commits them, unconfirmed.
// History is permanent, so show them to a person first.
func (s *Set) Propose(ids ...string) (Outcome, error) {
	if err := s.refresh(); err != nil {
		return Outcome{}, err
	}
	return s.ledger.Propose(ids)
}
