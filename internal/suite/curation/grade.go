package curation

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"goldset/internal/base/hint"
	"goldset/internal/suite/outputs"
	"goldset/internal/suite/verdicts"
	"goldset/internal/trust/ledger"
	"goldset/report"
	"goldset/review/deck"
)

func (c *curator) Grade(ctx context.Context, opts deck.GradeOptions, progress func(int, int)) (deck.Grading, error) {
	result := deck.Grading{Model: c.review.Model, Trusted: c.review.TrustReviewer}
	if c.review.Model == "" {
		return result, hint.With(deck.ErrNoModel, "add model and sample_size to %s", cmp.Or(c.review.Path, "a review"))
	}
	work, err := c.plan(opts.Version, &result)
	if err != nil || opts.DryRun {
		return result, err
	}
	if err := c.mayTrust(); err != nil {
		return result, err
	}
	work.progress = progress
	if err := work.run(ctx, opts); err != nil || !c.review.TrustReviewer {
		return result, err
	}
	outcome, err := c.signAnswers()
	result.Commit, result.Staged = outcome.Commit, outcome.Staged
	return result, err
}

// mayTrust fails before anything is paid for if the answers could not be signed.
func (c *curator) mayTrust() error {
	if !c.review.TrustReviewer {
		return nil
	}
	me, err := c.Ledger.Identity()
	if err != nil || me.Role == report.Oracle {
		return err
	}
	err = fmt.Errorf("%w: with trust_reviewer the model's verdicts are signed by an oracle's key, and %s is not one",
		report.ErrNotAllowed, me.KeyFile)
	return hint.With(err,
		"have a maintainer run `goldset reviewers add NAME --key FILE.pub --role oracle`, and set GOLDSET_KEY=FILE")
}

// plan finds the cards that the model has yet to judge.
func (c *curator) plan(version string, result *deck.Grading) (*modelRun, error) {
	s, err := c.snapshot()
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
	answers, err := s.answers()
	if err != nil {
		return nil, err
	}
	at, err := s.findVersion(versions, version)
	if err != nil {
		return nil, err
	}
	result.Version = versions[at].Name
	work := &modelRun{snapshot: s, examples: s.pickExamples(), result: result}
	work.cards, err = s.sample(&versions[at])
	if err != nil {
		return nil, err
	}
	for _, g := range s.settled() {
		if !slices.ContainsFunc(work.examples, func(e deck.Graded) bool { return e.Card == g.Card }) {
			work.cards = append(work.cards, deck.Card{ID: g.Card, Row: *g.Claim})
		}
	}
	result.Cards = len(work.cards)
	work.cards = slices.DeleteFunc(work.cards, func(card deck.Card) bool { return answers[card.ID].Label != "" })
	result.NotJudged = len(work.cards)
	result.Reused = result.Cards - len(work.cards)
	return work, nil
}

// sample draws the same outputs in every run, for as long as no person grades one of them.
func (s *snapshot) sample(v *outputs.Version) ([]deck.Card, error) {
	if s.review.SampleSize == 0 {
		return nil, nil
	}
	p, err := s.pool(v)
	if err != nil {
		return nil, err
	}
	defer p.close()
	ungraded := func(id string) bool { return !s.ByPerson(id) }
	return p.draw("model", s.review.SampleSize, ungraded, func(row *deck.Row) bool { return !s.hides(row) })
}

// signAnswers commits the answers that no oracle has signed yet.
func (c *curator) signAnswers() (ledger.Outcome, error) {
	s, err := c.snapshot()
	if err != nil {
		return ledger.Outcome{}, err
	}
	answers, err := s.answers()
	if err != nil {
		return ledger.Outcome{}, err
	}
	var unsigned []verdicts.Verdict
	for _, id := range slices.Sorted(maps.Keys(answers)) {
		if answers[id].Batch == "" {
			unsigned = append(unsigned, answers[id])
		}
	}
	return c.sign(unsigned, true)
}
