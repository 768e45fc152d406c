// Package drafts keeps the work on cards that is not signed yet, for cases and decks alike.
//
// Drafts lie in the cache, a small file for each card, so that saving one costs
// the same however many there are, and two sessions do not overwrite each other's.
// Whoever saves text in a draft redacts it first.
package drafts

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"goldset/internal/base/files"
	"goldset/internal/workspace"
)

// Store holds one kind of draft, by the id of its card.
type Store[T any] struct {
	ws     *workspace.Workspace
	suffix string
}

// Of returns the store of a kind of draft, such as "decision".
func Of[T any](ws *workspace.Workspace, kind string) Store[T] { return Store[T]{ws, "." + kind} }

func (s Store[T]) folder() string { return s.ws.File(workspace.Cache, "review") }

// File returns where a card's draft lies.
func (s Store[T]) File(id string) string { return filepath.Join(s.folder(), id+s.suffix) }

// Get returns a card's draft. It takes a damaged one for none, which at worst has a card decided again.
func (s Store[T]) Get(id string) (draft T, found bool) {
	data, err := os.ReadFile(s.File(id))
	if err != nil || json.Unmarshal(data, &draft) != nil {
		return *new(T), false
	}
	return draft, true
}

// All returns every draft of this kind, by id.
func (s Store[T]) All() (map[string]T, error) {
	ids, err := s.ids()
	all := make(map[string]T, len(ids))
	for _, id := range ids {
		if draft, found := s.Get(id); found {
			all[id] = draft
		}
	}
	return all, err
}

func (s Store[T]) ids() (ids []string, err error) {
	entries, err := os.ReadDir(s.folder())
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		if id, ok := strings.CutSuffix(entry.Name(), s.suffix); ok {
			ids = append(ids, id)
		}
	}
	return ids, err
}

// Put saves a draft whole, or not at all.
func (s Store[T]) Put(id string, draft T) error {
	if _, err := s.ws.Private(workspace.Cache); err != nil {
		return err
	}
	data, err := json.Marshal(draft)
	if err != nil {
		return err
	}
	return files.Write(s.File(id), data)
}

// Drop removes a card's draft, if it has one.
func (s Store[T]) Drop(id string) error { return files.Remove(s.File(id)) }

// Rewrite puts every draft through change, which returns the id to keep it under, or "" to drop it.
// Damaged drafts and the leftovers of a killed save go too, since they may hold text that change would hide.
func (s Store[T]) Rewrite(change func(id string, draft *T) (newID string)) error {
	ids, err := s.ids()
	for _, id := range ids {
		newID := ""
		draft, found := s.Get(id)
		if found {
			newID = change(id, &draft)
		}
		if newID != "" {
			if err := s.Put(newID, draft); err != nil {
				return err
			}
		}
		if newID != id {
			err = errors.Join(err, s.Drop(id))
		}
	}
	return errors.Join(err, files.RemoveLeftovers(s.folder()))
}
