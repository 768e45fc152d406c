package main

import (
	"github.com/spf13/cobra"

	"goldset"
	"goldset/casefile"
	"goldset/internal/base/display"
)

func newAddCommand(a *app) *cobra.Command {
	var c casefile.Case
	cmd := &cobra.Command{
		Use:     "add --input TEXT [--must-mention TEXT]...",
		Short:   "Write a new candidate by hand",
		Long:    "Write a new, unconfirmed case to cases/. Its input is redacted first. Nothing is committed.",
		Example: `  goldset add --input "cancel my order" --must-mention "order number" --must-not-claim "has been cancelled"`,
		Args:    cobra.NoArgs,
		RunE: a.withSet(func(set *goldset.Set, _ []string) error {
			item, err := set.Add(c)
			if err != nil {
				return err
			}
			defer a.note("Next: goldset confirm %s", item.ID)
			return a.report(map[string]string{"id": item.ID, "path": item.Path}, func() { a.printf("Added %s as %s", item.ID, display.Text(item.Path)) })
		}),
	}
	cmd.Flags().StringVar(&c.Input, "input", "", "the `TEXT` that the user says")
	cmd.Flags().StringVar(&c.Intent, "intent", "", "the `NAME` of the intent that it belongs to")
	assertionFlags(cmd, &c.Assertions)
	_ = cmd.MarkFlagRequired("input")
	return a.jsonFlag(cmd)
}
