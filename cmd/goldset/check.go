package main

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"goldset"
	"goldset/internal/base/display"
	"goldset/internal/base/files"
	"goldset/internal/base/hint"
	"goldset/internal/suite/check"
)

type checkOptions struct {
	goldset.CheckOptions
	baseline, junit string
}

func newCheckCommand(a *app) *cobra.Command {
	var opts checkOptions
	cmd := &cobra.Command{
		Use:   "check RESULTS...",
		Short: "Judge a runner's outputs against the golden cases",
		Long: `Judge promptfoo's results, JSON lines of {id, output, tool_calls, final_state}, or a
scenario transcript; - is stdin. It expects the cases that export gives with the
same flags, and exits 2 if one fails or has no result. A locked holdout shows only in total.`,
		Example: `  goldset check results.json
  goldset check answers.jsonl --baseline last-release.jsonl --junit report.xml`,
		Args: cobra.MinimumNArgs(1),
		RunE: a.withSet(func(set *goldset.Set, args []string) error { return runCheck(a, set, args, opts) }),
	}
	suiteFlags(cmd, &opts.SuiteOptions)
	cmd.Flags().StringVar(&opts.baseline, "baseline", "", "an earlier run's results `FILE`, to list what regressed")
	cmd.Flags().BoolVar(&opts.AllowKnownFailures, "allow-known-failures", false, "pass if every failing case failed in the baseline too")
	cmd.Flags().StringVar(&opts.junit, "junit", "", "also write JUnit XML to this `FILE`")
	return a.jsonFlag(cmd)
}

func runCheck(a *app, set *goldset.Set, paths []string, opts checkOptions) error {
	run, err := readResults(a, paths...)
	if err == nil && opts.baseline != "" {
		opts.Baseline, err = readResults(a, opts.baseline)
	} else if opts.AllowKnownFailures && opts.baseline == "" {
		err = hint.With(errors.New("no failures are known without a baseline"), "add --baseline FILE")
	}
	if err != nil {
		return err
	}
	report, failure := set.Check(run, opts.CheckOptions)
	if report == nil {
		return failure
	}
	if opts.junit != "" {
		if err := files.Output(opts.junit, report.WriteJUnit); err != nil {
			return err
		}
	}
	if err := a.report(report, func() { printCheck(a, report) }); err != nil {
		return err
	}
	if slices.ContainsFunc(report.Cases, func(o check.Outcome) bool { return o.Status == check.Missing || o.Status == check.Changed }) {
		return hint.With(failure, "export and run again, or give check the --ref, --role and --only that the export had")
	}
	return failure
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

func printCheck(a *app, r *goldset.CheckReport) {
	printFailures(a, r.Cases)
	printTallies(a, "INTENT", r.ByIntent)
	printTallies(a, "ROLE", r.ByRole)
	if b := r.Baseline; b != nil {
		a.printf("Against the baseline: %d regressed, %d fixed, %d still failing.", len(b.Regressed)+b.HoldoutRegressed, len(b.Fixed), b.StillFailing)
		for _, id := range b.Regressed {
			a.printf("    %s %s", a.paint(red, "regressed"), id)
		}
		if b.HoldoutRegressed > 0 {
			a.printf("    %s %d in the holdout", a.paint(red, "regressed"), b.HoldoutRegressed)
		}
		for _, id := range b.Fixed {
			a.printf("    %s %s", a.paint(green, "fixed"), id)
		}
	}
	a.printf("%d of %d passed at %.12s.", r.Passed, r.Total, r.Commit)
	if !r.Golden {
		a.printf("Candidates were judged too, so this result is golden: false.")
	}
	if r.Holdout != nil {
		a.note("The locked holdout shows only in total. --reason TEXT shows each case, and records an inspection.")
	}
	if r.Ignored > 0 {
		a.note("Ignored %s for tests outside this suite.", display.Count(r.Ignored, "result"))
	}
}

func printFailures(a *app, outcomes []check.Outcome) {
	var absent []string
	for _, o := range outcomes {
		switch {
		case o.Absent():
			absent = append(absent, o.ID)
		case o.Status != check.Passed:
			a.printf("%s %s", a.paint(red, strings.ToUpper(string(o.Status))), display.Line(o.ID+" "+o.Intent, 0))
			a.printf("    %s\n", strings.Join(o.Lines(), "\n    "))
		}
	}
	if n := len(absent); n > 0 {
		const most = 100
		if n > most {
			absent = append(absent[:most], "… (--json lists them all)")
		}
		a.printf("%s the run has no result for %s: %s\n", a.paint(red, "MISSING"), display.Count(n, "case"), strings.Join(absent, " "))
	}
}

func printTallies(a *app, heading string, tallies map[string]check.Tally) {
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
