package main

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"goldset"
	"goldset/casefile"
	"goldset/internal/base/display"
)

type listOptions struct {
	role, intent, assertion, tag string
	inbox, golden                bool
}

func newListCommand(a *app) *cobra.Command {
	var opts listOptions
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List the working tree's cases, inbox included",
		Long: `List cases and scenarios. One is golden only if it is golden at HEAD and unchanged since.
A locked holdout's text is left out.`,
		Args: cobra.NoArgs,
		RunE: a.withSet(func(set *goldset.Set, _ []string) error { return runList(a, set, opts) }),
	}
	cmd.Flags().StringVar(&opts.role, "role", "", "only this `ROLE`: dev, regression or holdout")
	cmd.Flags().StringVar(&opts.intent, "intent", "", "only the intent of this `NAME`")
	cmd.Flags().StringVar(&opts.assertion, "assertion", "",
		"only cases whose contract holds this `TEXT`, in any letter case")
	cmd.Flags().StringVar(&opts.tag, "tag", "", "only cases with this `TAG`")
	cmd.Flags().BoolVar(&opts.inbox, "inbox", false, "only the inbox")
	cmd.Flags().BoolVar(&opts.golden, "golden", false, "only what is golden")
	return a.jsonFlag(cmd)
}

func runList(a *app, set *goldset.Set, opts listOptions) error {
	if _, err := casefile.ParseRole(opts.role); err != nil {
		return err
	}
	items, err := set.List()
	if err != nil {
		return err
	}
	items = slices.DeleteFunc(items, opts.leavesOut)
	return a.report(items, func() {
		if len(items) == 0 {
			a.note("No cases.")
			return
		}
		rows := [][]string{{"ID", "STATE", "ROLE", "INTENT", "INPUT"}}
		for _, i := range items {
			rows = append(rows, []string{
				i.ID, i.State(), cmp.Or(string(i.Role), "-"), cmp.Or(display.Line(i.Intent, 32), "-"),
				display.Line(firstWords(i), 60),
			})
		}
		a.table(rows)
	})
}

func (o listOptions) leavesOut(item goldset.Item) bool {
	var tags, clauses []string // those of a locked holdout stay empty, so that no search finds them
	if item.Case != nil {
		tags, clauses = item.Case.Tags, item.Case.Clauses()
	} else if item.Scenario != nil {
		clauses = item.Scenario.Clauses()
	}
	contract := strings.ToLower(strings.Join(clauses, "\n"))
	return o.role != "" && string(item.Role) != o.role ||
		o.intent != "" && item.Intent != o.intent ||
		o.tag != "" && !slices.Contains(tags, o.tag) ||
		!strings.Contains(contract, strings.ToLower(o.assertion)) ||
		o.inbox && !item.Inbox ||
		o.golden && !item.Golden
}

func firstWords(item goldset.Item) string {
	switch {
	case item.Case != nil:
		return item.Case.Input
	case item.Scenario != nil:
		return "(scenario) " + item.Scenario.Turns[0].Say
	}
	return "(locked holdout)"
}
