package goldset

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"goldset/casefile"
	"goldset/internal/base/hint"
	"goldset/internal/mining/cluster"
	"goldset/internal/traffic/redact"
	"goldset/internal/trust/gate"
	"goldset/internal/workspace"
)

// Errors about intents.
var (
	ErrNoIntents     = errors.New("the set has no intents yet")
	ErrUnknownIntent = cluster.ErrUnknownIntent
)

func noIntents() error {
	return hint.With(ErrNoIntents, "run `goldset ingest LOG` and `goldset cluster`, and commit %s", workspace.IntentsFile)
}

// Intents lists the intents in intents.yaml, busiest first.
func (s *Set) Intents() ([]Intent, error) {
	catalog, err := s.catalog()
	if err != nil {
		return nil, err
	}
	return busiestFirst(catalog), nil
}

// RenameIntent gives an intent a name that later clusterings keep. It commits
// intents.yaml and the cases that named the intent, which stay golden.
func (s *Set) RenameIntent(old, name string) (Outcome, error) {
	return s.editIntents(fmt.Sprintf("Rename the intent %s to %s", old, name), name,
		func(c *cluster.Catalog) error { return c.Rename(old, name) })
}

// MergeIntents makes one intent of several, for later clusterings too. into is
// one of them or a new name. It commits as [Set.RenameIntent] does.
func (s *Set) MergeIntents(into string, names ...string) (Outcome, error) {
	return s.editIntents(fmt.Sprintf("Merge the intents %s into %s", strings.Join(names, ", "), into), into,
		func(c *cluster.Catalog) error { return c.Merge(into, names...) })
}

// editIntents changes the catalog, and gives the intent's cases its new name.
func (s *Set) editIntents(message, name string, edit func(*cluster.Catalog) error) (Outcome, error) {
	unlock, err := s.lock()
	if err != nil {
		return Outcome{}, err
	}
	defer unlock()
	in, err := s.storedIntents(nil)
	if err != nil {
		return Outcome{}, err
	}
	if err := edit(in.Catalog); err != nil {
		return Outcome{}, err
	}
	report, err := gate.Check(s.ws.Place, gate.Options{})
	if err != nil {
		return Outcome{}, err
	}
	items, err := s.ws.Items()
	if err != nil {
		return Outcome{}, err
	}
	numbers := in.Catalog.Numbers()
	changes := []gate.File{{Path: s.ws.Path(workspace.IntentsFile), Data: in.Catalog.Marshal()}}
	var uncommitted []*workspace.Item
	for _, item := range items {
		if n, ok := numbers[item.Intent]; !ok || n != numbers[name] || item.Intent == name || item.Case == nil {
			continue
		}
		if committed := report.Item(item.ID); committed == nil || committed.Path != item.Path || !workspace.SameLines(committed.Data, item.Data) {
			uncommitted = append(uncommitted, item)
			continue
		}
		data, err := casefile.Rewrite(item.Path, item.Data, withIntent(item, name))
		if err != nil {
			return Outcome{}, err
		}
		changes = append(changes, gate.File{Path: item.Path, Data: data})
	}
	outcome, err := s.ledger.Commit(message, changes)
	for _, item := range uncommitted {
		if err == nil {
			_, err = s.ws.Save(item, withIntent(item, name))
		}
	}
	return outcome, err
}

func withIntent(item *workspace.Item, name string) *casefile.Case {
	c := *item.Case
	c.Intent = name
	return &c
}

// forgetDerived is for when redaction gets stricter. It deletes all that was
// made from the records' text, and takes what is now masked out of the intents'
// keywords and names. The caller holds the workspace's lock.
func (s *Set) forgetDerived(redactor *redact.Redactor) error {
	in, err := s.storedIntents(nil)
	if err != nil {
		return err
	}
	if len(in.Catalog.Intents) > 0 {
		if err := s.renameInInbox(in.Catalog.Forget(in.Traffic, redactor.Text)); err != nil {
			return err
		}
		if err := s.saveCatalog(in.Catalog); err != nil {
			return err
		}
	}
	return os.RemoveAll(s.derived())
}

func (s *Set) renameInInbox(names map[string]string) error {
	if len(names) == 0 {
		return nil
	}
	items, err := s.ws.Items()
	for _, item := range items {
		if name, ok := names[item.Intent]; ok && item.InInbox && err == nil {
			_, err = s.ws.Save(item, withIntent(item, name))
		}
	}
	return err
}
