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
	"goldset/review/deck"
)

// maxFailing is how many requests in a row may fail before the run stops. By then
// the fault is likely to lie with the server or the review, and not with those cards.
const maxFailing = 4

// A modelRun is one run of the model over cards.
type modelRun struct {
	*snapshot
	client   *openai.Client
	cards    []deck.Card
	examples []deck.Graded
	progress func(done, total int)

	mu      sync.Mutex // guards the rest
	result  *deck.Grading
	done    int
	failing int   // requests in a row that found the server unavailable
	problem error // the first reason for which a card was not judged
}

func (m *modelRun) run(ctx context.Context, opts deck.GradeOptions) (err error) {
	const defaultConcurrency = 4
	if len(m.cards) == 0 {
		return nil
	}
	m.client, err = openai.FromEnvironment()
	if err != nil {
		return err
	}
	m.client.Timeout = cmp.Or(opts.Timeout, m.client.Timeout)
	// A failure starts no more requests. Those in flight are paid for, so they finish.
	group, healthy := errgroup.WithContext(ctx)
	group.SetLimit(max(1, cmp.Or(opts.Concurrency, defaultConcurrency)))
	for i := range m.cards {
		group.Go(func() error {
			if err := healthy.Err(); err != nil {
				return err
			}
			return m.ask(ctx, &m.cards[i])
		})
	}
	err = group.Wait()
	if errors.Is(err, context.Canceled) {
		err = cmp.Or(context.Cause(ctx), err) // names the signal
	}
	if err == nil && m.result.Failed == len(m.cards) && m.result.Reused == 0 {
		err = m.problem
	}
	if err != nil {
		advice := cmp.Or(hint.Of(err), "the answers so far are kept; run the command again for the rest")
		return hint.With(fmt.Errorf("%s: %w", m.client.Host(), err), "%s", advice)
	}
	if m.problem != nil {
		m.Ledger.Notice("Some cards were not judged. The first: " + m.problem.Error() + ".")
	}
	return nil
}

func (m *modelRun) ask(ctx context.Context, card *deck.Card) error {
	req, shown := request(m.review, &card.Row, m.examples)
	reply, err := m.client.Complete(ctx, req)
	var said answer
	if err == nil {
		said, err = parseAnswer(m.review.LabelsOf(card.Kind), reply.JSON)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.result.PromptTokens += reply.Usage.PromptTokens
	m.result.CompletionTokens += reply.Usage.CompletionTokens
	m.done++
	m.progress(m.done, len(m.cards))
	if err != nil {
		return m.count(err)
	}
	m.failing = 0
	m.result.Judged++
	m.result.NotJudged--
	return m.keepAnswer(verdicts.Verdict{
		Card: card.ID, Task: card.Task, Draft: deck.Draft{Label: said.Label, Reason: said.Reason},
		Model: m.review.Model, Reviewer: m.reviewerID(), Examples: shown,
	})
}

// count notes why a card was not judged, and returns the error if the run should stop.
func (m *modelRun) count(err error) error {
	m.problem = cmp.Or(m.problem, err)
	switch {
	case errors.Is(err, openai.ErrRefused):
		m.result.Refused++
	case errors.Is(err, openai.ErrMalformed):
		m.result.Malformed++
	case errors.Is(err, openai.ErrRejected):
		m.result.Failed++
		// Once any card has been answered, the request's form is sound and the fault is this card's.
		if m.result.Failed == m.done && m.done >= 2*maxFailing && m.result.Reused == 0 {
			return err
		}
	case errors.Is(err, openai.ErrUnavailable):
		m.result.Failed++
		m.failing++
		if m.failing >= maxFailing {
			return err
		}
	default:
		return err
	}
	return nil
}
