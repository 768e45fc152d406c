package main

import (
	"strings"

	"github.com/spf13/cobra"

	"goldset"
	"goldset/internal/base/display"
)

func newReplaceCommand(a *app) *cobra.Command {
	return a.jsonFlag(&cobra.Command{
		Use:   "replace OLD NEW [ID...]",
		Short: "Change words in the assertions of many cases",
		Long: `Replace whole words, in any letter case, in the contracts of the given cases, or of all.
The cases are left edited and unsigned. Inputs and examples stay, and a locked holdout is left out.`,
		Example: "  goldset replace '30 days' '14 days'\n  goldset confirm --edited --reason 'The window is now 14 days'",
		Args:    cobra.MinimumNArgs(2),
		RunE: a.withSet(func(set *goldset.Set, args []string) error {
			replaced, err := set.Replace(args[0], args[1], args[2:]...)
			if err != nil {
				return err
			}
			err = a.report(replaced, func() {
				a.printf("Changed %s. %s", display.Count(len(replaced.IDs), "case"), strings.Join(replaced.IDs, " "))
			})
			if replaced.Holdout > 0 {
				a.note("The locked holdout (%s) was not looked at; `goldset roles --help` says how to rotate it.",
					display.Count(replaced.Holdout, "case"))
			}
			if len(replaced.IDs) > 0 {
				a.note("Next: `goldset lint` finds examples that are out of date, " +
					"and `goldset confirm --edited --reason TEXT` signs.")
			}
			return err
		}),
	})
}
