package check

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"goldset/casefile"
	"goldset/internal/base/parallel"
	"goldset/internal/base/stats"
	"goldset/internal/suite/contract"
	"goldset/internal/suite/outputs"
	"goldset/internal/workspace"
	"goldset/report"
	"goldset/scenarios"
)

// Options say how to judge a run.
type Options struct {
	Judge contract.Judge
	// Rescue is the local model for scenarios, or nil.
	Rescue scenarios.Entailment
	// MinPassRate is the share of its runs that a case must pass. 0 means all.
	MinPassRate float64
	// Baseline is an earlier run, or nil.
	Baseline []report.Answer
	// AllowKnownFailures lets a case fail if it failed in Baseline too.
	AllowKnownFailures bool
	// AllowNoise lets cases fail as long as chance explains the drop from Baseline.
	AllowNoise bool
}

// Judge judges a run. It also returns each of the run's attempts, a locked holdout's among them.
func (s *Suite) Judge(
	ctx context.Context, answers []report.Answer, opts Options,
) (*report.Check, []outputs.Answer, error) {
	now, err := s.grade(ctx, answers, opts)
	if err != nil {
		return nil, nil, err
	}
	if len(now.open) == 0 && now.holdoutTotal == nil {
		return nil, nil, errOnlyPartOfHoldout()
	}
	r := &report.Check{Golden: s.golden, Commit: s.commit, HoldoutInPart: now.holdoutInPart}
	r.Cases = parallel.Map(now.open, s.describe)
	tally(r, now.holdoutTotal)
	s.account(r, now)
	r.Repeats = repeats(r.Cases)
	if r.Repeats != nil {
		r.Repeats.WithoutHoldout = now.holdoutTotal != nil
	}
	r.OK = r.Failed == 0
	if opts.Baseline != nil {
		before, err := s.grade(ctx, opts.Baseline, opts)
		if err != nil {
			return nil, nil, err
		}
		compare(r, before, now, opts)
	}
	r.OK = r.OK && len(r.Unknown) == 0
	r.Rubric, err = s.agreement(ctx, opts.Judge)
	var attempts []outputs.Answer
	for _, o := range slices.Concat(now.open, now.holdout) {
		for _, one := range o.attempts {
			attempts = append(attempts, one.outputAnswer())
		}
	}
	return r, attempts, cmp.Or(err, s.redactor.Err())
}

// gradedRun is a run's outcomes, in the suite's order.
type gradedRun struct {
	*results
	open          []*outcome
	holdout       []*outcome           // nil unless the run answers all of the holdout
	holdoutTotal  *report.HoldoutTotal // of those, or as the run has stored it
	holdoutInPart bool
}

func (s *Suite) grade(ctx context.Context, answers []report.Answer, opts Options) (*gradedRun, error) {
	run := &gradedRun{results: newResults(answers)}
	answered := 0
	for _, item := range s.holdout {
		if run.byID[item.ID] != nil {
			answered++
		}
	}
	items := s.open
	if answered == len(s.holdout) {
		items = slices.Concat(s.open, s.holdout)
	}
	outcomes := parallel.Map(items, run.outcome)
	if err := s.judgeAttempts(ctx, outcomes, opts); err != nil {
		return nil, err
	}
	for _, o := range outcomes {
		o.settle(cmp.Or(opts.MinPassRate, 1))
	}
	run.open, run.holdout = outcomes[:len(s.open)], outcomes[len(s.open):]
	run.holdoutInPart = answered > 0 && answered < len(s.holdout)
	if len(run.holdout) > 0 {
		run.holdoutTotal = total(run.holdout)
		run.holdoutTotal.MinPassRate = opts.MinPassRate
		return run, nil
	}
	run.holdout = nil
	for _, stored := range run.byID[report.HoldoutID] {
		if stored.Digest == s.holdoutDigest() && stored.Holdout != nil {
			run.holdoutTotal = recounted(*stored.Holdout, opts.MinPassRate)
		}
	}
	return run, nil
}

// recounted holds a stored total to today's rate. It cannot tell which cases
// would fail a stricter one, so any failed run then counts as a failed case.
func recounted(stored report.HoldoutTotal, minPassRate float64) *report.HoldoutTotal {
	stricter := cmp.Or(minPassRate, 1) > cmp.Or(stored.MinPassRate, 1)
	if stricter && stored.Passes < stored.Runs && stored.Failed == 0 {
		stored.Passed, stored.Failed = stored.Passed-1, 1
	}
	return &stored
}

