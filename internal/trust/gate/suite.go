package gate

import (
	"errors"
	"fmt"

	"goldset/casefile"
	"goldset/internal/base/display"
	"goldset/internal/base/hint"
	"goldset/internal/workspace"
)

// Selection says which of a report's items to take.
type Selection struct {
	Role              casefile.Role // "" takes every role
	IncludeCandidates bool
	// Holdout takes the locked holdout too. Whoever sets it must record an
	// inspection before showing any of it, other than in a total.
	Holdout bool
	// Hides says which items are in the locked holdout.
	Hides   func(*workspace.Item) bool
	Version string // the tag to name in the artifact, or ""
}

// Suite is what may leave the set. Only the gate can fill one, and only from a
// commit that passed, so whatever takes a Suite cannot emit an unbacked claim.
type Suite struct {
	report    *Report
	selection Selection
	items     []*workspace.Item
	hidden    map[string]bool
	left      LeftOut
}

// LeftOut counts what a suite does not hold.
type LeftOut struct {
	Candidates int `json:"candidates"`
	Holdout    int `json:"holdout"`
}

// Suite selects from a report. It fails if the set did, or if nothing is selected.
func (r *Report) Suite(selection Selection) (*Suite, error) {
	if err := r.Err(); err != nil {
		return nil, err
	}
	if r.Partial {
		return nil, errors.New("a suite needs the gate's finding on the whole set")
	}
	s := &Suite{report: r, selection: selection, hidden: map[string]bool{}}
	for _, item := range r.Items {
		role := item.Role
		if selection.Hides(item) { // whatever its file says, as after two parallel locks
			s.hidden[item.ID] = true
			role = casefile.Holdout
		}
		switch {
		case selection.Role != "" && role != selection.Role:
		case !r.golden[item.ID] && !selection.IncludeCandidates:
			s.left.Candidates++
		case s.Hides(item) && !selection.Holdout:
			s.left.Holdout++
		default:
			s.items = append(s.items, item)
		}
	}
	if len(s.items) == 0 {
		return nil, s.empty()
	}
	return s, nil
}

func (s *Suite) empty() error {
	err := fmt.Errorf("%w at %.12s", ErrNothingGolden, s.report.Commit)
	switch {
	case s.left.Holdout > 0:
		return hint.With(fmt.Errorf("%w outside the locked holdout", err),
			"confirm more cases, or pass --role holdout --reason TEXT, which records an inspection")
	case s.selection.Role != "":
		return hint.With(fmt.Errorf("%w with the role %s", err, s.selection.Role), "`goldset roles` assigns roles")
	case s.left.Candidates > 0:
		err = fmt.Errorf("%w (%s left out)", err, display.Count(s.left.Candidates, "unconfirmed candidate"))
	}
	return hint.With(err, "confirm cases with `goldset label`")
}

// Items returns the suite's cases and scenarios, by id.
func (s *Suite) Items() []*workspace.Item { return s.items }

// Golden reports whether the artifact as a whole is golden. Once candidates
// are asked for it is not, and none of its items may be marked golden.
func (s *Suite) Golden() bool { return s.report != nil && !s.selection.IncludeCandidates }

// Hides reports whether an item is in a locked holdout.
func (s *Suite) Hides(item *workspace.Item) bool { return s.hidden[item.ID] }

// Report returns the finding that the suite was drawn from.
func (s *Suite) Report() *Report { return s.report }

// Version returns the version's tag, or "" if the commit has none.
func (s *Suite) Version() string { return s.selection.Version }

// LeftOut counts the items of the chosen role that were not taken.
func (s *Suite) LeftOut() LeftOut { return s.left }
