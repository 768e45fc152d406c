package main

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"goldset"
	"goldset/internal/base/display"
	"goldset/report"
)

func newDriftCommand(a *app) *cobra.Command {
	var opts goldset.DriftOptions
	cmd := &cobra.Command{
		Use:   "drift FILE...",
		Short: "Find new traffic that the set does not represent",
		Long: `Compare logs with the known intents, without ingesting them. Report the novel
requests in named groups, and the known intents whose share has shifted.
With no cache, as in CI, it works from the committed cases and intents.`,
		Example: "  goldset drift this-week.jsonl --fail-above 5%",
		Args:    cobra.MinimumNArgs(1),
		RunE:    a.withSet(func(set *goldset.Set, paths []string) error { return runDrift(a, set, opts, paths) }),
	}
	a.logFlags(cmd, &opts.LogOptions)
	cmd.Flags().Func("fail-above", "exit 2 if more than this `SHARE` of the traffic is novel", func(text string) error {
		share, err := parseShare(text)
		opts.FailAbove = &share
		return err
	})
	cmd.Flags().BoolVar(&opts.Candidates, "candidates", false, "write the most typical novel requests to the inbox")
	cmd.Flags().IntVar(&opts.Budget, "budget", 0,
		"the most candidates to write (default: two for each new intent, at least 20)")
	return a.jsonFlag(cmd)
}

func runDrift(a *app, set *goldset.Set, opts goldset.DriftOptions, paths []string) error {
	drift, err := set.Drift(context.Background(), paths, opts)
	if drift == nil {
		return logHint(err, opts.LogOptions)
	}
	a.noteLogReport(drift.Log)
	switch {
	case opts.Candidates:
		defer a.note("Wrote %s to the inbox. Next: `goldset label`.", display.Count(len(drift.Candidates), "candidate"))
	case drift.Novel > 0:
		defer a.note("Next: --candidates puts the most typical of these in the inbox.")
	}
	return cmp.Or(a.report(drift, func() { printDrift(a, drift) }), err)
}

func printDrift(a *app, d *goldset.Drift) {
	basis := "ingested records"
	if d.Basis == report.BasisCommitted {
		basis = "committed cases and keywords"
	}
	a.printf("Novel: %d of %s (%s of the traffic), judged by the %s.",
		d.Novel, display.Count(d.Total, "record"), percent(d.Share), basis)
	for _, intent := range d.Intents {
		name := a.paint(bold, display.Line(intent.Name, 0))
		a.printf("\n%s  %s, %s", name, display.Count(intent.Count, "record"), percent(intent.Share))
		for _, example := range intent.Examples {
			a.printf("  %s", display.Line(example, 100))
		}
	}
	if len(d.Shifts) == 0 {
		return
	}
	rows := [][]string{{"SHIFTED INTENT", "BEFORE", "NOW"}}
	for _, shift := range d.Shifts {
		rows = append(rows, []string{shift.Name, percent(shift.Before), percent(shift.After)})
	}
	a.printf("")
	a.table(rows)
}
