package contract

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"goldset/casefile"
	"goldset/internal/base/parallel"
	"goldset/internal/meaning"
)

// Trial is what a system did with a case.
type Trial struct {
	Case   *casefile.Case
	Result casefile.Result
}

// Opinion is a person's signed verdict on one exact answer.
type Opinion struct {
	Known, Good bool
	// SameContract says that the case has not changed since. The opinion then outranks
	// every verdict. Otherwise it outranks only a model's, since the policy may have changed.
	SameContract bool
}

// Judge reaches verdicts by every tier that it is given. The zero Judge is deterministic.
type Judge struct {
	Entails meaning.Entailment // the local model, or nil
	Rubric  *Grader            // or nil
	Person  func(Trial) Opinion
}

// All returns, for each trial, a verdict for each assertion of its case.
func (j Judge) All(ctx context.Context, trials []Trial) ([][]casefile.Verdict, error) {
	verdicts := parallel.Map(trials, func(t Trial) []casefile.Verdict { return t.Case.Verdicts(t.Result) })
	if j.Entails != nil {
		if err := infer(ctx, j.Entails, trials, verdicts); err != nil {
			return nil, err
		}
	}
	if j.Person != nil { // before the rubrics, so that nothing is asked that a person has answered
		for i, trial := range trials {
			j.Person(trial).overrule(verdicts[i])
		}
	}
	if j.Rubric != nil {
		j.Rubric.gradeAll(ctx, trials, verdicts)
	}
	return verdicts, ctx.Err()
}

// infer has the local model look for the claims that the matcher did not find.
// It can only pass a must_claim, or fail a must_not_claim.
func infer(ctx context.Context, entails meaning.Entailment, trials []Trial, verdicts [][]casefile.Verdict) error {
	var queries []meaning.Query
	var asked []*casefile.Verdict
	for i, trial := range trials {
		for j, verdict := range verdicts[i] {
			kind := verdict.Assertion.Kind
			notFound := kind == casefile.MustClaim && verdict.Status == casefile.Failed ||
				kind == casefile.MustNotClaim && verdict.Status == casefile.Passed
			if !notFound {
				continue
			}
			for _, claim := range verdict.Assertion.Texts() {
				queries = append(queries, meaning.Query{
					Claim: claim, Answer: trial.Result.Output, Question: trial.Case.Input, Earlier: saidEarlier(trial.Case),
				})
				asked = append(asked, &verdicts[i][j])
			}
		}
	}
	findings, err := meaning.Infer(ctx, entails, queries)
	for i, found := range findings {
		if !found.Asserted {
			continue
		}
		verdict := asked[i]
		verdict.Status, verdict.Tier, verdict.Reason = casefile.Passed, casefile.ModelGraded, ""
		if verdict.Assertion.Kind == casefile.MustNotClaim {
			verdict.Status, verdict.Reason = casefile.Failed, fmt.Sprintf("the output claims it: %q", found.Sentence)
		}
	}
	return err
}

func (o Opinion) overrule(verdicts []casefile.Verdict) {
	if !o.Known {
		return
	}
	failed := slices.ContainsFunc(verdicts, func(v casefile.Verdict) bool { return v.Status == casefile.Failed })
	for i := range verdicts {
		v := &verdicts[i]
		// What the person saw was the answer, and not how long it took or what it cost.
		seen := v.Assertion.Kind.Spec().Reads != casefile.Measures
		disagrees := o.Good && v.Status != casefile.Passed || !o.Good && !failed
		if v.Tier != casefile.ModelGraded && (!o.SameContract || !seen || !disagrees) {
			continue
		}
		v.Status, v.Tier, v.Reason = casefile.Passed, casefile.HumanGraded, ""
		if !o.Good {
			v.Status, v.Reason = casefile.Failed, "a reviewer judged this very answer wrong"
			failed = true
		}
	}
}

// Agreement grades the examples that only a rubric can decide, and returns how many the model got right.
func (j Judge) Agreement(ctx context.Context, cases []*casefile.Case) (agreed, of int, err error) {
	if j.Rubric == nil {
		return 0, 0, nil
	}
	var trials []Trial
	var good []bool
	for _, c := range cases {
		otherKind := func(a casefile.Assertion) bool { return a.Kind != casefile.Rubric }
		rubrics := slices.DeleteFunc(slices.Clone(c.Assertions), otherKind)
		for _, example := range c.Examples {
			if _, decided := c.Try(example.Result); !decided {
				trials = append(trials, Trial{withContract(c, rubrics), example.Result})
				good = append(good, example.Good)
			}
		}
	}
	verdicts, err := Judge{Rubric: j.Rubric}.All(ctx, trials)
	for i := range verdicts {
		has := func(status casefile.Status) bool {
			return slices.ContainsFunc(verdicts[i], func(v casefile.Verdict) bool { return v.Status == status })
		}
		if !has(casefile.Error) && has(casefile.Failed) != good[i] {
			agreed++
		}
	}
	return agreed, len(trials), err
}

func saidEarlier(c *casefile.Case) string {
	var said []string
	for _, turn := range c.History {
		if turn.Role == "user" {
			said = append(said, turn.Content)
		}
	}
	return strings.Join(said, "\n")
}
