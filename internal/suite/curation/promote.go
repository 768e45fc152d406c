package curation

import (
	"cmp"
	"encoding/json"
	"fmt"

	"goldset/casefile"
	"goldset/internal/base/files"
	"goldset/internal/traffic/logs"
	"goldset/review/deck"
)

func (c *curator) Promote(ids ...string) ([]deck.Promoted, error) {
	cards, err := c.toPromote(ids)
	if err != nil {
		return nil, err
	}
	rejected, err := c.ws.Rejected()
	if err != nil {
		return nil, err
	}
	promoted := []deck.Promoted{}
	for _, g := range cards {
		candidate := caseOf(g)
		if g.Claim.Kind != deck.Transformation || len(ids) == 0 && rejected[candidate.ID] {
			continue
		}
		p := deck.Promoted{Card: g.Card, ID: candidate.ID, Path: c.ws.Existing(candidate.ID)}
		if p.Path == "" && g.Claim.Case != "" {
			continue // a run's card lacks the history of its case, which is gone
		}
		if p.Path == "" {
			p.Path = c.ws.CasePath(candidate.ID)
			p.Added = true
			if err := files.Write(c.ws.Repo.File(p.Path), candidate.Marshal()); err != nil {
				return nil, err
			}
		}
		promoted = append(promoted, p)
	}
	return promoted, nil
}

func (c *curator) toPromote(ids []string) (cards []deck.Graded, err error) {
	s, err := c.snapshot()
	if err != nil {
		return nil, err
	}
	if len(ids) == 0 {
		return s.settled(), nil
	}
	for _, id := range ids {
		g, err := s.findGraded(id)
		if err != nil {
			return nil, err
		}
		if g.Claim.Kind != deck.Transformation {
			return nil, fmt.Errorf("card %s is a %s, and only a transformation can become a case", id, g.Claim.Kind)
		}
		cards = append(cards, g)
	}
	return cards, nil
}

// caseOf returns the case that mining the card's turn would give.
func caseOf(g deck.Graded) casefile.Case {
	row := g.Claim
	r := logs.Record{Input: deck.Text(row.Input), History: row.Turns(), Vars: row.Vars, Output: deck.Text(row.Output)}
	// A row that lacks these has nothing to decode.
	_ = json.Unmarshal(row.Context, &r.Context)
	_ = json.Unmarshal(row.ToolCalls, &r.ToolCalls)
	var acted casefile.Result
	if row.Task == deck.LogTask && json.Unmarshal(row.Output, &acted) == nil {
		r.Output, r.ToolCalls = "", acted.ToolCalls // the turn made calls, and said nothing
	}
	c := r.Case()
	c.ID = cmp.Or(row.Case, c.ID)
	c.Source.Entry = "card " + g.Card
	c.Source.Reasons = []string{"graded_" + cmp.Or(g.Label, "disputed")}
	return c
}
