package main

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"goldset/internal/base/display"
	"goldset/internal/base/hint"
	"goldset/review/deck"
)

func newDeckPromoteCommand(a *app) *cobra.Command {
	var all bool
	cmd := &cobra.Command{
		Use:   "promote NAME CARD...|--all",
		Short: "Make candidate cases of graded transformations",
		Long:  "Write an unconfirmed case with each card's input, and its output as the suggestion. Nothing is committed.",
		Args:  cobra.MinimumNArgs(1),
		RunE: a.withCuration(func(c *deck.Curation, ids []string) error {
			if all == (len(ids) > 0) {
				return hint.With(errors.New("give either cards or --all"), "`goldset deck verdicts` lists the graded cards")
			}
			promoted, err := c.Promote(ids...)
			if err != nil {
				return err
			}
			return a.report(promoted, func() {
				added := slices.DeleteFunc(slices.Clone(promoted), func(p deck.Promoted) bool { return !p.Added })
				for _, p := range added {
					a.printf("%s", display.Text(p.Path))
				}
				a.note("Added %s; the set had %d already. `goldset label` gives them contracts.",
					display.Count(len(added), "candidate"), len(promoted)-len(added))
			})
		}),
	}
	cmd.Flags().BoolVar(&all, "all", false, "every graded transformation that people agree on")
	return a.jsonFlag(cmd)
}
