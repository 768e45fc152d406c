package check

import (
	"slices"
	"strings"

	"goldset/casefile"
	"goldset/internal/base/stats"
	"goldset/internal/workspace"
	"goldset/report"
)

// results is a run's answers, by case.
type results struct {
	byID map[string][]report.Answer
	// Scenarios need a provider that remembers, so they often have targets of their own.
	caseTargets, scenarioTargets []string
}

func newResults(answers []report.Answer) *results {
	r := &results{byID: make(map[string][]report.Answer, len(answers))}
	for _, answer := range answers {
		r.byID[answer.ID] = append(r.byID[answer.ID], answer)
		targets := &r.caseTargets
		if answer.Step != 0 {
			targets = &r.scenarioTargets
		}
		if answer.ID != "" && answer.Target != "" && !slices.Contains(*targets, answer.Target) {
			*targets = append(*targets, answer.Target)
		}
	}
	return r
}

// outcome is how an item fared in all of its runs.
type outcome struct {
	item     *workspace.Item
	attempts []attempt
	targets  []string // that should each have answered

	// These are known once the attempts are judged.
	stats.Count
	status   casefile.Status
	flaky    bool
	answered bool     // in one attempt at least, without an error
	absent   []string // the targets that did not answer
}

// outcome gathers the attempts at an item, which are yet to be judged.
func (r *results) outcome(item *workspace.Item) *outcome {
	answers := r.byID[item.ID]
	o := &outcome{item: item, targets: []string{""}}
	outdated := func(a report.Answer) bool {
		return a.Digest != "" && strings.TrimPrefix(a.Digest, DigestPrefix) != item.Digest
	}
	switch {
	case len(answers) == 0:
		return o
	case slices.ContainsFunc(answers, outdated):
		o.status = report.ResultOutdated
		return o
	}
	o.attempts = attemptsOf(item, answers)
	o.targets = nil
	if answers[0].Target != "" && answers[0].Step == 0 {
		o.targets = slices.Clone(r.caseTargets)
	} else if answers[0].Target != "" {
		o.targets = slices.Clone(r.scenarioTargets)
	}
	for _, answer := range answers {
		o.targets = append(o.targets, answer.Target)
	}
	slices.Sort(o.targets)
	o.targets = slices.Compact(o.targets)
	return o
}

// attemptsOf makes an attempt of each answer to a case. For a scenario, a
// step's nth answer belongs to the nth attempt, unless it names its repeat.
func attemptsOf(item *workspace.Item, answers []report.Answer) (attempts []attempt) {
	if item.IsCase() {
		for i := range answers {
			attempts = append(attempts, attempt{item: item, answers: answers[i : i+1]})
		}
		return attempts
	}
	type place struct {
		target            string
		repeat, step, nth int
	}
	seen, index := map[place]int{}, map[place]int{}
	for _, answer := range answers {
		step := place{target: answer.Target, repeat: answer.Repeat, step: answer.Step}
		play := place{target: answer.Target, repeat: answer.Repeat, nth: seen[step]}
		seen[step]++
		if _, started := index[play]; !started {
			index[play] = len(attempts)
			attempts = append(attempts, attempt{item: item})
		}
		a := &attempts[index[play]]
		a.answers = append(a.answers, answer)
	}
	return attempts
}

// settle passes an item only if every target passed enough of its attempts.
func (o *outcome) settle(minPassRate float64) {
	if o.status == report.ResultOutdated {
		return
	}
	o.status = casefile.Passed
	for _, target := range o.targets {
		var count stats.Count
		worst := casefile.Passed
		for _, a := range o.attempts {
			if a.target() != target {
				continue
			}
			status := a.status()
			count.Runs++
			if status == casefile.Passed {
				count.Passes++
			}
			o.answered = o.answered || status == casefile.Passed || status == casefile.Failed
			worst = worse(worst, status)
		}
		const rounding = 0.005 // so that two runs in three meet 0.67
		switch {
		case count.Runs == 0:
			o.status, o.absent = report.ResultMissing, append(o.absent, target)
		case count.Passes == 0 || minPassRate == 1 || count.Rate()+rounding < minPassRate:
			o.status = worse(o.status, worst)
		}
		o.flaky = o.flaky || count.Passes > 0 && count.Passes < count.Runs
		o.Runs += count.Runs
		o.Passes += count.Passes
	}
}

// statuses are in order, from the best to the one that is least excusable.
var statuses = []casefile.Status{casefile.Passed, casefile.Failed, report.ResultMissing, casefile.Error}

func worse(a, b casefile.Status) casefile.Status {
	if slices.Index(statuses, a) < slices.Index(statuses, b) {
		return b
	}
	return a
}
