package curation

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	"golang.org/x/sync/errgroup"

	"goldset/internal/base/hint"
	"goldset/internal/model/openai"
	"goldset/internal/suite/verdicts"
	"goldset/internal/traffic/redact"
	"goldset/review/deck"
)

// maxFailing is the number of requests in a row that may fail before the fault
// is taken to be the server's or the review's, and not those cards'.
const maxFailing = 4

// asking is one run of the model over cards.
type asking struct {
	*curator
	redactor *redact.Redactor
	client   *openai.Client
	cards    []deck.Card
	examples []deck.Graded
	progress func(done, total int)

	mu      sync.Mutex // guards the rest
	result  *deck.Grading
	done    int
	failing int
	problem error // the first reason for which a card was not judged
}

func (a *asking) run(ctx context.Context, concurrency int) error {
	// A failure starts no more requests. Those in flight are paid for, so they finish.
	group, going := errgroup.WithContext(ctx)
	group.SetLimit(concurrency)
	for i := range a.cards {
		group.Go(func() error {
			if err := going.Err(); err != nil {
				return err
			}
			return a.ask(ctx, &a.cards[i])
		})
	}
	err := group.Wait()
	if errors.Is(err, context.Canceled) {
		err = cmp.Or(context.Cause(ctx), err) // names the signal
	}
	if err == nil && a.result.Failed == len(a.cards) && a.result.Reused == 0 {
		err = a.problem
	}
	if err != nil {
		advice := cmp.Or(hint.Of(err), "the answers so far are kept; run the command again for the rest")
		return hint.With(fmt.Errorf("%s: %w", a.client.Host(), err), "%s", advice)
	}
	if a.problem != nil {
		a.Ledger.Notice("Some cards were not judged. The first: " + a.problem.Error() + ".")
	}
	return nil
}

func (a *asking) ask(ctx context.Context, card *deck.Card) error {
	req, shown := request(a.review, &card.Row, a.examples)
	reply, err := a.client.Complete(ctx, req)
	var said answer
	if err == nil {
		said, err = parseAnswer(a.review.LabelsOf(card.Kind), reply.JSON)
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.result.PromptTokens += reply.Usage.PromptTokens
	a.result.CompletionTokens += reply.Usage.CompletionTokens
	a.done++
	a.progress(a.done, len(a.cards))
	if err != nil {
		return a.count(err)
	}
	a.failing = 0
	a.result.Judged++
	a.result.NotJudged--
	return a.keepAnswer(a.redactor, verdicts.Verdict{
		Card: card.ID, Task: card.Task, Draft: deck.Draft{Label: said.Label, Reason: said.Reason},
		Model: a.review.Model, Reviewer: a.reviewerID(), Examples: shown,
	})
}

// count notes why a card was not judged, and returns the error if the run should stop.
func (a *asking) count(err error) error {
	a.problem = cmp.Or(a.problem, err)
	switch {
	case errors.Is(err, openai.ErrRefused):
		a.result.Refused++
	case errors.Is(err, openai.ErrMalformed):
		a.result.Malformed++
	case errors.Is(err, openai.ErrRejected):
		a.result.Failed++
		// Once any card has been answered, the request's form is sound and the fault is this card's.
		if a.result.Failed == a.done && a.done >= 2*maxFailing && a.result.Reused == 0 {
			return err
		}
	case errors.Is(err, openai.ErrUnavailable):
		a.result.Failed++
		a.failing++
		if a.failing >= maxFailing {
			return err
		}
	default:
		return err
	}
	return nil
}
