package main

import (
	"errors"

	"github.com/spf13/cobra"

	"goldset"
	"goldset/internal/base/display"
)

func newSuggestCommand(a *app) *cobra.Command {
	var all bool
	cmd := &cobra.Command{
		Use:   "suggest ID... | --all",
		Short: "Offer assertions for cases, best first",
		Long: `Offer the few assertions that best tell a case's good answers from its bad ones. They come from its
examples, its logged answers and calls, and the other cases of its intent. Nothing is changed.`,
		Args: func(_ *cobra.Command, ids []string) error {
			if all == (len(ids) > 0) {
				return errors.New("give the ids of cases, or --all")
			}
			return nil
		},
		RunE: a.withSet(func(set *goldset.Set, ids []string) error {
			suggestions, err := set.Suggest(ids...)
			if err != nil {
				return err
			}
			return a.report(suggestions, func() { printSuggestions(a, suggestions) })
		}),
	}
	cmd.Flags().BoolVar(&all, "all", false, "every case of the working tree, inbox included")
	return a.jsonFlag(cmd)
}

func printSuggestions(a *app, suggestions []goldset.Suggestion) {
	for _, s := range suggestions {
		a.printf("%s", a.paint(bold, s.ID))
		if len(s.Assertions) == 0 {
			a.printf("  # nothing to offer; a good example would help")
		}
		for _, assertion := range s.Assertions {
			a.printf("  - %s", display.Text(assertion.YAML()))
		}
	}
}
