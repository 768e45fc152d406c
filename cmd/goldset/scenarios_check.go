package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"goldset"
	"goldset/internal/base/display"
	"goldset/internal/base/hint"
	"goldset/scenarios"
)

// The most characters of a turn and of an answer that a failure shows. --json has all of them.
const turnWidth, answerWidth = 200, 1000

type scenariosCheckOptions struct {
	scenarioChoice
	transcript string
	nli        bool
}

func newScenariosCheckCommand(a *app) *cobra.Command {
	var opts scenariosCheckOptions
	cmd := &cobra.Command{
		Use:   "check [FILE] --transcript FILE",
		Short: "Judge a transcript against scenarios",
		Long: `Judge a transcript, {"scenario id": {"step": "answer"}}, by word matching that
follows negation and superseded values. A missing step fails. Exit 2 on any failure.

With no FILE, it checks every scenario of the set's working tree and says which
are golden; in CI, pass --golden. A locked holdout shows only as a total.`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return runScenariosCheck(cmd.Context(), a, opts, args) },
	}
	cmd.Flags().StringVar(&opts.transcript, "transcript", "", "the `FILE` of answers, as JSON or YAML; - is stdin")
	cmd.Flags().BoolVar(&opts.nli, "nli", false,
		"let a local model pass a paraphrased recall, in a lower, probabilistic tier")
	opts.addFlags(cmd)
	return a.jsonFlag(cmd)
}

func runScenariosCheck(ctx context.Context, a *app, opts scenariosCheckOptions, args []string) error {
	if opts.transcript == "" {
		return hint.With(errors.New("there is no transcript to judge"),
			"pass --transcript FILE; `goldset scenarios run` writes one")
	}
	transcript := sync.OnceValues(func() (scenarios.Transcript, error) {
		return parseFile(a, opts.transcript, scenarios.ParseTranscript)
	})
	if len(args) > 0 && opts.transcript != "-" {
		go transcript() //nolint:errcheck // it is read beside the scenarios' file, and asked for below
	} else if _, err := transcript(); err != nil { // before a set records an inspection
		return err
	}
	var model scenarios.Entailment
	if opts.nli {
		var err error
		model, err = entailment(a)
		if err != nil {
			return err
		}
	}
	suite, suiteErr := opts.suite(a, args)
	answers, err := transcript()
	if err := cmp.Or(err, suiteErr); err != nil {
		return err
	}
	report, failed := suite.Check(ctx, answers, model)
	if report == nil {
		return failed
	}
	if err := a.report(report, func() { printScenarioReport(a, report) }); err != nil {
		return err
	}
	if report.LeftOut > 0 {
		a.note("Left out %s in the locked holdout, which the transcript does not answer.",
			display.Count(report.LeftOut, "scenario"))
	}
	if len(report.Unbacked) > 0 {
		a.note("warning: these claim a confirmation that HEAD does not back, and are not golden: %s",
			strings.Join(report.Unbacked, ", "))
	}
	return failed
}

// entailment opens the workspace's model, or the default one where there is no workspace.
func entailment(a *app) (scenarios.Entailment, error) {
	set, err := a.open()
	if errors.Is(err, goldset.ErrNoWorkspace) {
		return goldset.DefaultEntailment()
	} else if err != nil {
		return nil, err
	}
	return set.Entailment()
}

func printScenarioReport(a *app, report *goldset.ScenarioReport) {
	pass, fail := a.paint(green, "pass"), a.paint(red, "FAIL")
	// Failures come last, where the eye lands.
	for _, passed := range []bool{true, false} {
		for _, r := range report.Scenarios {
			switch {
			case r.Passed != passed:
			case passed:
				for i, v := range r.Verdicts {
					a.printf("%s  %s: %s (%s)", pass, r.ID, display.Line(r.Scenario.Assertions[i].String(), 0), standing(r, v))
				}
			default:
				printScenarioFailure(a, fail, r)
			}
		}
	}
	counts := report.Counts
	a.printf("\n%d of %s passed; %s.", counts.Total-counts.Failed, display.Count(counts.Total, "scenario"),
		howManyGolden(counts))
	if counts.ModelGraded > 0 {
		a.printf("%d of the passes rest on a model's judgement, which is probabilistic.", counts.ModelGraded)
	}
	if holdout := report.Holdout; holdout.Total > 0 {
		a.printf("Of the locked holdout, %d of %d passed. --reason TEXT shows which, and records an inspection.",
			holdout.Total-holdout.Failed, holdout.Total)
	}
}

func standing(r goldset.ScenarioResult, v scenarios.Verdict) string {
	tier := strings.ReplaceAll(string(v.Tier), "_", "-")
	if r.Golden {
		return tier + ", golden"
	}
	return tier
}

func howManyGolden(counts goldset.ScenarioCounts) string {
	switch counts.Golden {
	case 0:
		return "none is golden"
	case counts.Total:
		return "all are golden"
	}
	return fmt.Sprintf("%d golden, %d not", counts.Golden, counts.Total-counts.Golden)
}

func printScenarioFailure(a *app, fail string, r goldset.ScenarioResult) {
	if len(r.Verdicts) == 0 {
		a.printf("\n%s  %s: it has no assertions, so it checks nothing", fail, r.ID)
	}
	for i, v := range r.Verdicts {
		if v.Passed {
			continue
		}
		a.printf("\n%s  %s: %s (%s)", fail, r.ID, display.Line(r.Scenario.Assertions[i].String(), 0), standing(r, v))
		for step, turn := range r.Turns[:v.Step] {
			a.printf("  %3d %s %s", step+1, a.paint(dim, display.Line(turn.UserID+" in "+turn.SessionID+":", 0)),
				display.Line(turn.Say, turnWidth))
		}
		if !v.Missing {
			a.printf("      answer: %s", display.Line(v.Answer, answerWidth))
		}
		a.printf("      reason: %s", display.Line(v.Reason, 0))
	}
}
