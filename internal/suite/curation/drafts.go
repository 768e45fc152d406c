package curation

import (
	"fmt"
	"strings"

	"goldset/internal/base/display"
	"goldset/internal/base/hint"
	"goldset/internal/reviewing/drafts"
	"goldset/internal/suite/outputs"
	"goldset/internal/suite/verdicts"
	"goldset/internal/traffic/redact"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/ledger"
	"goldset/internal/workspace"
	"goldset/review/deck"
)

func draftsOf(ws *workspace.Workspace) drafts.Store[deck.Draft] {
	return drafts.Of[deck.Draft](ws, "verdict")
}

func draftID(deckID, cardID string) string { return deckID + "-" + cardID }

// draftsOn returns a deck's drafts, by card.
func (c *curator) draftsOn(d *openDeck) map[string]deck.Draft {
	all := map[string]deck.Draft{}
	for _, card := range d.Cards {
		if draft, found := draftsOf(c.ws).Get(draftID(d.ID, card.ID)); found {
			all[card.ID] = draft
		}
	}
	return all
}

func (c *curator) SaveDraft(deckID, cardID string, seen, next deck.Draft) (deck.Draft, error) {
	decks, err := c.lockDecks()
	if err != nil {
		return deck.Draft{}, err
	}
	defer decks.unlock()
	card, err := decks.card(deckID, cardID)
	if err != nil {
		return deck.Draft{}, err
	}
	if err := next.Check(&card); err != nil {
		return deck.Draft{}, err
	}
	redactor, err := c.Traffic.Redactor()
	if err != nil {
		return deck.Draft{}, err
	}
	next = verdicts.CleanDraft(redactor, &card.Row, next)
	store := draftsOf(c.ws)
	id := draftID(deckID, cardID)
	stored, _ := store.Get(id)
	switch {
	case redactor.Err() != nil:
		return deck.Draft{}, redactor.Err()
	case !stored.Equal(seen) && !stored.Equal(next): // a save whose reply was lost may be sent again
		return deck.Draft{}, deck.ErrDraftChanged
	case next.Equal(deck.Draft{}):
		return next, store.Drop(id)
	}
	return next, store.Put(id, next)
}

func (c *curator) Finish(version string, discard bool) (ledger.Outcome, error) {
	decks, err := c.lockDecks()
	if err != nil {
		return ledger.Outcome{}, err
	}
	defer decks.unlock()
	ids := []string{}
	var marks []gate.File
	var spent []string
	for _, d := range decks.open {
		if version != "" && d.Version != version {
			continue
		}
		unsigned := c.draftsOn(d)
		if len(unsigned) > 0 && !discard {
			err := fmt.Errorf("%w, on %s", deck.ErrUnsaved, display.Count(len(unsigned), "card"))
			return ledger.Outcome{}, hint.With(err,
				"sign them in `goldset deck open %s`, or pass --discard", display.Shell(c.review.Name))
		}
		for card := range unsigned {
			spent = append(spent, draftsOf(c.ws).File(draftID(d.ID, card)))
		}
		ids = append(ids, d.ID)
		marks = append(marks, gate.File{Path: c.retiredPath() + "/" + d.ID, Data: []byte{}})
		spent = append(spent, d.file(c.ws))
	}
	if len(ids) == 0 {
		return ledger.Outcome{IDs: ids}, nil
	}
	message := fmt.Sprintf("Finish deck %s of %s", strings.Join(ids, ", "), c.review.Name)
	outcome, err := c.Ledger.Spending(spent...).Commit(message, marks)
	outcome.IDs = ids
	return outcome, err
}

func (c *curator) PreviewMask(value string) (string, error) {
	preview, err := c.Traffic.PreviewMask(value)
	if err != nil {
		return "", err
	}
	private := redact.Private{Key: []byte("used once")}
	if err := private.Mask(value); err != nil {
		return "", err
	}
	masks := new(redact.Redactor).WithPrivate(private).Masks
	decks, err := c.lockDecks()
	if err != nil {
		return "", err
	}
	defer decks.unlock()
	cards := 0
	for _, d := range decks.open {
		for _, card := range d.Cards {
			if outputs.Holds(&card.Row, masks) {
				cards++
			}
		}
	}
	return fmt.Sprintf("That changes %s, %s and %s. It is hidden in all recorded outputs and later logs too, "+
		"and cannot be undone.", display.Count(cards, "deck card"), display.Count(len(preview.Cases), "case"),
		display.Count(preview.Records, "logged request")), nil
}
