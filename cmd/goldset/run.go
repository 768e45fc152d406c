package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"goldset"
	"goldset/internal/base/files"
	"goldset/internal/base/hint"
)

type runOptions struct {
	goldset.RunOptions
	check                  checkOptions
	timeout, system, tools string
}

func newRunCommand(a *app) *cobra.Command {
	var opts runOptions
	cmd := &cobra.Command{
		Use:   "run {--exec CMD | --url URL --model NAME}",
		Short: "Run the golden cases against your program or a model server, and judge them",
		Long: `Play the golden cases and scenarios, and report as check does. CMD is started once for
each job. For each case it reads a line of JSON,

  {"id":"3f9a1c0be2d4","input":"…","messages":[…],"context":[…],"vars":{…},"tool_results":[…]}

and writes one back: {"output": "…", "tool_calls": […]}, {"error": "…"} or a JSON string.
A locked holdout is run too, and shows only in total. Exit 2 if a case does not pass.`,
		Example: `  goldset run --exec 'python3 adapter.py'
  goldset run --url http://127.0.0.1:8080/v1 --model qwen3 --system prompt.txt
  goldset run --exec 'node adapter.js' --repeat 3 --baseline main.jsonl --allow-noise`,
		Args: cobra.NoArgs,
	}
	cmd.RunE = a.withSet(func(set *goldset.Set, _ []string) error { return runRun(cmd.Context(), a, set, opts) })
	flags := cmd.Flags()
	flags.StringVar(&opts.Command, "exec", "", "the shell `CMD` that answers")
	flags.StringVar(&opts.Server.URL, "url", "", "the `URL` of an OpenAI-compatible server; OPENAI_API_KEY is its key")
	flags.StringVar(&opts.Server.Model, "model", "", "the `NAME` of the server's model")
	flags.StringVar(&opts.system, "system", "", "a `FILE` with the model's system prompt")
	flags.StringVar(&opts.tools, "tools", "", "a JSON `FILE` with the model's tools (default: those in the cases)")
	flags.IntVar(&opts.Repeat, "repeat", 1, "play each case `N` times")
	flags.IntVar(&opts.Jobs, "jobs", 1, "play `N` cases at once")
	flags.StringVar(&opts.timeout, "timeout", goldset.DefaultRunTimeout.String(), "the `TIME` allowed for each answer")
	flags.StringVarP(&opts.Out, "out", "o", "", "write the answers, redacted, to this `FILE`")
	flags.BoolVar(&opts.Resume, "resume", false, "keep the answers of an interrupted run, and play the rest")
	opts.check.addFlags(cmd)
	return a.jsonFlag(cmd)
}

func runRun(ctx context.Context, a *app, set *goldset.Set, opts runOptions) error {
	if err := opts.load(a); err != nil {
		return err
	}
	ctx, stop := untilInterrupted(ctx)
	defer stop()
	checked, err := set.Run(ctx, opts.RunOptions)
	return opts.check.deliver(a, checked, err)
}

// load checks the flags, and reads the files that they name.
func (o *runOptions) load(a *app) (err error) {
	o.Command, o.Stderr = strings.TrimSpace(o.Command), a.stderr
	o.Timeout, err = parseTimeout(o.timeout)
	switch {
	case err != nil:
		return err
	case o.Repeat < 1 || o.Jobs < 1:
		return errors.New("--repeat and --jobs are at least 1")
	case o.Out == "-":
		return hint.With(errors.New("standard output is for the report"), "give --out a file's name")
	case o.Server.URL == "" && o.Server.Model+o.system+o.tools != "":
		return errors.New("--model, --system and --tools go with --url")
	}
	prompt, errPrompt := readOptional(o.system)
	tools, errTools := readOptional(o.tools)
	o.Server.Prompt, o.Server.Tools = string(prompt), tools
	err = errors.Join(errPrompt, errTools, refuseOverwrite(o.check.baseline, o.Out), o.check.load(a))
	o.CheckOptions = o.check.CheckOptions
	return err
}

func readOptional(path string) ([]byte, error) {
	if path == "" {
		return nil, nil
	}
	return files.ReadText(path)
}

// parseTimeout takes a bare number for seconds.
func parseTimeout(text string) (time.Duration, error) {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	timeout, err := time.ParseDuration(text)
	if err != nil || timeout <= 0 {
		return 0, errors.New("--timeout is a time such as 90s or 2m")
	}
	return timeout, nil
}

// untilInterrupted lets a command end its children, which are in process groups of their own, before it exits.
func untilInterrupted(ctx context.Context) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
}
