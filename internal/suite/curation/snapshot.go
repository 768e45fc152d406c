package curation

import (
	"fmt"
	"maps"
	"slices"

	"goldset/internal/base/hint"
	"goldset/internal/reviewing/similar"
	"goldset/internal/suite/outputs"
	"goldset/internal/suite/verdicts"
	"goldset/internal/traffic/redact"
	"goldset/internal/trust/holdout"
	"goldset/review/deck"
)

// A snapshot is a review's verdicts as one call finds them, and what of them may be shown.
type snapshot struct {
	*curator
	*verdicts.Truth
	holdout  *holdout.View
	redactor *redact.Redactor
	// graded has the cards that people have judged, except the holdout's and forgotten customers'.
	// They are redacted again, since a value may have been masked after it was committed.
	graded map[string]deck.Graded
}

func (c *curator) snapshot() (s *snapshot, err error) {
	s = &snapshot{curator: c, graded: map[string]deck.Graded{}}
	s.Truth, err = verdicts.Read(c.Ledger, c.review)
	if err != nil {
		return nil, err
	}
	s.holdout, err = holdout.Open(c.ws.Place)
	if err != nil {
		return nil, err
	}
	s.redactor, err = c.Traffic.Redactor()
	if err != nil {
		return nil, err
	}
	return s, s.readGraded()
}

func (s *snapshot) readGraded() error {
	erased, err := outputs.FileNames(outputs.CacheFile(s.ws, erasedFolder))
	if err != nil {
		return err
	}
	var rows []*deck.Row
	for id, card := range s.Cards {
		if len(card.People) == 0 || slices.Contains(erased, id) || s.hides(card.People[0].Claim) {
			continue
		}
		row := *card.People[0].Claim
		g := deck.Graded{Card: id, Claim: &row, Labels: s.review.LabelsOf(row.Kind), Label: verdicts.Agreed(card.People)}
		for _, v := range card.People {
			v.Reason = s.redactor.Text(v.Reason)
			g.Verdicts = append(g.Verdicts, deck.Opinion{By: v.By, Draft: v.Draft})
		}
		s.graded[id] = g
		rows = append(rows, &row)
	}
	return outputs.Redact(s.redactor, rows...)
}

// hides reports whether a row would give away a case of the locked holdout.
func (s *snapshot) hides(row *deck.Row) bool {
	switch {
	case !s.holdout.Locked():
		return false
	case row.Case != "":
		return s.holdout.HidesID(row.Case)
	case row.Task == deck.LogTask:
		return s.holdout.HidesInput(deck.Text(row.Input), row.Turns())
	}
	// A pipeline may have a holdout's input anywhere in its row.
	return outputs.Holds(row, func(text string) bool { return s.holdout.HidesInput(text, nil) })
}

// all returns the graded cards in order of id.
func (s *snapshot) all() []deck.Graded {
	all := make([]deck.Graded, 0, len(s.graded))
	for _, id := range slices.Sorted(maps.Keys(s.graded)) {
		all = append(all, s.graded[id])
	}
	return all
}

// settled returns the graded cards on which people agree, in order of id.
func (s *snapshot) settled() []deck.Graded {
	return slices.DeleteFunc(s.all(), func(g deck.Graded) bool { return g.Label == "" })
}

func (s *snapshot) findGraded(id string) (deck.Graded, error) {
	g, found := s.graded[id]
	if !found {
		return g, hint.With(fmt.Errorf("%w with a person's verdict: %s", deck.ErrNoCard, id),
			"`goldset deck verdicts` lists them")
	}
	return g, nil
}

func (c *curator) Graded() ([]deck.Graded, error) {
	s, err := c.snapshot()
	if err != nil {
		return nil, err
	}
	return s.all(), nil
}

// similar finds, for each card, the few most like it on which people agree.
func (s *snapshot) similar(cards []deck.Card) map[string][]deck.Similar {
	settled := s.settled()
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
