package scenarios

import (
	"errors"
	"fmt"
	"slices"

	"goldset/internal/base/hint"
	"goldset/internal/base/parallel"
)

// ErrUnknownScenario is the error for a transcript that answers a scenario that is not there.
var ErrUnknownScenario = errors.New("unknown scenario")

// Answers holds what an agent said, by step.
type Answers map[int]string

// Transcript holds the answers to each scenario, by id.
type Transcript map[string]Answers

// Tier says how a verdict was reached, and so how far to trust it.
type Tier string

// The tiers of a verdict, the highest first.
const (
	Deterministic Tier = "deterministic" // by word matching, the same on every machine
	ModelGraded   Tier = "model_graded"  // by an entailment model, which can be wrong
)

// Verdict is the outcome of one assertion.
type Verdict struct {
	Expectation
	Passed  bool   `json:"passed"`
	Tier    Tier   `json:"tier"`
	Reason  string `json:"reason"`
	Answer  string `json:"answer"`
	Missing bool   `json:"missing,omitempty"` // the transcript has no answer at the step
}

// Result is the outcome of one scenario. It passes if it has verdicts and they all do.
type Result struct {
	Scenario *Scenario `json:"-"`
	ID       string    `json:"id"`
	Passed   bool      `json:"passed"`
	Verdicts []Verdict `json:"verdicts"`
}

// Check judges an agent's answers. A step with no answer fails, and so does an
// assertion that refers to nothing planted.
func (s *Scenario) Check(answers Answers) Result {
	result := Result{Scenario: s, ID: s.ID, Verdicts: make([]Verdict, len(s.Assertions))}
	for i, a := range s.Assertions {
		e, err := s.expect(a)
		answer, answered := answers[a.Step]
		v := Verdict{Expectation: e, Tier: Deterministic, Answer: answer, Missing: !answered}
		switch {
		case err != nil:
			v.Reason = err.Error()
		case !answered:
			v.Reason = fmt.Sprintf("step %d is missing from the transcript", a.Step)
		default:
			v.Passed, v.Reason = e.Judge(answer)
		}
		result.Verdicts[i] = v
	}
	result.settle()
	return result
}

func (r *Result) settle() {
	r.Passed = len(r.Verdicts) > 0 && !slices.ContainsFunc(r.Verdicts, func(v Verdict) bool { return !v.Passed })
}

// CheckAll judges a transcript against each scenario, in order. A transcript
// that does not fit them, by [Transcript.Fits], is an error.
func CheckAll(list []*Scenario, transcript Transcript) ([]Result, error) {
	if err := transcript.Fits(list); err != nil {
		return nil, err
	}
	results := make([]Result, len(list))
	parallel.For(len(list), func(i int) { results[i] = list[i].Check(transcript[list[i].ID]) })
	return results, nil
}

// Fits reports the first id that is none of the scenarios, or step that is not one of its turns.
func (t Transcript) Fits(list []*Scenario) error {
	byID := make(map[string]*Scenario, len(list))
	for _, s := range list {
		byID[s.ID] = s
	}
	var first string
	var firstErr error
	for id, answers := range t {
		if firstErr != nil && id > first {
			continue
		}
		if err := answers.fit(id, byID[id]); err != nil {
			first, firstErr = id, err
		}
	}
	return firstErr
}

// fit reports the first step that is not a turn of s, which is nil if no scenario has the id.
func (a Answers) fit(id string, s *Scenario) error {
	if s == nil {
		return hint.With(fmt.Errorf("the transcript answers the %w %q", ErrUnknownScenario, id),
			"check it against the scenarios that it was made from, or run them again")
	}
	var strays []int
	for step := range a {
		if s.checkStep(step) != nil {
			strays = append(strays, step)
		}
	}
	if strays == nil {
		return nil
	}
	return hint.With(fmt.Errorf("the transcript of scenario %s: %w", id, s.checkStep(slices.Min(strays))),
		"steps count from 1")
}
