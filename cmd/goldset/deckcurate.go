package main

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"goldset"
	"goldset/internal/base/display"
	"goldset/review/deck"
)

func newDeckCurateCommand(a *app) *cobra.Command {
	var oracle, skipBlank bool
	cmd := &cobra.Command{
		Use:   "curate NAME FILE",
		Short: "Sign a file of verdicts, and commit",
		Long: `Read a JSON list, from stdin for "-", of

  {"claim": the untouched card, "labels": {every label: true or false}, "reason": optional}

with exactly one label true. "fields" may list the wrong fields of a structured output.
If one entry is bad, none is saved. The cards' text is committed with the verdicts.`,
		Args: cobra.ExactArgs(2),
		RunE: a.withCuration(func(c *deck.Curation, args []string) error {
			entries, err := deck.ReadEntries(args[0], a.stdin)
			if err != nil {
				return err
			}
			entries = slices.DeleteFunc(entries, func(e deck.Entry) bool { return skipBlank && !e.Graded() })
			outcome, err := c.Curate(entries, oracle)
			if err != nil {
				return err
			}
			return a.savedVerdicts(outcome)
		}),
	}
	cmd.Flags().BoolVar(&oracle, "oracle", false,
		"sign as an oracle: a program judged, so only ids and labels are committed")
	cmd.Flags().BoolVar(&skipBlank, "skip-blank", false, "pass over entries with no true label")
	return a.jsonFlag(cmd)
}

func (a *app) savedVerdicts(outcome goldset.Outcome) error {
	return a.committed(outcome, outcome, "Saved "+display.Count(len(outcome.IDs), "verdict"))
}

func newDeckExportCommand(a *app) *cobra.Command {
	var version, out string
	cmd := &cobra.Command{
		Use:   "export NAME [--out FILE]",
		Short: "Write the deck to a file for a colleague to grade",
		Long: `Write the deck as the list that "deck curate" takes, with every label false. To grade a card,
set one label to true. Any clone that has the version's commit accepts the file.`,
		Args: cobra.RangeArgs(1, 2),
		RunE: a.withSet(func(set *goldset.Set, args []string) error {
			if len(args) == 2 {
				if out != "" {
					return errors.New("name the file once")
				}
				out = args[1]
			}
			return runDeckExport(a, set, args[0], version, out)
		}),
	}
	outputsVersionFlag(cmd, &version)
	cmd.Flags().StringVarP(&out, "out", "o", "", "write to `FILE` (default: stdout)")
	return a.jsonFlag(cmd)
}

func runDeckExport(a *app, set *goldset.Set, name, version, out string) error {
	d, err := set.CurationDeck(name, version)
	if err != nil {
		return err
	}
	if out == "" || out == "-" {
		return d.Export(a.stdout)
	}
	if err := set.WriteDeck(d, out); err != nil {
		return err
	}
	defer a.note("Set one label of each to true, then run `goldset deck curate %s %s`.",
		display.Shell(name), display.Shell(out))
	return a.report(map[string]any{"path": out, "cards": len(d.Claims)}, func() {
		a.printf("Wrote %s to %s.", display.Count(len(d.Claims), "card"), display.Text(out))
	})
}
