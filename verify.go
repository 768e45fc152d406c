package goldset

import (
	"goldset/internal/trust/gate"
	"goldset/internal/trust/ledger"
)

// VerifyOptions say which revision to check, and against which base or pin.
type VerifyOptions = gate.Options

// Verification is the gate's finding.
type Verification struct {
	OK         bool      `json:"ok"`
	Commit     string    `json:"commit"`
	Anchor     string    `json:"anchor"` // "base", "history" or "pin"
	Golden     int       `json:"golden"`
	Candidates int       `json:"candidates"`
	Digest     string    `json:"digest,omitempty"`
	Problems   []Problem `json:"problems"`
	Caveat     string    `json:"caveat,omitempty"` // what the check could not see
}

// Verify runs the gate on a commit; the working tree plays no part. If the set
// fails, it returns both the finding and an error that wraps [ErrGateFailed].
func (s *Set) Verify(opts VerifyOptions) (*Verification, error) {
	report, _, err := s.ledger.CheckVersion(opts)
	if err != nil {
		return nil, err
	}
	v := &Verification{
		OK: len(report.Problems) == 0, Commit: report.Commit, Anchor: report.Past.Kind, Golden: len(report.Golden()),
		Problems: append([]Problem{}, report.Problems...), Caveat: report.Caveat(),
	}
	for _, item := range report.Items {
		if !item.Tier.Confirmed() {
			v.Candidates++
		}
	}
	if v.OK {
		v.Digest = report.Digest()
	}
	return v, report.Err()
}

// Repairs lists what [Set.Repair] did.
type Repairs = ledger.Repairs

// Repair restores signed records that were deleted, drops damaged ones, joins
// two branches' policies, resets locked roles and revoked cases, and commits.
// Base, if not "", is one more revision whose records must be kept.
func (s *Set) Repair(base string) (Repairs, error) { return s.ledger.Repair(base) }
