package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"goldset"
	"goldset/internal/base/display"
	"goldset/internal/base/hint"
)

// app is what every command shares: the streams and the global flags. Results
// go to stdout; progress, warnings and the next step go to stderr.
type app struct {
	stdin     io.Reader
	stdout    *bufio.Writer // flushed before each note, and at the end
	rawStdout io.Writer     // for full-screen programs
	stderr    io.Writer

	workspace string
	json      bool

	mu         sync.Mutex // guards stderr and the progress line
	started    time.Time
	lastShown  time.Time
	inProgress bool
}

func newApp(stdin io.Reader, stdout, stderr io.Writer) *app {
	return &app{
		stdin: stdin, stdout: bufio.NewWriterSize(stdout, 64<<10), rawStdout: stdout, stderr: stderr, started: time.Now(),
	}
}

func (a *app) options() goldset.Options {
	return goldset.Options{
		Exact: a.workspace != "", Progress: a.progress, Notice: func(message string) { a.note("%s", message) },
	}
}

func (a *app) dir() string { return cmp.Or(a.workspace, ".") }

func (a *app) open() (*goldset.Set, error) { return goldset.Open(a.dir(), a.options()) }

// withSet makes a command's RunE from a function that needs the workspace.
func (a *app) withSet(run func(set *goldset.Set, args []string) error) func(*cobra.Command, []string) error {
	return func(_ *cobra.Command, args []string) error {
		set, err := a.open()
		if err != nil {
			return err
		}
		return run(set, args)
	}
}

// jsonFlag gives a command --json.
func (a *app) jsonFlag(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().BoolVar(&a.json, "json", false, "print the result as JSON")
	return cmd
}

// report prints a result: as JSON with --json, and otherwise by calling text.
func (a *app) report(result any, text func()) error {
	a.clearProgress()
	if !a.json {
		text()
		return nil
	}
	return display.WriteJSON(a.stdout, result, "  ")
}

// printf prints a line of the result. Users' text must go through package display first.
func (a *app) printf(format string, args ...any) { fmt.Fprintf(a.stdout, format+"\n", args...) }

// note prints a line that is not the result, such as a warning or the next step.
func (a *app) note(format string, args ...any) {
	_ = a.finish() // keeps the two streams in order; a failure shows again at the end
	a.mu.Lock()
	defer a.mu.Unlock()
	fmt.Fprintln(a.stderr, display.Text(fmt.Sprintf(format, args...)))
}

// progress keeps one line up to date on a terminal, once the work proves long.
func (a *app) progress(stage string, done, total int64) {
	const delay, interval = 300 * time.Millisecond, 100 * time.Millisecond
	a.mu.Lock()
	defer a.mu.Unlock()
	if time.Since(a.started) < delay || time.Since(a.lastShown) < interval {
		return
	}
	a.lastShown = time.Now()
	if !isTerminal(a.stderr) {
		return
	}
	switch {
	case total > 0:
		stage += fmt.Sprintf(" %d%%", min(100, 100*done/total))
	case done > 0:
		stage += fmt.Sprintf(" %d", done)
	}
	fmt.Fprintf(a.stderr, "\r\x1b[K%s…", display.Line(stage, 70))
	a.inProgress = true
}

func (a *app) clearProgress() {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.inProgress {
		fmt.Fprint(a.stderr, "\r\x1b[K")
		a.inProgress = false
	}
}

func (a *app) finish() error {
	a.clearProgress()
	return a.stdout.Flush()
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// interactive reports whether a person is there to answer.
func (a *app) interactive() bool { return isTerminal(a.stdin) && isTerminal(a.rawStdout) }

var errDeclined = errors.New("nothing was changed")

// ask puts a question whose default answer is no.
func (a *app) ask(in io.Reader, question string) error {
	_ = a.finish()
	fmt.Fprintf(a.stderr, "%s [y/N] ", question)
	answer, _ := bufio.NewReader(in).ReadString('\n')
	answer = strings.ToLower(strings.TrimSpace(answer))
	if answer != "y" && answer != "yes" {
		return hint.With(errDeclined, "answer y to go ahead")
	}
	return nil
}
