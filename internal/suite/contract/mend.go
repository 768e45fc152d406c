package contract

import (
	"slices"

	"goldset/casefile"
)

// Mend returns the case's contract with the smallest change that gets all its
// examples right. It reports false if it finds none, as when a good and a bad example say the same.
func Mend(c *casefile.Case) (mended []casefile.Assertion, ok bool) {
	for left := faultsIn(c); left > 0; {
		before := left
		for _, contract := range edits(c) {
			edited := withContract(c, contract)
			if faults := faultsIn(edited); faults < left {
				mended, left = contract, faults
			}
		}
		if left == before {
			return nil, false
		}
		c = withContract(c, mended)
	}
	return c.Assertions, true
}

// faultsIn counts the bad examples that a contract passes, and each assertion that a good example fails.
// The second weigh more, since a contract can always be tightened again.
func faultsIn(c *casefile.Case) (faults int) {
	good, bad := graded(c)
	for _, a := range c.Assertions {
		for _, answer := range good {
			if fails(c, a, answer) {
				faults += len(bad) + 2
			}
		}
	}
	for _, answer := range bad {
		if passes(c, answer) {
			faults++
		}
	}
	if len(c.Assertions) == 0 {
		faults++
	}
	return faults
}

func fails(c *casefile.Case, a casefile.Assertion, answer casefile.Result) bool {
	unmeasured := a.Kind.Spec().Reads == casefile.Measures && answer.Seconds == nil && answer.Cost == nil
	return !unmeasured && c.Verdict(a, answer).Status == casefile.Failed
}

// edits returns the contracts that are one step from the case's, the smallest step first.
func edits(c *casefile.Case) (contracts [][]casefile.Assertion) {
	good, bad := graded(c)
	var removals [][]casefile.Assertion
	for i, a := range c.Assertions {
		at := slices.IndexFunc(good, func(answer casefile.Result) bool { return fails(c, a, answer) })
		if at < 0 {
			continue
		}
		for _, wider := range widenings(c, a, good[at], bad) {
			contracts = append(contracts, slices.Replace(slices.Clone(c.Assertions), i, i+1, wider...))
		}
		removals = append(removals, slices.Delete(slices.Clone(c.Assertions), i, i+1))
	}
	for _, a := range Suggest(c, Evidence{}) {
		contracts = append(contracts, append(slices.Clip(c.Assertions), a))
	}
	return append(contracts, removals...)
}

// widenings returns what could stand in place of an assertion, so that a good answer passes.
func widenings(
	c *casefile.Case, a casefile.Assertion, good casefile.Result, bad []casefile.Result,
) [][]casefile.Assertion {
	var wider [][]casefile.Assertion
	switch a.Kind {
	case casefile.MustClaim, casefile.MustMention, casefile.Equals:
		wider = append(wider, valid(casefile.AnyOf(casefile.MustClaim, a.Texts()...)))
		for _, wording := range otherWordings(c, a.Texts(), good, bad) {
			wider = append(wider, valid(casefile.AnyOf(casefile.MustClaim, append(a.Texts(), wording)...)))
		}
	case casefile.ToolCalled:
		call := a.Call()
		call.Args = agreedFields([]string{string(call.Args), nearestArguments(call, good.ToolCalls)})
		wider = append(wider, callAssertion(a.Kind, call))
	case casefile.NoOtherCalls:
		for _, expected := range expectedCalls(samples{good: []casefile.Result{good}}) {
			wider = append(wider, []casefile.Assertion{expected, a})
		}
	case casefile.JSON:
		output, _ := good.JSON()
		wider = append(wider, valid(casefile.NewAssertion(a.Kind, string(agreedFields([]string{a.Value, output})))))
	}
	return slices.DeleteFunc(wider, func(assertions []casefile.Assertion) bool { return len(assertions) == 0 })
}
