package main

import (
	"slices"

	"github.com/spf13/cobra"

	"goldset"
	"goldset/internal/base/display"
	"goldset/review/deck"
)

func newDeckCurateCommand(a *app) *cobra.Command {
	var oracle, skipBlank bool
	cmd := &cobra.Command{
		Use:   "curate NAME FILE",
		Short: "Sign a file of verdicts, and commit",
		Long: `Read a JSON list, from stdin for "-", of

  {"claim": the untouched card, "labels": {every label: true or false}, "reason": optional}

with exactly one label true. "fields" may list the wrong fields of a structured output.
If one entry is bad, none is saved. The cards' text is committed with the verdicts.`,
		Args: cobra.ExactArgs(2),
		RunE: a.withCuration(func(c *deck.Curation, args []string) error {
			entries, err := deck.ReadEntries(args[0], a.stdin)
			if err != nil {
				return err
			}
			entries = slices.DeleteFunc(entries, func(e deck.Entry) bool { return skipBlank && !e.Graded() })
			outcome, err := c.Curate(entries, oracle)
			if err != nil {
				return err
			}
			return a.savedVerdicts(outcome)
		}),
	}
	cmd.Flags().BoolVar(&oracle, "oracle", false,
		"sign as an oracle: a program judged, so only ids and labels are committed")
	cmd.Flags().BoolVar(&skipBlank, "skip-blank", false, "pass over entries with no true label")
	return a.jsonFlag(cmd)
}

func (a *app) savedVerdicts(outcome goldset.Outcome) error {
	return a.committed(outcome, outcome, "Saved "+display.Count(len(outcome.IDs), "verdict"))
}
