package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"goldset"
	"goldset/internal/base/display"
)

func newLintCommand(a *app) *cobra.Command {
	return a.jsonFlag(&cobra.Command{
		Use:   "lint [ID...]",
		Short: "Test the contracts themselves",
		Long: `Try each contract on its examples, on logged answers, and on wrong answers made from a good one.
It exits 2 for a contract that is contradictory, fails a good example or passes a bad one.
Weak and brittle are advice. A locked holdout is left out.`,
		RunE: a.withSet(func(set *goldset.Set, ids []string) error {
			linted, failure := set.Lint(ids...)
			if linted == nil {
				return failure
			}
			return cmp.Or(a.report(linted, func() { printFindings(a, linted) }), failure)
		}),
	})
}

func printFindings(a *app, linted []goldset.Linted) {
	if len(linted) == 0 {
		a.note("No findings.")
	}
	for _, l := range linted {
		for _, finding := range l.Findings {
			colour := yellow
			if finding.Kind.Blocks() {
				colour = red
			}
			a.printf("%s %s: %s", l.ID, a.paint(colour, string(finding.Kind)), display.Line(finding.Detail, 0))
		}
	}
}