func total(outcomes []*outcome) *report.HoldoutTotal {
	sum := &report.HoldoutTotal{}
	for _, o := range outcomes {
		sum.Tally = add(sum.Tally, tallyOf(o.status))
		sum.Runs += o.Runs
		sum.Passes += o.Passes
	}
	return sum
}

func tallyOf(status casefile.Status) report.Tally {
	if status == casefile.Passed {
		return report.Tally{Total: 1, Passed: 1}
	}
	return report.Tally{Total: 1, Failed: 1}
}

func add(a, b report.Tally) report.Tally {
	return report.Tally{Total: a.Total + b.Total, Passed: a.Passed + b.Passed, Failed: a.Failed + b.Failed}
}

// tally counts the report's cases, and the holdout if there is a total.
func tally(r *report.Check, holdout *report.HoldoutTotal) {
	r.ByIntent, r.ByRole = map[string]report.Tally{}, map[string]report.Tally{}
	for _, c := range r.Cases {
		role, intent := cmp.Or(string(c.Role), "unassigned"), cmp.Or(c.Intent, "(none)")
		r.Tally = add(r.Tally, tallyOf(c.Status))
		r.ByRole[role] = add(r.ByRole[role], tallyOf(c.Status))
		r.ByIntent[intent] = add(r.ByIntent[intent], tallyOf(c.Status))
	}
	if holdout != nil {
		r.Holdout = &holdout.Tally
		r.Tally = add(r.Tally, holdout.Tally)
		r.ByRole[string(casefile.Holdout)] = add(r.ByRole[string(casefile.Holdout)], holdout.Tally)
	}
}

// account sorts a run's answers into those that were judged, those for tests
// outside this suite, and those for nothing in the set.
func (s *Suite) account(r *report.Check, run *gradedRun) {
	unused := maps.Clone(run.byID)
	for _, o := range run.open {
		r.Answers = append(r.Answers, unused[o.item.ID]...)
		delete(unused, o.item.ID)
	}
	for _, o := range run.holdout {
		delete(unused, o.item.ID)
	}
	if run.holdoutTotal != nil {
		stored := report.Answer{ID: report.HoldoutID, Digest: s.holdoutDigest(), Holdout: run.holdoutTotal}
		r.Answers = append(r.Answers, stored)
		delete(unused, report.HoldoutID)
	}
	for id, answers := range unused {
		if id == "" || id == report.HoldoutID || s.known(id) {
			r.Ignored += len(answers)
		} else {
			r.Unknown = append(r.Unknown, s.excerpt(id))
		}
	}
	slices.Sort(r.Unknown)
}

// repeats returns nil unless some case was run more than once.
func repeats(cases []report.CheckedCase) *report.Repeats {
	var counts []stats.Count
	r := &report.Repeats{Flaky: []string{}}
	for _, c := range cases {
		if c.Runs > 0 {
			counts = append(counts, stats.Count{Runs: c.Runs, Passes: c.Passes})
		}
		if c.Flaky {
			r.Flaky = append(r.Flaky, c.ID)
		}
	}
	if !slices.ContainsFunc(counts, func(c stats.Count) bool { return c.Runs > 1 }) {
		return nil
	}
	r.Rate, r.Interval = stats.MeanRate(counts)
	fewest := slices.MinFunc(counts, func(a, b stats.Count) int { return a.Runs - b.Runs })
	for k := 1; k <= fewest.Runs; k++ {
		r.PassK = append(r.PassK, stats.PassK(counts, k))
	}
	return r
}

// agreement tries a rubric's judge on the cases' examples. It returns nil if no rubric was put to one.
func (s *Suite) agreement(ctx context.Context, judge contract.Judge) (*report.JudgeAgreement, error) {
	cases := slices.DeleteFunc(workspace.CasesOf(s.open), func(c *casefile.Case) bool {
		return !slices.ContainsFunc(c.Assertions, func(a casefile.Assertion) bool { return a.Kind == casefile.Rubric })
	})
	if judge.Rubric == nil || len(cases) == 0 {
		return nil, nil
	}
	agreed, examples, err := judge.Agreement(ctx, cases)
	return &report.JudgeAgreement{Model: judge.Rubric.Model, Agreed: agreed, Examples: examples}, err
}
