package main

import (
	"bufio"
	"errors"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"goldset"
	"goldset/internal/base/display"
	"goldset/internal/base/files"
	"goldset/internal/base/hint"
)

func newMaskCommand(a *app) *cobra.Command {
	var value string
	cmd := &cobra.Command{
		Use:   "mask [ID...] [--value TEXT]",
		Short: "Hide personal data in case files, or one value that redaction missed",
		Long: `Redact the files of cases and scenarios in place, comments and assertions too.
A confirmed one whose text changes becomes unconfirmed, and a staged one is staged
again. Nothing is committed.

--value hides one literal value as well: in every case, the cache, the inbox, the
intents and the drafts, and in the logs that this clone ingests later. Only a keyed
digest of it is kept.`,
		Example: `  goldset mask 3f9a1c0be2d4
  goldset mask --value -    # reads the value, to keep it out of the shell's history`,
		RunE: a.withSet(func(set *goldset.Set, ids []string) error { return runMask(a, set, value, ids) }),
	}
	cmd.Flags().StringVar(&value, "value", "", "a `TEXT` to hide, in any case; - reads it from standard input")
	return a.jsonFlag(cmd)
}

// valueOrStdin reads a line of standard input for "-", which keeps a value out of the shell's history.
func (a *app) valueOrStdin(value string) (string, error) {
	if value != "-" {
		return value, nil
	}
	line, err := bufio.NewReader(files.Text(a.stdin)).ReadString('\n')
	if err != nil && !errors.Is(err, io.EOF) {
		return "", err
	}
	if strings.TrimSpace(line) == "" {
		return "", errors.New("standard input holds no value")
	}
	return strings.TrimSpace(line), nil
}

func recordsAndCandidates(records, candidates int) string {
	return display.Count(records, "cached record") + " and " + display.Count(candidates, "inbox candidate")
}

// historyKeepsIt is for text that is gone from the files, and was committed.
const historyKeepsIt = "Git's history still holds the old text. To cut it out, see " +
	`"Cutting personal data from history" in docs/hooks.md.`

func runMask(a *app, set *goldset.Set, value string, ids []string) error {
	value, err := a.valueOrStdin(value)
	if err != nil {
		return err
	}
	if value == "" && len(ids) == 0 {
		return hint.With(errors.New("nothing to mask"), "give the ids of cases, or --value TEXT")
	}
	masked, err := set.Mask(value, ids...)
	if err != nil {
		return err
	}
	err = a.report(masked, func() {
		if len(ids)+len(masked.IDs) > 0 {
			a.printf("Masked %s.", display.Count(len(masked.IDs), "case"))
		}
		if value != "" {
			a.printf("Hid the value in %s.", recordsAndCandidates(masked.Records, masked.Candidates))
		}
	})
	if len(masked.Unconfirmed) > 0 {
		a.note("What was confirmed has changed. Read it, then run `goldset confirm %s`.",
			strings.Join(masked.Unconfirmed, " "))
		a.note(historyKeepsIt)
	}
	return err
}
