package main

import (
	"github.com/spf13/cobra"

	"goldset/internal/base/display"
	"goldset/review/deck"
)

func newDeckFinishCommand(a *app) *cobra.Command {
	var version string
	var discard bool
	cmd := &cobra.Command{
		Use:   "finish NAME",
		Short: "Retire the unfinished deck, and commit that",
		Long:  "Retire the deck, so that no clone accepts its cards any more. Those without a verdict can be dealt again.",
		Args:  cobra.ExactArgs(1),
		RunE: a.withCuration(func(c *deck.Curation, _ []string) error {
			outcome, err := c.Finish(version, discard)
			if err != nil {
				return err
			}
			if len(outcome.IDs) == 0 {
				return a.report(outcome, func() { a.note("No deck of %s is open in this clone.", c.Review.Name) })
			}
			return a.committed(outcome, outcome, "Retired "+display.Count(len(outcome.IDs), "deck"))
		}),
	}
	cmd.Flags().StringVar(&version, "version", "", "only the deck of version `V` (default: all of the review's)")
	cmd.Flags().BoolVar(&discard, "discard", false, "drop the drafts that are not signed")
	return a.jsonFlag(cmd)
}
