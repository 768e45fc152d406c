package main

import (
	"errors"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"goldset"
	"goldset/internal/base/display"
)

type versionOptions struct {
	bump, reason string
	signAgain    bool
}

func newVersionCommand(a *app) *cobra.Command {
	var opts versionOptions
	cmd := &cobra.Command{
		Use:   "version [--bump major|minor|patch --reason TEXT]",
		Short: "List the set's versions, or tag a new one",
		Long: `A version is a signed tag, goldset/vX.Y.Z, that holds the reason, the counts and a
digest of the golden set. A set that fails the gate is refused.
For the version of goldset itself, run "goldset --version".`,
		Args: cobra.NoArgs,
		RunE: a.withSet(func(set *goldset.Set, _ []string) error { return runVersion(a, set, opts) }),
	}
	cmd.Flags().StringVar(&opts.bump, "bump", "", "tag HEAD, raising this `PART`: major, minor or patch")
	cmd.Flags().StringVar(&opts.reason, "reason", "", "the `TEXT` that says what this version is for")
	cmd.Flags().BoolVar(&opts.signAgain, "sign-again", false,
		"sign the versions anew after personal data was cut from history")
	cmd.MarkFlagsMutuallyExclusive("bump", "sign-again")
	return a.jsonFlag(cmd)
}

func runVersion(a *app, set *goldset.Set, opts versionOptions) error {
	if opts.signAgain {
		tags, err := set.SignVersionsAgain()
		if err != nil {
			return err
		}
		defer a.note("Next: git push --force --tags origin")
		return a.report(tags, func() {
			a.printf("Signed %s again. %s", display.Count(len(tags), "version"), display.Text(strings.Join(tags, " ")))
		})
	}
	if opts.bump != "" {
		v, err := set.Release(opts.bump, opts.reason)
		if err != nil {
			return err
		}
		defer a.note("Next: git push origin %s", display.Shell(v.Tag))
		return a.report(v, func() { a.printf("Tagged %s with %d golden.", display.Text(v.Tag), v.Golden) })
	}
	if opts.reason != "" {
		return errors.New("--reason goes with --bump")
	}
	versions, err := set.Versions()
	if err != nil {
		return err
	}
	return a.report(versions, func() {
		if len(versions) == 0 {
			a.note("No versions yet. Next: goldset version --bump minor --reason TEXT")
			return
		}
		rows := [][]string{{"VERSION", "WHEN", "GOLDEN", "SIGNATURE", "REASON"}}
		for _, v := range versions {
			when := v.Time.UTC().Format(timeLayout)
			rows = append(rows, []string{v.Tag, when, strconv.Itoa(v.Golden), v.Signature.String(), v.Reason})
		}
		a.table(rows)
	})
}
