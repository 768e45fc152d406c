package curation

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"goldset/internal/base/hint"
	"goldset/internal/suite/outputs"
	"goldset/internal/suite/verdicts"
	"goldset/internal/trust/ledger"
	"goldset/review/deck"
)

func (c *curator) Curate(entries []deck.Entry, oracle bool) (ledger.Outcome, error) {
	decks, err := c.lockDecks()
	if err != nil {
		return ledger.Outcome{}, err
	}
	defer decks.unlock()
	return decks.signEntries(entries, oracle)
}

func (c *curator) CurateDrafts(deckID string, shown []deck.Shown) (ledger.Outcome, error) {
	decks, err := c.lockDecks()
	if err != nil {
		return ledger.Outcome{}, err
	}
	defer decks.unlock()
	entries := make([]deck.Entry, len(shown))
	for i, s := range shown {
		card, err := decks.card(deckID, s.Card)
		if err != nil {
			return ledger.Outcome{}, err
		}
		draft, _ := draftsOf(c.ws).Get(draftID(deckID, s.Card))
		if card.Seal != s.Seal || !draft.Equal(s.Draft) {
			return ledger.Outcome{}, deck.ErrDraftChanged
		}
		entries[i] = card.Label(draft.Label, draft.Reason)
		entries[i].Fields = draft.Fields
	}
	return decks.signEntries(entries, false)
}

// signEntries signs all of the entries, or none if one is bad.
func (l *lockedDecks) signEntries(entries []deck.Entry, oracle bool) (ledger.Outcome, error) {
	if err := l.mustCurate(); err != nil {
		return ledger.Outcome{}, err
	}
	if len(entries) == 0 {
		return ledger.Outcome{}, deck.ErrNoVerdicts
	}
	checker := &entryChecker{lockedDecks: l, recorded: map[string]map[outputs.Output]bool{}, seen: map[string]bool{}}
	var given []verdicts.Verdict
	var spent []string
	for i, entry := range entries {
		v, err := checker.verdict(&entry)
		if err != nil {
			return ledger.Outcome{}, entry.Fault(i, err)
		}
		given = append(given, v)
		for _, d := range l.open {
			spent = append(spent, draftsOf(l.ws).File(draftID(d.ID, v.Card)))
		}
	}
	if oracle {
		spent = nil // a person's verdict outranks an oracle's, so their drafts stay
	}
	l.RemindToCommit(l.review)
	return l.sign(given, oracle, spent...)
}

// sign commits verdicts, and deletes the spent files once the commit stands.
func (c *curator) sign(given []verdicts.Verdict, oracle bool, spent ...string) (ledger.Outcome, error) {
	batch := verdicts.Batch{Review: c.review, Verdicts: given, Oracle: oracle}
	if slices.ContainsFunc(given, func(v verdicts.Verdict) bool { return v.Task == deck.LogTask }) {
		truth, err := verdicts.Read(c.Ledger, c.review)
		if err != nil {
			return ledger.Outcome{}, err
		}
		_, batch.Logged, err = c.logOutputs(truth)
		if err != nil {
			return ledger.Outcome{}, err
		}
	}
	return batch.Sign(c.Ledger.Spending(spent...))
}

// An entryChecker checks entries against the review, and against the outputs that git records.
type entryChecker struct {
	*lockedDecks
	recorded map[string]map[outputs.Output]bool // by version
	seen     map[string]bool                    // by card
}

func (c *entryChecker) verdict(e *deck.Entry) (verdicts.Verdict, error) {
	card := e.Claim
	draft, err := e.Draft()
	if err == nil {
		err = c.check(&card)
	}
	if err != nil {
		return verdicts.Verdict{}, err
	}
	c.seen[card.ID] = true
	// If the deck is this clone's, its copy counts: a value may have been masked, or a customer erased.
	own, err := c.card(card.Deck, card.ID)
	switch {
	case err == nil:
		card = own
	case errors.Is(err, deck.ErrNoCard):
		return verdicts.Verdict{}, hint.With(fmt.Errorf("%w in its deck any more", err), "delete the entry")
	}
	return verdicts.Verdict{Card: card.ID, Task: card.Task, Draft: draft, Claim: &card.Row}, nil
}

func (c *entryChecker) check(card *deck.Card) error {
	switch {
	case !outputs.IsID(card.ID):
		return deck.ErrAlteredCard
	case slices.Contains(c.retired, card.Deck):
		return hint.With(deck.ErrRetired,
			"`goldset deck open` deals a new one; `goldset deck correct` changes a saved verdict")
	case !c.review.Covers(card.Task):
		return errors.New("the card's task is not among the review's")
	case !slices.Equal(card.Labels, c.review.LabelsOf(card.Kind)):
		return hint.With(errors.New("the card's labels are not the review's"), "export the deck again")
	case c.seen[card.ID]:
		return errors.New("the card is given twice")
	case card.Task == deck.LogTask:
		return nil // git has no record of the logs
	}
	recorded, err := c.outputsOf(card.Version)
	if err == nil && !recorded[outputs.Output{ID: card.ID, Task: card.Task, Claimed: card.Claimed()}] {
		return hint.With(fmt.Errorf("%w among the outputs that this branch records", deck.ErrNoCard),
			"pull the commit that recorded the card's version")
	}
	return err
}

func (c *entryChecker) outputsOf(version string) (map[outputs.Output]bool, error) {
	if c.recorded[version] != nil {
		return c.recorded[version], nil
	}
	versions, err := outputs.Versions(c.ws)
	if err != nil {
		return nil, err
	}
	recorded := map[outputs.Output]bool{}
	for _, v := range versions {
		if !v.RecordedAs(version) {
			continue
		}
		produced, err := v.Read(c.ws)
		if err != nil {
			return nil, err
		}
		for _, o := range produced {
			if v.Run { // a card claims that its answer is good, whether or not it passed
				o.Claimed, o.Case = deck.Good, ""
			}
			recorded[o] = true
		}
	}
	c.recorded[version] = recorded
	return recorded, nil
}

func (c *curator) Correct(cardID string, draft deck.Draft) (ledger.Outcome, error) {
	s, err := c.snapshot()
	if err != nil {
		return ledger.Outcome{}, err
	}
	graded, err := s.findGraded(cardID)
	if err != nil {
		return ledger.Outcome{}, err
	}
	if draft.Label == "" {
		return ledger.Outcome{}, deck.ErrNoVerdicts
	}
	if err := draft.Check(&deck.Card{Row: *graded.Claim, Labels: graded.Labels}); err != nil {
		return ledger.Outcome{}, err
	}
	me, err := c.Ledger.Identity()
	if err != nil {
		return ledger.Outcome{}, err
	}
	v := verdicts.Verdict{Card: cardID, Task: graded.Claim.Task, Draft: draft, Claim: graded.Claim}
	v.Contract = s.People(cardID)[0].Contract
	for _, own := range s.Own(me.Name, cardID, false) {
		if own.Label != v.Label {
			continue
		}
		v.Reason = cmp.Or(v.Reason, own.Reason)
		if v.Fields == nil {
			v.Fields = own.Fields
		}
	}
	return c.sign([]verdicts.Verdict{v}, false)
}
