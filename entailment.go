package goldset

import (
	"context"

	"goldset/internal/base/hint"
	"goldset/internal/model"
	"goldset/internal/model/bert"
	"goldset/internal/model/hub"
	"goldset/scenarios"
)

// Entailment opens the NLI model that the set names, for [ScenarioSuite.Check].
// If it names none, the result is that of [DefaultEntailment].
func (s *Set) Entailment() (scenarios.Entailment, error) {
	model, err := model.Entailer(s.ws)
	if err != nil {
		return nil, err
	}
	if model == nil {
		return DefaultEntailment()
	}
	return entailmentBy(model), nil
}

// DefaultEntailment opens the default NLI model, which must have been pulled.
func DefaultEntailment() (scenarios.Entailment, error) {
	dir, err := hub.Cached(hub.DefaultNLI)
	if err != nil {
		return nil, hint.With(err, "run `goldset models pull nli`")
	}
	model, err := bert.OpenEntailer(dir)
	if err != nil {
		return nil, err
	}
	return entailmentBy(model), nil
}

func entailmentBy(model *bert.Entailer) scenarios.Entailment {
	return func(ctx context.Context, claims []scenarios.Claim) ([]float32, error) {
		pairs := make([]bert.Pair, len(claims))
		for i, claim := range claims {
			pairs[i] = bert.Pair(claim)
		}
		inferences, err := model.Entail(ctx, pairs)
		probabilities := make([]float32, len(inferences))
		for i, inference := range inferences {
			probabilities[i] = inference.Entailment
		}
		return probabilities, err
	}
}
