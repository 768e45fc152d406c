package check

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"goldset/casefile"
	"goldset/internal/suite/contract"
	"goldset/report"
	"goldset/scenarios"
)

// One judges one answer for a runner that asks; docs/export.md has the request's
// form. The request brings its own contract, so no set is needed.
func One(ctx context.Context, request []byte, opts Options) (report.AnswerVerdict, error) {
	if !gjson.ValidBytes(request) {
		return report.AnswerVerdict{}, errors.New("the request is not JSON")
	}
	fields := gjson.ParseBytes(request).Map()
	var answer report.Answer
	var err error
	if response := fields["response"]; response.IsObject() {
		err = fillFromPromptfoo(&answer, response.Map())
	} else {
		err = Fill(&answer, fields)
	}
	switch {
	case err != nil:
		return report.AnswerVerdict{}, err
	case answer.Error != "":
		return report.AnswerVerdict{Reason: answer.Error}, nil
	}
	c, only := decoded(fields["case"]), fields["assertion"]
	for class, expectation := range only.ForEach {
		if slices.Contains(scenarios.Classes, scenarios.Class(class.Str)) {
			return oneTurn(ctx, decoded(expectation), answer.Output, opts.Rescue)
		}
	}
	return oneCase(ctx, c, only, answer.Result, opts.Judge)
}

func oneCase(
	ctx context.Context, fields, only gjson.Result, result casefile.Result, judge contract.Judge,
) (report.AnswerVerdict, error) {
	var c casefile.Case
	if err := json.Unmarshal([]byte(fields.Raw), &c); err != nil {
		return report.AnswerVerdict{}, fmt.Errorf(`"case" must be a line of a jsonl export: %w`, err)
	}
	if len(c.Assertions) == 0 {
		return report.AnswerVerdict{Reason: NoContract}, nil
	}
	if only.Exists() {
		wanted, err := onlyAssertion(only)
		if err != nil {
			return report.AnswerVerdict{}, err
		}
		// The expected calls stay, since no_other_calls reads them. Their verdicts are dropped below.
		other := func(a casefile.Assertion) bool { return a.Kind != casefile.ToolCalled }
		c.Assertions = append(slices.DeleteFunc(c.Assertions, other), wanted)
	}
	all, err := judge.All(ctx, []contract.Trial{{Case: &c, Result: result}})
	if err != nil {
		return report.AnswerVerdict{}, err
	}
	verdicts := all[0]
	if only.Exists() {
		verdicts = verdicts[len(verdicts)-1:]
	}
	var reasons []string
	for _, v := range verdicts {
		if v.Status != casefile.Passed {
			failure := report.CheckFailure{Assertion: v.Assertion.String(), Reason: v.Reason, Tier: v.Tier}
			reasons = append(reasons, failure.String())
		}
	}
	return judged(reasons == nil, strings.Join(reasons, "; ")), nil
}

// onlyAssertion reads {kind: value}, where the value is JSON in a string, as a promptfoo export has it.
func onlyAssertion(only gjson.Result) (a casefile.Assertion, err error) {
	object := map[string]json.RawMessage{}
	for kind, value := range only.ForEach {
		object[kind.Str] = json.RawMessage(decoded(value).Raw)
	}
	data, err := json.Marshal(object)
	if err == nil {
		err = json.Unmarshal(data, &a)
	}
	return a, err
}

func oneTurn(
	ctx context.Context, fields gjson.Result, answer string, rescue scenarios.Entailment,
) (report.AnswerVerdict, error) {
	v := scenarios.Verdict{Answer: answer}
	if err := json.Unmarshal([]byte(fields.Raw), &v.Expectation); err != nil {
		return report.AnswerVerdict{}, fmt.Errorf("the scenario's expectation: %w", err)
	}
	v.Passed, v.Reason = v.Judge(answer)
	results := []scenarios.Result{{Verdicts: []scenarios.Verdict{v}}}
	if rescue != nil {
		if err := scenarios.Rescue(ctx, results, rescue); err != nil {
			return report.AnswerVerdict{}, err
		}
	}
	return judged(results[0].Verdicts[0].Passed, results[0].Verdicts[0].Reason), nil
}

func judged(pass bool, reason string) report.AnswerVerdict {
	if pass {
		return report.AnswerVerdict{Pass: true, Score: 1, Reason: "passed"}
	}
	return report.AnswerVerdict{Reason: reason}
}
