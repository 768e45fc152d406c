package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"goldset"
	"goldset/internal/base/display"
	"goldset/report"
)

func newDiffCommand(a *app) *cobra.Command {
	var format string
	cmd := &cobra.Command{
		Use:   "diff A [B]",
		Short: "Say which cases changed between two revisions",
		Long: `Compare two revisions or versions, case by case; B is HEAD by default.
Changes that weaken the suite come first. A locked holdout's text is not shown.`,
		Example: "  goldset diff v1.0.0\n  goldset diff origin/main...HEAD --format markdown",
		Args:    cobra.RangeArgs(1, 2),
		RunE: a.withSet(func(set *goldset.Set, args []string) error {
			return runDiff(a, set, format, args[0], optional(args, 1))
		}),
	}
	cmd.Flags().StringVar(&format, "format", "terminal", "the `FORMAT`: terminal, json, markdown or patch")
	return a.jsonFlag(cmd)
}

func runDiff(a *app, set *goldset.Set, format, from, to string) error {
	d, err := set.Diff(from, to)
	if err != nil {
		return err
	}
	switch format {
	case "terminal", "json":
		a.json = a.json || format == "json"
		return a.report(d, func() { printDiff(a, d) })
	case "markdown", "md":
		_, err := a.stdout.WriteString(d.Markdown())
		return err
	case "patch":
		if !isTerminal(a.rawStdout) {
			return d.WritePatch(a.stdout)
		}
		var patch strings.Builder
		err := d.WritePatch(&patch)
		fmt.Fprint(a.stdout, display.Text(patch.String()))
		return err
	}
	return fmt.Errorf("unknown format %q; want terminal, json, markdown or patch", format)
}

func printDiff(a *app, d *goldset.Diff) {
	for i, c := range d.Changes {
		if heading := d.Heading(i); heading != "" {
			a.printf("%s%s", strings.Repeat("\n", min(i, 1)), a.paint(bold, heading))
		}
		colour := green
		if c.Weakens {
			colour = red
		}
		a.printf("%s %s", a.paint(colour, fmt.Sprintf("%-16s", c.Kind.Label())), display.Line(c.Subject()+" "+c.Detail, 0))
		if c.Hidden {
			a.printf("    %s", a.paint(dim, "(locked holdout)"))
		} else if c.Input != "" && c.Kind != report.InputChanged {
			a.printf("    %s", a.paint(dim, display.Line(c.Input, 100)))
		}
		if len(c.Words) > 0 {
			a.printf("    %s", strings.ReplaceAll(paintWords(a, c.Words), "\n", "\n    "))
		}
	}
	a.printf("%s%s", strings.Repeat("\n", min(len(d.Changes), 1)), d.Summary())
}

// paintWords marks deletions and insertions as "git diff --word-diff" does.
func paintWords(a *app, spans []report.Span) string {
	var b strings.Builder
	for _, span := range spans {
		switch text := display.Text(span.Text); span.Op {
		case "delete":
			b.WriteString(a.paint(red, "[-"+text+"-]"))
		case "insert":
			b.WriteString(a.paint(green, "{+"+text+"+}"))
		default:
			b.WriteString(text)
		}
	}
	return b.String()
}
