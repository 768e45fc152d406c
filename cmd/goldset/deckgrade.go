package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"goldset"
	"goldset/internal/base/display"
	"goldset/review/deck"
)

func newDeckGradeCommand(a *app) *cobra.Command {
	var opts goldset.GradeOptions
	cmd := &cobra.Command{
		Use:   "grade NAME",
		Short: "Have the review's model judge a sample of outputs",
		Long: `Send sample_size redacted outputs, and the cards that people have graded, to the review's model.
OPENAI_API_KEY holds the key, and OPENAI_BASE_URL the address of any compatible server.
Answers are kept as they come, so a second run asks only for what is missing.

With trust_reviewer: true the labels are signed as oracle truth, which takes an oracle's key in GOLDSET_KEY.`,
		Args: cobra.ExactArgs(1),
		RunE: a.withSet(func(set *goldset.Set, args []string) error { return runDeckGrade(a, set, args[0], opts) }),
	}
	outputsVersionFlag(cmd, &opts.Version)
	cmd.Flags().IntVar(&opts.Concurrency, "concurrency", 4, "have at most `N` requests in flight")
	cmd.Flags().DurationVar(&opts.Timeout, "timeout", 5*time.Minute, "give up an attempt after this `DURATION`")
	cmd.Flags().BoolVar(&opts.DryRun, "dry-run", false, "count the requests, and send nothing")
	return a.jsonFlag(cmd)
}

func runDeckGrade(a *app, set *goldset.Set, name string, opts goldset.GradeOptions) error {
	if opts.Concurrency < 1 || opts.Timeout <= 0 {
		return errors.New("--concurrency and --timeout must be positive")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	g, err := set.GradeDeck(ctx, name, opts)
	if err != nil {
		if g.Judged > 0 {
			a.note("Kept %s.", display.Count(g.Judged, "answer"))
		}
		return err
	}
	return a.report(g, func() { a.printGrading(name, g, opts.DryRun) })
}

func (a *app) printGrading(name string, g deck.Grading, dryRun bool) {
	model := display.Text(g.Model)
	if dryRun {
		a.printf("Would ask %s about %s; %d are answered already.", model, display.Count(g.NotJudged, "card"), g.Reused)
		return
	}
	a.printf("%s judged %d of %s, %d of them in earlier runs. Tokens: %d in, %d out.",
		model, g.Judged+g.Reused, display.Count(g.Cards, "card"), g.Reused, g.PromptTokens, g.CompletionTokens)
	if g.NotJudged > 0 {
		a.printf("Not judged: %d refused, %d malformed, %d failed. The next run asks again.",
			g.Refused, g.Malformed, g.Failed)
	}
	if g.Commit != "" {
		a.printf("Signed as oracle truth in commit %.12s.", g.Commit)
	} else if !g.Trusted {
		a.note("These are suggestions, and count for nothing. "+
			"`goldset deck report %s` compares them with people's verdicts.", display.Shell(name))
	}
}
