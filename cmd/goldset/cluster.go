package main

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"goldset"
	"goldset/internal/base/display"
)

// shownRows is how many rows a summary prints. --json has them all.
const shownRows = 15

func newClusterCommand(a *app) *cobra.Command {
	var opts goldset.ClusterOptions
	cmd := &cobra.Command{
		Use:   "cluster",
		Short: "Find the intents in the traffic",
		Long: `Group the ingested records into intents, name them, and write intents.yaml.
An intent that was there before keeps its name. The granularity and the method
are kept in that file, and hold until you give others.`,
		Args: cobra.NoArgs,
		RunE: a.withSet(func(set *goldset.Set, _ []string) error {
			if err := runCluster(a, set, opts); err != nil {
				return err
			}
			a.note("Next: `goldset select` proposes candidates.")
			return nil
		}),
	}
	cmd.Flags().Float64Var(&opts.Granularity, "granularity", 0, "2 for about twice as many intents, 0.5 for about half, 1 to let the traffic decide")
	cmd.Flags().StringVar((*string)(&opts.Method), "method", "", "leiden (the default), or hdbscan, which needs an embedding model")
	cmd.Flags().BoolVar(&opts.Fresh, "fresh", false, "learn the intents again, even if the few new records fit them")
	return a.jsonFlag(cmd)
}

func runCluster(a *app, set *goldset.Set, opts goldset.ClusterOptions) error {
	found, err := set.Cluster(context.Background(), opts)
	if err != nil {
		return err
	}
	return a.report(found, func() {
		a.printf("Found %s in %s (%d distinct).", display.Count(len(found.Intents), "intent"), display.Count(found.Records, "record"), found.Distinct)
		printIntents(a, found.Intents[:min(shownRows, len(found.Intents))])
		if rest := len(found.Intents) - shownRows; rest > 0 {
			a.printf("… and %d more; `goldset intents` lists them all.", rest)
		}
		if found.Unplaced > 0 {
			a.printf("%s of the traffic resembles no intent.", percent(found.Unplaced))
		}
	})
}

func printIntents(a *app, intents []goldset.Intent) {
	if len(intents) == 0 {
		return
	}
	rows := [][]string{{"INTENT", "TRAFFIC", "KEYWORDS"}}
	for _, intent := range intents {
		rows = append(rows, []string{intent.Name, percent(intent.Share), keywords(intent.Keywords)})
	}
	a.table(rows)
}

func keywords(all []string) string { return strings.Join(all[:min(5, len(all))], ", ") }
