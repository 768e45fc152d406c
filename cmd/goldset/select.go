package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"goldset"
	"goldset/casefile"
	"goldset/internal/base/display"
)

const noSignals = "The log has no signals (feedback, escalations, errors, safety flags or cost)"

func newSelectCommand(a *app) *cobra.Command {
	var opts goldset.SelectOptions
	cmd := &cobra.Command{
		Use:   "select",
		Short: "Propose candidates from the traffic",
		Long: `Write candidates to the inbox: failures, a typical request for each intent, a call
of each tool, requests between two intents, and whatever differs most from those.
No case is changed, and none is proposed again, edited, rejected or nearly the same.`,
		Args: cobra.NoArgs,
	}
	cmd.RunE = a.withSet(func(set *goldset.Set, _ []string) error {
		if err := runSelect(a, set, opts); err != nil {
			return err
		}
		a.note("Next: `goldset label` reviews the candidates.")
		return nil
	})
	selectFlags(cmd, &opts)
	return a.jsonFlag(cmd)
}

func selectFlags(cmd *cobra.Command, opts *goldset.SelectOptions) {
	cmd.Flags().IntVar(&opts.Budget, "budget", 0,
		"the most new cases to write (default: two for each intent, at least 20)")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if cmd.Flags().Changed("budget") && opts.Budget < 1 {
			return errors.New("the budget is 1 or more")
		}
		return nil
	}
}

func runSelect(a *app, set *goldset.Set, opts goldset.SelectOptions) error {
	picked, err := set.Select(context.Background(), opts)
	if err != nil {
		return err
	}
	if !picked.Signals {
		defer a.note(noSignals + ", so only frequency-based mining was possible.")
	}
	return a.report(picked, func() {
		if len(picked.Cases) == 0 {
			a.printf("No new candidates: every request is already a case, or was rejected.")
			return
		}
		a.printf("Wrote %s to the inbox: %s.", display.Count(len(picked.Cases), "candidate"), tallyReasons(picked.Cases))
	})
}

// tallyReasons returns, for example, "3 escalated, 12 medoid".
func tallyReasons(cases []casefile.Case) string {
	var reasons []string
	counts := map[string]int{}
	for _, c := range cases {
		for _, reason := range c.Source.Reasons {
			counts[reason]++
			if counts[reason] == 1 {
				reasons = append(reasons, reason)
			}
		}
	}
	for i, reason := range reasons {
		reasons[i] = fmt.Sprintf("%d %s", counts[reason], reason)
	}
	return strings.Join(reasons, ", ")
}
