package deck

import (
	"fmt"

	"goldset/casefile"
	"goldset/internal/base/files"
	"goldset/internal/traffic"
)

// Promoted is the case that a card became.
type Promoted struct {
	Card  string `json:"card"`
	ID    string `json:"id"`
	Path  string `json:"path"`
	Added bool   `json:"added"` // false if the set had a case for that input
}

// Promote writes an unconfirmed case for each of the transformations, which a
// person must have graded; with no ids, for all that people agree on, except
// rejected ones. The output is only the case's suggestion. It does not commit.
func (c *Curation) Promote(ids ...string) ([]Promoted, error) {
	truth, err := c.truth()
	if err != nil {
		return nil, err
	}
	for _, id := range ids {
		if card, err := truth.graded(id); err != nil {
			return nil, err
		} else if kind := card.row().Kind; kind != Transformation {
			return nil, fmt.Errorf("card %s is a %s, and only a transformation can become a case", id, kind)
		}
	}
	var rejected map[string]bool
	if len(ids) == 0 {
		if rejected, err = c.ws.Rejected(); err != nil {
			return nil, err
		}
		ids = truth.settled()
	}
	redactor, err := traffic.Redactor(c.ws)
	if err != nil {
		return nil, err
	}
	promoted := []Promoted{}
	for _, id := range ids {
		row := *truth.cards[id].row()
		if row.Kind != Transformation {
			continue
		}
		if err := redactRows(redactor, []*Row{&row}); err != nil {
			return nil, err
		}
		candidate := caseOf(id, &row, agreed(truth.cards[id].people))
		if rejected[candidate.ID] {
			continue
		}
		p := Promoted{Card: id, ID: candidate.ID, Path: c.ws.Existing(candidate.ID)}
		if p.Path == "" {
			p.Path, p.Added = c.ws.CasePath(candidate.ID), true
			if err := files.Write(c.ws.Repo.File(p.Path), casefile.Marshal(&candidate)); err != nil {
				return nil, err
			}
		}
		promoted = append(promoted, p)
	}
	return promoted, nil
}

func caseOf(id string, row *Row, label string) casefile.Case {
	c := casefile.New(Text(row.Input), row.Turns())
	c.Suggestion = Text(row.Output)
	if label == "" {
		label = "disputed"
	}
	c.Source = casefile.Source{Entry: "card " + id, Reasons: []string{"graded_" + label}}
	return c
}
