package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"goldset"
	"goldset/internal/base/display"
	"goldset/internal/base/hint"
	"goldset/report"
)

type confirmOptions struct {
	goldset.Confirmation
	edited, yes bool
}

func newConfirmCommand(a *app) *cobra.Command {
	var opts confirmOptions
	cmd := &cobra.Command{
		Use:   "confirm ID...|--edited [--must-claim TEXT]...",
		Short: "Sign cases as they stand in the working tree, and commit",
		Long: `Add the assertions given to each case, sign one receipt for all of them, and commit.
Either all are confirmed or none is.

A mined candidate that nobody has been shown is printed first, and asked about; with no
terminal that takes --yes. A case with no assertion is refused. So, with exit 2, is a
contract that contradicts itself, fails a good example or passes a bad one.`,
		Example: `  goldset confirm 3db00e2cf4a0 --must-claim "the order is cancelled"
  goldset confirm --edited --reason "Returns now take 14 days"`,
		RunE: a.withSet(func(set *goldset.Set, ids []string) error {
			opts.IDs = ids
			return runConfirm(a, set, opts)
		}),
	}
	flags := cmd.Flags()
	flags.BoolVar(&opts.Oracle, "oracle", false, "confirm as oracle_confirmed: a program vouches for it, not a person")
	flags.BoolVar(&opts.edited, "edited", false, "sum up the edits to cases since they were signed, and confirm them all")
	flags.StringVar(&opts.Reason, "reason", "", "the `TEXT` that says why, kept in the receipt")
	flags.BoolVarP(&opts.yes, "yes", "y", false, "print what is to be committed, and do not ask")
	assertionFlags(cmd, &opts.Add)
	return a.jsonFlag(cmd)
}

func runConfirm(a *app, set *goldset.Set, opts confirmOptions) error {
	if opts.edited == (len(opts.IDs) > 0) {
		return hint.With(errors.New("give either ids or --edited"), "`goldset list` shows the ids")
	}
	if !opts.yes && a.interactive() {
		opts.Ask = func(warnings []string) error {
			a.note("%s", strings.Join(warnings, "\n"))
			if a.ask(a.stdin, "Sign it as it is?") != nil {
				return errors.New("nothing was signed; the assertions are saved in the case")
			}
			return nil
		}
	}
	if opts.edited {
		return confirmEdited(a, set, opts)
	}
	unread, err := set.Unread(opts.IDs...)
	if err != nil {
		return err
	}
	if err := a.showBeforeCommit(unread, opts.yes); err != nil {
		return err
	}
	return confirm(a, set, opts.Confirmation)
}

func confirm(a *app, set *goldset.Set, c goldset.Confirmation) error {
	outcome, err := set.Confirm(c)
	if err != nil {
		return err
	}
	return a.committed(outcome, outcome, "Confirmed "+outcome.What)
}

func confirmEdited(a *app, set *goldset.Set, opts confirmOptions) error {
	edits, err := set.Edited()
	if err != nil {
		return err
	}
	if len(edits.IDs) == 0 {
		return a.report(goldset.Outcome{IDs: edits.IDs}, func() { a.printf("No case was edited since it was signed.") })
	}
	for _, change := range edits.Changes {
		a.preview(describeWordChange(change))
	}
	if edits.Hidden > 0 {
		a.preview(display.Count(edits.Hidden, "case") + " in the locked holdout, not shown")
	}
	if !opts.yes && a.interactive() {
		if err := a.ask(a.stdin, fmt.Sprintf("Sign %s?", display.Count(len(edits.IDs), "edited case"))); err != nil {
			return err
		}
	}
	opts.IDs, opts.Seen = edits.IDs, edits.Digests
	return confirm(a, set, opts.Confirmation)
}

// describeWordChange marks the words as git's --word-diff does.
func describeWordChange(change report.WordChange) string {
	const named = 5
	ids := strings.Join(change.IDs[:min(named, len(change.IDs))], ", ")
	if len(change.IDs) > named {
		ids += ", …"
	}
	line := change.Before
	if change.Old != "" {
		line += "[-" + change.Old + "-]"
	}
	if change.New != "" {
		line += "{+" + change.New + "+}"
	}
	line = strings.ReplaceAll(strings.TrimSpace(line+change.After), "\n", "\n  ")
	return fmt.Sprintf("%s (%s):\n  %s", display.Count(len(change.IDs), "case"), ids, line)
}
