package curation

import (
	"fmt"
	"maps"
	"slices"

	"goldset/internal/base/hint"
	"goldset/internal/reviewing/similar"
	"goldset/internal/suite/outputs"
	"goldset/internal/suite/verdicts"
	"goldset/internal/traffic"
	"goldset/internal/traffic/redact"
	"goldset/internal/trust/holdout"
	"goldset/internal/workspace"
	"goldset/review/deck"
)

// truth is a review's verdicts, and what of them may be shown today.
type truth struct {
	*verdicts.Truth
	holdout  *holdout.View
	redactor *redact.Redactor
	// graded has the cards that people have judged, but for the holdout's and forgotten customers'.
	// They are redacted again, since a value may have been masked after it was committed.
	graded map[string]deck.Graded
}

func (c *curator) truth() (t *truth, err error) {
	t = &truth{graded: map[string]deck.Graded{}}
	t.Truth, err = verdicts.Read(c.Ledger, c.review)
	if err != nil {
		return nil, err
	}
	t.holdout, err = holdout.Open(c.ws.Place)
	if err != nil {
		return nil, err
	}
	t.redactor, err = traffic.Redactor(c.ws)
	if err != nil {
		return nil, err
	}
	erased, err := outputs.FileNames(outputs.CacheFile(c.ws, erasedFolder))
	if err != nil {
		return nil, err
	}
	var rows []*deck.Row
	for id, card := range t.Cards {
		if len(card.People) == 0 || slices.Contains(erased, id) || t.hides(card.People[0].Claim) {
			continue
		}
		row := *card.People[0].Claim
		g := deck.Graded{Card: id, Claim: &row, Labels: c.review.LabelsOf(row.Kind), Label: verdicts.Agreed(card.People)}
		for _, v := range card.People {
			v.Reason = t.redactor.Text(v.Reason)
			g.Verdicts = append(g.Verdicts, deck.Opinion{By: v.By, Draft: v.Draft})
		}
		t.graded[id] = g
		rows = append(rows, &row)
	}
	return t, outputs.Redact(t.redactor, rows...)
}

// hides reports whether a row would give away a case of the locked holdout.
func (t *truth) hides(row *deck.Row) bool {
	switch {
	case !t.holdout.Locked():
		return false
	case row.Case != "":
		return t.holdout.Hides(&workspace.Item{ID: row.Case})
	case row.Task == deck.LogTask:
		return t.holdout.HidesInput(deck.Text(row.Input), row.Turns())
	}
	// A pipeline may have a holdout's input anywhere in its row.
	return outputs.Holds(row, func(text string) bool { return t.holdout.HidesInput(text, nil) })
}

// all returns the graded cards in order of id.
func (t *truth) all() []deck.Graded {
	all := make([]deck.Graded, 0, len(t.graded))
	for _, id := range slices.Sorted(maps.Keys(t.graded)) {
		all = append(all, t.graded[id])
	}
	return all
}

// settled returns the graded cards on which people agree, in order of id.
func (t *truth) settled() []deck.Graded {
	return slices.DeleteFunc(t.all(), func(g deck.Graded) bool { return g.Label == "" })
}

func (t *truth) find(id string) (deck.Graded, error) {
	g, found := t.graded[id]
	if !found {
		return g, hint.With(fmt.Errorf("%w with a person's verdict: %s", deck.ErrNoCard, id),
			"`goldset deck verdicts` lists them")
	}
	return g, nil
}

func (c *curator) Graded() ([]deck.Graded, error) {
	truth, err := c.truth()
	if err != nil {
		return nil, err
	}
	return truth.all(), nil
}

// similar finds, for each card, the few most like it on which people agree.
func (t *truth) similar(cards []deck.Card) map[string][]deck.Similar {
	settled := t.settled()
	var known, waiting []string
	for _, g := range settled {
		known = append(known, g.Claim.Subject())
	}
	for _, card := range cards {
		waiting = append(waiting, card.Subject())
	}
	index := similar.Learn(known, waiting).Index(known)
	found := map[string][]deck.Similar{}
	for i, card := range cards {
		other := func(at int) bool { return settled[at].Card != card.ID && settled[at].Claim.Kind == card.Kind }
		for _, match := range index.Nearest(waiting[i], other) {
			like := deck.Similar{Graded: settled[match.At], Similarity: round(match.Similarity)}
			found[card.ID] = append(found[card.ID], like)
		}
	}
	return found
}
