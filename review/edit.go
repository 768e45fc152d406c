package review

import (
	"fmt"
	"slices"

	"goldset/casefile"
	"goldset/internal/base/files"
	"goldset/internal/base/hint"
	"goldset/internal/workspace"
)

// Edit replaces a card's contract and saves its file. The card must then be decided again.
func (s *Session) Edit(ref Ref, contract []Clause) (*Card, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	edited, err := s.rewrite([]Ref{ref}, func([]Clause) []Clause { return contract })
	if err == nil {
		err = s.dropDraft(ref.ID, typingFile)
	}
	if err != nil {
		return nil, err
	}
	return s.card(edited[0]), nil
}

// Apply adds one clause to several cards, as one step. It accepts none of them.
func (s *Session) Apply(clause Clause, refs []Ref) ([]Row, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	edited, err := s.rewrite(refs, func(contract []Clause) []Clause { return append(contract, clause) })
	return rowsOf(edited), err
}

// rewrite checks every card before it writes any.
func (s *Session) rewrite(refs []Ref, change func([]Clause) []Clause) ([]*entry, error) {
	unlock, err := s.ws.Lock()
	if err != nil {
		return nil, err
	}
	defer unlock()
	entries, items := make([]*entry, len(refs)), make([]*workspace.Item, len(refs))
	for i, ref := range refs {
		if entries[i], err = s.seen(ref); err != nil {
			return nil, err
		}
		if items[i], err = s.withContract(entries[i], change); err != nil {
			return nil, err
		}
	}
	var done step
	defer func() { s.remember(done) }()
	for i, e := range entries {
		if items[i].Digest == e.item.Digest {
			continue
		}
		before := e.item.Data
		if err := s.write(e, items[i]); err != nil {
			return nil, err
		}
		done = append(done, trace{Ref{e.item.ID, e.version}, before, e.decision})
		if err := s.record(e, decision{}); err != nil {
			return nil, err
		}
	}
	return entries, nil
}

func (s *Session) withContract(e *entry, change func([]Clause) []Clause) (*workspace.Item, error) {
	c, err := editable(e)
	if err != nil {
		return nil, err
	}
	edited := *c
	if edited.Assertions, err = parse(change(Contract(c, nil))); err != nil {
		return nil, err
	}
	for _, a := range edited.Assertions {
		if !slices.Contains(c.Assertions, a) && len(s.redactor.Find(a.Value)) > 0 {
			return nil, hint.With(fmt.Errorf("the assertion holds %w, so it was not saved", ErrPersonalData),
				"if the value is not personal, list it under redact.allow in %s", s.ws.Path(workspace.ConfigFile))
		}
	}
	data, err := casefile.Rewrite(e.item.Path, e.item.Data, &edited)
	if err != nil {
		return nil, err
	}
	return s.ws.ParseItem(e.item.Path, data)
}

func editable(e *entry) (*casefile.Case, error) {
	if e.item.Case == nil {
		return nil, fmt.Errorf("a scenario's assertions are edited in its file, %s", e.item.Path)
	}
	return e.item.Case, nil
}

// parse checks each clause, and drops repeats.
func parse(contract []Clause) ([]casefile.Assertion, error) {
	assertions := []casefile.Assertion{}
	for _, clause := range contract {
		a, err := casefile.NewAssertion(clause.Kind, clause.Value)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(assertions, a) {
			assertions = append(assertions, a)
		}
	}
	return assertions, nil
}

func (s *Session) write(e *entry, item *workspace.Item) error {
	err := files.Write(s.ws.Repo.File(item.Path), item.Data)
	if err == nil {
		e.hold(item)
	}
	return err
}
