package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"goldset"
	"goldset/internal/base/display"
	"goldset/internal/base/hint"
	"goldset/review/deck"
)

// maxListed is the most cards that the text report shows in one list.
const maxListed = 20

func newDeckReportCommand(a *app) *cobra.Command {
	var failOnRegression bool
	cmd := &cobra.Command{
		Use:   "report [NAME]",
		Short: "Show each version's quality, what regressed, and how the model compares with people",
		Long: `Measure each version of a review's tasks with the verdicts so far.
With no name, or "run", show the pass rates of "goldset run --version V", by version and intent.`,
		Args: cobra.MaximumNArgs(1),
		RunE: a.withSet(func(set *goldset.Set, args []string) error {
			name := deck.RunTask
			if len(args) > 0 {
				name = args[0]
			}
			report, err := set.DeckReport(name)
			if err != nil {
				return err
			}
			if err := a.report(report, func() { a.printDeckReport(report) }); err != nil || !failOnRegression {
				return err
			}
			return checkDeckReport(report)
		}),
	}
	cmd.Flags().BoolVar(&failOnRegression, "fail-on-regression", false,
		"exit 2 if an output that was right is wrong in the newest version, or has changed and has no verdict")
	return a.jsonFlag(cmd)
}

func checkDeckReport(r *deck.Report) error {
	if len(r.Tasks) == 0 && r.Review == deck.RunTask { // a forgotten NAME must not pass for a clean report
		return hint.With(fmt.Errorf("%w for %s", deck.ErrNoOutputs, r.Review), "`goldset deck list` names the reviews")
	}
	setback := r.Setback()
	if setback == "" {
		return nil
	}
	err := fmt.Errorf("%w: %s", goldset.ErrCheckFailed, setback)
	for _, t := range slices.Backward(r.Tasks) {
		if t.AtRisk > 0 {
			return hint.With(err, "`goldset deck open %s --version %s` deals the changed outputs first",
				display.Shell(r.Review), display.Shell(t.Version))
		}
	}
	return err
}

func (a *app) printDeckReport(r *deck.Report) {
	if len(r.Tasks) == 0 {
		a.note("No outputs are recorded for this review. " +
			"`goldset outputs add FILE --version V` records a pipeline's, and `goldset run --version V` a run's.")
		return
	}
	rows := [][]string{{"TASK", "VERSION", "OUTPUTS", "JUDGED", "CORRECT", "QUALITY (95%)", "SINCE PREVIOUS", "JUDGED BY"}}
	var runs []deck.TaskReport
	for _, t := range r.Tasks {
		change := "-"
		judges := describeCounts(t.By)
		if t.Previous != "" {
			change = fmt.Sprintf("%d regressed, %d fixed, %d unjudged", t.Regressed, t.Fixed, t.Unjudged)
		}
		if t.ByIntent != nil {
			judges = "contracts"
			runs = append(runs, t)
		}
		rows = append(rows, []string{
			t.Task, t.Version, strconv.Itoa(t.Outputs), strconv.Itoa(t.Judged), strconv.Itoa(t.Correct),
			describeRate(t.Accuracy, t.Interval), change, judges,
		})
	}
	a.table(rows)
	for _, t := range r.Tasks {
		if len(t.WrongFields) > 0 {
			a.printf("Wrong fields in %s", display.Line(t.Task+" "+t.Version+": "+describeCounts(t.WrongFields), 0))
		}
		if t.ActuallyFine > 0 {
			a.printf("People found %s of %s fine.", display.Count(t.ActuallyFine, "failed answer"), display.Text(t.Version))
		}
	}
	a.plotPassRates(runs)
	printCards(a, "Regressed", r.Regressions, func(x deck.Regression) (deck.Graded, string) {
		return x.Graded, fmt.Sprintf("%s → %s claims %s; %s", x.From, x.To, x.Claimed, describeOpinions(x.Verdicts))
	})
	const disputed = "People disagree, so these are not judged (`goldset deck correct` settles one)"
	printCards(a, disputed, r.Disagreements, func(g deck.Graded) (deck.Graded, string) {
		return g, describeOpinions(g.Verdicts)
	})
	if r.Reviewer.Model != "" {
		a.printReviewer(&r.Reviewer)
	}
}

