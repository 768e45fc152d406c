package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"goldset/internal/base/display"
	"goldset/internal/base/hint"
	"goldset/scenarios"
)

// hopeless is how many scenarios may get no answer at all, from the start,
// before the program is taken to be broken.
const hopeless = 3

type scenariosRunOptions struct {
	scenarioChoice
	command, out, timeout string
	jobs                  int
}

func newScenariosRunCommand(a *app) *cobra.Command {
	var opts scenariosRunOptions
	cmd := &cobra.Command{
		Use:   "run [FILE] --exec CMD [--out FILE]",
		Short: "Replay scenarios against your program, and write the transcript",
		Long: `Start CMD once for each scenario. For each turn it reads a line of JSON:

  {"scenario_id":"recall-plan","step":2,"session_id":"s2","user_id":"u1","say":"What is my plan?"}

and writes one back:

  {"answer": "You're on Basic."}

With no FILE, it replays the set's scenarios, except a locked holdout. If the program
fails in one, the others still run, the transcript lacks those steps, and the exit code is 1.`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, stop := untilInterrupted(cmd.Context())
			defer stop()
			return runScenariosRun(ctx, a, opts, args)
		},
	}
	cmd.Flags().StringVar(&opts.command, "exec", "", "the shell `CMD` that answers")
	cmd.Flags().StringVar(&opts.out, "out", "-", "write the transcript to this `FILE`; - is stdout")
	cmd.Flags().StringVar(&opts.timeout, "timeout", scenarios.DefaultTimeout.String(),
		"the `TIME` allowed for each answer")
	cmd.Flags().IntVar(&opts.jobs, "jobs", 1, "replay `N` scenarios at once")
	opts.addFlags(cmd)
	return cmd
}

func (o scenariosRunOptions) program(a *app) (scenarios.Program, error) {
	timeout, err := parseTimeout(o.timeout)
	switch {
	case strings.TrimSpace(o.command) == "":
		err = hint.With(errors.New("there is no program to run"),
			"pass --exec CMD; `goldset scenarios run --help` says what it must do")
	case o.jobs < 1:
		err = errors.New("--jobs is at least 1")
	}
	return scenarios.Program{Command: o.command, Timeout: timeout, Stderr: a.stderr}, err
}

func runScenariosRun(ctx context.Context, a *app, opts scenariosRunOptions, args []string) error {
	program, err := opts.program(a)
	if err == nil && len(args) > 0 {
		err = refuseOverwrite(args[0], opts.out)
	}
	if err != nil {
		return err
	}
	suite, err := opts.suite(a, args)
	if err != nil {
		return err
	}
	list, locked, err := suite.Runnable()
	if err != nil {
		return err
	}
	if locked > 0 {
		a.note("Left out %s in the locked holdout; --reason TEXT takes them, and records an inspection.",
			display.Count(locked, "scenario"))
	}
	transcript, failures := replay(ctx, a, program, list, opts.jobs)
	if ctx.Err() != nil {
		return errors.New("interrupted; no transcript was written")
	}
	if len(transcript) == 0 {
		err := errors.New("the program answered nothing, so no transcript was written")
		return hint.With(err, "%s", hint.Of(failures[0]))
	}
	if err := writeFile(a, opts.out, scenarios.MarshalTranscript(transcript)); err != nil {
		return err
	}
	if len(failures) > 0 {
		err := fmt.Errorf("the program failed in %d of %s; the transcript lacks those steps",
			len(failures), display.Count(len(list), "scenario"))
		return hint.With(err, "%s", hint.Of(failures[0]))
	}
	if opts.out != "-" {
		a.note("Replayed %s. Next: %s", display.Count(len(list), "scenario"), opts.next(args))
	}
	return nil
}

// next returns the command that checks the same scenarios.
func (o scenariosRunOptions) next(args []string) string {
	command := "goldset scenarios check"
	if len(args) > 0 {
		command += " " + display.Shell(args[0])
	}
	if o.Golden {
		command += " --golden"
	}
	if o.role != "" {
		command += " --role " + o.role
	}
	return command + " --transcript " + display.Shell(o.out)
}

func replay(
	ctx context.Context, a *app, program scenarios.Program, list []*scenarios.Scenario, jobs int,
) (transcript scenarios.Transcript, failures []error) {
	ctx, giveUp := context.WithCancel(ctx)
	defer giveUp()
	transcript = scenarios.Transcript{}
	var (
		mu    sync.Mutex
		group errgroup.Group
		done  int64
	)
	group.SetLimit(jobs)
	for _, s := range list {
		group.Go(func() error {
			answers, err := program.Play(ctx, s)
			mu.Lock()
			defer mu.Unlock()
			if ctx.Err() != nil {
				return ctx.Err()
			}
			if len(answers) > 0 {
				transcript[s.ID] = answers
			}
			if err != nil {
				a.note("%v", err)
				failures = append(failures, err)
				if len(failures) == hopeless && len(transcript) == 0 {
					giveUp()
				}
			}
			done++
			a.progress("Replaying", done, int64(len(list)))
			return nil
		})
	}
	_ = group.Wait() // only ever the context's error, which the caller sees for itself
	return transcript, failures
}
