package ledger

import (
	"errors"
	"fmt"
	"os"
	"path"
	"slices"

	"goldset/casefile"
	"goldset/internal/base/hint"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/holdout"
	"goldset/internal/trust/split"
	"goldset/internal/workspace"
	"goldset/report"
)

// Errors of the split.
var (
	ErrNoCases   = errors.New("no case is committed")
	ErrNotLocked = errors.New("the split is not locked")
)

// Split is the outcome of assigning roles.
type Split = report.Split

// AssignRoles gives every committed item a role and, with lock, signs the
// split. Once it is locked, only items without a role get one.
func (l *Ledger) AssignRoles(lock bool) (Split, error) {
	return l.split(func(t *transaction, members []split.Member, event *gate.Event) (string, error) {
		split.Split(members, l.Workspace.Config.Holdout)
		if !lock && !t.trust.Locked() {
			event.Kind = gate.EventDraft
			return "Assign roles", nil
		}
		event.Kind = gate.EventLock
		event.Round = max(1, t.trust.Round())
		return "Lock the split of roles", nil
	})
}

// RotateHoldout moves the inspected items to regression. The new holdout is the
// rest of the old one, and a share of the items that were never confirmed,
// since no export can have held those.
func (l *Ledger) RotateHoldout() (Split, error) {
	return l.split(func(t *transaction, members []split.Member, event *gate.Event) (string, error) {
		if !t.trust.Locked() {
			return "", hint.With(ErrNotLocked, "run `goldset roles --lock`")
		}
		view, err := holdout.Open(l.Workspace.Place)
		if err != nil {
			return "", err
		}
		seen := map[string]casefile.Role{}
		for _, inspection := range view.Inspections() {
			for _, id := range inspection.Cases {
				seen[id] = casefile.Regression // which stands if it has been deleted since
			}
		}
		t.rotate(members, seen)
		for id, role := range seen {
			event.Roles[role] = append(event.Roles[role], id)
		}
		event.Kind = gate.EventRotate
		event.Round = t.trust.Round() + 1
		return "Rotate the holdout", nil
	})
}

// rotate gives the members their roles for the next round, and notes those of the seen ones.
func (t *transaction) rotate(members []split.Member, seen map[string]casefile.Role) {
	split.Retire(members, func(id string) bool { return seen[id] != "" })
	for i, m := range members {
		id := m.Item.ID
		unused := !t.everConfirmed(id) && !t.trust.Hides(m.Item) && seen[id] == "" && !t.everInspected(id)
		if len(seen) > 0 && unused {
			members[i].Role, members[i].Fixed = "", false
		}
	}
	split.Split(members, t.Workspace.Config.Holdout)
	for _, m := range members {
		if seen[m.Item.ID] != "" {
			seen[m.Item.ID] = m.Role
		}
	}
}

func (t *transaction) everInspected(id string) bool {
	return slices.ContainsFunc(t.trust.Events, func(e *gate.Event) bool {
		_, found := slices.BinarySearch(e.Cases, id)
		return found
	})
}

// assigner gives the members their roles, says in the event what kind of split that is, and returns a commit message.
type assigner func(*transaction, []split.Member, *gate.Event) (message string, err error)

func (l *Ledger) split(assign assigner) (result Split, err error) {
	result.Counts = map[casefile.Role]int{casefile.Dev: 0, casefile.Regression: 0, casefile.Holdout: 0}
	result.Outcome, err = l.run(func(t *transaction) (Outcome, error) {
		members, err := t.committedMembers()
		if err != nil {
			return Outcome{}, err
		}
		event := &gate.Event{Roles: map[casefile.Role][]string{}}
		message, err := assign(t, members, event)
		if err != nil {
			return Outcome{}, err
		}
		var moved []split.Member
		for _, m := range members {
			result.Counts[m.Role]++
			if m.Released && !m.Fixed {
				result.Released++
			}
			if m.Role != t.trust.LockedRole(m.Item) {
				event.Roles[m.Role] = append(event.Roles[m.Role], m.Item.ID)
			}
			if m.Role != m.Item.Role {
				moved = append(moved, m)
			}
		}
		for role, ids := range event.Roles {
			slices.Sort(ids)
			event.Roles[role] = slices.Compact(ids)
		}
		result.Locked = event.Kind != gate.EventDraft
		if err := t.recordSplit(event); err != nil {
			return Outcome{}, err
		}
		ids, err := t.writeRoles(moved)
		if err != nil {
			return Outcome{}, err
		}
		return t.commit(message, ids)
	})
	return result, err
}

