package coverage

import (
	"cmp"
	"context"
	"slices"

	"goldset/internal/mining/cluster"
	"goldset/report"
)

// Observed measures cases against the intents of the traffic.
func (r *Reference) Observed(ctx context.Context, cases []Case) (*report.Coverage, error) {
	intents, err := r.intentsOf(ctx, cases)
	if err != nil {
		return nil, err
	}
	rows := make([]report.IntentCoverage, len(r.Catalog.Intents))
	for i, intent := range r.Catalog.Intents {
		rows[i] = report.IntentCoverage{Name: intent.Name, Share: intent.Share}
	}
	return r.newReport(report.BasisTraffic, rows, cases, intents), nil
}

// newReport counts the cases of each row. rowOf has the row of each case, or [cluster.None].
func (r *Reference) newReport(
	basis string, rows []report.IntentCoverage, cases []Case, rowOf []int32,
) *report.Coverage {
	c := &report.Coverage{Basis: basis, Total: len(rows), Intents: rows, Gaps: []string{}}
	c.IntentOf = map[string]string{}
	for i, row := range rowOf {
		switch golden := cases[i].Golden; {
		case !golden && row != cluster.None:
			rows[row].Candidates++
		case golden && row != cluster.None:
			c.Golden++
			rows[row].Golden++
			c.IntentOf[cases[i].ID] = rows[row].Name
		case golden:
			c.Golden++
			c.Unplaced++
		}
	}
	slices.SortStableFunc(rows, func(a, b report.IntentCoverage) int { return cmp.Compare(b.Share, a.Share) })
	var covered, all float64
	for _, row := range rows {
		all += row.Share
		if row.Golden == 0 {
			c.Gaps = append(c.Gaps, row.Name)
		} else {
			c.Covered++
			covered += row.Share
		}
	}
	if c.Covered > 0 {
		c.Coverage = float64(c.Covered) / float64(c.Total)
	}
	if covered > 0 {
		c.Weighted = covered / all
	}
	c.Tools, c.ToolGaps = r.toolGaps(cases)
	return c
}

// toolGaps counts the tools of the traffic and of the cases, and lists those that no golden case exercises.
func (r *Reference) toolGaps(cases []Case) (int, []string) {
	tools, exercised := append([]string{}, r.Catalog.ToolsByUse()...), map[string]bool{}
	for _, tool := range tools {
		exercised[tool] = false
	}
	for _, c := range cases {
		for _, tool := range c.Tools {
			if _, listed := exercised[tool]; !listed {
				tools = append(tools, tool)
			}
			exercised[tool] = exercised[tool] || c.Golden
		}
	}
	return len(exercised), slices.DeleteFunc(tools, func(tool string) bool { return exercised[tool] })
}
