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
	"goldset/internal/base/stats"
	"goldset/review/deck"
)

// maxListed is the most cards that the text report shows in one list.
const maxListed = 20

func newDeckReportCommand(a *app) *cobra.Command {
	var failOnRegression bool
	cmd := &cobra.Command{
		Use:   "report NAME",
		Short: "Show each version's quality, what regressed, and how the model compares with people",
		Args:  cobra.ExactArgs(1),
		RunE: a.withSet(func(set *goldset.Set, args []string) error {
			report, err := set.DeckReport(args[0])
			if err == nil {
				err = a.report(report, func() { a.printDeckReport(report) })
			}
			if err != nil || !failOnRegression {
				return err
			}
			for i, t := range report.Tasks {
				if newest := i+1 == len(report.Tasks) || report.Tasks[i+1].Task != t.Task; newest && t.Regressed > 0 {
					return fmt.Errorf("%w: %s of %s regressed in version %s", goldset.ErrCheckFailed, display.Count(t.Regressed, "output"), t.Task, t.Version)
				}
			}
			return nil
		}),
	}
	cmd.Flags().BoolVar(&failOnRegression, "fail-on-regression", false, "exit 2 if a task's newest version gets wrong what the one before got right")
	return a.jsonFlag(cmd)
}

func (a *app) printDeckReport(r *deck.Report) {
	if len(r.Tasks) == 0 {
		a.note("No outputs are recorded for this review. Run `goldset outputs add FILE --version V`.")
		return
	}
	rows := [][]string{{"TASK", "VERSION", "OUTPUTS", "JUDGED", "CORRECT", "QUALITY (95%)", "SINCE PREVIOUS", "JUDGED BY"}}
	for _, t := range r.Tasks {
		change := "-"
		if t.Previous != "" {
			change = fmt.Sprintf("%d regressed, %d fixed, %d unjudged", t.Regressed, t.Fixed, t.Unjudged)
		}
		rows = append(rows, []string{
			t.Task, t.Version, strconv.Itoa(t.Outputs), strconv.Itoa(t.Judged), strconv.Itoa(t.Correct), describeRate(t.Accuracy, t.Interval), change, describeCounts(t.By),
		})
	}
	a.table(rows)
	for _, t := range r.Tasks {
		if len(t.WrongFields) > 0 {
			a.printf("Wrong fields in %s", display.Line(t.Task+" "+t.Version+": "+describeCounts(t.WrongFields), 0))
		}
	}
	a.printCards("Regressed", len(r.Regressions), func(i int) (deck.Graded, string) {
		x := r.Regressions[i]
		return x.Graded, fmt.Sprintf("%s → %s claims %s; %s", x.From, x.To, x.Claimed, describeOpinions(x.Verdicts))
	})
	a.printCards("People disagree, so these are not judged (`goldset deck correct` settles one)", len(r.Disagreements), func(i int) (deck.Graded, string) {
		return r.Disagreements[i], describeOpinions(r.Disagreements[i].Verdicts)
	})
	if r.Reviewer.Model != "" {
		a.printReviewer(&r.Reviewer)
	}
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
		{"Cohen's kappa", kappa},
	})
	a.printCards("The model disagrees with people", len(r.Disagreements), func(i int) (deck.Graded, string) {
		miss := r.Disagreements[i]
		model := deck.Opinion{By: "model", Draft: deck.Draft{Label: miss.ModelLabel, Reason: miss.ModelReason}}
		return miss.Graded, describeOpinions(append(slices.Clip(miss.Verdicts), model))
	})
}

func (a *app) printCards(title string, n int, card func(i int) (deck.Graded, string)) {
	if n == 0 {
		return
	}
	a.printf("\n%s:", a.paint(bold, title))
	for i := range min(n, maxListed) {
		g, detail := card(i)
		a.printf("  %s  %s\n    %s", g.Card, display.Line(g.Claim.Subject(), 70), display.Line(detail, 0))
	}
	if n > maxListed {
		a.printf("  and %d more, which --json lists", n-maxListed)
	}
}

func describeRate(rate *float64, interval *stats.Interval) string {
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
