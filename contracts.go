package goldset

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"goldset/casefile"
	"goldset/internal/base/display"
	"goldset/internal/base/files"
	"goldset/internal/base/parallel"
	"goldset/internal/suite/contract"
	"goldset/internal/traffic"
	"goldset/internal/trust/holdout"
	"goldset/internal/trust/ledger"
	"goldset/internal/workspace"
)

// Linted is what is wrong with one case's contract.
type Linted struct {
	ID       string             `json:"id"`
	Findings []casefile.Finding `json:"findings"`
}

// Lint tests the contracts of the given cases of the working tree, or of all, and
// returns those that have findings. If any could not be signed as it is, the
// error wraps [ErrCheckFailed]. A locked holdout is left out.
func (s *Set) Lint(ids ...string) ([]Linted, error) {
	cases, library, err := s.withEvidence(ids)
	if err != nil {
		return nil, err
	}
	linted := parallel.Map(cases, func(c *casefile.Case) Linted {
		return Linted{c.ID, contract.Lint(c, library.Evidence(c))}
	})
	linted = slices.DeleteFunc(linted, func(l Linted) bool { return len(l.Findings) == 0 })
	blocked := 0
	for _, l := range linted {
		if l.Findings[0].Kind.Blocks() {
			blocked++
		}
	}
	if blocked > 0 {
		return linted, fmt.Errorf("%w: %s cannot be signed", ErrCheckFailed, display.Count(blocked, "contract"))
	}
	return linted, nil
}

// Suggestion is the assertions that are on offer for one case, best first.
type Suggestion struct {
	ID         string               `json:"id"`
	Assertions []casefile.Assertion `json:"assertions"`
}

// Suggest offers assertions for the given cases of the working tree, or for all.
// It changes nothing: a person accepts each one. A locked holdout is left out.
func (s *Set) Suggest(ids ...string) ([]Suggestion, error) {
	cases, library, err := s.withEvidence(ids)
	if err != nil {
		return nil, err
	}
	return parallel.Map(cases, func(c *casefile.Case) Suggestion {
		return Suggestion{c.ID, contract.Suggest(c, library.Evidence(c))}
	}), nil
}

// withEvidence returns the cases that are asked for, and all that the set knows about them.
func (s *Set) withEvidence(ids []string) ([]*casefile.Case, *contract.Library, error) {
	all, _, err := s.visibleItems()
	if err != nil {
		return nil, nil, err
	}
	asked := all
	if len(ids) > 0 {
		asked, _, err = s.visibleItems(ids...)
		if err != nil {
			return nil, nil, err
		}
	}
	records, err := s.traffic.Records()
	if err != nil {
		return nil, nil, err
	}
	library, err := contract.NewLibrary(workspace.CasesOf(all), records)
	return workspace.CasesOf(asked), library, err
}

// visibleItems returns the working tree's items outside a locked holdout, and how
// many are in it. To ask for one of those by its id is an error.
func (s *Set) visibleItems(ids ...string) (visible []*workspace.Item, hidden int, err error) {
	items, err := s.workingItems(ids...)
	if err != nil {
		return nil, 0, err
	}
	view, err := holdout.Open(s.ws.Place)
	if err != nil {
		return nil, 0, err
	}
	visible = slices.DeleteFunc(slices.Clone(items), view.Hides)
	hidden = len(items) - len(visible)
	if hidden > 0 && len(ids) > 0 {
		return nil, 0, ledger.LockedError()
	}
	return visible, hidden, nil
}

// Replaced says what [Set.Replace] changed.
type Replaced struct {
	IDs []string `json:"ids"`
	// Holdout is how many cases were not looked at, since they are in the locked holdout.
	Holdout int `json:"holdout,omitempty"`
}

// Replace changes words in the contracts of the given cases of the working tree,
// or of all. It commits nothing, and a golden case is golden again only once it is confirmed.
func (s *Set) Replace(old, replacement string, ids ...string) (Replaced, error) {
	if strings.TrimSpace(old) == "" {
		return Replaced{}, errors.New("the words to replace are empty")
	}
	if err := traffic.CheckText(s.ws, "the new wording", replacement); err != nil {
		return Replaced{}, err
	}
	items, hidden, err := s.visibleItems(ids...)
	if err != nil {
		return Replaced{}, err
	}
	replaced := Replaced{IDs: []string{}, Holdout: hidden}
	edits, err := contract.Replace(items, old, replacement)
	if err != nil {
		return Replaced{}, err
	}
	for _, edit := range edits {
		if err := files.Write(s.ws.Repo.File(edit.Path), edit.Data); err != nil {
			return replaced, err
		}
		replaced.IDs = append(replaced.IDs, edit.ID)
	}
	return replaced, nil
}
