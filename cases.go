package goldset

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"goldset/casefile"
	"goldset/internal/base/files"
	"goldset/internal/base/hint"
	"goldset/internal/traffic"
	"goldset/internal/traffic/logs"
	"goldset/internal/trust/gate"
	"goldset/internal/workspace"
	"goldset/scenarios"
)

// ErrExists means that the set already has a case for that conversation.
var ErrExists = errors.New("the case exists")

// Item is a case or a scenario of the working tree.
type Item struct {
	ID     string        `json:"id"`
	Tier   casefile.Tier `json:"trust_tier"` // as the file claims
	Role   casefile.Role `json:"set_role,omitempty"`
	Intent string        `json:"intent,omitempty"`
	Path   string        `json:"path"`   // from the top of the repository
	Golden bool          `json:"golden"` // golden at HEAD, and unchanged since
	Inbox  bool          `json:"inbox,omitempty"`
	Hidden bool          `json:"hidden,omitempty"` // in the locked holdout, so Case and Scenario are nil

	Case     *casefile.Case      `json:"-"`
	Scenario *scenarios.Scenario `json:"-"`
}

// MarshalJSON writes the fields of the item's file, and then what goldset knows about it.
func (i Item) MarshalJSON() ([]byte, error) {
	type plain Item
	type about struct {
		Path   string `json:"path"`
		Golden bool   `json:"golden"`
		Inbox  bool   `json:"inbox,omitempty"`
	}
	switch known := (about{i.Path, i.Golden, i.Inbox}); {
	case i.Case != nil:
		return json.Marshal(struct {
			*casefile.Case
			about
		}{i.Case, known})
	case i.Scenario != nil:
		return json.Marshal(struct {
			*scenarios.Scenario
			about
		}{i.Scenario, known})
	}
	return json.Marshal(plain(i))
}

func newItem(item *workspace.Item, report *gate.Report, hidden bool) Item {
	i := Item{ID: item.ID, Tier: item.Tier, Role: item.Role, Intent: item.Intent, Path: item.Path, Golden: report.IsGolden(item), Inbox: item.InInbox, Hidden: hidden}
	if !hidden {
		i.Case, i.Scenario = item.Case, item.Scenario
	}
	return i
}

// State returns one word or phrase for where the item stands.
func (i Item) State() string {
	switch {
	case i.Golden:
		return "golden"
	case i.Inbox:
		return "inbox"
	case i.Tier.Confirmed():
		return "not backed"
	}
	return "candidate"
}

// List returns the working tree's cases, scenarios and inbox, or those with the
// given ids, without the text of a locked holdout.
func (s *Set) List(ids ...string) ([]Item, error) {
	items, _, err := s.list(ids...)
	return items, err
}

func (s *Set) workingItems(ids ...string) ([]*workspace.Item, error) {
	if err := s.refresh(); err != nil {
		return nil, err
	}
	if len(ids) > 0 {
		return s.ws.Lookup(ids...)
	}
	return s.ws.Items()
}

func (s *Set) list(ids ...string) ([]Item, *gate.Report, error) {
	working, err := s.workingItems(ids...)
	if err != nil {
		return nil, nil, err
	}
	report, err := gate.Check(s.ws.Place, gate.Options{})
	if err != nil {
		return nil, nil, err
	}
	items := make([]Item, len(working))
	for i, item := range working {
		items[i] = newItem(item, report, report.Trust.Hides(item))
	}
	return items, report, nil
}

// Show returns one item by its id, or by the start of its id. One in the locked
// holdout is hidden unless there is a reason, which records an inspection.
func (s *Set) Show(id, reason string) (Item, error) {
	found, err := s.workingItems(id)
	if err != nil {
		return Item{}, err
	}
	report, err := gate.Check(s.ws.Place, gate.Options{})
	if err != nil {
		return Item{}, err
	}
	hidden := report.Trust.Hides(found[0])
	if hidden && reason != "" {
		if _, err := s.ledger.Inspect(found[:1], reason); err != nil {
			return Item{}, err
		}
		hidden = false
	}
	return newItem(found[0], report, hidden), nil
}

// Add writes a new, unconfirmed case with c's input, history, assertions and
// intent. The conversation is redacted first. It does not commit.
func (s *Set) Add(c casefile.Case) (Item, error) {
	if strings.TrimSpace(c.Input) == "" {
		return Item{}, errors.New("a case needs an input")
	}
	redactor, err := traffic.Redactor(s.ws)
	if err != nil {
		return Item{}, err
	}
	clean := redactor.Record(logs.Record{Input: c.Input, History: c.History}).Record()
	if clean.Input != c.Input || !slices.EqualFunc(clean.History, c.History, casefile.Turn.Equal) {
		s.opts.Notice("Personal data in the input was replaced by placeholders.")
	}
	added := casefile.New(clean.Input, clean.History)
	added.Assertions, added.Intent = c.Assertions, c.Intent
	item, err := s.ws.ParseItem(s.ws.CasePath(added.ID), casefile.Marshal(&added))
	if err != nil {
		return Item{}, err
	}
	if found := traffic.PersonalData(item, redactor); found != nil {
		return Item{}, hint.With(errors.New(found.Cause+" in an assertion or its intent"),
			"if the value is not personal, list it under redact.allow in %s", s.ws.Path(workspace.ConfigFile))
	}
	if existing := s.ws.Existing(added.ID); existing != "" {
		return Item{}, hint.With(fmt.Errorf("%w: %s", ErrExists, existing), "edit that file, or run `goldset confirm %s --must-mention TEXT`", added.ID)
	}
	return Item{ID: item.ID, Tier: item.Tier, Intent: item.Intent, Path: item.Path, Case: item.Case}, files.Write(s.ws.Repo.File(item.Path), item.Data)
}
