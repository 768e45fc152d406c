package gate

import (
	"iter"
	"slices"

	"goldset/casefile"
	"goldset/internal/workspace"
)

// lockedRole is what the newest round that names a case says of it. Two
// branches may each have given it a role, and then its file may hold either.
type lockedRole struct {
	round int // 0 if a receipt gave the role, and not a line of the lock
	roles []casefile.Role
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
			gaveRoleEarlier := func(earlier *Entry) bool { return earlier.Role != "" && e.supersedes(earlier) }
			if e.Role != "" && !slices.ContainsFunc(entries, gaveRoleEarlier) {
				t.assign(id, e.Role, 0)
			}
		}
	}
}

// Round returns how many holdouts the set has had: 0 until the split is locked.
func (t *Trust) Round() int { return t.round }

// RoundOf returns the newest round whose line in the lock names an id, or 0.
func (t *Trust) RoundOf(id string) int { return t.roles[id].round }

// Locked reports whether the split is locked.
func (t *Trust) Locked() bool { return t.round > 0 }

// LockedRole returns the role that an item must have, or "" if it has none yet.
func (t *Trust) LockedRole(item *workspace.Item) casefile.Role {
	roles := t.roles[item.ID].roles
	switch {
	case !t.Locked() || len(roles) == 0:
		return ""
	case slices.Contains(roles, item.Role):
		return item.Role
	}
	return slices.Min(roles)
}

// Holdout yields the ids in the locked holdout. After two parallel locks, that is both holdouts.
func (t *Trust) Holdout() iter.Seq[string] {
	return func(yield func(string) bool) {
		for id, locked := range t.roles {
			if t.Locked() && slices.Contains(locked.roles, casefile.Holdout) && !yield(id) {
				return
			}
		}
	}
}

// Hides reports whether these signed files put an item in the locked holdout.
// Whether its text may be shown is for package holdout to say.
func (t *Trust) Hides(item *workspace.Item) bool {
	roles := t.roles[item.ID].roles
	if len(roles) == 0 {
		return t.Locked() && item.Role == casefile.Holdout
	}
	return t.Locked() && slices.Contains(roles, casefile.Holdout)
}

// Inspections returns the inspections, among its own events and more, of cases
// that no rotation has moved out of the holdout.
func (t *Trust) Inspections(more ...*Event) (inspections []*Event) {
	retired := func(id string) bool {
		locked := t.roles[id]
		return locked.round > 1 && !slices.Contains(locked.roles, casefile.Holdout)
	}
	seen := map[string]bool{}
	for _, e := range slices.Concat(t.Events, more) {
		if !seen[e.Hash] && slices.ContainsFunc(e.Cases, func(id string) bool { return !retired(id) }) {
			inspections = append(inspections, e)
		}
		seen[e.Hash] = true
	}
	return inspections
}
