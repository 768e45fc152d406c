package main

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"goldset"
	"goldset/internal/base/display"
)

func newCoverageCommand(a *app) *cobra.Command {
	var opts goldset.CoverageOptions
	cmd := &cobra.Command{
		Use:   "coverage",
		Short: "Show which intents have a golden case",
		Long: `Count the golden cases of each intent, and list the gaps, busiest first, and the
tools that no golden case exercises.
By default the intents are those of the observed traffic, so what nobody has asked
yet cannot show as a gap. --taxonomy measures against your own list.`,
		Example: "  goldset coverage --taxonomy spec.yaml --fail-below 90%",
		Args:    cobra.NoArgs,
		RunE: a.withSet(func(set *goldset.Set, _ []string) error {
			report, err := set.Coverage(context.Background(), opts)
			if report == nil {
				return err
			}
			return cmp.Or(a.report(report, func() { printCoverage(a, report, opts.Taxonomy) }), err)
		}),
	}
	cmd.Flags().StringVar(&opts.Taxonomy, "taxonomy", "", "a YAML `FILE` that lists the intents to measure against")
	cmd.Flags().StringVar(&opts.Ref, "ref", "", "the `REV` or version to read (default: HEAD)")
	setFailBelow := func(text string) (err error) {
		opts.FailBelow, err = parseShare(text)
		return err
	}
	cmd.Flags().Func("fail-below", "exit 2 if less than this `SHARE` of the intents is covered", setFailBelow)
	cmd.Flags().BoolVar(&opts.Weighted, "weighted", false, "apply --fail-below to the share of the traffic")
	return a.jsonFlag(cmd)
}

func printCoverage(a *app, r *goldset.Coverage, taxonomy string) {
	if taxonomy == "" {
		a.printf("Coverage relative to the observed traffic:")
	} else {
		a.printf("Coverage against the taxonomy %s:", display.Line(taxonomy, 0))
	}
	a.printf("%s, with %s of their traffic.\n", a.paint(bold, display.Count(r.Golden, "golden case")+" for "+
		strconv.Itoa(r.Covered)+" of "+display.Count(r.Total, "intent")+" ("+percent(r.Coverage)+")"), percent(r.Weighted))
	rows := [][]string{{"INTENT", "TRAFFIC", "GOLDEN", "CANDIDATES"}}
	gapsFirst := func(x, y goldset.IntentCoverage) int { return cmp.Compare(min(x.Golden, 1), min(y.Golden, 1)) }
	for _, intent := range slices.SortedStableFunc(slices.Values(r.Intents), gapsFirst) {
		row := []string{intent.Name, percent(intent.Share), strconv.Itoa(intent.Golden), strconv.Itoa(intent.Candidates)}
		if slices.Contains(r.NoTraffic, intent.Name) {
			row[1] = "none"
		}
		if intent.Golden == 0 {
			row[2] = "gap"
		}
		rows = append(rows, row)
	}
	a.table(rows)
	if len(r.NoTraffic) > 0 {
		a.printf("\nIn the taxonomy, with no traffic: %s.", commaList(r.NoTraffic))
	}
	if len(r.Unlisted) > 0 {
		a.printf("\nIn the traffic, outside the taxonomy: %s.", commaList(r.Unlisted))
	}
	if len(r.ToolGaps) > 0 {
		a.printf("\nTools that no golden case exercises (%d of %d): %s.", len(r.ToolGaps), r.Tools, commaList(r.ToolGaps))
	}
	if r.Unplaced > 0 {
		a.printf("\nIn none of these intents: %s.", display.Count(r.Unplaced, "golden case"))
	}
	closable := func(i goldset.IntentCoverage) bool { return i.Golden == 0 && i.Candidates > 0 }
	switch {
	case slices.ContainsFunc(r.Intents, closable):
		a.note("Next: `goldset label` reviews the candidates that would close gaps.")
	case len(r.Gaps) > 0:
		a.note("Next: `goldset select` proposes candidates from traffic, and `goldset add` writes one by hand.")
	}
}
