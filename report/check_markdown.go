package report

import (
	"cmp"
	"fmt"
	"html"
	"io"
	"maps"
	"slices"
	"strings"

	"goldset/casefile"
	"goldset/internal/base/display"
)

// WriteMarkdown writes a summary for a CI job's page. It lists, by intent, what
// got worse since the baseline, or what failed if there is none.
func (r *Check) WriteMarkdown(w io.Writer) error {
	verdict := "passed"
	if !r.OK {
		verdict = "failed"
	}
	blocks := []string{
		"## goldset: the run " + verdict, fmt.Sprintf("%d of %d passed at `%.12s`.", r.Passed, r.Total, r.Commit),
	}
	if !r.Golden {
		blocks = append(blocks, "Candidates were judged too, so this result is not golden.")
	}
	if r.Baseline != nil {
		blocks = append(blocks, r.Baseline.String())
	}
	if r.Repeats != nil {
		blocks = append(blocks, r.Repeats.String())
	}
	if r.Holdout != nil {
		blocks = append(blocks, fmt.Sprintf("Locked holdout: %d of %d passed.", r.Holdout.Passed, r.Holdout.Total))
	}
	if r.Rubric != nil {
		blocks = append(blocks, preformatted(r.Rubric.String()))
	}
	if !r.OK {
		blocks = append(blocks, preformatted(r.Why()))
	}
	_, err := fmt.Fprintf(w, "%s\n\n", strings.Join(append(blocks, r.worseByIntent()...), "\n\n"))
	return err
}

func (r *Check) worseByIntent() (blocks []string) {
	const most = 200 // GitHub drops a summary of more than 1 MiB
	worse := slices.DeleteFunc(slices.Clone(r.Cases), func(c CheckedCase) bool { return c.Loss() <= 0 })
	slices.SortStableFunc(worse, func(a, b CheckedCase) int { return cmp.Compare(b.Loss(), a.Loss()) })
	byIntent := map[string][]CheckedCase{}
	for _, c := range worse[:min(most, len(worse))] {
		intent := cmp.Or(c.Intent, "(none)")
		byIntent[intent] = append(byIntent[intent], c)
	}
	for _, intent := range slices.Sorted(maps.Keys(byIntent)) {
		tally := r.ByIntent[intent]
		blocks = append(blocks, fmt.Sprintf("<h3><code>%s</code>: %d of %d passed</h3>",
			html.EscapeString(display.Line(intent, 0)), tally.Passed, tally.Total))
		for _, c := range byIntent[intent] {
			blocks = append(blocks, preformatted(c.ID+": "+c.Score()+"\n"+strings.Join(c.Lines(), "\n")))
		}
	}
	if len(worse) > most {
		blocks = append(blocks, fmt.Sprintf("And %d more.", len(worse)-most))
	}
	return blocks
}

// preformatted keeps text from being read as Markdown, as HTML or as a mention of somebody.
func preformatted(text string) string { return "<pre>" + html.EscapeString(text) + "</pre>" }

// Loss returns how far the case's pass rate is below its rate in the baseline.
// A failing case that the baseline lacks is measured against a perfect rate.
func (c CheckedCase) Loss() float64 {
	rate := float64(c.Passes) / float64(max(1, c.Runs))
	switch {
	case c.Status == ResultMissing || c.Status == ResultOutdated:
		return 1
	case c.BaselineRuns > 0:
		return float64(c.BaselinePasses)/float64(c.BaselineRuns) - rate
	case c.Status == casefile.Passed:
		return 0
	}
	return 1 - rate
}

// Score returns, for example, "passed 1 of 3, and 3 of 3 in the baseline".
func (c CheckedCase) Score() string {
	text := fmt.Sprintf("passed %d of %d", c.Passes, c.Runs)
	if c.BaselineRuns > 0 {
		text += fmt.Sprintf(", and %d of %d in the baseline", c.BaselinePasses, c.BaselineRuns)
	}
	return text
}
