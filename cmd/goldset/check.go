package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"goldset"
	"goldset/casefile"
	"goldset/internal/base/display"
	"goldset/internal/base/files"
	"goldset/internal/base/hint"
	"goldset/report"
)

// checkOptions are the flags that check and run share.
type checkOptions struct {
	goldset.CheckOptions
	judge                    judgeOptions
	baseline, junit, summary string
}

func (o *checkOptions) addFlags(cmd *cobra.Command) {
	suiteFlags(cmd, &o.SuiteOptions)
	o.judge.addFlags(cmd)
	flags := cmd.Flags()
	flags.Func("min-pass-rate", "pass a repeated case at this `SHARE` of its runs (default: all)", o.setMinPassRate)
	flags.StringVar(&o.baseline, "baseline", "", "an earlier run's results `FILE`, to list what regressed")
	flags.BoolVar(&o.AllowKnownFailures, "allow-known-failures", false,
		"pass if every failing case failed in the baseline too")
	flags.BoolVar(&o.AllowNoise, "allow-noise", false, "pass if chance explains the drop from the baseline")
	flags.StringVar(&o.Version, "version", "", "record the run under this `NAME`, in a commit")
	flags.StringVar(&o.junit, "junit", "", "also write JUnit XML to this `FILE`")
	flags.StringVar(&o.summary, "summary", "", "also append a Markdown summary to this `FILE`")
}

func (o *checkOptions) setMinPassRate(text string) (err error) {
	o.MinPassRate, err = parseShare(text)
	if err == nil && o.MinPassRate == 0 {
		return errors.New("at 0 every case would pass")
	}
	return err
}

// load reads the baseline, and opens the models.
func (o *checkOptions) load(a *app) (err error) {
	o.JudgeOptions, err = o.judge.load(a)
	if err == nil && o.baseline != "" {
		o.Baseline, err = readResults(a, o.baseline)
	}
	return err
}

func newCheckCommand(a *app) *cobra.Command {
	var opts checkOptions
	cmd := &cobra.Command{
		Use:   "check RESULTS...",
		Short: "Judge a runner's outputs against the golden cases",
		Long: `Judge the results of "goldset run --out" or of promptfoo, JSON lines of {id, output,
tool_calls, final_state, seconds, cost}, or a scenario transcript; - is stdin.
It expects the cases that export gives with the same flags, and exits 2 if one
fails or has no result. A locked holdout shows only as the total of all of it.`,
		Example: `  goldset check results.json
  goldset check answers.jsonl --baseline last-release.jsonl --allow-noise --junit report.xml`,
		Args: cobra.MinimumNArgs(1),
		RunE: a.withSet(func(set *goldset.Set, args []string) error { return runCheck(a, set, args, opts) }),
	}
	opts.addFlags(cmd)
	return a.jsonFlag(cmd)
}

func runCheck(a *app, set *goldset.Set, paths []string, opts checkOptions) error {
	answers, err := readResults(a, paths...)
	if err == nil {
		err = opts.load(a)
	}
	if err != nil {
		return err
	}
	checked, err := set.Check(answers, opts.CheckOptions)
	return opts.deliver(a, checked, err)
}

// readResults returns a list that is not nil, so that an empty baseline is still one.
func readResults(a *app, paths ...string) ([]goldset.Answer, error) {
	all := []goldset.Answer{}
	for _, path := range paths {
		name, in := "stdin", a.stdin
		if path != "-" {
			f, err := os.Open(path)
			if err != nil {
				return nil, err
			}
			defer f.Close()
			name, in = path, f
		}
		answers, err := goldset.ReadResults(name, in)
		if err != nil {
			return nil, err
		}
		all = append(all, answers...)
	}
	return all, nil
}

// deliver prints a report, which may be nil, and writes its files. It returns the failure with the next step.
func (o checkOptions) deliver(a *app, r *goldset.CheckReport, failure error) error {
	if r == nil {
		return failure
	}
	err := a.report(r, func() { printCheck(a, r) })
	if o.junit != "" {
		err = errors.Join(err, files.Output(o.junit, r.WriteJUnit))
	}
	if o.summary != "" {
		err = errors.Join(err, appendSummary(o.summary, r))
	}
	has := func(status casefile.Status) bool {
		return slices.ContainsFunc(r.Cases, func(c report.CheckedCase) bool { return c.Status == status })
	}
	switch {
	case err != nil || !errors.Is(failure, goldset.ErrCheckFailed):
		return cmp.Or(err, failure)
	case has(report.ResultMissing) || has(report.ResultOutdated):
		return hint.With(failure, "export and run again, or give check the --ref, --role and --only that the export had")
	case o.Entailment == nil && slices.ContainsFunc(r.Cases, lacksClaim):
		return hint.With(failure, "if an answer is fine after all, say so in `goldset label --failures`; "+
			"--nli follows freer wording, after `goldset models pull nli`")
	case has(casefile.Failed):
		return hint.With(failure, "if an answer is fine after all, say so in `goldset label --failures`")
	}
	return failure
}

