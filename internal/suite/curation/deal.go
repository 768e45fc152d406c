package curation

import (
	"maps"
	"slices"

	"goldset/internal/suite/outputs"
	"goldset/review/deck"
)

func (c *curator) Open(version string) (*deck.Deck, error) {
	if err := c.mustCurate(); err != nil {
		return nil, err
	}
	s, err := c.snapshot()
	if err != nil {
		return nil, err
	}
	versions, err := c.versions()
	if err != nil {
		return nil, err
	}
	decks, err := c.lockDecks()
	if err != nil {
		return nil, err
	}
	defer decks.unlock()
	d, err := s.resumeOrDeal(decks, versions, version)
	if err != nil {
		return nil, err
	}
	shown := &deck.Deck{
		Review: d.Review, ID: d.ID, Version: d.Version, Versions: namesOf(versions), Claims: []deck.Card{},
		Drafts: c.draftsOn(d), Graded: map[string][]deck.Opinion{}, Similar: s.similar(d.Cards),
	}
	if n := len(versions); n > 0 && !versions[n-1].RecordedAs(d.Version) {
		shown.Newer = versions[n-1].Name
	}
	for _, card := range d.Cards {
		shown.Claims = append(shown.Claims, c.seal(d, card))
		if g, graded := s.graded[card.ID]; graded {
			shown.Graded[card.ID] = g.Verdicts
		}
	}
	return shown, nil
}

func (s *snapshot) resumeOrDeal(decks *lockedDecks, versions []outputs.Version, version string) (*openDeck, error) {
	d := &openDeck{Review: s.review.Name}
	for _, earlier := range decks.open {
		// The holdout may have been locked since the deck was dealt.
		if err := earlier.drop(s.ws, func(card *deck.Card) bool { return s.hides(&card.Row) }); err != nil {
			return nil, err
		}
		if len(earlier.Cards) > 0 && (version == "" || earlier.Version == version) {
			return earlier, nil
		}
		d.Order = earlier.Order + 1
	}
	at, err := s.findVersion(versions, version)
	if err != nil {
		return nil, err
	}
	// The seed changes with each finished deck. Clones that have the same finished decks deal the same cards.
	seed := outputs.Digest(append(decks.retired, s.review.Name)...)
	d.Version = versions[at].Name
	d.Cards, err = s.deal(seed, versions[:at], &versions[at])
	if err != nil {
		return nil, err
	}
	parts := []string{seed, d.Version}
	for _, card := range d.Cards {
		parts = append(parts, card.ID)
	}
	d.ID = outputs.ShortDigest(parts...)
	if len(d.Cards) == 0 {
		return d, nil // not kept, so that new outputs can be dealt at once
	}
	return d, d.save(s.ws)
}

// deal fills a deck with cards that no person has graded: first the changed outputs that
// were right, then those that were wrong, and then others at random.
func (s *snapshot) deal(seed string, earlier []outputs.Version, v *outputs.Version) ([]deck.Card, error) {
	judged, err := s.lastJudged(earlier)
	if err != nil {
		return nil, err
	}
	p, err := s.pool(v)
	if err != nil {
		return nil, err
	}
	defer p.close()
	independent := disjoint()
	admit := func(row *deck.Row) bool { return !s.hides(row) && independent(row) }
	wasRight := func(id string) bool { return judged.changed(id) && judged.of(id).correct }
	wasWrong := func(id string) bool { return judged.changed(id) && !judged.of(id).correct }
	unchanged := func(id string) bool { return !judged.changed(id) }
	var cards []deck.Card
	for _, inGroup := range []func(id string) bool{wasRight, wasWrong, unchanged} {
		wanted := func(id string) bool { return !s.ByPerson(id) && inGroup(id) }
		drawn, err := p.draw(seed, s.review.CurationSampleSize-len(cards), wanted, admit)
		if err != nil {
			return nil, err
		}
		cards = append(cards, drawn...)
	}
	for i, card := range cards {
		if judged.changed(card.ID) {
			cards[i].Changed = true
			cards[i].Earlier = s.earlier(judged.of(card.ID))
		}
	}
	return cards, nil
}

// lastJudged returns how each subject did when it was last judged in one of the versions, whatever its task.
func (s *snapshot) lastJudged(versions []outputs.Version) (results, error) {
	last := results{}
	for _, v := range slices.Backward(versions) {
		if isLog(&v) || v.Run || len(s.Cards) == 0 {
			continue
		}
		produced, err := v.Read(s.ws)
		if err != nil {
			return nil, err
		}
		produced = slices.DeleteFunc(produced, func(o outputs.Output) bool {
			return !s.review.Covers(o.Task) || last.of(o.ID) != nil
		})
		maps.Copy(last, resultsOf(s.Truth, v.Name, produced))
	}
	return last, nil
}

func (s *snapshot) earlier(r *result) *deck.Earlier {
	earlier := &deck.Earlier{Version: r.version, Label: s.Label(r.ID)}
	if g, shown := s.graded[r.ID]; shown {
		earlier.Output = g.Claim.Output
	}
	return earlier
}
