package deck

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	"golang.org/x/sync/errgroup"

	"goldset/internal/base/hint"
	"goldset/internal/model/openai"
	"goldset/internal/traffic/redact"
)

// maxFailing is the number of requests in a row that may fail before the fault
// is taken to be the server's or the review's, and not those cards'.
const maxFailing = 4

// asking is one run of the model over cards.
type asking struct {
	*Curation
	redactor *redact.Redactor
	client   *openai.Client
	cards    []Card
	examples []example
	progress func(done, total int)

	mu      sync.Mutex // guards the rest
	result  *Grading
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
	if err == nil {
		if a.problem != nil {
			a.ledger.Notice("Some cards were not judged. The first: " + a.problem.Error() + ".")
		}
		return nil
	}
	return hint.With(fmt.Errorf("%s: %w", a.client.Host(), err), "%s", cmp.Or(hint.Of(err), "the answers so far are kept; run the command again for the rest"))
}

func (a *asking) ask(ctx context.Context, card *Card) error {
	req, shown := a.Review.request(&card.Row, a.examples)
	reply, err := a.client.Complete(ctx, req)
	var said answer
	if err == nil {
		said, err = a.Review.parseAnswer(card.Kind, reply.JSON)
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
	unlock, err := a.ws.Lock()
	if err != nil {
		return err
	}
	defer unlock()
	a.result.Judged++
	return appendAnswer(a.redactor, a.journalFile(), Verdict{
		Card: card.ID, Task: card.Task, Draft: Draft{Label: said.Label, Reason: said.Reason},
		Model: a.Review.Model, Reviewer: a.Review.reviewerID(), Examples: shown,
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
		// Once any card has been answered, the request's form is sound and the fault is this card's.
		if a.result.Failed++; a.result.Failed == a.done && a.done >= 2*maxFailing && a.result.Reused == 0 {
			return err
		}
	case errors.Is(err, openai.ErrUnavailable):
		a.result.Failed++
		if a.failing++; a.failing >= maxFailing {
			return err
		}
	default:
		return err
	}
	return nil
}
