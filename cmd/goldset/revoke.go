package main

import (
	"github.com/spf13/cobra"

	"goldset"
)

func newRevokeCommand(a *app) *cobra.Command {
	var reason string
	cmd := &cobra.Command{
		Use:   "revoke ID... --reason TEXT",
		Short: "Withdraw confirmations, and commit",
		Long: `Sign a revocation and commit it. The cases stay, unconfirmed, and only a new
confirmation makes them golden again.`,
		Args: cobra.MinimumNArgs(1),
		RunE: a.withSet(func(set *goldset.Set, ids []string) error {
			outcome, err := set.Revoke(reason, ids...)
			if err != nil {
				return err
			}
			return a.committed(outcome, outcome, "Revoked "+outcome.What)
		}),
	}
	cmd.Flags().StringVar(&reason, "reason", "", "the `TEXT` that says why, for the record")
	return a.jsonFlag(cmd)
}
