package report

import (
	"errors"
	"fmt"
	"strings"

	"goldset/casefile"
)

// Outcome says what a change to the set did.
type Outcome struct {
	IDs    []string `json:"ids"`              // the cases and scenarios that it concerned
	Commit string   `json:"commit,omitempty"` // "" if nothing had to change, or if Staged
	Staged bool     `json:"staged,omitempty"` // a merge or rebase is under way, so the user commits
	What   string   `json:"-"`                // the IDs in words, as in "2 cases and 1 scenario"
}

// Split is the outcome of assigning roles. Its IDs are those whose role changed.
type Split struct {
	Outcome
	Counts map[casefile.Role]int `json:"counts"`
	Locked bool                  `json:"locked"`
	// Released counts the items that could not enter the holdout, because people may have run them.
	Released int `json:"released"`
}

// Repairs is the outcome of a repair.
type Repairs struct {
	Outcome
	Steps []string `json:"steps"` // a sentence for each thing that was put right
}

// VerifyOptions say which revision the gate checks, and against what.
type VerifyOptions struct {
	Ref  string // a revision or a version; "" is HEAD
	Base string // a revision that the change cannot rewrite, checked as well as Ref's own history
	Pin  string // a policy hash kept outside the tree; "" is GOLDSET_PIN
}

// Problem is one reason for which a set fails the gate.
type Problem struct {
	Path   string `json:"path"` // from the top of the repository
	Line   int    `json:"line"`
	ID     string `json:"id,omitempty"` // of the case or scenario, if it concerns one
	Reason string `json:"reason"`
	Fix    string `json:"fix"` // what a person can do about it
}

// String returns the problem's place and reason.
func (p Problem) String() string { return fmt.Sprintf("%s:%d: %s", p.Path, p.Line, p.Reason) }

// ErrGateFailed is what a [GateFailure] wraps.
var ErrGateFailed = errors.New("the gate failed")

// GateFailure is the error for a set that fails the gate.
type GateFailure struct{ Problems []Problem }

// Unwrap returns [ErrGateFailed].
func (f *GateFailure) Unwrap() error { return ErrGateFailed }

// Listed returns the problems that the error's message has room for.
func (f *GateFailure) Listed() []Problem { return f.Problems[:min(len(f.Problems), 20)] }

// Error counts the problems, and gives a line to each of the first.
func (f *GateFailure) Error() string {
	lines := []string{fmt.Sprintf("%v with %d problem", ErrGateFailed, len(f.Problems))}
	if len(f.Problems) != 1 {
		lines[0] += "s"
	}
	for _, p := range f.Listed() {
		lines = append(lines, "  "+p.String())
	}
	if more := len(f.Problems) - len(f.Listed()); more > 0 {
		lines = append(lines, fmt.Sprintf("  and %d more; `goldset verify --json` lists all", more))
	}
	return strings.Join(lines, "\n")
}

// ReviewerRole is what a key may sign.
type ReviewerRole string

// The roles of keys.
const (
	Maintainer ReviewerRole = "maintainer" // a human reviewer who may also change the policy
	Human      ReviewerRole = "human"
	Oracle     ReviewerRole = "oracle" // a program, which confirms only as oracle_confirmed
)

// May reports whether a key with this role may confirm at a tier.
func (r ReviewerRole) May(tier casefile.Tier) bool {
	return r == Maintainer || r == Human || r == Oracle && tier == casefile.OracleConfirmed
}

// Reviewer is one key of a policy. A person with several keys is listed once for each.
type Reviewer struct {
	Name        string       `json:"name"`
	Role        ReviewerRole `json:"role"`
	Key         string       `json:"key"` // the SSH public key, as one line
	Fingerprint string       `json:"fingerprint"`
}

// Edits sums up how cases and scenarios differ from what was last signed for them.
type Edits struct {
	IDs     []string          `json:"ids"`
	Digests map[string]string `json:"digests"` // of each as it now is, by id
	Changes []WordChange      `json:"changes"` // the most common first
	Hidden  int               `json:"hidden"`  // how many are in the locked holdout, and so in none of the Changes
}

// WordChange is some words that were replaced by others, in one case or in many.
type WordChange struct {
	Old    string   `json:"old"`    // "" if words were added
	New    string   `json:"new"`    // "" if words were removed
	Before string   `json:"before"` // the start of the line, in the first of the cases
	After  string   `json:"after"`  // the rest of that line
	IDs    []string `json:"ids"`
}
