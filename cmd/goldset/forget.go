package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"goldset"
	"goldset/internal/base/display"
	"goldset/internal/base/hint"
)

func newForgetCommand(a *app) *cobra.Command {
	var who goldset.Customer
	cmd := &cobra.Command{
		Use:   "forget --user ID | --value TEXT",
		Short: "Erase a customer's records, and whatever was made from them",
		Long: `Delete every conversation of a user, or every one that holds a value, from the
cache, with the candidates, deck cards and drafts that were made from them. Their
cases are revoked and removed in one signed commit. This clone also drops such
conversations from the logs that it ingests later.

A name, an email address or a phone number is found even where redaction hid it.`,
		Example: `  goldset forget --user u-48213
  goldset forget --value -    # reads the value, to keep it out of the shell's history`,
		Args: cobra.NoArgs,
		RunE: a.withSet(func(set *goldset.Set, _ []string) error { return runForget(a, set, who) }),
	}
	cmd.Flags().StringVar(&who.User, "user", "", "the user's `ID`, as the logs give it; - reads it from standard input")
	cmd.Flags().StringVar(&who.Value, "value", "", "a `TEXT` that is the customer's; - reads it from standard input")
	return a.jsonFlag(cmd)
}

func runForget(a *app, set *goldset.Set, who goldset.Customer) error {
	if who == (goldset.Customer{}) {
		return hint.With(errors.New("nobody to forget"), "give --user ID or --value TEXT")
	}
	user, errUser := a.valueOrStdin(who.User)
	value, errValue := a.valueOrStdin(who.Value)
	if err := errors.Join(errUser, errValue); err != nil {
		return err
	}
	forgotten, err := set.Forget(goldset.Customer{User: user, Value: value})
	if err != nil {
		if len(forgotten.Cases) > 0 {
			a.note("The records are erased, but not these cases: %s. Run this again to finish.",
				strings.Join(forgotten.Cases, " "))
		}
		return err
	}
	err = a.report(forgotten, func() {
		a.printf("Erased %s.", recordsAndCandidates(forgotten.Records, forgotten.Candidates))
		if len(forgotten.Cases) > 0 {
			a.printf("Removed %s: %s", display.Count(len(forgotten.Cases), "case"), strings.Join(forgotten.Cases, " "))
		}
	})
	if forgotten.Commit != "" {
		a.note("Committed as %.7s. %s", forgotten.Commit, historyKeepsIt)
	}
	if forgotten.Records == 0 {
		a.note("No cached record was theirs. A case is traced to a customer through the cache, so ingest " +
			"their logs and run this again; first delete .goldset/cache if an earlier goldset made it. " +
			"If the logs name no user, try --value.")
	}
	a.note("This clone will drop their conversations from later logs. Run this in every clone that ingests logs.")
	return err
}
