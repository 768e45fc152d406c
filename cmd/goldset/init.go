package main

import (
	"github.com/spf13/cobra"

	"goldset"
	"goldset/internal/base/display"
)

func newInitCommand(a *app) *cobra.Command {
	var name string
	cmd := &cobra.Command{
		Use:   "init",
		Short: "Make a set in this folder, with you as its maintainer",
		Long: `Make .goldset, and a git repository if there is none, install the hooks and commit.

Your key is GOLDSET_KEY, else git's SSH signing key, else your default SSH key.
If you have none, one is made in your config folder.`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			set, started, err := a.initSet(name)
			if err != nil {
				return err
			}
			defer a.note("Next: goldset start LOG")
			return a.report(started, func() { a.printStarted(set, started) })
		},
	}
	cmd.Flags().StringVar(&name, "name", "", "the set's `NAME` (default: the folder's)")
	return a.jsonFlag(cmd)
}

func (a *app) initSet(name string) (*goldset.Set, goldset.Started, error) {
	set, started, err := goldset.Init(a.dir(), name, a.options())
	if err == nil {
		a.installHooks(set)
	}
	return set, started, err
}

func (a *app) printStarted(set *goldset.Set, started goldset.Started) {
	if started.Created {
		a.printf("Made %s, with you as its maintainer.", display.Text(set.Dir()))
	} else {
		a.printf("%s is there already.", display.Text(set.Dir()))
	}
	a.printf("Pin: %s", started.Pin)
}
