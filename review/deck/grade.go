package deck

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"goldset/internal/base/hint"
	"goldset/internal/model/openai"
	"goldset/internal/traffic"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/ledger"
)

// ErrNoModel means that a review names no model.
var ErrNoModel = errors.New("the review has no model")

// GradeOptions say how to ask the model. The zero value suits most runs.
type GradeOptions struct {
	Version     string        // "" is the newest
	Concurrency int           // requests in flight; 0 is 4
	Timeout     time.Duration // for each attempt; 0 is five minutes
	DryRun      bool          // count what would be asked, and send nothing
}

// Grading says what [Curation.Grade] did. It holds no verdict, so that a person can still give theirs unswayed.
type Grading struct {
	Model   string `json:"model"`
	Version string `json:"version"`
	Cards   int    `json:"cards"`  // the sample, and the cards that people have graded
	Reused  int    `json:"reused"` // answered in an earlier run
	Judged  int    `json:"judged"` // in this one

	NotJudged int `json:"not_judged"` // the next run asks again
	Refused   int `json:"refused"`
	Malformed int `json:"malformed"`
	Failed    int `json:"failed"`

	openai.Usage
	Trusted bool   `json:"trusted"`
	Commit  string `json:"commit,omitempty"`
	Staged  bool   `json:"staged,omitempty"`
}

// Grade has the review's model judge a sample of a version's outputs, and the
// cards that people have graded. It is the only call that sends text anywhere.
// Each answer is kept as it comes, so a call that is cut short loses nothing. If
// the review trusts the model, its labels are then signed as an oracle's.
func (c *Curation) Grade(ctx context.Context, opts GradeOptions, progress func(done, total int)) (Grading, error) {
	result := Grading{Model: c.Review.Model, Trusted: c.Review.TrustReviewer}
	if c.Review.Model == "" {
		return result, hint.With(ErrNoModel, "add model and sample_size to %s", c.Review.Path)
	}
	work, err := c.plan(opts.Version, &result)
	if result.NotJudged = result.Cards - result.Reused; err != nil || opts.DryRun {
		return result, err
	}
	if err := c.mayTrust(); err != nil {
		return result, err
	}
	if len(work.cards) > 0 {
		if work.client, err = openai.FromEnvironment(); err != nil {
			return result, err
		}
		work.client.Timeout, work.progress = cmp.Or(opts.Timeout, work.client.Timeout), progress
		err = work.run(ctx, max(1, cmp.Or(opts.Concurrency, 4)))
		result.NotJudged -= result.Judged
	}
	if err != nil || !c.Review.TrustReviewer {
		return result, err
	}
	outcome, err := c.signAnswers()
	result.Commit, result.Staged = outcome.Commit, outcome.Staged
	return result, err
}

// mayTrust fails before anything is paid for if the answers could not be signed.
func (c *Curation) mayTrust() error {
	if !c.Review.TrustReviewer {
		return nil
	}
	me, err := c.ledger.Identity()
	if err != nil || me.Role == gate.Oracle {
		return err
	}
	return hint.With(fmt.Errorf("%w: with trust_reviewer the model's verdicts are signed by an oracle's key, and %s is not one", ledger.ErrNotAllowed, me.KeyFile),
		"have a maintainer run `goldset reviewers add NAME --key FILE.pub --role oracle`, and set GOLDSET_KEY=FILE")
}

// plan finds the cards that the model has yet to judge, and redacts them by today's rules.
func (c *Curation) plan(version string, result *Grading) (*asking, error) {
	truth, err := c.truth()
	if err != nil {
		return nil, err
	}
	unlock, err := c.store.Lock()
	if err != nil {
		return nil, err
	}
	defer unlock()
	answers, err := c.answers(truth)
	if err != nil {
		return nil, err
	}
	redactor, err := traffic.Redactor(c.ws)
	if err != nil {
		return nil, err
	}
	work := &asking{Curation: c, redactor: redactor, examples: c.examples(truth), result: result}
	if work.cards, err = c.sample(truth, version, result); err != nil {
		return nil, err
	}
	for _, id := range truth.settled() {
		if !slices.ContainsFunc(work.examples, func(e example) bool { return e.ID == id }) {
			work.cards = append(work.cards, Card{ID: id, Row: *truth.cards[id].row()})
		}
	}
	result.Cards = len(work.cards)
	work.cards = slices.DeleteFunc(work.cards, func(card Card) bool { return answers[card.ID].Label != "" })
	result.Reused = result.Cards - len(work.cards)

	var rows []*Row
	for i := range work.cards {
		rows = append(rows, &work.cards[i].Row)
	}
	for i := range work.examples {
		e := &work.examples[i]
		rows, e.reason = append(rows, &e.Row), redactor.Text(e.reason)
	}
	return work, redactRows(redactor, rows)
}

// sample draws the same outputs in every run, for as long as no person grades one of them.
func (c *Curation) sample(truth *truth, version string, result *Grading) ([]Card, error) {
	v, err := c.version(version)
	if result.Version = v.Name; err != nil || c.Review.SampleSize == 0 {
		return nil, err
	}
	p, err := c.pool(v, truth.trust)
	if err != nil {
		return nil, err
	}
	defer p.close()
	return p.draw("model", c.Review.SampleSize, truth.byPerson, func(*Row) bool { return true })
}

// signAnswers commits the answers that no oracle has signed yet.
func (c *Curation) signAnswers() (ledger.Outcome, error) {
	truth, err := c.truth()
	if err != nil {
		return ledger.Outcome{}, err
	}
	answers, err := c.answers(truth)
	if err != nil {
		return ledger.Outcome{}, err
	}
	unsigned := slices.DeleteFunc(slices.Collect(maps.Values(answers)), func(v Verdict) bool { return v.batch != "" })
	slices.SortFunc(unsigned, func(a, b Verdict) int { return strings.Compare(a.Card, b.Card) })
	return c.sign(unsigned, true)
}
