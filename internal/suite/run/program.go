package run

import (
	"context"
	"errors"
	"fmt"
	"os/exec"

	"goldset/casefile"
	"goldset/internal/base/process"
	"goldset/report"
)

// program is one job's process of the user's command. A process that fails is replaced.
//
// A stray line, which is noise or a second answer, is often read only when the
// next case is asked. The cases that may have caused it are then played again,
// each in a process of its own, so that the error goes to the right one.
type program struct {
	*runner
	process *process.Process // or nil
	served  []*play          // by that process
}

// take plays p and records its answers, unless the run is cut short.
func (j *program) take(ctx context.Context, p *play) {
	if ctx.Err() != nil {
		return
	}
	served := j.served
	answers, err := p.against(ctx, j.ask)
	includesStartUp := len(served) == 0 && err == nil && p.tooSlow(answers)
	endedAfterLast := len(served) > 0 && errors.Is(err, process.ErrEnded) && !crashed(err)
	if includesStartUp || endedAfterLast {
		answers, err = p.against(ctx, j.ask)
	}
	if ctx.Err() != nil {
		return
	}
	j.record(p, answers, err)
	if j.process != nil {
		j.served = append(j.served, p)
	}
	if !errors.Is(err, errStray) || len(served) == 0 {
		return
	}
	previous := served[len(served)-1]
	if previous.answers[len(previous.answers)-1].Error != "" {
		return
	}
	ownAnswers, ownErr := j.alone(ctx, p, isAnswer)
	if ownErr != nil {
		return
	}
	previousAnswers, previousErr := j.alone(ctx, previous, func(string) bool { return true })
	if previousErr != nil && ctx.Err() == nil {
		j.record(previous, previousAnswers, previousErr)
		j.record(p, ownAnswers, nil)
	}
}

// retire ends the process. If an answer is left over, all that came after its twin went to the wrong cases.
func (j *program) retire(ctx context.Context) {
	if j.process == nil {
		return
	}
	if !isAnswer(j.process.Close()) {
		return
	}
	for _, p := range j.served {
		answers, err := j.alone(ctx, p, isAnswer)
		if ctx.Err() != nil {
			return
		}
		j.record(p, answers, err)
	}
}

// alone plays p in a new process. A line that is left over is an error if it counts.
func (j *program) alone(ctx context.Context, p *play, counts func(line string) bool) ([]report.Answer, error) {
	own := &program{runner: j.runner}
	answers, err := p.against(ctx, own.ask)
	if own.process == nil {
		return answers, err
	}
	if line := own.process.Close(); err == nil && line != "" && counts(line) {
		err := fmt.Errorf("after its answer, the program wrote another line: %s", process.Excerpt(line))
		return p.against(ctx, failing(err))
	}
	return answers, err
}

// ask is the program as a System.
func (j *program) ask(ctx context.Context, request Request) (result casefile.Result, err error) {
	if j.process == nil {
		j.process, err = process.Start(ctx, j.Command, j.stderr)
		if err != nil {
			return result, err
		}
	}
	line, err := j.process.Ask(ctx, lineOf(request), j.Timeout)
	if err != nil {
		j.kill()
		return result, err
	}
	result, err = parseReply(line, request.ID)
	if errors.Is(err, errStray) && !j.catchUp(ctx, request.ID) {
		j.kill()
	}
	return result, err
}

// catchUp reads on to the real answer, so that a program that prints a banner is not started again for every case.
func (j *program) catchUp(ctx context.Context, id string) bool {
	ctx, cancel := context.WithTimeout(ctx, process.Grace)
	defer cancel()
	for {
		line, err := j.process.Next(ctx, j.Timeout)
		if err != nil {
			return false
		}
		if _, err := parseReply(line, id); !errors.Is(err, errStray) {
			return true
		}
	}
}

func (j *program) kill() {
	j.process.Kill()
	j.process, j.served = nil, nil
}

func crashed(err error) bool {
	_, exited := errors.AsType[*exec.ExitError](err)
	return exited
}

// notFound reports whether the shell could not find the command, or could not start it.
func notFound(err error) bool {
	const cannotExecute, noSuchCommand = 126, 127
	exit, exited := errors.AsType[*exec.ExitError](err)
	return exited && (exit.ExitCode() == cannotExecute || exit.ExitCode() == noSuchCommand)
}
