package contract

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"goldset/casefile"
	"goldset/internal/base/display"
)

// Lint returns what is wrong with a contract: first what keeps it from being
// signed, and then whether it is weak or brittle. A case with no contract has no findings.
func Lint(c *casefile.Case, evidence Evidence) []casefile.Finding {
	if len(c.Assertions) == 0 {
		return nil
	}
	findings := c.Faults()
	accepted, complained := evidence.ungraded(c)
	for _, detail := range weaknesses(c, accepted, complained, evidence.Strangers) {
		findings = append(findings, casefile.Finding{Kind: casefile.Weak, Detail: detail})
	}
	for _, detail := range brittleness(c, accepted) {
		findings = append(findings, casefile.Finding{Kind: casefile.Brittle, Detail: detail})
	}
	return findings
}

func passes(c *casefile.Case, answer casefile.Result) bool {
	failure, decided := c.Try(answer)
	return failure == nil && decided
}

func weaknesses(c *casefile.Case, accepted, complained, strangers []casefile.Result) (details []string) {
	if passes(c, casefile.Result{}) { // all else follows from this
		return []string{"an empty answer passes; add something that a good answer must say or do"}
	}
	try := func(answers []casefile.Result, what string) {
		if i := slices.IndexFunc(answers, func(r casefile.Result) bool { return passes(c, r) }); i >= 0 {
			details = append(details, fmt.Sprintf("%s passes: %s", what, quote(answers[i])))
		}
	}
	good, _ := graded(c)
	if len(good) == 0 && slices.ContainsFunc(c.Assertions, requiresWords) {
		good = accepted
	}
	try(complained, "an answer that drew a complaint")
	try(slices.DeleteFunc(slices.Clone(strangers), among(good)), "another intent's answer")
	if i := slices.IndexFunc(good, func(r casefile.Result) bool { return passes(c, r) }); i >= 0 {
		try(mutated(good[i], negated(good[i].Output, c)), "a good answer with its facts denied")
		if slices.ContainsFunc(c.Assertions, readsAnswer) { // or else that says it all
			try(mutated(good[i], withOtherNumbers(good[i].Output, c)), "a good answer with its numbers changed")
		}
	}
	return details
}

func among(answers []casefile.Result) func(casefile.Result) bool {
	return func(r casefile.Result) bool {
		return slices.ContainsFunc(answers, func(other casefile.Result) bool { return sameAnswer(r, other) })
	}
}

func readsAnswer(a casefile.Assertion) bool { return a.Kind.Spec().Reads == casefile.Answer }

func requiresWords(a casefile.Assertion) bool { return readsAnswer(a) && !a.Kind.Spec().Forbids }

// mutated returns the answer with another text, or nothing if that is no change.
func mutated(answer casefile.Result, output string) []casefile.Result {
	if output == answer.Output {
		return nil
	}
	answer.Output = output
	return []casefile.Result{answer}
}

// longAnswer is the length, in words, beyond which an output is prose and no longer a label or a value.
const longAnswer = 8

func brittleness(c *casefile.Case, accepted []casefile.Result) (details []string) {
	// A log shows no final state, so an assertion about it says nothing of a logged answer.
	visible := *c
	visible.Assertions = slices.DeleteFunc(slices.Clone(c.Assertions), func(a casefile.Assertion) bool {
		return a.Kind.Spec().Reads == casefile.State
	})
	failed, first := 0, ""
	for _, answer := range accepted {
		if failure, _ := visible.Try(answer); failure != nil {
			failed++
			first = cmp.Or(first, fmt.Sprintf("%s fails %s", quote(answer), failure.Assertion))
		}
	}
	if failed > 0 {
		details = append(details, fmt.Sprintf("it fails %d of %s that drew no complaint: %s",
			failed, display.Count(len(accepted), "logged answer"), first))
	}
	for _, a := range c.Assertions {
		literal := a.Kind == casefile.Equals || a.Kind == casefile.MustMention
		if literal && len(strings.Fields(a.Value)) > longAnswer && !gjson.Valid(a.Value) {
			details = append(details, fmt.Sprintf("%s asks for a whole sentence word for word, so any rewording fails", a.Kind))
		}
	}
	return details
}

func quote(answer casefile.Result) string {
	if answer.Output == "" && len(answer.ToolCalls) > 0 {
		return display.Line(answer.ToolCalls[0].String(), 100)
	}
	return `"` + display.Line(answer.Output, 100) + `"`
}
