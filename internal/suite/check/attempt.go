package check

import (
	"context"
	"fmt"

	"goldset/casefile"
	"goldset/internal/base/display"
	"goldset/internal/base/parallel"
	"goldset/internal/suite/contract"
	"goldset/internal/suite/outputs"
	"goldset/internal/workspace"
	"goldset/report"
	"goldset/scenarios"
)

// attempt is one answer to a case, or one play of a scenario, with its verdicts.
type attempt struct {
	item *workspace.Item
	// result is the answer to a case, with placeholders where it had stand-ins. It is not redacted.
	result casefile.Result

	answers  []report.Answer
	verdicts []verdict
}

// verdict is the outcome of an assertion of either kind of item, or of an attempt that gave nothing to judge.
type verdict struct {
	report.CheckVerdict
	reason string
	output string
	calls  string
}

// status returns the worst status among the attempt's verdicts.
func (a *attempt) status() casefile.Status {
	status := casefile.Passed
	for _, v := range a.verdicts {
		status = worse(status, v.Status)
	}
	return status
}

// outputAnswer returns the attempt as a run's record takes it. Nothing in it is redacted yet.
func (a *attempt) outputAnswer() outputs.Answer {
	answer := outputs.Answer{ID: a.item.ID, Case: a.item.Case, Result: a.result, Errored: a.answers[0].Error != ""}
	for _, v := range a.verdicts {
		if v.Status != casefile.Passed {
			failure := report.CheckFailure{Assertion: v.Assertion, Reason: v.reason, Tier: v.Tier}
			answer.Reasons = append(answer.Reasons, failure.String())
		}
	}
	answer.Passed = answer.Reasons == nil
	return answer
}

func (a *attempt) target() string { return a.answers[0].Target }

// refuse records why an attempt cannot pass, whatever its assertions say.
func (a *attempt) refuse(status casefile.Status, format string, args ...any) {
	refusal := verdict{reason: fmt.Sprintf(format, args...)}
	refusal.Status = status
	a.verdicts = append(a.verdicts, refusal)
}

// record adds a verdict, unless the answer brings the one that it got before it was redacted.
func (a *attempt) record(v verdict) {
	for _, answer := range a.answers {
		status, brought := answer.BeforeRedaction[v.Assertion]
		if brought && status != v.Status && v.Tier != casefile.HumanGraded {
			v.Status, v.Tier, v.reason = status, casefile.Deterministic, "as judged before the answer was redacted"
		}
	}
	a.verdicts = append(a.verdicts, v)
}

// judgeAttempts gives every attempt its verdicts. It asks for them all at once, since models work in batches.
func (s *Suite) judgeAttempts(ctx context.Context, outcomes []*outcome, opts Options) error {
	var cases, plays []*attempt
	for _, o := range outcomes {
		for i := range o.attempts {
			a := &o.attempts[i]
			switch {
			case !o.item.HasContract:
				a.refuse(casefile.Failed, NoContract)
			case !o.item.IsCase():
				plays = append(plays, a)
			case a.answers[0].Error != "":
				a.refuse(casefile.Error, "%s", a.answers[0].Error)
			default:
				cases = append(cases, a)
			}
		}
	}
	if err := s.judgeCases(ctx, cases, opts.Judge); err != nil {
		return err
	}
	return s.judgeScenarios(ctx, plays, opts.Rescue)
}

// NoContract is why a candidate with no assertions fails.
const NoContract = "it has no assertions, so nothing can pass"

// judgeCases fills in stand-ins on both sides, so that an answer may hold either them or the placeholders.
func (s *Suite) judgeCases(ctx context.Context, attempts []*attempt, judge contract.Judge) error {
	trials := parallel.Map(attempts, func(a *attempt) contract.Trial {
		c, given := a.item.Case, a.answers[0].Result
		a.result = s.standIns.Restore(c, given)
		filled := *s.standIns.Case(c) // a copy for each trial, by which it is known below
		return contract.Trial{Case: &filled, Result: s.standIns.Result(c, given)}
	})
	if person := judge.Person; person != nil { // people saw the placeholders
		unfilled := make(map[*casefile.Case]contract.Trial, len(trials))
		for i, trial := range trials {
			unfilled[trial.Case] = contract.Trial{Case: attempts[i].item.Case, Result: attempts[i].result}
		}
		judge.Person = func(trial contract.Trial) contract.Opinion { return person(unfilled[trial.Case]) }
	}
	verdicts, err := judge.All(ctx, trials)
	if err != nil {
		return err
	}
	parallel.For(len(attempts), func(i int) {
		a := attempts[i]
		for n, v := range verdicts[i] {
			assertion := a.item.Case.Assertions[n]
			given := verdict{reason: v.Reason, output: a.result.Output}
			given.CheckVerdict = report.CheckVerdict{Assertion: assertion.String(), Status: v.Status, Tier: v.Tier}
			if assertion.Kind.Spec().Reads == casefile.Calls && len(a.result.ToolCalls) > 0 {
				given.calls = fmt.Sprint(a.result.ToolCalls)
			}
			a.record(given)
		}
	})
	return nil
}

func (s *Suite) judgeScenarios(ctx context.Context, attempts []*attempt, rescue scenarios.Entailment) error {
	results := parallel.Map(attempts, func(a *attempt) scenarios.Result {
		return s.standIns.Scenario(a.item.Scenario).Check(s.transcript(a))
	})
	if rescue != nil {
		if err := scenarios.Rescue(ctx, results, rescue); err != nil {
			return err
		}
	}
	for i, a := range attempts {
		for n, v := range results[i].Verdicts {
			given := verdict{reason: v.Reason, output: v.Answer}
			given.Assertion, given.Tier = a.item.Scenario.Assertions[n].String(), casefile.Grading(v.Tier)
			switch {
			case v.Passed:
				given.Status = casefile.Passed
			case v.Missing:
				given.Status = report.ResultMissing
			default:
				given.Status = casefile.Failed
			}
			a.record(given)
		}
	}
	return nil
}

// transcript returns a play's answers by step, and refuses the play if one is an error.
func (s *Suite) transcript(a *attempt) scenarios.Answers {
	answers, steps := scenarios.Answers{}, len(a.item.Scenario.Turns)
	for _, answer := range a.answers {
		switch {
		case answer.Step < 1 || answer.Step > steps:
			a.refuse(casefile.Error, "step %d is not a turn; the scenario has %s, counted from 1",
				answer.Step, display.Count(steps, "step"))
		case answer.Error != "":
			a.refuse(casefile.Error, "step %d: %s", answer.Step, answer.Error)
		default:
			answers[answer.Step] = s.standIns.Text(answer.Output)
		}
	}
	return answers
}
