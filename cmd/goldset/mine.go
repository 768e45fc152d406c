package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"goldset"
	"goldset/internal/base/display"
)

func newMineCommand(a *app) *cobra.Command {
	var opts goldset.MineOptions
	cmd := &cobra.Command{
		Use:   "mine",
		Short: "List the failures that no golden case covers",
		Long: `List the requests with a signal that no golden case covers, worst first: safety
flags, escalations, errors, thumbs down, then high cost. Near duplicates are one row.`,
		Args: cobra.NoArgs,
		RunE: a.withSet(func(set *goldset.Set, _ []string) error { return runMine(a, set, opts) }),
	}
	cmd.Flags().IntVar(&opts.Limit, "limit", 100, "the most failures to list")
	cmd.Flags().BoolVar(&opts.Candidates, "candidates", false, "write those that have no case yet to the inbox")
	return a.jsonFlag(cmd)
}

func runMine(a *app, set *goldset.Set, opts goldset.MineOptions) error {
	backlog, err := set.Mine(context.Background(), opts)
	if err != nil {
		return err
	}
	switch {
	case !backlog.Signals:
		defer a.note(noSignals + "; `goldset ingest --map` names their fields.")
	case opts.Candidates:
		defer a.note("Wrote %s to the inbox. Next: `goldset label`.", display.Count(backlog.Added, "candidate"))
	case slices.ContainsFunc(backlog.Failures, func(f goldset.Failure) bool { return !f.Pending }):
		defer a.note("Next: --candidates puts those with no case in the inbox.")
	}
	return a.report(backlog, func() { printBacklog(a, backlog) })
}

func printBacklog(a *app, backlog *goldset.Backlog) {
	if backlog.Total == 0 {
		a.printf("No failure is without a golden case.")
		return
	}
	rows := [][]string{{"SIGNALS", "FAILED", "CASE", "INTENT", "INPUT"}}
	for _, f := range backlog.Failures {
		id := "-"
		if f.Pending {
			id = f.ID
		}
		failed := fmt.Sprintf("%d of %d", f.Failed, f.Count)
		rows = append(rows, []string{strings.Join(f.Signals, ", "), failed, id, f.Intent, display.Line(f.Input, 70)})
	}
	a.table(rows)
	if rest := backlog.Total - len(backlog.Failures); rest > 0 {
		a.printf("… and about %d more; --limit shows them.", rest)
	}
}
