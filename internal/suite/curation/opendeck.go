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

// openDeck is an unfinished deck, as the cache holds it.
type openDeck struct {
	Review  string      `json:"review"`
	ID      string      `json:"deck"`
	Order   int         `json:"order"`
	Version string      `json:"version"`
	Cards   []deck.Card `json:"cards"`
}

func readDeck(ws *workspace.Workspace, id string) (*openDeck, error) {
	file := outputs.CacheFile(ws, openFolder, id)
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	var stored struct {
		openDeck
		Drafts map[string]deck.Draft `json:"drafts"` // an earlier release kept them here
	}
	if json.Unmarshal(data, &stored) != nil || stored.ID != id {
		return nil, outputs.Damaged(file)
	}
	d := &stored.openDeck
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

func (d *openDeck) file(ws *workspace.Workspace) string {
	return outputs.CacheFile(ws, openFolder, d.ID)
}

func (d *openDeck) save(ws *workspace.Workspace) error {
	return files.Write(d.file(ws), []byte(outputs.Line(d)))
}

// drop takes cards out of the deck, with their drafts.
func (d *openDeck) drop(ws *workspace.Workspace, unwanted func(*deck.Card) bool) error {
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

// seal adds to a stored card its labels, its deck and its checksum.
func (c *curator) seal(d *openDeck, card deck.Card) deck.Card {
	card.Labels = c.review.LabelsOf(card.Kind)
	card.Version, card.Deck = d.Version, d.ID
	card.Seal = card.Checksum()
	return card
}

// retiredPath returns the folder whose empty files name the review's finished
// decks. There is a file for each, so that branches never conflict.
func (c *curator) retiredPath() string { return c.ws.Path(reviewsFolder, "retired", c.review.Name) }

// lockedDecks are a review's decks, while the workspace's lock is held.
type lockedDecks struct {
	*curator
	open    []*openDeck // oldest first
	retired []string    // the ids of the finished ones
	unlock  func()
}

// lockDecks takes the workspace's lock, and reads the review's decks. The caller unlocks.
func (c *curator) lockDecks() (*lockedDecks, error) {
	unlock, err := c.Traffic.Lock()
	if err != nil {
		return nil, err
	}
	decks := &lockedDecks{curator: c, unlock: unlock}
	if err := decks.read(); err != nil {
		unlock()
		return nil, err
	}
	return decks, nil
}

func (l *lockedDecks) read() error {
	ids, err := outputs.FileNames(outputs.CacheFile(l.ws, openFolder))
	if err != nil {
		return err
	}
	l.retired, err = outputs.FileNames(l.ws.Repo.File(l.retiredPath()))
	if err != nil {
		return err
	}
	for _, id := range ids {
		d, err := readDeck(l.ws, id)
		if err != nil {
			return err
		}
		if d.Review == l.review.Name && !slices.Contains(l.retired, id) {
			l.open = append(l.open, d)
		}
	}
	slices.SortFunc(l.open, func(a, b *openDeck) int { return a.Order - b.Order })
	return nil
}

// card returns a sealed card of an open deck.
func (l *lockedDecks) card(deckID, cardID string) (deck.Card, error) {
	at := slices.IndexFunc(l.open, func(d *openDeck) bool { return d.ID == deckID })
	if at < 0 {
		return deck.Card{}, deck.ErrRetired
	}
	for _, card := range l.open[at].Cards {
		if card.ID == cardID {
			return l.seal(l.open[at], card), nil
		}
	}
	return deck.Card{}, deck.ErrNoCard
}
