// Package audit says what changed in a set, in terms of cases and not of lines:
// between two revisions, and over its whole history.
package audit

import (
	"cmp"
	"fmt"
	"slices"

	"goldset/casefile"
	"goldset/gitstore"
	"goldset/internal/trust/gate"
	"goldset/internal/workspace"
)

// Kind is what happened to a case, or to the set.
type Kind string

// The kinds of change, in the order in which a diff lists them.
const (
	Removed         Kind = "removed"
	Revoked         Kind = "revoked"
	Unconfirmed     Kind = "unconfirmed" // no longer golden, with no revocation
	Unbacked        Kind = "unbacked"    // claims a tier that nothing backs, and so fails the gate
	Unreadable      Kind = "unreadable"
	ContractChanged Kind = "contract_changed"
	InputChanged    Kind = "input_changed"
	RoleMoved       Kind = "role_moved"
	PolicyChanged   Kind = "policy_changed"
	Inspected       Kind = "inspected"
	Locked          Kind = "locked"
	Rotated         Kind = "rotated"
	Confirmed       Kind = "confirmed"
	Added           Kind = "added"
	Judged          Kind = "judged"
	Released        Kind = "released"
)

var order = []Kind{Removed, Revoked, Unconfirmed, Unbacked, Unreadable, ContractChanged, InputChanged, RoleMoved,
	PolicyChanged, Inspected, Locked, Rotated, Confirmed, Added, Judged}

// Change is one thing that differs between two revisions.
type Change struct {
	Kind    Kind   `json:"kind"`
	ID      string `json:"id,omitempty"`
	Path    string `json:"path"`
	Weakens bool   `json:"weakens"` // the suite can now pass something that it would have failed
	Detail  string `json:"detail,omitempty"`
	Input   string `json:"input,omitempty"`
	Words   []Span `json:"words,omitempty"`  // the contract or the input, word by word
	Hidden  bool   `json:"hidden,omitempty"` // in the locked holdout, so it has no Input or Words
}

// Diff is how a set differs between two commits. What weakens the suite comes first.
type Diff struct {
	From         string   `json:"from"`
	To           string   `json:"to"`
	GoldenBefore int      `json:"golden_before"`
	GoldenAfter  int      `json:"golden_after"`
	Changes      []Change `json:"changes"`

	place workspace.Place
	files []gitstore.Change // without the holdout's
}

// state is a set at one commit. Golden here means backed by that commit's own
// signed files; whether any were lost on the way is for the gate to say.
type state struct {
	trust  *gate.Trust
	items  map[string]*workspace.Item
	broken []gate.Problem
}

func (s *state) golden(item *workspace.Item) bool {
	return item != nil && item.Tier.Confirmed() && s.trust.Judge(item) == nil
}

// Compare describes the way from one commit to another. The holdout of either,
// and of now if that is not nil, stays hidden.
func Compare(place workspace.Place, from, to string, now *gate.Trust) (*Diff, error) {
	d := &Diff{From: from, To: to, Changes: []Change{}, place: place}
	files, err := place.Repo.Diff(from, to, place.Dir)
	if err != nil {
		return nil, err
	}
	before, after, err := readStates(place, from, to, files)
	if err != nil {
		return nil, err
	}
	hiddenPaths := map[string]bool{}
	hides := func(item *workspace.Item) bool {
		return item != nil && (before.trust.Hides(item) || after.trust.Hides(item) || now != nil && now.Hides(item))
	}
	compare := func(old, item *workspace.Item) {
		hidden := hides(old) || hides(item)
		hiddenPaths[cmp.Or(old, item).Path], hiddenPaths[cmp.Or(item, old).Path] = hidden, hidden
		d.compareItem(before, after, old, item, hidden)
	}
	for id, item := range after.items {
		compare(before.items[id], item)
	}
	for id, old := range before.items {
		if after.items[id] == nil {
			compare(old, nil)
		}
	}
	for _, problem := range after.broken { // the cause may quote the file, so verify gives it
		d.Changes = append(d.Changes, Change{Kind: Unreadable, Path: problem.Path, Weakens: true, Detail: fmt.Sprintf("line %d", problem.Line)})
	}
	d.Changes = append(d.Changes, compareSigned(place, before.trust, after.trust)...)
	d.files = slices.DeleteFunc(files, func(c gitstore.Change) bool {
		hidden, read := hiddenPaths[c.Path]
		if !read && place.IsItem(c.Path) { // unreadable on both sides, or a second file with one id
			return hides(&workspace.Item{ID: workspace.IDInName(c.Path), Role: casefile.Holdout})
		}
		return hidden
	})
	slices.SortStableFunc(d.Changes, func(a, b Change) int {
		switch {
		case a.Weakens && !b.Weakens:
			return -1
		case b.Weakens && !a.Weakens:
			return 1
		}
		return cmp.Or(slices.Index(order, a.Kind)-slices.Index(order, b.Kind), cmp.Compare(a.ID, b.ID))
	})
	return d, nil
}

// readStates parses the files that both commits share only once.
func readStates(place workspace.Place, from, to string, files []gitstore.Change) (before, after *state, err error) {
	changed := map[string]bool{}
	var old []gitstore.Entry
	for _, c := range files {
		if changed[c.Path] = true; c.Old != "" {
			old = append(old, gitstore.Entry{Path: c.Path, Blob: c.Old})
		}
	}
	entries, err := place.Repo.Tree(to, place.Path(workspace.Cases), place.Path(workspace.Scenarios))
	if err != nil {
		return nil, nil, err
	}
	if before, err = readState(place, from, old); err != nil {
		return nil, nil, err
	}
	if after, err = readState(place, to, entries); err != nil {
		return nil, nil, err
	}
	for id, item := range after.items {
		if !changed[item.Path] {
			before.items[id] = item
		}
	}
	return before, after, nil
}

func readState(place workspace.Place, commit string, entries []gitstore.Entry) (*state, error) {
	trust, err := gate.TrustAt(place, commit, gate.Pin(""))
	if err != nil {
		return nil, err
	}
	items, broken, err := gate.ReadItems(place, entries)
	s := &state{trust: trust, items: make(map[string]*workspace.Item, len(items)), broken: broken}
	for _, item := range items {
		s.items[item.ID] = item
	}
	return s, err
}
