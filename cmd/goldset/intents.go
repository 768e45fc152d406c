package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"goldset"
)

func newIntentsCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "intents",
		Short: "List, rename and merge intents",
		Args:  cobra.NoArgs,
		RunE:  a.withSet(func(set *goldset.Set, _ []string) error { return listIntents(a, set) }),
	}
	cmd.AddCommand(newRenameCommand(a), newMergeCommand(a), newCommitIntentsCommand(a))
	return a.jsonFlag(cmd)
}

func listIntents(a *app, set *goldset.Set) error {
	intents, err := set.Intents()
	if err != nil {
		return err
	}
	if len(intents) == 0 {
		a.note("There are no intents yet; `goldset cluster` finds them.")
	}
	if err := a.report(intents, func() { printIntents(a, intents) }); err != nil {
		return err
	}
	return markShown(a, set, intents, len(intents), nil)
}

func newCommitIntentsCommand(a *app) *cobra.Command {
	return a.jsonFlag(&cobra.Command{
		Use:   "commit",
		Short: "Share the intents' shares with other clones",
		Long: `Commit each intent's share of the traffic, so that coverage and drift work in a
clone. Only names and keywords that goldset has printed go with it. Confirming a
mined case does the same.`,
		Args: cobra.NoArgs,
		RunE: a.withSet(func(set *goldset.Set, _ []string) error {
			outcome, err := set.CommitIntents()
			if err != nil {
				return err
			}
			return a.committed(outcome, outcome, "Recorded the intents")
		}),
	})
}

func newRenameCommand(a *app) *cobra.Command {
	return a.jsonFlag(&cobra.Command{
		Use:   "rename OLD NEW",
		Short: "Give an intent a name that it keeps",
		Long:  "Rename an intent, in its cases too, and commit. Golden cases stay golden.",
		Args:  cobra.ExactArgs(2),
		RunE: a.withSet(func(set *goldset.Set, args []string) error {
			outcome, err := set.RenameIntent(args[0], args[1])
			if err != nil {
				return err
			}
			return a.committed(outcome, outcome, "Renamed "+args[0]+" to "+args[1])
		}),
	})
}

func newMergeCommand(a *app) *cobra.Command {
	var into string
	cmd := &cobra.Command{
		Use:   "merge NAME... [--into NAME]",
		Short: "Make one intent of several",
		Long:  "Merge intents, in their cases too, and commit. They stay merged when new logs arrive.",
		Args:  cobra.MinimumNArgs(1),
		RunE: a.withSet(func(set *goldset.Set, names []string) error {
			into := cmp.Or(into, names[0])
			outcome, err := set.MergeIntents(into, names...)
			if err != nil {
				return err
			}
			return a.committed(outcome, outcome, "Merged into "+into)
		}),
	}
	cmd.Flags().StringVar(&into, "into", "", "the `NAME` of the result (default: the first)")
	return a.jsonFlag(cmd)
}
