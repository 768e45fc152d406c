package goldset

import (
	"errors"

	"goldset/gitstore"
	"goldset/internal/base/hint"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/ledger"
	"goldset/internal/trust/signing"
	"goldset/internal/workspace"
)

// Errors that mean a check was made, and failed.
var (
	ErrGateFailed    = gate.ErrFailed          // a claim has no backing, or a signed record is damaged or gone
	ErrNothingGolden = gate.ErrNothingGolden   // an empty suite would pass every run
	ErrHoldoutLocked = ledger.ErrHoldoutLocked // seeing the holdout takes a reason
	ErrCheckFailed   = errors.New("the check failed")
)

// Errors that mean a call could not be carried out.
var (
	ErrNoWorkspace = workspace.ErrNotFound
	ErrUnknownID   = workspace.ErrUnknownID
	ErrNoIdentity  = gitstore.ErrNoIdentity
	ErrNoKey       = signing.ErrNoKey
	ErrNotAllowed  = ledger.ErrNotAllowed
	ErrNoContract  = ledger.ErrNoContract
	ErrNoReason    = ledger.ErrNoReason
	ErrChanged     = ledger.ErrChanged
)

// GateFailure is the error behind [ErrGateFailed]. It lists every [Problem].
type GateFailure = gate.Failure

// Problem is one reason for which the gate fails, with its file, line and fix.
type Problem = gate.Problem

// Hint returns what a person can do about an error, or "".
func Hint(err error) string { return hint.Of(err) }
