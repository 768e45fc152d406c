package deck

import (
	"errors"
	"fmt"
	"slices"

	"goldset/internal/base/hint"
	"goldset/internal/trust/ledger"
)

// Errors about the cards that verdicts are for.
var (
	ErrNoCard     = errors.New("no such card")
	ErrNoVerdicts = errors.New("there is no verdict to save")
)

// Curate checks every entry, and then signs them all in one commit. A verdict
// replaces the signer's earlier one on that card, and nobody else's. An oracle's
// verdict is saved without the card's text and without a reason, which nobody has read.
func (c *Curation) Curate(entries []Entry, oracle bool) (ledger.Outcome, error) {
	if err := c.mustCurate(); err != nil {
		return ledger.Outcome{}, err
	}
	if len(entries) == 0 {
		return ledger.Outcome{}, ErrNoVerdicts
	}
	unlock, err := c.store.Lock()
	if err != nil {
		return ledger.Outcome{}, err
	}
	defer unlock()
	open, retired, err := c.unfinished()
	if err != nil {
		return ledger.Outcome{}, err
	}
	check := &intake{Curation: c, retired: retired, local: map[string]Row{}, recorded: map[string]map[output]bool{}, seen: map[string]bool{}}
	for _, d := range open {
		for _, card := range d.Cards {
			check.local[d.ID+card.ID] = card.Row
		}
	}
	verdicts := make([]Verdict, len(entries))
	for i := range entries {
		if verdicts[i], err = check.verdict(&entries[i]); err != nil {
			return ledger.Outcome{}, entries[i].fault(i, err)
		}
	}
	c.RemindToCommit()
	outcome, err := c.sign(verdicts, oracle)
	if err != nil || oracle {
		return outcome, err
	}
	for _, d := range open {
		for _, v := range verdicts {
			delete(d.Drafts, v.Card)
		}
		err = errors.Join(err, c.cache.saveDeck(d))
	}
	return outcome, err
}

// intake checks entries against the review, and against what git records.
type intake struct {
	*Curation
	retired  []string
	local    map[string]Row             // by deck and card: the text in this clone's cache
	recorded map[string]map[output]bool // by version
	seen     map[string]bool
}

func (in *intake) verdict(e *Entry) (Verdict, error) {
	card := &e.Claim
	draft, err := e.draft()
	switch {
	case err != nil:
	case slices.Contains(in.retired, card.Deck):
		err = hint.With(ErrRetired, "`goldset deck open` deals a new one; `goldset deck correct` changes a saved verdict")
	case !in.Review.covers(card.Task):
		err = errors.New("the card's task is not among the review's")
	case !slices.Equal(card.Labels, in.Review.labels(card.Kind)):
		err = hint.With(errors.New("the card's labels are not the review's"), "export the deck again")
	case in.seen[card.ID]:
		err = errors.New("the card is given twice")
	default:
		err = in.checkRecorded(card)
	}
	in.seen[card.ID] = true
	row, cached := in.local[card.Deck+card.ID] // a value may have been masked since the card left
	if !cached {
		row = card.Row
	}
	return Verdict{Card: card.ID, Task: card.Task, Draft: draft, Claim: &row}, err
}

func (in *intake) checkRecorded(card *Card) error {
	if card.Task == LogTask {
		return nil // git has no record of the logs
	}
	if in.recorded[card.Version] == nil {
		versions, err := in.versions()
		if err != nil {
			return err
		}
		recorded := map[output]bool{}
		for _, v := range versions {
			if !v.isLog() && v.recordedAs(card.Version) {
				outputs, err := v.outputs(in.ws)
				if err != nil {
					return err
				}
				for _, o := range outputs {
					recorded[o] = true
				}
			}
		}
		in.recorded[card.Version] = recorded
	}
	if !in.recorded[card.Version][output{card.ID, card.Task, card.Claimed()}] {
		return hint.With(fmt.Errorf("%w among the outputs that this branch records", ErrNoCard), "pull the commit that recorded the card's version")
	}
	return nil
}

// Correct gives a verdict on a card that a person has graded before, whether or
// not its deck is finished. It is how a disagreement is settled.
func (c *Curation) Correct(cardID string, draft Draft) (ledger.Outcome, error) {
	truth, err := c.truth()
	if err != nil {
		return ledger.Outcome{}, err
	}
	graded, err := truth.graded(cardID)
	if err != nil {
		return ledger.Outcome{}, err
	}
	row := *graded.row()
	if draft.Label == "" {
		return ledger.Outcome{}, ErrNoVerdicts
	}
	if err := draft.check(&Card{Row: row, Labels: c.Review.labels(row.Kind)}); err != nil {
		return ledger.Outcome{}, err
	}
	return c.sign([]Verdict{{Card: cardID, Task: row.Task, Draft: draft, Claim: &row}}, false)
}
