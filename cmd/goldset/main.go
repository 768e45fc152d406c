// Command goldset turns an LLM product's logs into a golden regression set in git.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"goldset"
	"goldset/internal/base/display"
	"goldset/internal/base/hint"
)

func main() {
	os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := newApp(stdin, stdout, stderr)
	root := newRootCommand(a)
	root.SetArgs(args)
	err := root.ExecuteContext(context.Background())
	if flushErr := a.finish(); err == nil {
		err = flushErr
	}
	if err != nil {
		fmt.Fprintln(stderr, a.paintErr(red, "error:"), display.Text(err.Error()))
		if advice := hint.Of(err); advice != "" {
			indented := strings.ReplaceAll(display.Text(advice), "\n", "\n      ")
			fmt.Fprintln(stderr, a.paintErr(yellow, "hint:"), indented)
		}
	}
	return exitCode(err)
}

func exitCode(err error) int {
	switch {
	case err == nil:
		return 0
	case errors.Is(err, goldset.ErrGateFailed), errors.Is(err, goldset.ErrNothingGolden),
		errors.Is(err, goldset.ErrCheckFailed), errors.Is(err, goldset.ErrHoldoutLocked):
		return 2
	}
	return 1
}
