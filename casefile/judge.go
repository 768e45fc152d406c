package casefile

import (
	"fmt"

	"goldset/internal/meaning"
)

// Status is how an assertion fared.
type Status string

// The statuses. An assertion that could not be judged is an Error, and never a pass.
const (
	Passed Status = "passed"
	Failed Status = "failed"
	Error  Status = "error"
)

// Grading says what reached a verdict.
type Grading string

// The tiers of grading. A deterministic verdict is the same on every machine.
const (
	Deterministic Grading = "deterministic"
	ModelGraded   Grading = "model_graded"
	HumanGraded   Grading = "human_graded" // a person's signed verdict on that exact answer
)

// Verdict is the outcome of one assertion.
type Verdict struct {
	Assertion Assertion `json:"assertion"`
	Status    Status    `json:"status"`
	Tier      Grading   `json:"tier"`
	Reason    string    `json:"reason,omitempty"` // it may quote the answer
}

// Failure is an assertion that a result did not meet.
type Failure struct {
	Assertion Assertion `json:"assertion"`
	Reason    string    `json:"reason"`
}

// Verdicts judges a result by each assertion in turn, with no model. A rubric is therefore an [Error].
func (c *Case) Verdicts(r Result) []Verdict {
	verdicts := make([]Verdict, len(c.Assertions))
	t := &trial{of: c, Result: r}
	for i, a := range c.Assertions {
		verdicts[i] = t.judge(a)
	}
	return verdicts
}

// Verdict judges a result by an assertion, which need not be among the case's own.
func (c *Case) Verdict(a Assertion, r Result) Verdict { return (&trial{of: c, Result: r}).judge(a) }

// trial is a result that is being judged.
type trial struct {
	of *Case
	Result
	answer *meaning.Answer // the output, once a claim has had it read
}

func (t *trial) judge(a Assertion) Verdict {
	verdict := Verdict{Status: Error, Tier: Deterministic, Reason: "unknown assertion"}
	if judge := a.Kind.Spec().judge; judge != nil {
		verdict = judge(a, t)
	}
	verdict.Assertion = a
	return verdict
}

// Judge returns the assertions that the result does not pass, in order.
func (c *Case) Judge(r Result) []Failure {
	var failures []Failure
	for _, verdict := range c.Verdicts(r) {
		if verdict.Status != Passed {
			failures = append(failures, Failure{verdict.Assertion, verdict.Reason})
		}
	}
	return failures
}

// Judge reports whether the result meets the assertion as a case's only one and, if not, why.
func (a Assertion) Judge(r Result) (ok bool, reason string) {
	verdict := new(Case).Verdict(a, r)
	return verdict.Status == Passed, verdict.Reason
}

var pass = Verdict{Status: Passed, Tier: Deterministic}

func fail(format string, args ...any) Verdict {
	return Verdict{Status: Failed, Tier: Deterministic, Reason: fmt.Sprintf(format, args...)}
}

func passIf(ok bool, otherwise string) Verdict {
	if ok {
		return pass
	}
	return fail("%s", otherwise)
}

func judgeRubric(Assertion, *trial) Verdict {
	return Verdict{Status: Error, Tier: ModelGraded, Reason: "a rubric needs a judge, and none is named"}
}
