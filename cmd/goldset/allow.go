package main

import (
	"github.com/spf13/cobra"

	"goldset"
)

func newAllowCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "allow VALUE",
		Short: "Stop hiding a value that is not personal, and put it back",
		Long: `Add a value to redact.allow in config.yaml, commit that, and put the value back
where it was hidden in the cache and the inbox.

For a value that was masked or forgotten in this clone, it only ends that.`,
		Example: `  goldset allow Ada`,
		Args:    cobra.ExactArgs(1),
		RunE:    a.withSet(func(set *goldset.Set, args []string) error { return runAllow(a, set, args[0]) }),
	}
	return a.jsonFlag(cmd)
}

func runAllow(a *app, set *goldset.Set, value string) error {
	allowed, err := set.Allow(value)
	if err != nil {
		return err
	}
	err = a.report(allowed, func() {
		a.printf("Allowed the value, and put it back in %s.", recordsAndCandidates(allowed.Records, allowed.Candidates))
	})
	if allowed.Config != "" {
		a.note("It is listed in %s, which is committed.", allowed.Config)
	}
	return err
}
