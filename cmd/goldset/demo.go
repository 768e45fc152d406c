package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"goldset/internal/base/display"
	"goldset/internal/base/files"
	"goldset/internal/demo"
	"goldset/scenarios"
)

func newDemoCommand(a *app) *cobra.Command {
	var html string
	cmd := &cobra.Command{
		Use:   "demo [--html FILE]",
		Short: "See the whole pipeline catch problems planted in a sample log",
		Long: `Run the real pipeline on an invented support-bot log, in a temporary repository,
and show that each planted problem is recovered. Exit 2 if one is not.

It needs no workspace, key, identity or network, and leaves nothing behind.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP) // to clean up first
			defer stop()
			return runDemo(ctx, a, html)
		},
	}
	cmd.Flags().StringVar(&html, "html", "", "also write the result to `FILE`, as one self-contained page")
	return a.jsonFlag(cmd)
}

func runDemo(ctx context.Context, a *app, html string) error {
	demo.ClearEnvironment()
	report, failed := demo.Run(ctx)
	if report == nil {
		return failed
	}
	if err := a.report(report, func() { printDemo(a, report) }); err != nil {
		return err
	}
	if html != "" {
		if err := files.Output(html, report.WriteHTML); err != nil {
			return err
		}
		a.note("Wrote %s.", html)
	}
	if failed == nil {
		a.note("Next: `goldset start LOG` in your own repository.")
	}
	return failed
}

func printDemo(a *app, report *demo.Report) {
	mark := func(held bool) string {
		if held {
			return a.paint(green, "✓")
		}
		return a.paint(red, "✗")
	}
	a.printf("%s", a.paint(bold, "A week of an invented coffee shop's support bot, through the real pipeline"))
	for _, step := range report.Steps {
		a.printf("  %s %3d %-13s %s",
			a.paint(yellow, fmt.Sprintf("%-8s", step.Command)), step.Count, step.Noun, a.paint(dim, step.Detail))
	}

	a.printf("\n%s", a.paint(bold, "What was planted, and what goldset found"))
	for _, f := range report.Findings {
		a.printf("  %s %s%s", mark(f.Recovered), f.Name, a.paint(dim, ": "+f.Planted))
		a.printf("      → %s", display.Line(f.Found, 0))
	}

	a.printf("\n%s", a.paint(bold, "Memory scenarios: each class must catch its own fault"))
	header := ""
	for _, class := range scenarios.Classes {
		header += fmt.Sprintf("  %-13s", class)
	}
	a.printf("    %s", a.paint(dim, fmt.Sprintf("%-10s", "agent")+strings.TrimRight(header, " ")))
	for _, trial := range report.Trials {
		a.printf("  %s %-10s%s", mark(trial.Right), trial.Agent, demoScores(a, trial))
	}

	a.printf("\n%s", a.paint(bold, "Four releases of the bot, each run three times against the last one's answers"))
	for _, release := range report.Releases {
		ci := a.paint(green, "CI passes")
		if release.Alarm {
			ci = a.paint(red, "CI fails ")
		}
		a.printf("  %s %-10s%s  %2d of %d answers right  %s",
			mark(release.Right), release.Bot, ci, release.Passes, release.Runs, a.paint(dim, release.Change))
		if release.Example != "" {
			a.printf("      → %s", display.Line(release.Example, 0))
		}
	}

	held, total := report.Counts()
	a.printf("\n%s %s", mark(report.Passed), a.paint(bold, fmt.Sprintf("%d of %d checks hold.", held, total)))
}

func demoScores(a *app, trial demo.Trial) (row string) {
	for i, score := range trial.Scores {
		text, colour := "pass", green
		if score.Failed > 0 {
			text, colour = fmt.Sprintf("%d of %d fail", score.Failed, score.Total), dim
			if score.Class == trial.Fault {
				colour = red
			}
		}
		if i < len(trial.Scores)-1 {
			text = fmt.Sprintf("%-13s", text)
		}
		row += "  " + a.paint(colour, text)
	}
	return row
}