func (t *transaction) recordSplit(event *gate.Event) error {
	if event.Kind != gate.EventDraft && len(event.Roles) > 0 {
		if err := t.identity().May(casefile.HumanConfirmed); err != nil {
			return err
		}
		if err := event.Sign(t.key, t.trust.Chain); err != nil {
			return err
		}
	} else if len(event.Roles) > 0 {
		event.Line = event.Unsigned()
	}
	t.writeLock(event.Line)
	return nil
}

// writeLock writes the lock's signed lines, followed by more.
func (t *transaction) writeLock(more ...string) {
	data := []byte(gate.LockHeader)
	for _, e := range t.trust.Events {
		data = append(data, e.Line+"\n"...)
	}
	for _, line := range more {
		if line != "" {
			data = append(data, line+"\n"...)
		}
	}
	t.write(t.Workspace.Path(workspace.LockFile), data)
}

// writeRoles edits committed files. It must commit nothing but the role, so it
// refuses a file that has other changes.
func (t *transaction) writeRoles(moved []split.Member) (ids []string, err error) {
	w := t.Workspace
	for _, m := range moved {
		data, err := restated(w.Place, m.Item, m.Item.Tier, m.Role)
		if err != nil {
			return nil, err
		}
		onDisk, _ := os.ReadFile(w.Repo.File(m.Item.Path))
		if !workspace.SameLines(onDisk, m.Item.Data) && !workspace.SameLines(onDisk, data) {
			return nil, hint.With(fmt.Errorf("%s has changes that are not committed", m.Item.Path),
				"commit or stash them, then run this again")
		}
		t.write(m.Item.Path, data)
		ids = append(ids, m.Item.ID)
	}
	return ids, nil
}

func (t *transaction) committedItems() ([]*workspace.Item, error) {
	items, problems, err := gate.ItemsAt(t.Workspace.Place, "HEAD")
	return items, errors.Join(err, gate.Fail(problems))
}

func (t *transaction) committedMembers() ([]split.Member, error) {
	items, err := t.committedItems()
	if err != nil {
		return nil, err
	}
	if len(items) == 0 {
		return nil, hint.With(ErrNoCases, "confirm cases with `goldset label`, or commit candidates with `goldset propose`")
	}
	tagged, err := t.taggedReceipts()
	members := make([]split.Member, len(items))
	for i, item := range items {
		released := slices.ContainsFunc(t.trust.Entries(item.ID), func(e *gate.Entry) bool {
			return tagged[e.Receipt.Hash]
		})
		members[i] = split.Member{Item: item, Role: item.Role, Released: released}
		if role := t.trust.LockedRole(item); role != "" {
			members[i].Role, members[i].Fixed = role, true
		}
	}
	return members, err
}

// taggedReceipts returns the hashes of the receipts that some version holds.
func (t *transaction) taggedReceipts() (map[string]bool, error) {
	versions, err := t.Versions()
	tagged := map[string]bool{}
	for _, version := range versions {
		then, err := gate.Locate(t.Workspace.Place, version.Commit)
		if err != nil {
			return nil, err
		}
		entries, err := then.Repo.Tree(version.Commit, then.Path(workspace.Receipts))
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			tagged[path.Base(entry.Path)] = true
		}
	}
	return tagged, err
}

// rolesForNew returns roles for those of items that the locked split does not name yet.
func (t *transaction) rolesForNew(items []*workspace.Item) (map[string]casefile.Role, error) {
	var members []split.Member
	for _, item := range items {
		if t.trust.Locked() && t.trust.LockedRole(item) == "" {
			members = append(members, split.Member{Item: item, Released: t.everConfirmed(item.ID)})
		}
	}
	if len(members) == 0 {
		return nil, nil
	}
	committed, err := t.committedItems()
	for _, item := range committed {
		if role := t.trust.LockedRole(item); role != "" {
			members = append(members, split.Member{Item: item, Role: role, Fixed: true})
		}
	}
	split.Extend(members, t.Workspace.Config.Holdout)
	assigned := map[string]casefile.Role{}
	for _, m := range members {
		if !m.Fixed {
			assigned[m.Item.ID] = m.Role
		}
	}
	return assigned, err
}
