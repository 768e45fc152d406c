package deck

import (
	"slices"

	"goldset/internal/trust/gate"
)

// Deck is the cards that were dealt to a person. It holds nothing that a model said.
type Deck struct {
	Review  string `json:"review"`
	ID      string `json:"deck"`
	Version string `json:"version"`
	Claims  []Card `json:"claims"`

	// These are by card id.
	Graded  map[string][]Opinion `json:"graded,omitempty"`  // people's verdicts since the deck was dealt
	Drafts  map[string]Draft     `json:"drafts,omitempty"`  // not signed yet
	Similar map[string][]Similar `json:"similar,omitempty"` // other cards that people have graded
}

// Open returns the unfinished deck of a version, and deals one if there is none.
// With no version, it is the first unfinished deck, or one of the newest version.
func (c *Curation) Open(version string) (*Deck, error) {
	if err := c.mustCurate(); err != nil {
		return nil, err
	}
	truth, err := c.truth()
	if err != nil {
		return nil, err
	}
	unlock, err := c.store.Lock()
	if err != nil {
		return nil, err
	}
	defer unlock()
	d, err := c.resumeOrDeal(truth, version)
	if err != nil {
		return nil, err
	}
	deck := &Deck{Review: d.Review, ID: d.ID, Version: d.Version, Claims: d.Cards, Drafts: d.Drafts, Graded: map[string][]Opinion{}}
	for i, card := range d.Cards {
		if deck.Claims[i] = c.stamp(d, card); truth.byPerson(card.ID) {
			deck.Graded[card.ID] = truth.describe(card.ID).Verdicts
		}
	}
	deck.Similar = truth.similar(deck.Claims)
	return deck, nil
}

// stamp completes a card of a deck.
func (c *Curation) stamp(d *dealt, card Card) Card {
	card.Labels, card.Version, card.Deck = c.Review.labels(card.Kind), d.Version, d.ID
	card.Seal = card.seal()
	return card
}

func (c *Curation) resumeOrDeal(truth *truth, version string) (*dealt, error) {
	open, retired, err := c.unfinished()
	if err != nil {
		return nil, err
	}
	d := &dealt{Review: c.Review.Name, Drafts: map[string]Draft{}}
	for _, earlier := range open {
		if err := c.dropHoldout(earlier, truth.trust); err != nil {
			return nil, err
		}
		if len(earlier.Cards) > 0 && (version == "" || earlier.Version == version) {
			return earlier, nil
		}
		d.Order = earlier.Order + 1
	}
	v, err := c.version(version)
	if err != nil {
		return nil, err
	}
	p, err := c.pool(v, truth.trust)
	if err != nil {
		return nil, err
	}
	defer p.close()
	// Each finished deck shuffles the rest anew. Clones that agree on those deal the same cards.
	seed := digestOf(append(retired, c.Review.Name)...)
	if d.Cards, err = p.draw(seed, c.Review.CurationSampleSize, truth.byPerson, disjoint()); err != nil {
		return nil, err
	}
	parts := []string{seed, v.Name}
	for _, card := range d.Cards {
		parts = append(parts, card.ID)
	}
	if d.Version, d.ID = v.Name, digestOf(parts...)[:halfID]; len(d.Cards) == 0 {
		return d, nil // not kept, so that new outputs can be dealt at once
	}
	return d, c.cache.saveDeck(d)
}

// dropHoldout takes out the cards that the holdout has locked since they were dealt.
func (c *Curation) dropHoldout(d *dealt, trust *gate.Trust) error {
	before := len(d.Cards)
	d.Cards = slices.DeleteFunc(d.Cards, func(card Card) bool {
		hidden := card.inHoldout(trust)
		if hidden {
			delete(d.Drafts, card.ID)
		}
		return hidden
	})
	if len(d.Cards) == before {
		return nil
	}
	return c.cache.saveDeck(d)
}
