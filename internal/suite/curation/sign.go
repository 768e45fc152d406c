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
	return c.curate(oracle, func([]*dealt) ([]deck.Entry, error) { return entries, nil })
}

func (c *curator) CurateDrafts(deckID string, shown []deck.Shown) (ledger.Outcome, error) {
	return c.curate(false, func(open []*dealt) (entries []deck.Entry, err error) {
		for _, s := range shown {
			card, err := c.card(open, deckID, s.Card)
			if err != nil {
				return nil, err
			}
			draft, _ := draftsOf(c.ws).Get(draftID(deckID, s.Card))
			if card.Seal != s.Seal || !draft.Equal(s.Draft) {
				return nil, deck.ErrDraftChanged
			}
			entry := card.Label(draft.Label, draft.Reason)
			entry.Fields = draft.Fields
			entries = append(entries, entry)
		}
		return entries, nil
	})
}

// curate signs the entries that handIn returns, which it calls under the workspace's lock.
func (c *curator) curate(oracle bool, handIn func(open []*dealt) ([]deck.Entry, error)) (ledger.Outcome, error) {
	if err := c.mustCurate(); err != nil {
		return ledger.Outcome{}, err
	}
	unlock, err := c.Traffic.Lock()
	if err != nil {
		return ledger.Outcome{}, err
	}
	defer unlock()
	check := &intake{curator: c, recorded: map[string]map[outputs.Output]bool{}, seen: map[string]bool{}}
	check.open, check.retired, err = c.unfinished()
	if err != nil {
		return ledger.Outcome{}, err
	}
	entries, err := handIn(check.open)
	if err != nil {
		return ledger.Outcome{}, err
	}
	if len(entries) == 0 {
		return ledger.Outcome{}, deck.ErrNoVerdicts
	}
	given := make([]verdicts.Verdict, len(entries))
	var spent []string
	for i := range entries {
		given[i], err = check.verdict(&entries[i])
		if err != nil {
			return ledger.Outcome{}, entries[i].Fault(i, err)
		}
		for _, d := range check.open {
			spent = append(spent, draftsOf(c.ws).File(draftID(d.ID, given[i].Card)))
		}
	}
	if oracle {
		spent = nil // a person's drafts still have something to say
	}
	c.RemindToCommit(c.review)
	return c.sign(given, oracle, spent...)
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

// intake checks entries against the review, and against what git records.
type intake struct {
	*curator
	open     []*dealt
	retired  []string
	recorded map[string]map[outputs.Output]bool // by version
	seen     map[string]bool
}

func (in *intake) verdict(e *deck.Entry) (verdicts.Verdict, error) {
	card := e.Claim
	draft, err := e.Draft()
	if err == nil {
		err = in.check(&card)
	}
	if err != nil {
		return verdicts.Verdict{}, err
	}
	in.seen[card.ID] = true
	// If the deck is this clone's, its copy counts: a value may have been masked, or a customer erased.
	own, err := in.card(in.open, card.Deck, card.ID)
	switch {
	case err == nil:
		card = own
	case errors.Is(err, deck.ErrNoCard):
		return verdicts.Verdict{}, hint.With(fmt.Errorf("%w in its deck any more", err), "delete the entry")
	}
	return verdicts.Verdict{Card: card.ID, Task: card.Task, Draft: draft, Claim: &card.Row}, nil
}

func (in *intake) check(card *deck.Card) error {
	switch {
	case !outputs.IsID(card.ID):
		return deck.ErrAlteredCard
	case slices.Contains(in.retired, card.Deck):
		return hint.With(deck.ErrRetired,
			"`goldset deck open` deals a new one; `goldset deck correct` changes a saved verdict")
	case !in.review.Covers(card.Task):
		return errors.New("the card's task is not among the review's")
	case !slices.Equal(card.Labels, in.review.LabelsOf(card.Kind)):
		return hint.With(errors.New("the card's labels are not the review's"), "export the deck again")
	case in.seen[card.ID]:
		return errors.New("the card is given twice")
	case card.Task == deck.LogTask:
		return nil // git has no record of the logs
	}
	recorded, err := in.outputsOf(card.Version)
	if err == nil && !recorded[outputs.Output{ID: card.ID, Task: card.Task, Claimed: card.Claimed()}] {
		return hint.With(fmt.Errorf("%w among the outputs that this branch records", deck.ErrNoCard),
			"pull the commit that recorded the card's version")
	}
	return err
}

func (in *intake) outputsOf(version string) (map[outputs.Output]bool, error) {
	if in.recorded[version] != nil {
		return in.recorded[version], nil
	}
	versions, err := outputs.Versions(in.ws)
	if err != nil {
		return nil, err
	}
	recorded := map[outputs.Output]bool{}
	for _, v := range versions {
		if !v.RecordedAs(version) {
			continue
		}
		produced, err := v.Read(in.ws)
		if err != nil {
			return nil, err
		}
		for _, o := range produced {
			if v.Run {
				o.Claimed, o.Case = deck.Good, ""
			}
			recorded[o] = true
		}
	}
	in.recorded[version] = recorded
	return recorded, nil
}

func (c *curator) Correct(cardID string, draft deck.Draft) (ledger.Outcome, error) {
	truth, err := c.truth()
	if err != nil {
		return ledger.Outcome{}, err
	}
	graded, err := truth.find(cardID)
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
	v.Contract = truth.People(cardID)[0].Contract
	for _, own := range truth.Own(me.Name, cardID, false) {
		if own.Label == v.Label {
			v.Reason = cmp.Or(v.Reason, own.Reason)
		}
		if own.Label == v.Label && v.Fields == nil {
			v.Fields = own.Fields
		}
	}
	return c.sign([]verdicts.Verdict{v}, false)
}
