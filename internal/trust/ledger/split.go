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
	"goldset/internal/trust/split"
	"goldset/internal/workspace"
)

// Errors of the split.
var (
	ErrNoCases   = errors.New("no case is committed")
	ErrNotLocked = errors.New("the split is not locked")
)

// Split is the outcome of assigning roles.
type Split struct {
	Outcome                       // its IDs are those whose role changed
	Counts  map[casefile.Role]int `json:"counts"`
	Locked  bool                  `json:"locked"`
	// Released counts the items that could not enter the holdout, because people may have run them.
	Released int `json:"released"`
}

// AssignRoles gives every committed item a role and, with lock, signs the
// split. Once it is locked, only items without a role get one.
func (l *Ledger) AssignRoles(lock bool) (Split, error) {
	return l.split(func(s *session, members []split.Member) (string, *gate.Event, error) {
		split.Split(members, l.Workspace.Config.Holdout)
		if !lock && !s.trust.Locked() {
			return "Assign roles", &gate.Event{Kind: gate.EventDraft}, nil
		}
		return "Lock the split of roles", &gate.Event{Kind: gate.EventLock, Round: max(1, s.trust.Round())}, nil
	})
}

// RotateHoldout moves the inspected items to regression. The new holdout is the
// rest of the old one, and a share of the items that were never confirmed,
// since no export can have held those.
func (l *Ledger) RotateHoldout() (Split, error) {
	return l.split(func(s *session, members []split.Member) (string, *gate.Event, error) {
		if !s.trust.Locked() {
			return "", nil, hint.With(ErrNotLocked, "run `goldset roles --lock`")
		}
		event, seen := &gate.Event{Kind: gate.EventRotate, Round: s.trust.Round() + 1, Roles: map[casefile.Role][]string{}}, map[string]bool{}
		for _, inspection := range s.trust.Inspections() {
			for _, id := range inspection.Cases {
				seen[id] = true
			}
		}
		split.Retire(members, seen)
		for i, m := range members {
			if len(seen) > 0 && len(s.trust.Entries(m.Item.ID)) == 0 && !s.trust.Hides(m.Item) && !s.everInspected(m.Item.ID) {
				members[i].Role, members[i].Fixed = "", false
			}
			delete(seen, m.Item.ID)
		}
		split.Split(members, l.Workspace.Config.Holdout)
		for id := range seen { // deleted since it was inspected
			event.Roles[casefile.Regression] = append(event.Roles[casefile.Regression], id)
		}
		return "Rotate the holdout", event, nil
	})
}

func (s *session) everInspected(id string) bool {
	return slices.ContainsFunc(s.trust.Events, func(e *gate.Event) bool { _, found := slices.BinarySearch(e.Cases, id); return found })
}

func (l *Ledger) split(assign func(*session, []split.Member) (message string, event *gate.Event, err error)) (result Split, err error) {
	result.Counts = map[casefile.Role]int{casefile.Dev: 0, casefile.Regression: 0, casefile.Holdout: 0}
	result.Outcome, err = l.run(func(s *session) (Outcome, error) {
		members, err := s.committedMembers()
		if err != nil {
			return Outcome{}, err
		}
		message, event, err := assign(s, members)
		if err != nil {
			return Outcome{}, err
		}
		if event.Roles == nil {
			event.Roles = map[casefile.Role][]string{}
		}
		var moved []split.Member
		for _, m := range members {
			if result.Counts[m.Role]++; m.Released && !m.Fixed {
				result.Released++
			}
			if m.Role != s.trust.LockedRole(m.Item) {
				event.Roles[m.Role] = append(event.Roles[m.Role], m.Item.ID)
			}
			if m.Role != m.Item.Role {
				moved = append(moved, m)
			}
		}
		result.Locked = event.Kind != gate.EventDraft
		if err := s.recordSplit(event); err != nil {
			return Outcome{}, err
		}
		ids, err := s.writeRoles(moved)
		if err != nil {
			return Outcome{}, err
		}
		return s.commit(message, ids)
	})
	return result, err
}

