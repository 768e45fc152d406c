package review

import (
	"slices"

	"goldset/casefile"
	"goldset/internal/reviewing"
	"goldset/internal/workspace"
)

// A step is what one action did to one or more cards, kept so that it can be undone.
type step []cardChange

// A cardChange is a card's file before and after a step, and its decision before. A decision leaves the file as it is.
type cardChange struct {
	before, after *workspace.Item
	decision      reviewing.Decision
}

func (s *Session) remember(done step) {
	if len(done) > 0 {
		s.steps[s.window] = append(s.steps[s.window], done)
	}
}

// Undo takes back this window's last edit or decision, and returns the cards that
// it concerned. Assertions and examples that others have added since stay. A step
// that cannot be told apart from their changes is dropped, with [ErrChanged].
func (s *Session) Undo() ([]Row, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.follow(); err != nil {
		return nil, err
	}
	steps := s.steps[s.window]
	if len(steps) == 0 {
		return nil, ErrNothingToUndo
	}
	last := steps[len(steps)-1]
	s.steps[s.window] = steps[:len(steps)-1]

	refs := make([]Ref, len(last))
	items := make([]*workspace.Item, len(last))
	for i, t := range last {
		e, err := s.current(t.after.ID)
		if err != nil {
			return nil, err
		}
		refs[i] = Ref{e.item.ID, e.version}
		items[i], err = s.reverted(e, t)
		if err != nil {
			return nil, err
		}
	}
	entries, unlock, err := s.lockSeen(refs)
	if err != nil {
		return nil, err
	}
	defer unlock()
	for i, e := range entries {
		if last[i].before == last[i].after {
			err = s.record(e, last[i].decision)
		} else {
			err = s.write(e, items[i])
		}
		if err != nil {
			return nil, err
		}
	}
	return rowsOf(entries), nil
}

// reverted returns an entry's item without what a step did to it.
func (q *queue) reverted(e *entry, t cardChange) (*workspace.Item, error) {
	if slices.Equal(e.item.Data, t.after.Data) {
		return t.before, nil
	}
	return q.edited(e, func(_ *entry, c *casefile.Case) error {
		before, after := t.before.Case, t.after.Case
		assertion := func(a casefile.Assertion) casefile.Assertion { return a }
		sameAssertions := slices.Equal(before.Assertions, after.Assertions)
		sameExamples := slices.EqualFunc(before.Examples, after.Examples, func(a, b casefile.Example) bool {
			return gradedKey(a) == gradedKey(b)
		})
		if sameAssertions && sameExamples { // the step was a decision, or changed the conversation
			return changed(e)
		}
		c.Assertions = revert(c.Assertions, before.Assertions, after.Assertions, assertion)
		c.Examples = revert(c.Examples, before.Examples, after.Examples, gradedKey)
		return nil
	})
}

type gradedAnswer struct {
	key  string
	good bool
}

func gradedKey(x casefile.Example) gradedAnswer { return gradedAnswer{keyOf(x.Result), x.Good} }

// revert returns a list as it is now, less what a step added to it, and with what the step took away.
func revert[T any, K comparable](now, before, after []T, key func(T) K) []T {
	in := func(list []T, value T) bool {
		return slices.ContainsFunc(list, func(other T) bool { return key(other) == key(value) })
	}
	now = slices.DeleteFunc(now, func(value T) bool { return in(after, value) && !in(before, value) })
	for _, value := range before {
		if !in(after, value) && !in(now, value) {
			now = append(now, value)
		}
	}
	return now
}
