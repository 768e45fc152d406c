package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
)

// ChangeKind is what happened to a case, or to the set.
type ChangeKind string

// The kinds of change, in the order in which a diff lists them.
const (
	Removed         ChangeKind = "removed"
	Revoked         ChangeKind = "revoked"
	Unconfirmed     ChangeKind = "unconfirmed" // no longer golden, with no revocation
	Unbacked        ChangeKind = "unbacked"    // claims a tier that nothing backs, and so fails the gate
	Unreadable      ChangeKind = "unreadable"
	ContractChanged ChangeKind = "contract_changed"
	InputChanged    ChangeKind = "input_changed"
	RoleMoved       ChangeKind = "role_moved"
	PolicyChanged   ChangeKind = "policy_changed"
	Inspected       ChangeKind = "inspected"
	Locked          ChangeKind = "locked"
	Rotated         ChangeKind = "rotated"
	Confirmed       ChangeKind = "confirmed"
	Added           ChangeKind = "added"
	Judged          ChangeKind = "judged"
	Released        ChangeKind = "released"
)

var changeOrder = []ChangeKind{
	Removed, Revoked, Unconfirmed, Unbacked, Unreadable, ContractChanged, InputChanged, RoleMoved,
	PolicyChanged, Inspected, Locked, Rotated, Confirmed, Added, Judged,
}

// Change is one thing that differs between two revisions.
type Change struct {
	Kind    ChangeKind `json:"kind"`
	ID      string     `json:"id,omitempty"`
	Path    string     `json:"path"`
	Weakens bool       `json:"weakens"` // the suite can now pass something that it would have failed
	Detail  string     `json:"detail,omitempty"`
	Input   string     `json:"input,omitempty"`
	Words   []Span     `json:"words,omitempty"`  // the contract or the input, word by word
	Hidden  bool       `json:"hidden,omitempty"` // in the locked holdout, so it has no Input or Words
}

// Diff is how a set differs between two commits. What weakens the suite comes first.
type Diff struct {
	From         string   `json:"from"`
	To           string   `json:"to"`
	GoldenBefore int      `json:"golden_before"`
	GoldenAfter  int      `json:"golden_after"`
	Changes      []Change `json:"changes"`

	// WritePatch writes the changed files as a unified diff, without the locked holdout's.
	WritePatch func(io.Writer) error `json:"-"`
}

// Span is a run of text that was kept, deleted or inserted.
type Span struct {
	Op   string `json:"op"` // "equal", "delete" or "insert"
	Text string `json:"text"`
}

// Label returns the kind in words.
func (k ChangeKind) Label() string { return strings.ReplaceAll(string(k), "_", " ") }

// Subject returns the id that changed or, for a change to the set, the file.
func (c Change) Subject() string {
	return cmp.Or(c.ID, c.Path)
}

// Summary returns the golden count and the number of changes of each kind.
func (d *Diff) Summary() string {
	counts := map[ChangeKind]int{}
	for _, c := range d.Changes {
		counts[c.Kind]++
	}
	var parts []string
	for _, kind := range changeOrder {
		if counts[kind] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[kind], kind.Label()))
		}
	}
	if len(parts) == 0 {
		return fmt.Sprintf("No changes; %d golden.", d.GoldenAfter)
	}
	return fmt.Sprintf("Golden: %d → %d. %s.", d.GoldenBefore, d.GoldenAfter, strings.Join(parts, ", "))
}

// Heading returns the title that goes above the i-th change, or "".
func (d *Diff) Heading(i int) string {
	switch {
	case i == 0 && d.Changes[0].Weakens:
		return "Weakens the suite"
	case i > 0 && d.Changes[i-1].Weakens && !d.Changes[i].Weakens:
		return "Other changes"
	}
	return ""
}

// Sort puts what weakens the suite first, and then orders the changes by kind and id.
func (d *Diff) Sort() {
	rank := func(c Change) int {
		if c.Weakens {
			return slices.Index(changeOrder, c.Kind) - len(changeOrder)
		}
		return slices.Index(changeOrder, c.Kind)
	}
	slices.SortStableFunc(d.Changes, func(a, b Change) int { return cmp.Or(rank(a)-rank(b), cmp.Compare(a.ID, b.ID)) })
}
