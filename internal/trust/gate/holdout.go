package gate

import (
	"errors"
	"slices"
	"strings"

	"goldset/casefile"
	"goldset/internal/workspace"
)

// lockedRole is what the newest round that names a case says of it. Two
// branches may each have given it a role, and then either stands.
type lockedRole struct {
	round int
	roles []casefile.Role
}

func (t *Trust) readLock(file File) {
	number, seen := 0, map[string]bool{}
	for line := range strings.Lines(string(file.Data)) {
		number++
		e, err := t.event(line)
		if err != nil {
			t.Problems = append(t.Problems, Problem{Path: file.Path, Line: number, Reason: err.Error(), Fix: repairFix, Damaged: true})
		}
		if e == nil || seen[e.Hash] {
			continue
		}
		seen[e.Hash], t.Events = true, append(t.Events, e)
		for role, ids := range e.Roles {
			for _, id := range ids {
				t.assign(id, role, e.Round)
			}
		}
	}
}

// event returns a line's event if it counts in this set. Anyone's inspection
// does, since owning up to one can do no harm.
func (t *Trust) event(line string) (*Event, error) {
	e, err := ParseEvent(line)
	switch {
	case e == nil:
		return nil, err
	case e.Set != t.Chain.ID():
		return nil, errors.New("the line belongs to another set")
	case e.Kind == EventInspect && len(e.Roles) > 0:
		return nil, errors.New("an inspection cannot assign roles")
	case e.Kind != EventInspect && !t.Counts(e.Signer, e.Hash, casefile.HumanConfirmed):
		return nil, errors.New("the split is not signed by a human reviewer of this set")
	}
	return e, nil
}

func (t *Trust) assign(id string, role casefile.Role, round int) {
	switch have, ok := t.roles[id]; {
	case !ok || round > have.round:
		t.roles[id] = lockedRole{round, []casefile.Role{role}}
	case round == have.round && !slices.Contains(have.roles, role):
		t.roles[id] = lockedRole{round, append(have.roles, role)}
	}
}

// assignFromReceipts gives cases that were confirmed after the lock the role in
// their first receipt. The lock file is left alone, so branches do not conflict.
func (t *Trust) assignFromReceipts() {
	for id, entries := range t.entries {
		for _, e := range entries {
			if e.Role != "" && !slices.ContainsFunc(entries, func(earlier *Entry) bool { return earlier.Role != "" && e.supersedes(earlier) }) {
				t.assign(id, e.Role, 0)
			}
		}
	}
}

// Round returns how many holdouts the set has had: 0 until the split is locked.
func (t *Trust) Round() (round int) {
	for _, e := range t.Events {
		round = max(round, e.Round)
	}
	return round
}

// Locked reports whether the split is locked.
func (t *Trust) Locked() bool { return t.locked }

// LockedRole returns the role that an item must have, or "" if it has none yet.
func (t *Trust) LockedRole(item *workspace.Item) casefile.Role {
	roles := t.roles[item.ID].roles
	switch {
	case !t.locked || len(roles) == 0:
		return ""
	case slices.Contains(roles, item.Role):
		return item.Role
	}
	return slices.Min(roles)
}

// Hides reports whether an item is in the locked holdout, so that its text and
// its results may be shown only with a recorded inspection.
func (t *Trust) Hides(item *workspace.Item) bool {
	role := t.LockedRole(item)
	return role == casefile.Holdout || role == "" && t.locked && item.Role == casefile.Holdout
}

// Inspections returns the inspections of cases that no rotation has moved out of the holdout.
func (t *Trust) Inspections() (inspections []*Event) {
	for _, e := range t.Events {
		if slices.ContainsFunc(e.Cases, func(id string) bool {
			roles := t.roles[id].roles
			return len(roles) == 0 || slices.Contains(roles, casefile.Holdout)
		}) {
			inspections = append(inspections, e)
		}
	}
	return inspections
}
