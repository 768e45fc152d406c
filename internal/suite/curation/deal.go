package curation

import (
	"maps"
	"slices"

	"goldset/internal/suite/outputs"
	"goldset/internal/suite/verdicts"
	"goldset/review/deck"
)

func (c *curator) Open(version string) (*deck.Deck, error) {
	if err := c.mustCurate(); err != nil {
		return nil, err
	}
	truth, err := c.truth()
	if err != nil {
		return nil, err
	}
	versions, err := c.versions()
	if err != nil {
		return nil, err
	}
	unlock, err := c.Traffic.Lock()
	if err != nil {
		return nil, err
	}
	defer unlock()
	d, err := c.resumeOrDeal(truth, versions, version)
	if err != nil {
		return nil, err
	}
	shown := &deck.Deck{
		Review: d.Review, ID: d.ID, Version: d.Version, Versions: namesOf(versions), Claims: []deck.Card{},
		Drafts: c.draftsOn(d), Graded: map[string][]deck.Opinion{}, Similar: truth.similar(d.Cards),
	}
	if n := len(versions); n > 0 && !versions[n-1].RecordedAs(d.Version) {
		shown.Newer = versions[n-1].Name
	}
	for _, card := range d.Cards {
		shown.Claims = append(shown.Claims, c.stamp(d, card))
		if g, graded := truth.graded[card.ID]; graded {
			shown.Graded[card.ID] = g.Verdicts
		}
	}
	return shown, nil
}

func (c *curator) resumeOrDeal(truth *truth, versions []outputs.Version, version string) (*dealt, error) {
	open, retired, err := c.unfinished()
	if err != nil {
		return nil, err
	}
	d := &dealt{Review: c.review.Name}
	for _, earlier := range open {
		// The holdout may have been locked since the deck was dealt.
		if err := earlier.drop(c.ws, func(card *deck.Card) bool { return truth.hides(&card.Row) }); err != nil {
			return nil, err
		}
		if len(earlier.Cards) > 0 && (version == "" || earlier.Version == version) {
			return earlier, nil
		}
		d.Order = earlier.Order + 1
	}
	at, err := c.find(versions, version)
	if err != nil {
		return nil, err
	}
	// Each finished deck shuffles the rest anew. Clones that agree on those deal the same cards.
	seed := outputs.Digest(append(retired, c.review.Name)...)
	d.Version = versions[at].Name
	d.Cards, err = c.deal(truth, seed, versions[:at], &versions[at])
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
	return d, d.save(c.ws)
}

// deal fills a deck with cards that no person has graded: first the changed outputs that
// were right, then those that were wrong, and then others at random.
func (c *curator) deal(truth *truth, seed string, earlier []outputs.Version, v *outputs.Version) ([]deck.Card, error) {
	judged, err := c.lastJudged(truth, earlier)
	if err != nil {
		return nil, err
	}
	p, err := c.pool(v)
	if err != nil {
		return nil, err
	}
	defer p.close()
	independent := disjoint()
	admit := func(row *deck.Row) bool { return !truth.hides(row) && independent(row) }
	var cards []deck.Card
	for _, part := range []func(id string) bool{
		func(id string) bool { return judged.changed(id) && judged.of(id).correct },
		func(id string) bool { return judged.changed(id) && !judged.of(id).correct },
		func(id string) bool { return !judged.changed(id) },
	} {
		wanted := func(id string) bool { return !truth.ByPerson(id) && part(id) }
		drawn, err := p.draw(seed, c.review.CurationSampleSize-len(cards), wanted, admit)
		if err != nil {
			return nil, err
		}
		cards = append(cards, drawn...)
	}
	for i, card := range cards {
		if judged.changed(card.ID) {
			cards[i].Changed = true
			cards[i].Earlier = truth.earlier(judged.of(card.ID))
		}
	}
	return cards, nil
}

// lastJudged returns how each subject did when it was last judged in one of the versions, whatever its task.
func (c *curator) lastJudged(truth *truth, versions []outputs.Version) (results, error) {
	last := results{}
	for _, v := range slices.Backward(versions) {
		if isLog(&v) || v.Run || len(truth.Cards) == 0 {
			continue
		}
		produced, err := v.Read(c.ws)
		if err != nil {
			return nil, err
		}
		produced = slices.DeleteFunc(produced, func(o outputs.Output) bool {
			return !c.review.Covers(o.Task) || last.of(o.ID) != nil
		})
		maps.Copy(last, resultsOf(truth, v.Name, produced))
	}
	return last, nil
}

func (t *truth) earlier(r *result) *deck.Earlier {
	earlier := &deck.Earlier{Version: r.version, Label: verdicts.Agreed(t.Deciding(r.ID))}
	if g, shown := t.graded[r.ID]; shown {
		earlier.Output = g.Claim.Output
	}
	return earlier
}
