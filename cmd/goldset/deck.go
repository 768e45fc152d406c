package main

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"goldset"
	"goldset/review/deck"
)

func newDeckCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "deck",
		Short: "Grade what a pipeline produced, and keep the verdicts as truth",
		Long: `A deck asks whether outputs are right. A verdict then measures every version that asks the same question.

A file such as .goldset/reviews/NAME.yaml declares a deck:

  tasks: [group-events]     # as in "goldset outputs add"; "log" is the ingested logs
  curation_sample_size: 30  # cards for a person`,
	}
	cmd.AddCommand(
		newDeckListCommand(a), newDeckOpenCommand(a), newDeckExportCommand(a), newDeckCurateCommand(a),
		newDeckFinishCommand(a), newDeckVerdictsCommand(a), newDeckCorrectCommand(a), newDeckPromoteCommand(a),
		newDeckGradeCommand(a), newDeckReportCommand(a),
	)
	return cmd
}

// withCuration makes the RunE of a command whose first argument names a review.
func (a *app) withCuration(run func(c *deck.Curation, rest []string) error) func(*cobra.Command, []string) error {
	return a.withSet(func(set *goldset.Set, args []string) error {
		c, err := set.Curation(args[0])
		if err != nil {
			return err
		}
		return run(c, args[1:])
	})
}

func outputsVersionFlag(cmd *cobra.Command, version *string) {
	cmd.Flags().StringVar(version, "version", "", "take the outputs of version `V` (default: the newest)")
}

func newDeckListCommand(a *app) *cobra.Command {
	return a.jsonFlag(&cobra.Command{
		Use:   "list",
		Short: "List the reviews",
		Args:  cobra.NoArgs,
		RunE: a.withSet(func(set *goldset.Set, _ []string) error {
			reviews, err := set.DeckReviews()
			if err != nil {
				return err
			}
			return a.report(reviews, func() {
				rows := [][]string{{"NAME", "CARDS", "MODEL", "TASKS"}}
				for _, r := range reviews {
					cards := strconv.Itoa(r.CurationSampleSize)
					rows = append(rows, []string{r.Name, cards, cmp.Or(r.Model, "-"), strings.Join(r.Tasks, ", ")})
				}
				a.table(rows)
			})
		}),
	})
}
