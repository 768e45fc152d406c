package main

import (
	"github.com/spf13/cobra"

	"goldset/internal/base/display"

	"goldset"
)

func newEntriesCommand(a *app) *cobra.Command {
	return a.jsonFlag(&cobra.Command{
		Use:   "entries",
		Short: "Print the stored records",
		Long: `Print the redacted records in the cache as JSONL, in log order: one for each turn,
with its history, tool calls, context, signals and intent.`,
		Example: `  goldset entries | jq 'select(.signals.escalated)'`,
		Args:    cobra.NoArgs,
		RunE: a.withSet(func(set *goldset.Set, _ []string) error {
			for entry, err := range set.Entries() {
				if err == nil {
					err = display.WriteJSON(a.stdout, &entry, "")
				}
				if err != nil {
					return err
				}
			}
			return nil
		}),
	})
}
