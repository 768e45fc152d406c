package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"goldset"
	"goldset/internal/base/display"
)

func newImportCommand(a *app) *cobra.Command {
	var opts goldset.ImportOptions
	cmd := &cobra.Command{
		Use:   "import FILE...",
		Short: "Bring existing tests into the inbox",
		Long: `Read tests from promptfoo, DeepEval, Langfuse, LangSmith, OpenAI evals, a table with expected answers,
the Python package goldset, or goldset's own exports; - is standard input. They are redacted, and arrive
unconfirmed. What has no place in a case is kept in its note. Importing twice adds nothing.`,
		Args: cobra.MinimumNArgs(1),
		RunE: a.withSet(func(set *goldset.Set, paths []string) error {
			opts.Stdin = a.stdin
			imported, err := set.Import(paths, opts)
			if err != nil {
				return err
			}
			return a.report(imported, func() { printImported(a, imported) })
		}),
	}
	cmd.Flags().StringVar(&opts.Input, "input", "", "the `FIELD` that holds the question, if it has no usual name")
	return a.jsonFlag(cmd)
}

func printImported(a *app, i *goldset.Imported) {
	a.printf("Read %s: %s in the inbox, %d extended, %d known already.",
		display.Count(i.Tests, "test"), display.Count(i.Added, "new candidate"), len(i.Extended), i.Known)
	if i.Suggested > 0 {
		a.printf("For %d of them, a claim was suggested from the reference answer.", i.Suggested)
	}
	var noted []string
	for _, name := range slices.Sorted(maps.Keys(i.Noted)) {
		noted = append(noted, fmt.Sprintf("%s (%d)", name, i.Noted[name]))
	}
	if len(noted) > 0 {
		a.printf("Kept in the cases' notes, and not enforced: %s.", display.Line(strings.Join(noted, ", "), 400))
	}
	if len(i.Differing) > 0 {
		a.note("These cases lack a check that the file has, and were left as they are: %s", strings.Join(i.Differing, " "))
	}
	if i.Forgotten > 0 {
		a.note("Left out %s of forgotten customers.", display.Count(i.Forgotten, "test"))
	}
	if i.Scenarios > 0 {
		a.note("Left out %s of scenarios; copy their files to scenarios/ instead.", display.Count(i.Scenarios, "row"))
	}
	if i.Added > 0 {
		a.note("Next: `goldset label` reviews them, or `goldset label --table` a screen at a time.")
	}
}
