package deck

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"

	"goldset/internal/base/files"
	"goldset/internal/traffic/redact"
)

// dealt is an unfinished deck, as the cache holds it.
type dealt struct {
	Review  string           `json:"review"`
	ID      string           `json:"deck"`
	Order   int              `json:"order"`
	Version string           `json:"version"`
	Cards   []Card           `json:"cards"`
	Drafts  map[string]Draft `json:"drafts"`
}

// card returns one of the deck's cards, complete.
func (c *Curation) card(d *dealt, id string) (Card, error) {
	at := slices.IndexFunc(d.Cards, func(card Card) bool { return card.ID == id })
	if at < 0 {
		return Card{}, ErrNoCard
	}
	return c.stamp(d, d.Cards[at]), nil
}

// dealt returns one of the review's unfinished decks.
func (c *Curation) dealt(deckID string) (*dealt, error) {
	open, _, err := c.unfinished()
	if err != nil {
		return nil, err
	}
	if at := slices.IndexFunc(open, func(d *dealt) bool { return d.ID == deckID }); at >= 0 {
		return open[at], nil
	}
	return nil, ErrRetired
}

// unfinished returns the review's open decks, oldest first, and the ids of its finished ones.
func (c *Curation) unfinished() (open []*dealt, retired []string, err error) {
	if retired, err = fileNames(c.ws.Repo.File(c.retiredPath())); err != nil {
		return nil, nil, err
	}
	ids, err := fileNames(c.cache.file(openFolder))
	if err != nil {
		return nil, nil, err
	}
	for _, id := range ids {
		if slices.Contains(retired, id) {
			continue
		}
		d, err := readDeck(c.cache.file(openFolder, id))
		if err != nil {
			return nil, nil, err
		}
		if d.Review == c.Review.Name {
			open = append(open, d)
		}
	}
	slices.SortFunc(open, func(a, b *dealt) int { return a.Order - b.Order })
	return open, retired, nil
}

func readDeck(file string) (*dealt, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	d := &dealt{}
	if json.Unmarshal(data, d) != nil || d.ID != filepath.Base(file) || d.Drafts == nil {
		return nil, damaged(file)
	}
	return d, nil
}

func (c cache) saveDeck(d *dealt) error { return writeDeck(c.file(openFolder, d.ID), d) }

func writeDeck(file string, d *dealt) error {
	return files.Write(file, []byte(jsonText(d)))
}

func redactDeckFile(redactor *redact.Redactor, file string) error {
	d, err := readDeck(file)
	if err != nil {
		return err
	}
	rows := make([]*Row, len(d.Cards))
	for i := range d.Cards {
		rows[i] = &d.Cards[i].Row
	}
	if err := redactRows(redactor, rows); err != nil {
		return err
	}
	for _, card := range d.Cards {
		if draft, drafted := d.Drafts[card.ID]; drafted {
			if d.Drafts[card.ID], err = cleanDraft(redactor, &card.Row, draft); err != nil {
				return err
			}
		}
	}
	return writeDeck(file, d)
}
