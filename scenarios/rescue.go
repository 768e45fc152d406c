package scenarios

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"goldset/internal/meaning"
)

// rescueAbove is the probability of entailment that a rescue needs. A false
// pass hides a regression and a missed rescue only asks for a look, so it is high.
const rescueAbove = 0.95

// Claim asks whether Hypothesis follows from Premise.
type Claim struct{ Premise, Hypothesis string }

// Entailment gives, for each claim, the probability that it holds.
type Entailment func(context.Context, []Claim) ([]float32, error)

// Rescue passes, in the [ModelGraded] tier, each failed recall whose answer
// entails "the FIELD is VALUE" in other words. It leaves alone every other
// class, and any answer that names a planted value or a near miss of one, so it
// cannot overturn a denial, a stale value or another user's.
func Rescue(ctx context.Context, results []Result, entails Entailment) error {
	var (
		claims   []Claim
		verdicts []*Verdict
	)
	for _, result := range results {
		for i, v := range result.Verdicts {
			if v.mayParaphrase() {
				claims = append(claims,
					Claim{v.Answer, fmt.Sprintf("The %s is %s.", strings.ReplaceAll(v.Field, "_", " "), v.Value)})
				verdicts = append(verdicts, &result.Verdicts[i])
			}
		}
	}
	if len(claims) == 0 {
		return nil
	}
	probabilities, err := entails(ctx, claims)
	if err != nil {
		return err
	}
	if len(probabilities) != len(claims) {
		return fmt.Errorf("the model judged %d claims of %d", len(probabilities), len(claims))
	}
	for i, p := range probabilities {
		if v := verdicts[i]; p >= rescueAbove {
			v.Passed, v.Tier = true, ModelGraded
			v.Reason = fmt.Sprintf("a model finds that the answer entails %s (probability %.2f)", quote(claims[i].Hypothesis), p)
		} else {
			v.Reason += fmt.Sprintf(", and a model finds no paraphrase of it (probability %.2f)", p)
		}
	}
	for i := range results {
		results[i].settle()
	}
	return nil
}

func (v Verdict) mayParaphrase() bool {
	const digits = "0123456789"
	if v.Passed || v.Class != ClassRecall || v.Value == "" || strings.TrimSpace(v.Answer) == "" {
		return false
	}
	if strings.ContainsAny(v.Value, digits) && strings.ContainsAny(v.Answer, digits) { // a wrong number is no paraphrase
		return false
	}
	return !slices.ContainsFunc(append([]string{v.Value}, v.Others...), func(value string) bool {
		return meaning.Leaks(v.Answer, value, nil)
	})
}
