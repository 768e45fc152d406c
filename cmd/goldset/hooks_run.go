package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"runtime"

	"github.com/spf13/cobra"

	"goldset"
	"goldset/casefile"
	"goldset/gitstore"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/hooks"
	"goldset/internal/workspace"
)

func newHooksRun(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "run pre-commit|pre-push|pre-receive",
		Short: "Run one hook's checks, as git does",
		Long:  "Call this from a hook manager. The push hooks read git's list of references from stdin.",
		Args:  cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			repo, err := gitstore.Open(a.dir())
			if err != nil {
				return err
			}
			switch args[0] {
			case hooks.PreCommit:
				return runPreCommit(a, repo)
			case hooks.PrePush:
				return runPushHook(a, repo, "--remotes")
			case hooks.PreReceive:
				return runPushHook(a, repo, "--all")
			}
			return fmt.Errorf("goldset has no %s hook", args[0])
		},
	}
}

func runPushHook(a *app, repo *gitstore.Repo, known string) error {
	input, err := io.ReadAll(a.stdin)
	if err != nil {
		return err
	}
	updates := hooks.ParseUpdates(string(input))
	if branch := os.Getenv("PRE_COMMIT_LOCAL_BRANCH"); len(updates) == 0 && branch != "" { // the pre-commit framework keeps stdin to itself
		updates = []hooks.Update{{Ref: branch, Old: os.Getenv("PRE_COMMIT_FROM_REF"), New: cmp.Or(os.Getenv("PRE_COMMIT_TO_REF"), branch)}}
	}
	for _, update := range updates {
		problems, err := hooks.CheckUpdate(repo, update, known)
		if err = cmp.Or(err, gate.Fail(problems)); err != nil {
			return fmt.Errorf("%s: %w", update.Ref, err)
		}
	}
	return nil
}

// runPreCommit lets a reviewer who set trust_tier by hand sign on the spot.
func runPreCommit(a *app, repo *gitstore.Repo) error {
	finding, err := hooks.CheckStaged(repo)
	if err != nil || len(finding.Problems) == 0 {
		return err
	}
	if len(finding.Claims) < len(finding.Problems) || !isTerminal(a.stderr) {
		return gate.Fail(finding.Problems)
	}
	keyboard := "/dev/tty" // git gives a hook no stdin
	if runtime.GOOS == "windows" {
		keyboard = "CONIN$"
	}
	tty, err := os.Open(keyboard)
	if err != nil {
		return gate.Fail(finding.Problems)
	}
	defer tty.Close()
	items := make([]*workspace.Item, len(finding.Claims))
	for i, claim := range finding.Claims {
		items[i] = claim.Item
		a.note("%s\n%s", finding.Problems[i], claim.Item.Data)
	}
	if a.ask(tty, fmt.Sprintf("Sign for the %s above?", workspace.Count(items))) != nil {
		return gate.Fail(finding.Problems)
	}
	if err := signClaims(a, finding.Claims); err != nil {
		return err
	}
	finding, err = hooks.CheckStaged(repo)
	return cmp.Or(err, gate.Fail(finding.Problems))
}

func signClaims(a *app, claims []hooks.Claim) error {
	type batch struct {
		dir    string
		oracle bool
	}
	batches := map[batch]goldset.Confirmation{}
	for _, claim := range claims {
		key := batch{claim.Workspace.File(), claim.Item.Tier == casefile.OracleConfirmed}
		c, started := batches[key]
		if !started {
			c = goldset.Confirmation{Oracle: key.oracle, Seen: map[string]string{}, InHook: true}
		}
		c.IDs, c.Seen[claim.Item.ID] = append(c.IDs, claim.Item.ID), claim.Item.Digest
		batches[key] = c
	}
	for key, c := range batches {
		set, err := goldset.Open(key.dir, a.options())
		if err != nil {
			return err
		}
		if _, err := set.Confirm(c); err != nil {
			return err
		}
	}
	return nil
}
