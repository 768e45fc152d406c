package curation

import (
	"encoding/json"
	"os"
	"slices"

	"goldset/internal/base/files"
	"goldset/internal/suite/outputs"
	"goldset/internal/workspace"
	"goldset/review/deck"
)

// openFolder is the cache's folder with a file for each unfinished deck.
const openFolder = "open"

// dealt is an unfinished deck, as the cache holds it.
type dealt struct {
	Review  string      `json:"review"`
	ID      string      `json:"deck"`
	Order   int         `json:"order"`
	Version string      `json:"version"`
	Cards   []deck.Card `json:"cards"`
}

// cachedDecks reads every review's decks, oldest first. The caller holds the workspace's lock.
func cachedDecks(ws *workspace.Workspace) ([]*dealt, error) {
	ids, err := outputs.FileNames(outputs.CacheFile(ws, openFolder))
	if err != nil {
		return nil, err
	}
	decks := make([]*dealt, len(ids))
	for i, id := range ids {
		decks[i], err = readDeck(ws, id)
		if err != nil {
			return nil, err
		}
	}
	slices.SortFunc(decks, func(a, b *dealt) int { return a.Order - b.Order })
	return decks, nil
}

func readDeck(ws *workspace.Workspace, id string) (*dealt, error) {
	file := outputs.CacheFile(ws, openFolder, id)
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	var stored struct {
		dealt
		Drafts map[string]deck.Draft `json:"drafts"` // an earlier release kept them here
	}
	if json.Unmarshal(data, &stored) != nil || stored.ID != id {
		return nil, outputs.Damaged(file)
	}
	d := &stored.dealt
	if len(stored.Drafts) == 0 {
		return d, nil
	}
	for card, draft := range stored.Drafts {
		if err := draftsOf(ws).Put(draftID(d.ID, card), draft); err != nil {
			return nil, err
		}
	}
	return d, d.save(ws)
}

func (d *dealt) file(ws *workspace.Workspace) string { return outputs.CacheFile(ws, openFolder, d.ID) }

func (d *dealt) save(ws *workspace.Workspace) error {
	return files.Write(d.file(ws), []byte(outputs.Line(d)))
}

// drop takes cards out of the deck, with their drafts.
func (d *dealt) drop(ws *workspace.Workspace, unwanted func(*deck.Card) bool) error {
	var kept []deck.Card
	for _, card := range d.Cards {
		if !unwanted(&card) {
			kept = append(kept, card)
		} else if err := draftsOf(ws).Drop(draftID(d.ID, card.ID)); err != nil {
			return err
		}
	}
	if len(kept) == len(d.Cards) {
		return nil
	}
	d.Cards = kept
	return d.save(ws)
}

// stamp completes a card of a deck.
func (c *curator) stamp(d *dealt, card deck.Card) deck.Card {
	card.Labels, card.Version, card.Deck = c.review.LabelsOf(card.Kind), d.Version, d.ID
	card.Seal = card.Checksum()
	return card
}

// card returns a card of one of the open decks, complete.
func (c *curator) card(open []*dealt, deckID, cardID string) (deck.Card, error) {
	at := slices.IndexFunc(open, func(d *dealt) bool { return d.ID == deckID })
	if at < 0 {
		return deck.Card{}, deck.ErrRetired
	}
	for _, card := range open[at].Cards {
		if card.ID == cardID {
			return c.stamp(open[at], card), nil
		}
	}
	return deck.Card{}, deck.ErrNoCard
}

// retiredPath returns the folder whose empty files name the review's finished
// decks. There is a file for each, so that branches never conflict.
func (c *curator) retiredPath() string { return c.ws.Path(reviewsFolder, "retired", c.review.Name) }

// unfinished returns the review's open decks, oldest first, and the ids of its finished ones.
func (c *curator) unfinished() (open []*dealt, retired []string, err error) {
	retired, err = outputs.FileNames(c.ws.Repo.File(c.retiredPath()))
	if err != nil {
		return nil, nil, err
	}
	open, err = cachedDecks(c.ws)
	return slices.DeleteFunc(open, func(d *dealt) bool {
		return d.Review != c.review.Name || slices.Contains(retired, d.ID)
	}), retired, err
}
