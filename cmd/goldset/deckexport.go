package main

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"goldset"
	"goldset/internal/base/display"
)

func newDeckExportCommand(a *app) *cobra.Command {
	var version, out string
	cmd := &cobra.Command{
		Use:   "export NAME [--out FILE]",
		Short: "Write the deck to a file for a colleague to grade",
		Long: `Write the deck as the list that "deck curate" takes, with every label false. To grade a card,
set one label to true. Any clone that has the version's commit accepts the file.`,
		Args: cobra.RangeArgs(1, 2),
		RunE: a.withSet(func(set *goldset.Set, args []string) error {
			if len(args) == 2 && out != "" {
				return errors.New("name the file once")
			} else if len(args) == 2 {
				out = args[1]
			}
			d, err := set.CurationDeck(args[0], version)
			if err != nil {
				return err
			}
			if cmp.Or(out, "-") == "-" {
				return d.Export(a.stdout)
			}
			if err := set.WriteDeck(d, out); err != nil {
				return err
			}
			defer a.note("Set one label of each to true, then run `goldset deck curate %s %s`.",
				display.Shell(args[0]), display.Shell(out))
			return a.report(map[string]any{"path": out, "cards": len(d.Claims)}, func() {
				a.printf("Wrote %s to %s.", display.Count(len(d.Claims), "card"), display.Text(out))
			})
		}),
	}
	outputsVersionFlag(cmd, &version)
	cmd.Flags().StringVarP(&out, "out", "o", "", "write to `FILE` (default: stdout)")
	return a.jsonFlag(cmd)
}
