package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"goldset"
	"goldset/internal/base/display"
	"goldset/internal/base/hint"
)

type proposeOptions struct{ all, yes bool }

func newProposeCommand(a *app) *cobra.Command {
	var opts proposeOptions
	cmd := &cobra.Command{
		Use:   "propose ID...|--all",
		Short: "Commit inbox candidates, unconfirmed, for a pull request",
		Long: `Print the candidates, ask, move them from the inbox to cases/ and commit.
Read them first: history is permanent, and redaction can miss.`,
		RunE: a.withSet(func(set *goldset.Set, ids []string) error { return runPropose(a, set, opts, ids) }),
	}
	cmd.Flags().BoolVar(&opts.all, "all", false, "propose the whole inbox")
	cmd.Flags().BoolVarP(&opts.yes, "yes", "y", false, "do not ask")
	return a.jsonFlag(cmd)
}

func runPropose(a *app, set *goldset.Set, opts proposeOptions, ids []string) error {
	if opts.all == (len(ids) > 0) {
		return hint.With(errors.New("give either ids or --all"), "`goldset list --inbox` shows the candidates")
	}
	items, err := set.List(ids...)
	if err != nil {
		return err
	}
	if items = slices.DeleteFunc(items, func(item goldset.Item) bool { return opts.all && !item.Inbox }); len(items) == 0 {
		return hint.With(errors.New("the inbox is empty"), "`goldset select` fills it")
	}
	ids = nil
	for _, item := range items {
		if ids = append(ids, item.ID); a.json {
			a.note("%s", describeItem(item))
		} else {
			a.printf("%s", describeItem(item))
		}
	}
	candidates := display.Count(len(ids), "candidate")
	if !opts.yes && !a.interactive() {
		return hint.With(errors.New("there is no terminal to ask on"), "read the candidates above, then pass --yes")
	}
	if !opts.yes {
		if err := a.ask(a.stdin, fmt.Sprintf("History is permanent. Commit the %s above?", candidates)); err != nil {
			return err
		}
	}
	outcome, err := set.Propose(ids...)
	if err != nil {
		return err
	}
	return a.committed(outcome, outcome, "Proposed "+candidates)
}
