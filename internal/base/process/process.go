// Package process talks to a user's program, which reads a line of JSON and writes one back.
package process

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"goldset/internal/base/display"
	"goldset/internal/base/hint"
)

const (
	maxLine = 16 << 20
	// Grace is how long a program may take to end once its input is closed.
	Grace = 2 * time.Second
)

// Why a program gave no line.
var (
	ErrTimeout = errors.New("the program gave no answer")
	ErrEnded   = errors.New("the program ended without an answer")
)

// AnswerKeys are the keys that a program's reply may hold its answer under.
var AnswerKeys = []string{"answer", "output", "response", "reply", "content", "text"}

// Process is a running program. [Process.Close] or [Process.Kill] ends it, and its children.
type Process struct {
	input   io.WriteCloser
	written chan struct{} // closed once every request so far is written
	kill    context.CancelFunc
	stderr  tail

	lines   chan string // closed at the end of the output
	readErr error       // set before that
	exited  chan struct{}
	status  error // set before exited is closed
}

// Start has the system's shell run a command. A nil stderr drops the program's standard error.
func Start(ctx context.Context, command string, stderr io.Writer) (*Process, error) {
	// A pipe of our own, since Wait would close one from StdoutPipe before its last line is read.
	output, childOutput, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer childOutput.Close()
	p := &Process{stderr: tail{to: stderr}, lines: make(chan string), exited: make(chan struct{})}
	p.written = make(chan struct{})
	close(p.written)
	ctx, p.kill = context.WithCancel(ctx)
	context.AfterFunc(ctx, func() { output.Close() })
	cmd := shellCommand(ctx, command)
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = childOutput, &p.stderr, Grace/4
	p.input, err = cmd.StdinPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		p.kill()
		return nil, fmt.Errorf("start the program: %w", err)
	}
	go p.read(ctx, output)
	go func() {
		p.status = cmd.Wait()
		_ = cmd.Cancel() // ends what it left running
		close(p.exited)
	}()
	return p, nil
}

func (p *Process) read(ctx context.Context, output io.Reader) {
	defer close(p.lines)
	scanner := bufio.NewScanner(output)
	scanner.Buffer(nil, maxLine)
	for scanner.Scan() {
		line := strings.TrimSpace(strings.TrimPrefix(scanner.Text(), "\ufeff"))
		if line == "" {
			continue
		}
		select {
		case p.lines <- line:
		case <-ctx.Done():
			return
		}
	}
	p.readErr = scanner.Err()
}

// Ask writes a request as a line of JSON, and returns the program's next line.
func (p *Process) Ask(ctx context.Context, request any, timeout time.Duration) (string, error) {
	// Writing blocks if the program does not read. If it has ended, Next says so.
	previous, written := p.written, make(chan struct{})
	p.written = written
	go func() {
		defer close(written)
		<-previous
		_ = json.NewEncoder(p.input).Encode(request)
	}()
	return p.Next(ctx, timeout)
}

// Next returns the program's next line that is not blank.
func (p *Process) Next(ctx context.Context, timeout time.Duration) (string, error) {
	select {
	case line, open := <-p.lines:
		if open {
			return line, nil
		}
		return "", p.ended()
	case <-ctx.Done():
		return "", ctx.Err()
	case <-time.After(timeout):
		return "", hint.With(fmt.Errorf("%w in %s, the time limit", ErrTimeout, timeout),
			"flush standard output after each line, or raise --timeout")
	}
}

// ended says why the output has come to an end. It wraps an [exec.ExitError] if the program failed.
func (p *Process) ended() error {
	if errors.Is(p.readErr, bufio.ErrTooLong) {
		return fmt.Errorf("the program's answer is longer than the limit of %d MiB", maxLine>>20)
	}
	p.Close()
	err := ErrEnded
	if exit, failed := errors.AsType[*exec.ExitError](p.status); failed {
		err = fmt.Errorf("%w (%w)", err, exit)
	}
	if last := p.stderr.lastWords(); last != "" {
		err = fmt.Errorf("%w: %s", err, last)
	}
	return hint.With(err, "it must answer every line of its input, and end only when the input does")
}

// Close closes the program's input and gives it a moment to end. It returns
// the first line that the program wrote and nobody asked for, or "".
func (p *Process) Close() (unread string) {
	defer time.AfterFunc(Grace, p.kill).Stop()
	<-p.written // a stray line can be read before its request has gone out
	p.input.Close()
	for line := range p.lines {
		if unread == "" {
			unread = line
		}
	}
	<-p.exited
	p.kill()
	return unread
}

// Kill ends the program at once.
func (p *Process) Kill() {
	p.kill()
	<-p.exited
}

// NotAnAnswer returns the error for a line that is not like the example.
func NotAnAnswer(line, example string) error {
	return hint.With(fmt.Errorf(`the program wrote "%s", and not a line of JSON such as %s`, Excerpt(line), example),
		"keep standard output for answers, and log to standard error")
}

// Excerpt returns the start of a program's line. It is longer than what a
// report shows, so that no value there is cut in two before it is redacted.
func Excerpt(line string) string { return display.Line(line, 1000) }
