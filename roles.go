package goldset

import "goldset/internal/trust/ledger"

// Split says how many cases each role has.
type Split = ledger.Split

// AssignRoles splits the committed cases into dev, regression and holdout, by
// intent, and commits. After a call with lock, no role can change, and seeing
// the holdout takes a reason.
func (s *Set) AssignRoles(lock bool) (Split, error) { return s.ledger.AssignRoles(lock) }

// RotateHoldout moves the inspected cases to regression, and starts a new
// holdout from cases that nobody has run.
func (s *Set) RotateHoldout() (Split, error) { return s.ledger.RotateHoldout() }
