package report

import (
	"errors"
	"fmt"
	"strings"

	"goldset/casefile"
	"goldset/internal/base/display"
	"goldset/internal/base/hint"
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

// Verification is the gate's finding.
type Verification struct {
	OK         bool      `json:"ok"`
	Commit     string    `json:"commit"`
	Anchor     string    `json:"anchor"` // "base", "history" or "pin"
	Golden     int       `json:"golden"`
	Candidates int       `json:"candidates"`
	Digest     string    `json:"digest,omitempty"` // of the golden set, if it passed
	Problems   []Problem `json:"problems"`
	Caveat     string    `json:"caveat,omitempty"` // what the check could not see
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
	lines := []string{fmt.Sprintf("%v with %s", ErrGateFailed, display.Count(len(f.Problems), "problem"))}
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

// ErrNotAllowed means that the policy does not let the user's key make a change.
var ErrNotAllowed = errors.New("not allowed")

// Identity is the user's key, and what the policy lets it do.
type Identity struct {
	Reviewer        // its Role is "" if the key is not listed
	KeyFile  string `json:"key_file"`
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
	case i.Role == Oracle:
		return hint.With(fmt.Errorf("%w: your key is an oracle's, and cannot sign as a person", ErrNotAllowed),
			"to confirm as an oracle, pass --oracle")
	}
	return hint.With(fmt.Errorf("%w: your key (%s) is not among the set's reviewers", ErrNotAllowed, i.KeyFile),
		"ask a maintainer to run this and push, then pull:\n  %s", i.AddCommand())
}

// Status is where a set stands, and what to do next.
type Status struct {
	Name       string                `json:"name"`
	Commit     string                `json:"commit"`
	Version    string                `json:"version,omitempty"` // the newest
	Pin        string                `json:"pin"`               // the newest policy's hash
	Records    int                   `json:"records"`
	Intents    int                   `json:"intents"`
	Inbox      int                   `json:"inbox"`
	Candidates int                   `json:"candidates"` // unconfirmed, and out of the inbox
	Unbacked   int                   `json:"unbacked"`   // claim a tier, but are not golden at HEAD as they stand
	Golden     int                   `json:"golden"`
	Tested     int                   `json:"tested"` // golden cases whose contracts have examples
	Roles      map[casefile.Role]int `json:"roles"`  // of the golden ones
	Holdout    HoldoutStatus         `json:"holdout"`
	IdleHooks  []string              `json:"idle_hooks"` // the git hooks that do not run goldset in this clone
	Problems   []Problem             `json:"problems"`
	Next       string                `json:"next"` // a command
}

// HoldoutStatus says how honest the holdout still is, going by every branch of the clone.
type HoldoutStatus struct {
	Locked      bool `json:"locked"`
	Inspections int  `json:"inspections"`
	Compromised bool `json:"compromised"` // inspected more often than the config allows
}

// InstalledHook is one hook's file, and whether installing changed it.
type InstalledHook struct {
	Path    string `json:"path"`
	Changed bool   `json:"changed"`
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
