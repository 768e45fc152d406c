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
	if opts.all {
		items = slices.DeleteFunc(items, func(item goldset.Item) bool { return !item.Inbox || item.Hidden })
	}
	if len(items) == 0 {
		return hint.With(errors.New("the inbox is empty"), "`goldset select` fills it")
	}
	if err := a.showBeforeCommit(items, opts.yes); err != nil {
		return err
	}
	ids = nil
	for _, item := range items {
		ids = append(ids, item.ID)
	}
	outcome, err := set.Propose(ids...)
	if err != nil {
		return err
	}
	return a.committed(outcome, outcome, "Proposed "+display.Count(len(ids), "candidate"))
}

// showBeforeCommit prints candidates whole, and has a person agree to committing their text.
func (a *app) showBeforeCommit(items []goldset.Item, yes bool) error {
	for _, item := range items {
		a.preview(describeItem(item))
	}
	switch {
	case yes || len(items) == 0:
		return nil
	case !a.interactive():
		return hint.With(errors.New("there is no terminal to ask on"), "read the candidates above, then pass --yes")
	}
	candidates := display.Count(len(items), "candidate")
	return a.ask(a.stdin, fmt.Sprintf("History is permanent. Commit the %s above?", candidates))
}
