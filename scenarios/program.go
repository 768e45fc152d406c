package scenarios

import (
	"cmp"
	"context"
	"io"
	"time"

	"github.com/tidwall/gjson"

	"goldset/internal/base/process"
)

// DefaultTimeout is how long a [Program] has for each answer.
const DefaultTimeout = 30 * time.Second

// ErrTimeout is the error for a [Program] that does not answer in time.
var ErrTimeout = process.ErrTimeout

// Program is an agent in a process of its own. It reads a [Request] as a line
// of JSON on standard input, and writes {"answer": "…"} as a line on standard output.
type Program struct {
	Command string        // run by the system's shell
	Timeout time.Duration // for each answer; 0 means DefaultTimeout
	Stderr  io.Writer     // gets the program's standard error; nil drops it
}

// Play replays a scenario against a new process, and ends that process and its
// children. After an error it returns the answers so far.
func (p Program) Play(ctx context.Context, s *Scenario) (Answers, error) {
	running, err := process.Start(ctx, p.Command, p.Stderr)
	if err != nil {
		return nil, err
	}
	defer running.Kill()
	answers, err := s.Play(ctx, func(ctx context.Context, request Request) (string, error) {
		line, err := running.Ask(ctx, request, cmp.Or(p.Timeout, DefaultTimeout))
		if err != nil {
			return "", err
		}
		return answerIn(line)
	})
	if err == nil {
		running.Close()
	}
	return answers, err
}

func answerIn(line string) (string, error) {
	if gjson.Valid(line) {
		for _, value := range append(gjson.GetMany(line, process.AnswerKeys...), gjson.Parse(line)) {
			if value.Type == gjson.String {
				return value.Str, nil
			}
		}
	}
	return "", process.NotAnAnswer(line, `{"answer": "…"}`)
}
