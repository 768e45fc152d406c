package coverage

import (
	"cmp"
	"context"
	"slices"

	"goldset/internal/mining/cluster"
)

// What a report measures against.
const (
	Traffic  = "traffic"  // the intents that were observed
	Taxonomy = "taxonomy" // a specification
)

// A Row is the coverage of one intent.
type Row struct {
	Name       string  `json:"name"`
	Share      float64 `json:"share"` // of the traffic
	Golden     int     `json:"golden"`
	Candidates int     `json:"candidates"` // cases that are not golden yet
}

// A Report says which intents have a golden case.
type Report struct {
	Basis    string   `json:"basis"` // [Traffic] or [Taxonomy]
	Total    int      `json:"total"` // intents
	Covered  int      `json:"covered"`
	Coverage float64  `json:"coverage"`         // the share of the intents that have a golden case
	Weighted float64  `json:"traffic_coverage"` // the share of their traffic that goes to those
	Golden   int      `json:"golden"`
	Intents  []Row    `json:"intents"` // busiest first
	Gaps     []string `json:"gaps"`    // the intents with no golden case, busiest first
	// Unplaced counts the golden cases that belong to none of the intents.
	Unplaced int `json:"unplaced"`

	// NoTraffic lists the intents of a taxonomy that no traffic has.
	NoTraffic []string `json:"no_traffic,omitzero"`
	// Unlisted are the observed intents that are mostly outside a taxonomy.
	Unlisted []string `json:"unlisted,omitzero"`
}

// Observed measures cases against the intents of the traffic.
func (r *Reference) Observed(ctx context.Context, cases []Case) (*Report, error) {
	intents, err := r.intentsOf(ctx, cases)
	if err != nil {
		return nil, err
	}
	rows := make([]Row, len(r.Catalog.Intents))
	for i, intent := range r.Catalog.Intents {
		rows[i] = Row{Name: intent.Name, Share: intent.Share}
	}
	return newReport(Traffic, rows, cases, intents), nil
}

func newReport(basis string, rows []Row, cases []Case, rowOf []int32) *Report {
	report := &Report{Basis: basis, Total: len(rows), Intents: rows, Gaps: []string{}}
	for i, c := range cases {
		switch {
		case !c.Golden && rowOf[i] != cluster.None:
			rows[rowOf[i]].Candidates++
		case c.Golden && rowOf[i] != cluster.None:
			report.Golden++
			rows[rowOf[i]].Golden++
		case c.Golden:
			report.Golden++
			report.Unplaced++
		}
	}
	slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Compare(b.Share, a.Share) })
	var covered, all float64
	for _, row := range rows {
		if all += row.Share; row.Golden == 0 {
			report.Gaps = append(report.Gaps, row.Name)
		} else {
			report.Covered, covered = report.Covered+1, covered+row.Share
		}
	}
	if report.Covered > 0 {
		report.Coverage = float64(report.Covered) / float64(report.Total)
	}
	if covered > 0 {
		report.Weighted = covered / all
	}
	return report
}
