// Package run plays a suite against the system under test, and collects its answers.
package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"goldset/internal/base/files"
	"goldset/internal/base/hint"
	"goldset/internal/base/process"
	"goldset/internal/model/openai"
	"goldset/internal/suite/check"
	"goldset/report"
)

// Options say what to run a suite against, and how. One of System and Command is set.
type Options struct {
	System  System
	Command string    // for the system's shell
	Stderr  io.Writer // gets the command's standard error, until the holdout starts

	Repeat, Jobs int
	Timeout      time.Duration // for each answer

	// Out is the results file, or "". Without one, an interrupted run is kept in Spare.
	Out, Spare string
	// Resume keeps the answers that are in that file, and plays only the rest.
	Resume   bool
	Progress func(done, total int)
}

// ErrCannotRun means that no case would fare better than the first, as with a wrong command or key.
var ErrCannotRun = errors.New("the system cannot be run")

// runner holds what the jobs share.
type runner struct {
	Options
	stop    context.CancelCauseFunc
	stderr  *mutable
	earlier []report.Answer // of the run that is resumed
	results *results        // nil if answers are not written as they come

	mu          sync.Mutex
	done, total int
	answered    bool  // whether any play has succeeded
	unreachable int   // the plays that ran into a time limit before that
	hopeless    error // set once they are too many
}

// Judge returns the report on a run's answers.
type Judge func([]report.Answer) (*report.Check, error)

// Run plays each item Repeat times and has the answers judged. If it is cut short, it keeps the answers so far.
func Run(ctx context.Context, suite *check.Suite, opts Options, judge Judge) (checked *report.Check, err error) {
	r := &runner{Options: opts, stderr: &mutable{to: opts.Stderr}}
	file := &results{path: cmp.Or(opts.Out, opts.Spare), suite: suite}
	if opts.Out != "" && file.isRegular() {
		r.results = file
	}
	if opts.Resume {
		r.earlier, err = file.read()
		if err != nil {
			return nil, err
		}
	}
	answers, err := r.playAll(ctx, plan(suite, opts.Repeat))
	if err == nil {
		checked, err = judge(answers)
	}
	switch {
	case err != nil:
		return nil, file.keep(answers, err)
	case opts.Out != "":
		return checked, file.write(checked.Answers)
	}
	return checked, files.Remove(opts.Spare)
}

// playAll returns the answers in the order of the plays. If it is cut short, it returns those so far with the error.
func (r *runner) playAll(ctx context.Context, plays []*play) (answers []report.Answer, err error) {
	ctx, r.stop = context.WithCancelCause(ctx)
	defer r.stop(nil)
	queue := r.queue(plays)
	var jobs sync.WaitGroup
	for range min(r.Jobs, len(queue)) {
		jobs.Go(func() { r.work(ctx, queue) })
	}
	jobs.Wait()
	for _, p := range plays {
		answers = append(answers, p.answers...)
	}
	return answers, context.Cause(ctx)
}

// queue returns the plays that the earlier answers leave to do.
func (r *runner) queue(plays []*play) chan *play {
	earlier := map[string][]report.Answer{}
	for _, answer := range r.earlier {
		earlier[answer.ID] = append(earlier[answer.ID], answer)
	}
	queue := make(chan *play, len(plays))
	defer close(queue)
	r.total = len(plays)
	for _, p := range plays {
		p.resume(earlier[p.item.ID])
		if p.answers == nil {
			queue <- p
		} else {
			r.record(p, p.answers, nil)
		}
	}
	return queue
}

// work is one job. It has one process at a time, if the system is a program.
func (r *runner) work(ctx context.Context, queue <-chan *play) {
	program := &program{runner: r}
	defer program.retire(ctx)
	for p := range queue {
		if p.hidden {
			r.stderr.mute() // a program may log what it is asked
		}
		system := r.system()
		if system == nil {
			program.take(ctx, p)
			continue
		}
		answers, err := p.against(ctx, system)
		if ctx.Err() != nil {
			return
		}
		r.record(p, answers, err)
	}
}

// system returns what to put the next play to, or nil for the program.
func (r *runner) system() System {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case r.hopeless != nil:
		return failing(r.hopeless)
	case r.System != nil:
		return r.System.limited(r.Timeout)
	}
	return nil
}

// record keeps a play's answers, in place of any that it had. Err is the one in the last of them.
func (r *runner) record(p *play, answers []report.Answer, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !p.counted {
		p.counted = true
		r.done++
		r.Progress(r.done, r.total)
	}
	if err == nil {
		r.answered = true
	} else if !r.answered {
		r.giveUpOn(err, p)
	}
	p.answers = answers
	if p.hidden || err != nil || r.results == nil {
		return
	}
	if err := r.results.add(p.item, answers); err != nil {
		r.stop(err)
	}
}

// giveUpOn saves the wait for a system that has failed from the start.
func (r *runner) giveUpOn(err error, p *play) {
	const patience = 10
	if errors.Is(err, openai.ErrDenied) || notFound(err) {
		cause := ErrCannotRun
		if !p.hidden { // the error may quote its case
			cause = fmt.Errorf("%w: %s", ErrCannotRun, err.Error())
		}
		r.stop(hint.With(cause, "check --exec, or --url (which usually ends in /v1), --model and OPENAI_API_KEY"))
	}
	if errors.Is(err, process.ErrTimeout) || errors.Is(err, errTimeout) || errors.Is(err, openai.ErrUnavailable) {
		r.unreachable++
	}
	if r.unreachable == patience {
		r.hopeless = fmt.Errorf("not tried, since the first %d runs got no answer", patience)
	}
}

// mutable is a writer that several processes share, and that can be silenced.
type mutable struct {
	mu sync.Mutex
	to io.Writer
}

func (m *mutable) Write(data []byte) (int, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.to == nil {
		return len(data), nil
	}
	return m.to.Write(data)
}

func (m *mutable) mute() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.to = nil
}
