package curation

import (
	"fmt"
	"strings"

	"goldset/internal/base/display"
	"goldset/internal/base/hint"
	"goldset/internal/reviewing/drafts"
	"goldset/internal/suite/verdicts"
	"goldset/internal/traffic"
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
func (c *curator) draftsOn(d *dealt) map[string]deck.Draft {
	all := map[string]deck.Draft{}
	for _, card := range d.Cards {
		if draft, found := draftsOf(c.ws).Get(draftID(d.ID, card.ID)); found {
			all[card.ID] = draft
		}
	}
	return all
}

func (c *curator) SaveDraft(deckID, cardID string, seen, next deck.Draft) (deck.Draft, error) {
	unlock, err := c.Traffic.Lock()
	if err != nil {
		return deck.Draft{}, err
	}
	defer unlock()
	open, _, err := c.unfinished()
	if err != nil {
		return deck.Draft{}, err
	}
	card, err := c.card(open, deckID, cardID)
	if err != nil {
		return deck.Draft{}, err
	}
	if err := next.Check(&card); err != nil {
		return deck.Draft{}, err
	}
	redactor, err := traffic.Redactor(c.ws)
	if err != nil {
		return deck.Draft{}, err
	}
	next = verdicts.CleanDraft(redactor, &card.Row, next)
	store, id := draftsOf(c.ws), draftID(deckID, cardID)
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
	unlock, err := c.Traffic.Lock()
	if err != nil {
		return ledger.Outcome{}, err
	}
	defer unlock()
	open, _, err := c.unfinished()
	if err != nil {
		return ledger.Outcome{}, err
	}
	ids := []string{}
	var marks []gate.File
	var spent []string
	for _, d := range open {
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
