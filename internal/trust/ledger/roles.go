package ledger

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"

	"goldset/casefile"
	"goldset/internal/base/hint"
	"goldset/internal/base/parallel"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/holdout"
	"goldset/internal/trust/split"
	"goldset/internal/trust/version"
	"goldset/internal/workspace"
	"goldset/report"
)

// AssignRoles gives every committed item a role and, with lock, signs the
// split. Once it is locked, only items without a role get one.
func (l *Ledger) AssignRoles(lock bool) (report.Split, error) {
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
func (l *Ledger) RotateHoldout() (report.Split, error) {
	return l.split(func(t *transaction, members []split.Member, event *gate.Event) (string, error) {
		if !t.trust.Locked() {
			return "", hint.With(errors.New("the split is not locked"), "run `goldset roles --lock`")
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

func (l *Ledger) split(assign assigner) (result report.Split, err error) {
	result.Counts = map[casefile.Role]int{casefile.Dev: 0, casefile.Regression: 0, casefile.Holdout: 0}
	result.Outcome, err = l.run(func(t *transaction) error {
		members, err := t.committedMembers()
		if err != nil {
			return err
		}
		event := &gate.Event{Roles: map[casefile.Role][]string{}}
		message, err := assign(t, members, event)
		if err != nil {
			return err
		}
		result.Locked = event.Kind != gate.EventDraft
		for _, m := range members {
			result.Counts[m.Role]++
			if m.Released && !m.Fixed {
				result.Released++
			}
		}
		if err := t.recordSplit(event, members); err != nil {
			return err
		}
		moved, err := t.writeRoles(members)
		if err != nil {
			return err
		}
		return t.commit(message, moved...)
	})
	return result, err
}

// recordSplit writes the lock with the event, which gets the roles that the lock does not give yet.
func (t *transaction) recordSplit(event *gate.Event, members []split.Member) error {
	for _, m := range members {
		if m.Role != t.trust.LockedRole(m.Item) {
			event.Roles[m.Role] = append(event.Roles[m.Role], m.Item.ID)
		}
	}
	for role, ids := range event.Roles {
		slices.Sort(ids)
		event.Roles[role] = slices.Compact(ids)
	}
	switch {
	case len(event.Roles) == 0:
		t.writeLock()
	case event.Kind == gate.EventDraft:
		t.writeLock(event.Unsigned())
	default:
		if err := t.identity().May(casefile.HumanConfirmed); err != nil {
			return err
		}
		return t.signEvent(event)
	}
	return nil
}

func (t *transaction) signEvent(event *gate.Event) error {
	if err := event.Sign(t.key, t.trust.Chain); err != nil {
		return err
	}
	t.writeLock(event.Line)
	return nil
}

// writeLock writes the lock's signed lines, followed by more.
func (t *transaction) writeLock(more ...string) {
	path := t.Workspace.Path(workspace.LockFile)
	t.write(path, t.trust.WithLines(path, more...))
}

// writeRoles edits the files whose role changes, and returns their items.
func (t *transaction) writeRoles(members []split.Member) (moved []*workspace.Item, err error) {
	members = slices.DeleteFunc(slices.Clone(members), func(m split.Member) bool { return m.Role == m.Item.Role })
	files, errs := make([][]byte, len(members)), make([]error, len(members))
	parallel.For(len(members), func(i int) { files[i], errs[i] = t.withRole(members[i].Item, members[i].Role) })
	for i, m := range members {
		t.write(m.Item.Path, files[i])
		moved = append(moved, m.Item)
	}
	return moved, cmp.Or(errs...)
}

// withRole returns a committed file with another role. Nothing but the role may be
// committed, so it refuses a file that has other changes.
func (t *transaction) withRole(item *workspace.Item, role casefile.Role) ([]byte, error) {
	data, err := restated(t.Workspace.Place, item, item.Tier, role)
	if err != nil {
		return nil, err
	}
	onDisk, _ := os.ReadFile(t.Workspace.Repo.File(item.Path))
	if !workspace.SameLines(onDisk, item.Data) && !workspace.SameLines(onDisk, data) {
		return nil, hint.With(fmt.Errorf("%s has changes that are not committed", item.Path),
			"commit or stash them, then run this again")
	}
	return data, nil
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
		return nil, hint.With(errors.New("no case is committed"),
			"confirm cases with `goldset label`, or commit candidates with `goldset propose`")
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
	versions, err := version.List(t.Workspace.Place)
	tagged := map[string]bool{}
	for _, v := range versions {
		then, err := gate.Locate(t.Workspace.Place, v.Commit)
		if err != nil {
			return nil, err
		}
		entries, err := then.Repo.Tree(v.Commit, then.Path(workspace.Receipts))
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
