package scenarios

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"goldset/internal/base/display"
	"goldset/internal/base/hint"
)

// DefaultTimeout is how long a [Program] has for each answer.
const DefaultTimeout = 30 * time.Second

const (
	maxAnswer = 16 << 20
	// grace is how long a program may take to end once its input is closed.
	grace = 2 * time.Second
)

// ErrTimeout is the error for a [Program] that does not answer in time.
var ErrTimeout = errors.New("the program gave no answer")

// answerKeys are the keys that a program's reply may hold its answer under.
var answerKeys = []string{"answer", "output", "response", "reply", "content", "text"}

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
	ctx, kill := context.WithCancel(ctx)
	defer kill()
	cmd := shellCommand(ctx, p.Command)
	// A pipe of our own, since Wait would close one from StdoutPipe before its last line is read.
	output, childOutput, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer output.Close()
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = childOutput, p.Stderr, grace
	input, err := cmd.StdinPipe()
	if err == nil {
		err = cmd.Start()
	}
	childOutput.Close()
	if err != nil {
		return nil, fmt.Errorf("start the program: %w", err)
	}

	talk := conversation{input: input, lines: bufio.NewScanner(output), timeout: cmp.Or(p.Timeout, DefaultTimeout)}
	talk.lines.Buffer(nil, maxAnswer)
	answers, err := s.Play(ctx, talk.ask)

	input.Close()
	if err != nil && !errors.Is(err, errEnded) {
		kill()
	}
	defer time.AfterFunc(grace, kill).Stop()
	if status := cmd.Wait(); status != nil && errors.Is(err, errEnded) {
		err = fmt.Errorf("%w (%w)", err, status)
	}
	_ = cmd.Cancel() // what it left running
	return answers, err
}

var errEnded = errors.New("the program ended without an answer")

type conversation struct {
	input   io.Writer
	lines   *bufio.Scanner
	timeout time.Duration
}

func (c conversation) ask(ctx context.Context, request Request) (string, error) {
	type reply struct {
		answer string
		err    error
	}
	replied := make(chan reply, 1)
	go func() { // writing blocks too, if the program does not read
		_ = json.NewEncoder(c.input).Encode(request) // if it has ended, reading says so
		answer, err := c.read()
		replied <- reply{answer, err}
	}()
	select {
	case r := <-replied:
		return r.answer, r.err
	case <-ctx.Done():
		return "", ctx.Err()
	case <-time.After(c.timeout):
		return "", hint.With(fmt.Errorf("%w in %s, the time limit", ErrTimeout, c.timeout),
			"flush standard output after each line, or raise --timeout")
	}
}

func (c conversation) read() (string, error) {
	for c.lines.Scan() {
		if line := strings.TrimSpace(strings.TrimPrefix(c.lines.Text(), "\ufeff")); line != "" {
			return answerIn(line)
		}
	}
	if errors.Is(c.lines.Err(), bufio.ErrTooLong) {
		return "", fmt.Errorf("the program's answer is longer than the limit of %d MiB", maxAnswer>>20)
	}
	return "", hint.With(errEnded, "it must answer every line of its input, and end only when the input does")
}

func answerIn(line string) (string, error) {
	if json.Valid([]byte(line)) {
		reply := gjson.Parse(line)
		for _, value := range append(gjson.GetMany(line, answerKeys...), reply) {
			if value.Type == gjson.String {
				return value.Str, nil
			}
		}
	}
	return "", hint.With(fmt.Errorf(`the program wrote %q, and not a line of JSON such as {"answer": "…"}`, display.Line(line, 80)),
		"keep standard output for answers, and log to standard error")
}
