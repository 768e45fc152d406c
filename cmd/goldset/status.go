package main

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"goldset"
	"goldset/casefile"
	"goldset/internal/base/display"
	"goldset/internal/base/files"
)

func newStatusCommand(a *app) *cobra.Command {
	var html string
	cmd := &cobra.Command{
		Use:   "status",
		Short: "Say where the set stands, and what to do next",
		Args:  cobra.NoArgs,
		RunE:  a.withSet(func(set *goldset.Set, _ []string) error { return runStatus(a, set, html) }),
	}
	cmd.Flags().StringVar(&html, "html", "", "also write a page of charts to `FILE`: coverage, gaps, roles and growth")
	return a.jsonFlag(cmd)
}

func runStatus(a *app, set *goldset.Set, html string) error {
	s, err := set.Status()
	if err != nil {
		return err
	}
	if err := a.report(s, func() { printStatus(a, s) }); err != nil {
		return err
	}
	if s.Holdout.Compromised {
		a.note("Warning: the holdout is compromised. After %s, results on it say little about unseen cases.",
			display.Count(s.Holdout.Inspections, "inspection"))
	}
	if len(s.IdleHooks) > 0 {
		a.note("Warning: no hook keeps personal data out of this clone's history until you run `goldset hooks install`.")
	}
	if html != "" {
		write := func(w io.Writer) error { return set.WriteOverview(context.Background(), w) }
		if err := files.Output(html, write); err != nil {
			return err
		}
		a.note("Wrote %s", html)
	}
	a.note("Next: %s", s.Next)
	return nil
}

func printStatus(a *app, s *goldset.Status) {
	name := fmt.Sprintf("%s, at %.12s", s.Name, s.Commit)
	if s.Version != "" {
		name += "; the newest version is " + s.Version
	}
	cases := fmt.Sprintf("%d golden, %d unconfirmed, %d in the inbox", s.Golden, s.Candidates, s.Inbox)
	if s.Unbacked > 0 {
		cases += fmt.Sprintf(", %d edited or not backed", s.Unbacked)
	}
	holdout, gate := "not locked", "passes"
	if s.Holdout.Locked {
		holdout = "locked, " + display.Count(s.Holdout.Inspections, "inspection")
	}
	if s.Holdout.Compromised {
		holdout += ", compromised"
	}
	if len(s.Problems) > 0 {
		gate = fmt.Sprintf("FAILS with %s; the first is %s", display.Count(len(s.Problems), "problem"), s.Problems[0])
	}
	hooks := "installed"
	if len(s.IdleHooks) > 0 {
		hooks = "NOT RUNNING: " + strings.Join(s.IdleHooks, ", ")
	}
	roles := fmt.Sprintf("%d dev, %d regression, %d holdout",
		s.Roles[casefile.Dev], s.Roles[casefile.Regression], s.Roles[casefile.Holdout])
	a.table([][]string{
		{"Set", name},
		{"Traffic", display.Count(s.Records, "record") + ", " + display.Count(s.Intents, "intent")},
		{"Cases", cases},
		{"Examples", fmt.Sprintf("in %d of %d golden", s.Tested, s.Golden)},
		{"Roles", roles},
		{"Holdout", holdout},
		{"Gate", gate},
		{"Hooks", hooks},
		{"Pin", s.Pin},
	})
}
