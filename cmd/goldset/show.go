package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"goldset"
	"goldset/casefile"
	"goldset/internal/base/display"
	"goldset/scenarios"
)

func newShowCommand(a *app) *cobra.Command {
	var reason string
	cmd := &cobra.Command{
		Use:   "show ID",
		Short: "Print one case",
		Long: `Print all of a case or scenario, by its id or the start of it. An inbox candidate then
counts as shown, so confirm does not ask about it again. One in the locked holdout
needs --reason, which records an inspection.`,
		Args: cobra.ExactArgs(1),
		RunE: a.withSet(func(set *goldset.Set, args []string) error {
			item, err := set.Show(args[0], reason)
			if err != nil {
				return err
			}
			if item.Hidden {
				defer a.note("Its text is in the locked holdout. --reason TEXT shows it, and records an inspection.")
			}
			return a.report(item, func() { fmt.Fprint(a.stdout, describeItem(item)) })
		}),
	}
	cmd.Flags().StringVar(&reason, "reason", "", "the `TEXT` that says why you need to see a holdout case")
	return a.jsonFlag(cmd)
}

// describeItem returns an item as YAML that is safe for a terminal, under a line on its state.
func describeItem(item goldset.Item) string {
	text := fmt.Sprintf("# %s: %s\n", item.Path, item.State())
	switch {
	case item.Case != nil:
		if item.Case.Suggestion != "" {
			text += "# The suggestion is the logged output. It may be wrong.\n"
		}
		text += string(casefile.Marshal(item.Case))
	case item.Scenario != nil:
		text += string(scenarios.Marshal(item.Scenario))
	default:
		text += fmt.Sprintf("id: %s\ntrust_tier: %s\nset_role: %s\n", item.ID, item.Tier, item.Role)
	}
	return display.Text(text)
}
