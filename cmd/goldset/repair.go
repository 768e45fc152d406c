package main

import (
	"github.com/spf13/cobra"

	"goldset"
	"goldset/internal/base/display"
)

func newRepairCommand(a *app) *cobra.Command {
	var base string
	cmd := &cobra.Command{
		Use:   "repair",
		Short: "Undo a mistake that fails the gate, and commit",
		Long: `Restore signed records that a revert or a merge dropped, remove damaged ones,
and reset locked roles and revoked cases. When two branches both changed the
reviewers, keep one policy and sign the other again on top; a maintainer must run that.

It never makes anything golden that no reviewer confirmed.`,
		Args: cobra.NoArgs,
		RunE: a.withSet(func(set *goldset.Set, _ []string) error {
			repairs, err := set.Repair(base)
			if err != nil {
				return err
			}
			for _, step := range repairs.Steps {
				a.note("%s", display.Line(step, 0))
			}
			defer a.note("Next: goldset verify")
			return a.committed(repairs, repairs.Outcome, "Repaired")
		}),
	}
	cmd.Flags().StringVar(&base, "base", "", "also keep the signed records of this `REV`")
	return a.jsonFlag(cmd)
}
