package review

import (
	"slices"
	"strings"

	"goldset/internal/workspace"
)

// Filter picks cards. An empty field lets all through.
type Filter struct {
	Search string // words that must all occur in the card, in any case
	Intent string
	Reason string // the name of a signal, or of another reason
	State  State
}

// Rows lists the cards that pass the filter: failures first, and then by how much traffic they stand for.
func (s *Session) Rows(f Filter) ([]Row, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.follow(); err != nil {
		return nil, err
	}
	rows := []Row{}
	words := strings.Fields(strings.ToLower(f.Search))
	for _, e := range s.entries {
		if f.passes(e) && holdsAll(e.item, words) {
			rows = append(rows, e.row())
		}
	}
	return rows, nil
}

func (f Filter) passes(e *entry) bool {
	return (f.Intent == "" || f.Intent == e.item.Intent) &&
		(f.State == "" || f.State == e.state) &&
		(f.Reason == "" || slices.Contains(e.reasons(), f.Reason))
}

func holdsAll(item *workspace.Item, words []string) bool {
	if len(words) == 0 {
		return true
	}
	texts := []string{item.ID, item.Intent, item.Text()}
	for _, clause := range contractOf(item) {
		texts = append(texts, clause.Value)
	}
	if c := item.Case; c != nil {
		texts = append(append(texts, c.Suggestion), c.Tags...)
		for _, call := range c.Source.ToolCalls {
			texts = append(texts, call.Name)
		}
		for _, turn := range c.History {
			texts = append(texts, turn.Content)
		}
	}
	text := strings.ToLower(strings.Join(texts, "\n"))
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
}
