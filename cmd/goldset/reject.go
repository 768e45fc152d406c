package main

import (
	"github.com/spf13/cobra"

	"goldset"
	"goldset/internal/base/display"
)

func newRejectCommand(a *app) *cobra.Command {
	return a.jsonFlag(&cobra.Command{
		Use:   "reject ID...",
		Short: "Drop candidates so that they are not mined again",
		Long:  "Delete candidates and commit their ids, without their text, so that no teammate's logs bring them back.",
		Args:  cobra.MinimumNArgs(1),
		RunE: a.withSet(func(set *goldset.Set, ids []string) error {
			outcome, err := set.Reject(ids...)
			if err != nil {
				return err
			}
			return a.committed(outcome, outcome, "Rejected "+display.Count(len(outcome.IDs), "candidate"))
		}),
	})
}
