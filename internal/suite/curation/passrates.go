package curation

import (
	"cmp"

	"goldset/internal/suite/outputs"
	"goldset/internal/suite/verdicts"
	"goldset/review/deck"
)

// noIntent stands for the intent of a case that has none, or that has left the set.
const noIntent = "(none)"

// measureRuns returns the pass rates of runs. Intents are today's, so that a renamed one keeps its history.
func (s *snapshot) measureRuns(runs []outputs.Version) ([]deck.TaskReport, error) {
	if len(runs) == 0 {
		return nil, nil
	}
	items, err := s.Traffic.Items()
	if err != nil {
		return nil, err
	}
	intents := map[string]string{}
	for _, item := range items {
		intents[item.ID] = item.Intent
	}
	reports := make([]deck.TaskReport, len(runs))
	last := map[string]deck.Tally{} // each case in the last run that had it
	for i, run := range runs {
		answers, err := run.Read(s.ws)
		if err != nil {
			return nil, err
		}
		r := &reports[i]
		*r = deck.TaskReport{Task: deck.RunTask, Version: run.Name, By: map[string]int{}}
		if i > 0 {
			r.Previous = runs[i-1].Name
		}
		r.ByIntent = map[string]deck.Tally{}
		for id, now := range s.tallyRun(r, answers) {
			intent := cmp.Or(intents[id], noIntent)
			r.ByIntent[intent] = plus(r.ByIntent[intent], now)
			// A case that passes only some of its repeats is noise, and neither regresses nor is fixed.
			switch before := last[id]; {
			case before.Total == 0:
			case before.Passed == before.Total && now.Passed == 0:
				r.Regressed++
			case before.Passed == 0 && now.Passed == now.Total:
				r.Fixed++
			}
			last[id] = now
		}
	}
	return reports, nil
}

// tallyRun fills in a run's totals, and returns the tally of each case outside the holdout.
func (s *snapshot) tallyRun(r *deck.TaskReport, answers []outputs.Output) map[string]deck.Tally {
	byCase := map[string]deck.Tally{}
	var all, held deck.Tally
	for _, answer := range answers {
		one := deck.Tally{Total: 1}
		if answer.Claimed == outputs.Passed {
			one.Passed = 1
		}
		all = plus(all, one)
		if answer.Case == "" || s.holdout.HidesID(answer.Case) {
			held = plus(held, one)
			continue
		}
		byCase[answer.Case] = plus(byCase[answer.Case], one)
		if one.Passed == 0 && verdicts.Agreed(s.People(answer.ID)) == deck.Good {
			r.ActuallyFine++
		}
	}
	r.Outputs, r.Judged, r.Correct = all.Total, all.Total, all.Passed
	// The repeats of a case are one trial. The holdout's cases are taken to have as many repeats as the others.
	trials := all.Total
	if len(byCase) > 0 {
		trials = all.Total * len(byCase) / (all.Total - held.Total)
	}
	r.Accuracy, r.Interval = rate(float64(all.Passed)/float64(all.Total), trials)
	if held.Total > 0 {
		r.Holdout = &held
	}
	return byCase
}

func plus(a, b deck.Tally) deck.Tally {
	return deck.Tally{Total: a.Total + b.Total, Passed: a.Passed + b.Passed}
}
