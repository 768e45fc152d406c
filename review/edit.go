package review

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"

	"goldset/casefile"
	"goldset/internal/base/files"
	"goldset/internal/reviewing"
	"goldset/internal/workspace"
)

// Edit replaces a card's contract and saves its file. The card must then be decided again.
func (s *Session) Edit(ref Ref, contract []Clause) (*Card, error) {
	card, err := s.editOne(ref, func(_ *entry, c *casefile.Case) error { return s.setContract(c, contract) })
	if err != nil {
		return nil, err
	}
	card.Typing = nil
	return card, reviewing.Typings(s.ws).Drop(ref.ID)
}

// Apply adds one clause to several cards, as one step. It accepts none of them.
// It returns the cards that did not have the clause.
func (s *Session) Apply(clause Clause, refs []Ref) ([]Row, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	edited, err := s.rewrite(refs, func(_ *entry, c *casefile.Case) error {
		return s.setContract(c, append(clausesOf(c.Assertions), clause))
	})
	return rowsOf(edited), err
}

// A change edits a copy of an entry's case.
type change func(*entry, *casefile.Case) error

func (s *Session) editOne(ref Ref, edit change) (*Card, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, err := s.rewrite([]Ref{ref}, edit); err != nil {
		return nil, err
	}
	return s.card(s.byID[ref.ID]), nil
}

// rewrite checks every card before it writes any, and returns those that changed.
func (s *Session) rewrite(refs []Ref, edit change) (edited []*entry, err error) {
	entries, unlock, err := s.lockSeen(refs)
	if err != nil {
		return nil, err
	}
	defer unlock()
	items := make([]*workspace.Item, len(entries))
	for i, e := range entries {
		items[i], err = s.edited(e, edit)
		if err != nil {
			return nil, err
		}
	}
	var done step
	defer func() { s.remember(done) }()
	for i, e := range entries {
		if reflect.DeepEqual(items[i].Case, e.item.Case) {
			continue
		}
		before := e.item
		if err := s.write(e, items[i]); err != nil {
			return nil, err
		}
		done = append(done, cardChange{before: before, after: e.item, decision: e.decision})
		edited = append(edited, e)
	}
	return edited, nil
}

// lockSeen takes the workspace's lock, and returns the entries of cards whose files are still as they were seen.
func (q *queue) lockSeen(refs []Ref) (entries []*entry, unlock func(), err error) {
	// Loading may take the lock itself, so it comes first.
	entries = make([]*entry, len(refs))
	for i, ref := range refs {
		entries[i], err = q.seen(ref)
		if err != nil {
			return nil, nil, err
		}
	}
	unlock, err = q.ws.Lock()
	if err != nil {
		return nil, nil, err
	}
	for _, e := range entries {
		if !q.unchanged(e) || q.byID[e.item.ID] != e {
			unlock()
			return nil, nil, changed(e)
		}
	}
	return entries, unlock, nil
}

// edited returns an entry's item as a change would leave it, and writes nothing.
func (q *queue) edited(e *entry, edit change) (*workspace.Item, error) {
	if err := e.editable(); err != nil {
		return nil, err
	}
	c := editableCopy(e.item.Case)
	if err := edit(e, c); err != nil {
		return nil, err
	}
	if bytes.Equal(e.item.Data, e.item.Case.Marshal()) { // with no comments or layout to keep, this is far quicker
		return q.ws.ParseItem(e.item.Path, c.Marshal())
	}
	data, err := casefile.Rewrite(e.item.Path, e.item.Data, c)
	if err != nil {
		return nil, err
	}
	return q.ws.ParseItem(e.item.Path, data)
}

// editableCopy copies the lists that a change may write to.
func editableCopy(original *casefile.Case) *casefile.Case {
	c := *original
	c.Assertions = slices.Clone(c.Assertions)
	c.Examples = slices.Clone(c.Examples)
	c.History = slices.Clone(c.History)
	for i := range c.History {
		c.History[i].ToolCalls = slices.Clone(c.History[i].ToolCalls)
	}
	return &c
}

func (e *entry) editable() error {
	if !e.item.IsCase() {
		return fmt.Errorf("a scenario is edited in its file, %s", e.item.Path)
	}
	return nil
}

func (q *queue) setContract(c *casefile.Case, contract []Clause) error {
	assertions, err := parse(contract, c.Assertions)
	if err != nil {
		return err
	}
	for _, a := range assertions {
		if !slices.Contains(c.Assertions, a) {
			if err := q.refusePersonalData(a); err != nil {
				return err
			}
		}
	}
	c.Assertions = assertions
	return nil
}

// parse checks each clause, and drops repeats. A clause that spells one of the
// kept assertions is that assertion, and is not read as something newly typed.
func parse(contract []Clause, kept []casefile.Assertion) ([]casefile.Assertion, error) {
	assertions := []casefile.Assertion{}
	for _, clause := range contract {
		a, err := casefile.NewAssertion(clause.Kind, clause.Value)
		if at := slices.Index(clausesOf(kept), clause); at >= 0 {
			a = kept[at]
		} else if err != nil {
			return nil, err
		}
		if !slices.Contains(assertions, a) {
			assertions = append(assertions, a)
		}
	}
	return assertions, nil
}

func (q *queue) write(e *entry, item *workspace.Item) error {
	if err := files.Write(q.ws.Repo.File(item.Path), item.Data); err != nil {
		return err
	}
	e.hold(item)
	return nil
}
