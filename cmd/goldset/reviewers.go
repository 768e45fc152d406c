package main

import (
	"github.com/spf13/cobra"

	"goldset"
	"goldset/internal/base/display"
	"goldset/report"
)

func newReviewersCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{Use: "reviewers", Short: "Say whose keys may confirm"}
	cmd.AddCommand(newReviewersAdd(a), newReviewersRemove(a), newReviewersList(a),
		newReviewersWhoami(a), newReviewersRecover(a))
	return cmd
}

func newReviewersAdd(a *app) *cobra.Command {
	var key, role string
	cmd := &cobra.Command{
		Use:   "add NAME --key FILE.pub",
		Short: "List a key, or change its role, and commit",
		Long: `A human confirms cases. An oracle confirms only as oracle_confirmed.
A maintainer is a human who may also change this list.`,
		Args: cobra.ExactArgs(1),
		RunE: a.withSet(func(set *goldset.Set, args []string) error {
			outcome, err := set.AddReviewer(args[0], key, role)
			if err != nil {
				return err
			}
			return a.committed(outcome, outcome, "Added "+args[0]+" as "+role)
		}),
	}
	cmd.Flags().StringVar(&key, "key", "", "their SSH public key: a `FILE`, or the key's text")
	cmd.Flags().StringVar(&role, "role", "human", "the `ROLE`: human, oracle or maintainer")
	_ = cmd.MarkFlagRequired("key")
	return a.jsonFlag(cmd)
}

func newReviewersRemove(a *app) *cobra.Command {
	var distrust bool
	cmd := &cobra.Command{
		Use:   "remove NAME",
		Short: "Take away a reviewer's keys, and commit",
		Long: `NAME may also be one key's fingerprint. What they confirmed so far stays golden, unless
--distrust. That includes their open pull requests, if you have fetched those branches.
Their revocations, and a split that they locked, count either way.`,
		Args: cobra.ExactArgs(1),
		RunE: a.withSet(func(set *goldset.Set, args []string) error {
			outcome, err := set.RemoveReviewer(args[0], distrust)
			if err != nil {
				return err
			}
			if distrust {
				defer a.note("Next: goldset verify, which lists the cases to confirm again or revoke")
			}
			return a.committed(outcome, outcome, "Removed "+args[0])
		}),
	}
	cmd.Flags().BoolVar(&distrust, "distrust", false, "keep none of their confirmations, as for a stolen key")
	return a.jsonFlag(cmd)
}

func newReviewersList(a *app) *cobra.Command {
	return a.jsonFlag(&cobra.Command{
		Use:   "list",
		Short: "List the keys that may confirm",
		Args:  cobra.NoArgs,
		RunE: a.withSet(func(set *goldset.Set, _ []string) error {
			reviewers, err := set.Reviewers()
			if err != nil {
				return err
			}
			return a.report(reviewers, func() {
				rows := [][]string{{"NAME", "ROLE", "KEY"}}
				for _, r := range reviewers {
					rows = append(rows, []string{r.Name, string(r.Role), r.Fingerprint})
				}
				a.table(rows)
			})
		}),
	})
}

func newReviewersWhoami(a *app) *cobra.Command {
	return a.jsonFlag(&cobra.Command{
		Use:   "whoami",
		Short: "Find or make your key, and say what it may do",
		Args:  cobra.NoArgs,
		RunE: a.withSet(func(set *goldset.Set, _ []string) error {
			me, err := set.Identity()
			if err != nil {
				return err
			}
			return a.report(me, func() { a.printf("%s", display.Text(describeIdentity(me))) })
		}),
	})
}

func describeIdentity(me goldset.Identity) string {
	switch me.Role {
	case "":
		return "Your key (" + me.KeyFile + ") cannot confirm yet. Ask a maintainer to run this and push:\n  " +
			me.AddCommand()
	case report.Oracle:
		return "You are " + me.Name + ", an oracle: you may confirm only as oracle_confirmed."
	}
	return "You are " + me.Name + " (" + string(me.Role) + "), and may confirm."
}

func newReviewersRecover(a *app) *cobra.Command {
	var reason string
	cmd := &cobra.Command{
		Use:   "recover --reason TEXT",
		Short: "Become a maintainer when every maintainer's key is lost",
		Long: `Commit a policy that no maintainer signed. Nothing in the repository can prove that
this is legitimate, so every other clone fails the gate, showing your name and
reason, until its owner accepts the pin that this prints. Confirmations stay golden.`,
		Args: cobra.NoArgs,
		RunE: a.withSet(func(set *goldset.Set, _ []string) error {
			pin, outcome, err := set.Recover(reason)
			if err != nil {
				return err
			}
			defer a.note("Set GOLDSET_PIN=%s in CI, and tell your teammates, outside git, to run:\n"+
				"  git config --add %s %[1]s", pin, goldset.RecoverySetting)
			return a.committed(map[string]string{"pin": pin, "commit": outcome.Commit}, outcome, "Recovered the set")
		}),
	}
	cmd.Flags().StringVar(&reason, "reason", "", "the `TEXT` that says what happened, for the record")
	return a.jsonFlag(cmd)
}