func lacksClaim(c report.CheckedCase) bool {
	return c.Status == casefile.Failed && slices.ContainsFunc(c.Failures, func(f report.CheckFailure) bool {
		return strings.HasPrefix(f.Assertion, string(casefile.MustClaim))
	})
}

// appendSummary appends, since a CI job's steps share one summary.
func appendSummary(path string, r *goldset.CheckReport) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return err
	}
	return errors.Join(r.WriteMarkdown(f), f.Close())
}

func printCheck(a *app, r *goldset.CheckReport) {
	printFailures(a, r.Cases)
	printTallies(a, "INTENT", r.ByIntent)
	printTallies(a, "ROLE", r.ByRole)
	if r.Baseline != nil {
		printComparison(a, r)
	}
	if r.Repeats != nil {
		a.printf("%s", r.Repeats)
	}
	printTiers(a, r)
	a.printf("%d of %d passed at %.12s.", r.Passed, r.Total, r.Commit)
	if !r.Golden {
		a.printf("Candidates were judged too, so this result is golden: false.")
	}
	if r.Holdout != nil {
		a.note("The locked holdout shows only in total. --reason TEXT shows each case, and records an inspection.")
	}
	if r.HoldoutInPart {
		a.note("The results cover only part of the locked holdout, so none of it was judged.")
	}
	if r.Ignored > 0 {
		a.note("Ignored %s for tests outside this suite.", display.Count(r.Ignored, "result"))
	}
	if r.Baseline != nil && r.Baseline.NoiseAllowed && r.Repeats == nil {
		a.note("With one run of each case, fewer than five broken cases look like chance. Three repeats can show one.")
	}
	if r.RecordedIn != "" {
		a.note("Recorded the run in commit %.12s. `goldset deck report run` compares the versions.", r.RecordedIn)
	}
}

func printFailures(a *app, cases []report.CheckedCase) {
	var absent []string
	for _, c := range cases {
		label := a.paint(red, strings.ToUpper(string(c.Status)))
		heading := display.Line(c.ID+" "+c.Intent, 0)
		if c.Runs > 1 {
			heading += " (" + c.Score() + ")"
		}
		if c.Status == casefile.Passed {
			label = a.paint(yellow, "FLAKY")
		}
		if c.Absent() {
			absent = append(absent, c.ID)
		} else if len(c.Failures) > 0 {
			a.printf("%s %s\n    %s\n", label, heading, strings.Join(c.Lines(), "\n    "))
		}
	}
	if n := len(absent); n > 0 {
		const most = 100
		if n > most {
			absent = append(absent[:most], "… (--json lists them all)")
		}
		a.printf("%s the run has no result for %s: %s\n",
			a.paint(red, "MISSING"), display.Count(n, "case"), strings.Join(absent, " "))
	}
}

func printTallies(a *app, heading string, tallies map[string]report.Tally) {
	if len(tallies) == 0 {
		return
	}
	rows := [][]string{{heading, "PASSED", "FAILED"}}
	for _, name := range slices.Sorted(maps.Keys(tallies)) {
		rows = append(rows, []string{name, fmt.Sprint(tallies[name].Passed), fmt.Sprint(tallies[name].Failed)})
	}
	a.table(rows)
	a.printf("")
}

func printComparison(a *app, r *goldset.CheckReport) {
	a.printf("%s", r.Baseline)
	for _, id := range r.Baseline.Regressed {
		a.printf("    %s %s", a.paint(red, "regressed"), id)
	}
	if n := r.Baseline.HoldoutRegressed; n > 0 {
		a.printf("    %s %d in the holdout", a.paint(red, "regressed"), n)
	}
	for _, id := range r.Baseline.Fixed {
		a.printf("    %s %s", a.paint(green, "fixed"), id)
	}
}

// printTiers says how many cases rest on something other than the deterministic judge.
func printTiers(a *app, r *goldset.CheckReport) {
	for _, tier := range []casefile.Grading{casefile.ModelGraded, casefile.HumanGraded} {
		n := 0
		for _, c := range r.Cases {
			if c.GradedBy(tier) {
				n++
			}
		}
		if n > 0 {
			a.printf("%s had a %s verdict.", display.Count(n, "case"), tier)
		}
	}
	if r.Rubric != nil {
		a.printf("%s", r.Rubric)
	}
}