// plotPassRates prints a bar for each intent in each of the newest runs.
func (a *app) plotPassRates(runs []deck.TaskReport) {
	const mostRuns = 5
	if len(runs) == 0 {
		return
	}
	runs = runs[max(0, len(runs)-mostRuns):]
	head := []string{"INTENT"}
	holdout := []string{"locked holdout"}
	var intents []string
	for _, run := range runs {
		head = append(head, run.Version)
		holdout = append(holdout, passBar(*cmp.Or(run.Holdout, &deck.Tally{})))
		intents = slices.AppendSeq(intents, maps.Keys(run.ByIntent))
	}
	slices.Sort(intents)
	rows := [][]string{head}
	for _, intent := range slices.Compact(intents) {
		row := []string{intent}
		for _, run := range runs {
			row = append(row, passBar(run.ByIntent[intent]))
		}
		rows = append(rows, row)
	}
	if slices.ContainsFunc(runs, func(run deck.TaskReport) bool { return run.Holdout != nil }) {
		rows = append(rows, holdout)
	}
	a.printf("")
	a.table(rows)
}

// passBar is full only if every answer passed.
func passBar(t deck.Tally) string {
	const width = 8
	if t.Total == 0 {
		return "-"
	}
	full := width * t.Passed / t.Total
	return fmt.Sprintf("%s%s %d/%d", strings.Repeat("█", full), strings.Repeat("░", width-full), t.Passed, t.Total)
}

func (a *app) printReviewer(r *deck.ReviewerReport) {
	if r.Answered == 0 {
		a.printf("\n%s has judged nothing in this clone. `goldset deck grade` asks it.", display.Text(r.Model))
		return
	}
	standing, kappa := "suggestions", "-"
	if r.Trusted {
		standing = "oracle truth"
	}
	if r.Kappa != nil {
		kappa = fmt.Sprintf("%.2f", *r.Kappa)
	}
	a.printf("\n%s judged %s as %s; people graded %d of them. %s left out.", a.paint(bold, display.Text(r.Model)),
		display.Count(r.Answered, "card"), standing, r.Compared, display.Count(r.Examples, "example"))
	if r.Compared == 0 {
		return
	}
	a.table([][]string{
		{"Agreement", describeRate(r.Agreement, r.AgreementInterval)},
		{"Passes right outputs (TPR)", describeRate(r.TruePositiveRate, r.TruePositiveRateInterval)},
		{"Catches wrong outputs (TNR)", describeRate(r.TrueNegativeRate, r.TrueNegativeRateInterval)},
		{"Cohen's kappa, within kinds", kappa},
	})
	printCards(a, "The model disagrees with people", r.Disagreements, func(miss deck.Miss) (deck.Graded, string) {
		model := deck.Opinion{By: "model", Draft: deck.Draft{Label: miss.ModelLabel, Reason: miss.ModelReason}}
		return miss.Graded, describeOpinions(append(slices.Clip(miss.Verdicts), model))
	})
}

func printCards[T any](a *app, title string, cards []T, describe func(T) (card deck.Graded, detail string)) {
	n := len(cards)
	if n == 0 {
		return
	}
	a.printf("\n%s:", a.paint(bold, title))
	for _, card := range cards[:min(n, maxListed)] {
		g, detail := describe(card)
		a.printf("  %s  %s\n    %s", g.Card, display.Line(g.Claim.Subject(), 70), display.Line(detail, 0))
	}
	if n > maxListed {
		a.printf("  and %d more, which --json lists", n-maxListed)
	}
}

func describeRate(rate *float64, interval *deck.Interval) string {
	if rate == nil {
		return "-"
	}
	return fmt.Sprintf("%.0f%% (%.0f–%.0f%%)", 100**rate, 100*interval[0], 100*interval[1])
}

func describeCounts(counts map[string]int) string {
	names := slices.Sorted(maps.Keys(counts))
	slices.SortStableFunc(names, func(a, b string) int { return counts[b] - counts[a] })
	for i, name := range names {
		names[i] = fmt.Sprintf("%s %d", name, counts[name])
	}
	return cmp.Or(strings.Join(names, ", "), "-")
}
