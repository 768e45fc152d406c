package goldset

import (
	"encoding/json"
	"strings"
	"time"

	"goldset/casefile"
	"goldset/internal/trust/audit"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/holdout"
	"goldset/internal/trust/ledger"
	"goldset/internal/trust/status"
	"goldset/internal/workspace"
	"goldset/report"
	"goldset/scenarios"
)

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

	// ConfirmedBy and ConfirmedAt are set by [Set.Golden]. The time is the signer's claim.
	ConfirmedBy string    `json:"-"`
	ConfirmedAt time.Time `json:"-"`

	Case     *casefile.Case      `json:"-"`
	Scenario *scenarios.Scenario `json:"-"`
}

// MarshalJSON writes the fields of the item's file, and then what goldset knows about it.
func (i Item) MarshalJSON() ([]byte, error) {
	type fields Item // without this method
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
	return json.Marshal(fields(i))
}

func newItem(item *workspace.Item, golden, hidden bool) Item {
	i := Item{
		ID: item.ID, Tier: item.Tier, Role: item.Role, Intent: item.Intent, Path: item.Path,
		Golden: golden, Inbox: item.InInbox, Hidden: hidden,
	}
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
	tree, err := s.tree(ids...)
	if err != nil {
		return nil, err
	}
	items := make([]Item, len(tree.Items))
	for i, item := range tree.Items {
		items[i] = newItem(item, tree.Head.IsGolden(item), tree.View.Hides(item))
		if item.InInbox && !items[i].Hidden {
			s.ws.MarkShown(item.Case)
		}
	}
	return items, nil
}

// Golden returns the golden cases and scenarios of HEAD, by id, without the text
// of a locked holdout. It does not read the working tree.
func (s *Set) Golden() ([]Item, error) {
	head, view, err := holdout.Check(s.ws.Place, gate.Options{})
	if err != nil {
		return nil, err
	}
	items := []Item{}
	for _, item := range head.Golden() {
		golden := newItem(item, true, view.Hides(item))
		backing, _ := head.Trust.Backing(item)
		golden.ConfirmedBy = head.Trust.Chain.NameOf(backing.Receipt.Signer)
		golden.ConfirmedAt, _ = time.Parse(time.RFC3339, backing.Receipt.Time)
		items = append(items, golden)
	}
	return items, nil
}

func (s *Set) workingItems(ids ...string) ([]*workspace.Item, error) {
	if len(ids) > 0 {
		return s.traffic.Lookup(ids...)
	}
	return s.traffic.Items()
}

// tree reads the items with some ids, or all, once the inbox is redacted by today's rules.
func (s *Set) tree(ids ...string) (status.Tree, error) {
	ws, err := s.traffic.Inbox()
	if err != nil {
		return status.Tree{}, err
	}
	return status.Read(ws, ids...)
}

// Show returns one item by its id, or by the start of its id. One in the locked
// holdout is hidden unless there is a reason, which records an inspection. An
// inbox candidate counts as shown from then on, for other programs too.
func (s *Set) Show(id, reason string) (Item, error) {
	tree, err := s.tree(id)
	if err != nil {
		return Item{}, err
	}
	item := tree.Items[0]
	golden := tree.Head.IsGolden(item)
	if tree.View.Hides(item) {
		if reason == "" {
			return newItem(item, golden, true), nil
		}
		if _, err := s.ledger.Inspect(tree.Items, reason); err != nil {
			return Item{}, err
		}
	}
	if item.InInbox {
		err = s.ws.KeepShown(item.Case)
	}
	return newItem(item, golden, false), err
}

// Unread returns the inbox candidates among ids whose logged text nobody has
// been shown. Show them to a person: from here on they can be committed.
func (s *Set) Unread(ids ...string) (unread []Item, err error) {
	items, err := s.workingItems(ids...)
	if err == nil {
		items, err = s.ledger.ShowUnread(items)
	}
	for _, item := range items {
		unread = append(unread, newItem(item, false, false))
	}
	return unread, err
}

// Add writes c as a new, unconfirmed case with the id that its text gives it.
// Personal data is replaced by placeholders, except in an assertion or the
// intent, where that would change the meaning and is refused. It does not commit.
func (s *Set) Add(c casefile.Case) (Item, error) {
	item, err := s.ledger.Add(c)
	if err != nil {
		return Item{}, err
	}
	return newItem(item, false, false), nil
}

// Confirmation asks for cases or scenarios to be confirmed as the working tree has them.
type Confirmation struct {
	IDs    []string
	Oracle bool                 // confirm as oracle_confirmed, and not as a person
	Add    []casefile.Assertion // added to each case first
	Reason string               // optional; it is redacted, and kept in the receipt
	Seen   map[string]string    // if set, the digest that each id had when the person reviewed it
	InHook bool                 // called from a pre-commit hook: the files join the commit that is under way
	// Ask is told, before signing, of assertions that may hold a customer's name or address.
	// Its error stops the signing. If it is nil, the warnings go to [Options].Notice.
	Ask func(warnings []string) error
}

// Confirm adds the given assertions, signs the working tree's content and commits.
// It confirms all or none. It refuses a case with no contract ([ErrNoContract]) or
// a faulty one ([ErrBadContract]), and an inbox candidate whose text this Set has not
// returned from [Set.Select], [Set.List], [Set.Show] or [Set.Unread] ([ErrNotShown]).
func (s *Set) Confirm(c Confirmation) (Outcome, error) {
	if _, err := s.traffic.Inbox(); err != nil {
		return Outcome{}, err
	}
	if c.Ask == nil {
		c.Ask = func(warnings []string) error {
			s.opts.Notice(strings.Join(warnings, "\n"))
			return nil
		}
	}
	return s.ledger.Confirm(ledger.Confirmation{
		IDs: c.IDs, Oracle: c.Oracle, Add: c.Add, Reason: c.Reason, Seen: c.Seen, InHook: c.InHook, Ask: c.Ask,
	})
}

// Edited sums up how the working tree's cases differ from what was last signed for
// them. To sign them again, give [Set.Confirm] its IDs, and its Digests as Seen.
func (s *Set) Edited() (*report.Edits, error) {
	tree, err := s.tree()
	if err != nil {
		return nil, err
	}
	return audit.Edits(tree.Head, tree.View, tree.Items)
}

// Revoke withdraws confirmations and commits. The cases stay, unconfirmed.
func (s *Set) Revoke(reason string, ids ...string) (Outcome, error) {
	return s.ledger.Revoke(ids, reason)
}

// Reject drops candidates so that they are not mined again, and commits their ids.
func (s *Set) Reject(ids ...string) (Outcome, error) {
	if _, err := s.traffic.Inbox(); err != nil {
		return Outcome{}, err
	}
	return s.ledger.Reject(ids)
}

// Propose moves candidates out of the inbox and commits them, unconfirmed.
// History is permanent, so it takes only those that were shown, as [Set.Confirm] does.
func (s *Set) Propose(ids ...string) (Outcome, error) {
	if _, err := s.traffic.Inbox(); err != nil {
		return Outcome{}, err
	}
	return s.ledger.Propose(ids)
}
