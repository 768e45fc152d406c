package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"sync"

	"goldset/casefile"
	"goldset/internal/base/hint"
)

// ErrUnknownID means that no case or scenario has an id.
var ErrUnknownID = errors.New("no such case")

// minPrefix is the shortest start of an id that may stand for it.
const minPrefix = 4

// Lookup reads the working tree's items that have these ids, or the only ids
// that start so. It reads no other file if each lies where its id says.
func (w *Workspace) Lookup(ids ...string) ([]*Item, error) {
	return w.LookupOr(ids, func(string) bool { return false })
}

// LookupOr is [Workspace.Lookup], except that a full id which has no file, and
// which known accepts, gets an item with no data.
func (w *Workspace) LookupOr(ids []string, known func(id string) bool) ([]*Item, error) {
	var all []*Item
	var broken []error
	readAll := sync.OnceValue(func() (err error) {
		all, broken, err = w.ReadableItems()
		return err
	})
	search := func(id string) (*Item, error) {
		if err := readAll(); err != nil {
			return nil, err
		}
		item, err := pick(all, id)
		switch unknown := errors.Is(err, ErrUnknownID); {
		case unknown && len(broken) > 0: // it may be that one
			return nil, broken[0]
		case unknown && known(id):
			return CaseItem(w.CasePath(id), &casefile.Case{ID: id}), nil
		}
		return item, err
	}
	var found []*Item
	seen := map[string]bool{}
	for _, id := range ids {
		item, err := w.atUsualPath(id)
		if item == nil && err == nil {
			item, err = search(id)
		}
		if err != nil {
			return nil, err
		}
		if !seen[item.ID] {
			seen[item.ID] = true
			found = append(found, item)
		}
	}
	return found, nil
}

func (w *Workspace) atUsualPath(id string) (*Item, error) {
	if err := casefile.CheckID(id); err != nil {
		return nil, fmt.Errorf("%w: %q: %w", ErrUnknownID, id, err)
	}
	for _, path := range []string{w.CasePath(id), w.ScenarioPath(id), w.InboxPath(id)} {
		item, err := w.ReadItem(path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil || item.ID == id:
			return item, err
		}
	}
	return nil, nil
}

// pick returns the item with this id, or the only one whose id starts so.
func pick(items []*Item, id string) (*Item, error) {
	var matches []*Item
	for _, item := range items {
		if item.ID == id {
			return item, nil
		}
		if len(id) >= minPrefix && strings.HasPrefix(item.ID, id) {
			matches = append(matches, item)
		}
	}
	switch len(matches) {
	case 0:
		return nil, hint.With(fmt.Errorf("%w: %s", ErrUnknownID, id), "`goldset list` shows the ids")
	case 1:
		return matches[0], nil
	}
	return nil, fmt.Errorf("%s could be %s or %s", id, matches[0].ID, matches[1].ID)
}
