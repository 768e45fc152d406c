package main

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"goldset"
	"goldset/internal/base/display"
	"goldset/internal/base/hint"
	"goldset/scenarios"
)

const (
	defaultVariations = 2
	maxVariations     = 10_000
)

type scenariosBuildOptions struct {
	scenarios.BuildOptions
	facts, out string
}

func newScenariosBuildCommand(a *app) *cobra.Command {
	var opts scenariosBuildOptions
	cmd := &cobra.Command{
		Use:   "build [--facts FILE] [--out FILE]",
		Short: "Write a starter suite, or one from your own facts",
		Long: `Write scenarios of all four classes, unconfirmed. They go to .goldset/scenarios,
where none is ever replaced, or with --out to one file, which needs no workspace.

A facts file lists what your assistant should remember:

  facts:
    - field: plan
      values: [Basic, Premium]
      tell: My plan is {value}.           # optional, as are the rest
      update: I switched to {value}.
      ask: Which plan am I on?
    - field: door_code
      values: ["4821"]
      scope: session                      # must stay in its conversation
  fillers:
    - Do you ship to Norway?`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if !cmd.Flags().Changed("variations") && (opts.facts != "" || cmd.Flags().Changed("seed")) {
				opts.Variations = defaultVariations
			}
			return runScenariosBuild(a, opts)
		},
	}
	cmd.Flags().StringVar(&opts.facts, "facts", "", "build from this facts `FILE`")
	cmd.Flags().StringVar(&opts.out, "out", "", "write one `FILE` that lists the scenarios; - is stdout")
	cmd.Flags().IntVar(&opts.Variations, "variations", 0,
		fmt.Sprintf("add `N` harder forms of each scenario (default %d with --facts or --seed)", defaultVariations))
	cmd.Flags().Uint64Var(&opts.Seed, "seed", 0, "pick the variations with this `NUMBER`")
	return a.jsonFlag(cmd)
}

func runScenariosBuild(a *app, opts scenariosBuildOptions) (err error) {
	if opts.Variations < 0 || opts.Variations > maxVariations {
		return fmt.Errorf("--variations is a number from 0 to %d", maxVariations)
	}
	facts := scenarios.Starter()
	if opts.facts != "" {
		facts, err = parseFile(a, opts.facts, scenarios.ParseFacts)
		if err != nil {
			return err
		}
	}
	list := scenarios.Build(facts, opts.BuildOptions)
	if opts.out == "" {
		return addScenarios(a, list)
	}
	if err := refuseOverwrite(opts.facts, opts.out); err != nil {
		return err
	}
	if err := writeFile(a, opts.out, scenarios.MarshalList(list)); err != nil || opts.out == "-" {
		return err
	}
	ids := make([]string, len(list))
	for i, s := range list {
		ids[i] = s.ID
	}
	defer a.note("Next: goldset scenarios run %s --exec COMMAND --out answers.json", display.Shell(opts.out))
	return reportBuilt(a, ids, opts.out)
}

func addScenarios(a *app, list []*scenarios.Scenario) error {
	set, err := a.open()
	if errors.Is(err, goldset.ErrNoWorkspace) {
		return hint.With(err, "pass --out FILE, or run `goldset init`")
	} else if err != nil {
		return err
	}
	added, err := set.AddScenarios(list...)
	if err != nil {
		return err
	}
	if len(added) > 0 {
		defer a.note("Next: read them, and sign those that fit your product with `goldset confirm ID…`.")
	}
	if kept := len(list) - len(added); kept > 0 {
		defer a.note("Skipped %d that the set has, or has rejected. To build one again, delete its file.", kept)
	}
	return reportBuilt(a, added, filepath.Join(set.Dir(), "scenarios"))
}

func reportBuilt(a *app, ids []string, path string) error {
	return a.report(map[string]any{"ids": append([]string{}, ids...), "path": path}, func() {
		a.printf("Wrote %s to %s.", display.Count(len(ids), "unconfirmed scenario"), display.Line(path, 0))
	})
}