func (s *session) recordSplit(event *gate.Event) error {
	if event.Kind != gate.EventDraft && len(event.Roles) > 0 {
		if err := s.identity().May(casefile.HumanConfirmed); err != nil {
			return err
		}
		if err := event.Sign(s.key, s.trust.Chain); err != nil {
			return err
		}
	} else if len(event.Roles) > 0 {
		event.Line = event.Unsigned()
	}
	s.writeLock(event.Line)
	return nil
}

// writeLock writes the lock's signed lines, followed by more.
func (s *session) writeLock(more ...string) {
	data := []byte(gate.LockHeader)
	for _, e := range s.trust.Events {
		data = append(data, e.Line+"\n"...)
	}
	for _, line := range more {
		if line != "" {
			data = append(data, line+"\n"...)
		}
	}
	s.write(s.Workspace.Path(workspace.LockFile), data)
}

// writeRoles edits committed files. It must commit nothing but the role, so it
// refuses a file that has other changes.
func (s *session) writeRoles(moved []split.Member) (ids []string, err error) {
	w := s.Workspace
	for _, m := range moved {
		data, err := restated(w.Place, m.Item, m.Item.Tier, m.Role)
		if err != nil {
			return nil, err
		}
		onDisk, _ := os.ReadFile(w.Repo.File(m.Item.Path))
		if !workspace.SameLines(onDisk, m.Item.Data) && !workspace.SameLines(onDisk, data) {
			return nil, hint.With(fmt.Errorf("%s has changes that are not committed", m.Item.Path), "commit or stash them, then run this again")
		}
		s.write(m.Item.Path, data)
		ids = append(ids, m.Item.ID)
	}
	return ids, nil
}

// committedItems returns HEAD's items in the given folders; with none, all of them.
func (s *session) committedItems(folders ...string) ([]*workspace.Item, error) {
	w := s.Workspace
	if len(folders) == 0 {
		folders = []string{w.Path(workspace.Cases), w.Path(workspace.Scenarios)}
	}
	entries, err := w.Repo.Tree("HEAD", folders...)
	if err != nil {
		return nil, err
	}
	items, problems, err := gate.ReadItems(w.Place, entries)
	return items, errors.Join(err, gate.Fail(problems))
}

func (s *session) committedMembers() ([]split.Member, error) {
	items, err := s.committedItems()
	if err != nil {
		return nil, err
	}
	if len(items) == 0 {
		return nil, hint.With(ErrNoCases, "confirm cases with `goldset label`, or commit candidates with `goldset propose`")
	}
	tagged, err := s.taggedReceipts()
	members := make([]split.Member, len(items))
	for i, item := range items {
		members[i] = split.Member{Item: item, Role: item.Role, Released: slices.ContainsFunc(s.trust.Entries(item.ID), func(e *gate.Entry) bool {
			return tagged[e.Receipt.Hash]
		})}
		if role := s.trust.LockedRole(item); role != "" {
			members[i].Role, members[i].Fixed = role, true
		}
	}
	return members, err
}

// taggedReceipts returns the hashes of the receipts that some version holds.
func (s *session) taggedReceipts() (map[string]bool, error) {
	versions, err := s.Versions()
	tagged := map[string]bool{}
	for _, version := range versions {
		entries, err := s.Workspace.Repo.Tree(version.Commit, s.Workspace.Path(workspace.Receipts))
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
func (s *session) rolesForNew(items []*workspace.Item) (map[string]casefile.Role, error) {
	var members []split.Member
	for _, item := range items {
		if s.trust.Locked() && s.trust.LockedRole(item) == "" {
			members = append(members, split.Member{Item: item, Released: len(s.trust.Entries(item.ID)) > 0})
		}
	}
	if len(members) == 0 {
		return nil, nil
	}
	committed, err := s.committedItems()
	for _, item := range committed {
		if role := s.trust.LockedRole(item); role != "" {
			members = append(members, split.Member{Item: item, Role: role, Fixed: true})
		}
	}
	split.Extend(members, s.Workspace.Config.Holdout)
	assigned := map[string]casefile.Role{}
	for _, m := range members {
		if !m.Fixed {
			assigned[m.Item.ID] = m.Role
		}
	}
	return assigned, err
}
