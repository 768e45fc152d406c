package main

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"goldset"
	"goldset/internal/base/display"
)

// A summary prints this many rows, and a row this many keywords. --json has them all.
const shownRows, shownKeywords = 15, 5

func newClusterCommand(a *app) *cobra.Command {
	var opts goldset.ClusterOptions
	cmd := &cobra.Command{
		Use:   "cluster",
		Short: "Find the intents in the traffic",
		Long: `Group the ingested records into intents, and name them. The turns of a conversation
follow the task that they belong to. An intent that was there before keeps its
name. The granularity and the method hold until you give others.`,
		Args: cobra.NoArgs,
		RunE: a.withSet(func(set *goldset.Set, _ []string) error {
			if err := runCluster(a, set, opts); err != nil {
				return err
			}
			a.note("Next: `goldset select` proposes candidates.")
			return nil
		}),
	}
	cmd.Flags().Float64Var(&opts.Granularity, "granularity", 0,
		"2 for about twice as many intents, 0.5 for about half, 1 to let the traffic decide")
	cmd.Flags().StringVar((*string)(&opts.Method), "method", "",
		"leiden (the default), or hdbscan, which needs an embedding model")
	cmd.Flags().BoolVar(&opts.Fresh, "fresh", false, "learn the intents again, even if the few new records fit them")
	return a.jsonFlag(cmd)
}

func runCluster(a *app, set *goldset.Set, opts goldset.ClusterOptions) error {
	found, err := set.Cluster(context.Background(), opts)
	if err != nil {
		return err
	}
	if err := a.report(found, func() { printClustering(a, found) }); err != nil {
		return err
	}
	return markShown(a, set, found.Intents, shownRows, found.Tools)
}

func printClustering(a *app, found *goldset.Clustering) {
	a.printf("Found %s in %s (%d distinct).",
		display.Count(len(found.Intents), "intent"), display.Count(found.Records, "record"), found.Distinct)
	rows := min(shownRows, len(found.Intents))
	printIntents(a, found.Intents[:rows])
	var rest []string
	for _, intent := range found.Intents[rows:] {
		rest = append(rest, intent.Name)
	}
	if len(rest) > 0 {
		a.printf("… and %d more: %s.", len(rest), commaList(rest))
	}
	if len(found.Tools) > 0 {
		a.printf("Tools called: %s.", commaList(found.Tools))
	}
	if found.Unplaced > 0 {
		a.printf("%s of the traffic resembles no intent.", percent(found.Unplaced))
	}
	if found.Pleasantries > 0 {
		a.printf("Left out as greetings, thanks or goodbyes: %s.", display.Count(found.Pleasantries, "record"))
	}
}

func printIntents(a *app, intents []goldset.Intent) {
	if len(intents) == 0 {
		return
	}
	rows := [][]string{{"INTENT", "TRAFFIC", "KEYWORDS"}}
	for _, intent := range intents {
		rows = append(rows, []string{intent.Name, percent(intent.Share), commaList(firstKeywords(intent))})
	}
	a.table(rows)
}

func firstKeywords(intent goldset.Intent) []string {
	return intent.Keywords[:min(shownKeywords, len(intent.Keywords))]
}

func commaList(names []string) string { return display.Line(strings.Join(names, ", "), 0) }

// markShown lets what was just printed be committed: the names, the tools, and the keywords of the first rows.
func markShown(a *app, set *goldset.Set, intents []goldset.Intent, rows int, tools []string) error {
	if err := a.finish(); err != nil {
		return err
	}
	words := slices.Clone(tools)
	for i, intent := range intents {
		words = append(words, intent.Name)
		if i < rows {
			words = append(words, firstKeywords(intent)...)
		}
	}
	return set.MarkIntentsShown(words...)
}
