package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"goldset"
	"goldset/casefile"
	"goldset/internal/base/display"
)

type rolesOptions struct{ lock, rotate bool }

func newRolesCommand(a *app) *cobra.Command {
	var opts rolesOptions
	cmd := &cobra.Command{
		Use:   "roles",
		Short: "Split the committed cases into dev, regression and holdout",
		Long: `Give each committed case a role, in proportion within each intent, and commit.
Near duplicates, and turns of one conversation, share a role. A case that a version
has released never enters the holdout.

After --lock no role can change, a new case gets its role when it is confirmed,
and seeing the holdout takes a reason and is recorded.`,
		Args: cobra.NoArgs,
		RunE: a.withSet(func(set *goldset.Set, _ []string) error { return runRoles(a, set, opts) }),
	}
	cmd.Flags().BoolVar(&opts.lock, "lock", false, "sign the split, and hide the holdout")
	cmd.Flags().BoolVar(&opts.rotate, "rotate", false, "move inspected cases to regression, and start a new holdout")
	cmd.MarkFlagsMutuallyExclusive("lock", "rotate")
	return a.jsonFlag(cmd)
}

func runRoles(a *app, set *goldset.Set, opts rolesOptions) (err error) {
	var split goldset.Split
	if opts.rotate {
		split, err = set.RotateHoldout()
	} else {
		split, err = set.AssignRoles(opts.lock)
	}
	if err != nil {
		return err
	}
	verb := "Assigned"
	if split.Locked {
		verb = "Locked"
	}
	err = a.committed(split, split.Outcome, fmt.Sprintf("%s %d dev, %d regression and %d holdout",
		verb, split.Counts[casefile.Dev], split.Counts[casefile.Regression], split.Counts[casefile.Holdout]))
	if split.Released > 0 {
		a.note("%s could not enter the holdout, because a version has released them.", display.Count(split.Released, "case"))
	}
	if !split.Locked {
		a.note("Next: goldset roles --lock")
	} else if split.Counts[casefile.Holdout] == 0 {
		a.note("The holdout is empty. It fills as new cases are confirmed.")
	}
	return err
}
