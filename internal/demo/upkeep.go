package demo

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"goldset"
	"goldset/examples"
)

func (r *run) findGap(ctx context.Context) error {
	coverage, err := r.set.Coverage(ctx, goldset.CoverageOptions{})
	if err != nil {
		return err
	}
	records, planted := map[string]int{}, map[string]int{} // by intent
	for entry, err := range r.set.Entries() {
		if err != nil {
			return err
		}
		records[entry.Intent]++
		if r.topics[entry.ID] == gapTopic {
			planted[entry.Intent]++
		}
	}
	for _, row := range coverage.Intents {
		r.Intents = append(r.Intents, Intent{Name: row.Name, Records: records[row.Name], Golden: row.Golden})
	}
	found := "no gap reported for it"
	gap := slices.IndexFunc(coverage.Gaps, func(name string) bool { return mostly(planted[name], records[name]) })
	if gap >= 0 {
		found = fmt.Sprintf("%d of %d intents covered, and %s is named as a gap",
			coverage.Covered, coverage.Total, coverage.Gaps[gap])
	}
	r.find("A coverage gap", "no case about deleting an account was confirmed", gap >= 0, "%s", found)
	return nil
}

func (r *run) findDrift(ctx context.Context) error {
	nextWeek := goldset.LogOptions{Stdin: strings.NewReader(examples.NextWeek)}
	drift, err := r.set.Drift(ctx, []string{"-"}, goldset.DriftOptions{LogOptions: nextWeek})
	if err != nil {
		return err
	}
	planted, flagged := 0, 0
	for id, topic := range r.topics {
		if topic == newTopic {
			planted++
			if slices.Contains(drift.NovelIDs, id) {
				flagged++
			}
		}
	}
	name := "no new intent"
	if len(drift.Intents) > 0 {
		name = "the new intent " + drift.Intents[0].Name
	}
	r.find("A drifted intent", fmt.Sprintf("next week, %d of %d records say that the app crashes", planted, drift.Total),
		len(drift.Intents) > 0 && mostly(flagged, planted) && mostly(flagged, len(drift.NovelIDs)),
		"%s, with %d of them and %d of the rest", name, flagged, len(drift.NovelIDs)-flagged)
	return nil
}

func mostly(part, whole int) bool { return 3*part > 2*whole }
