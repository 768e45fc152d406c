package goldset

import (
	"cmp"
	"context"

	"goldset/internal/model"
	"goldset/internal/model/bert"
	"goldset/internal/model/hub"
	"goldset/scenarios"
)

// ErrModelMissing means that the config names a model that has not been pulled here.
var ErrModelMissing = hub.ErrMissing

// ModelUses returns what a set can use a local model for: "embed" to compare
// texts, "ner" to find names to redact, and "nli" to judge entailment.
func ModelUses() []string { return []string{"embed", "ner", "nli"} }

// ModelPin names exactly one model: a revision on the Hugging Face hub, or else a folder.
type ModelPin struct {
	Name     string `json:"name,omitempty"`     // on the hub
	Revision string `json:"revision,omitempty"` // its commit there
	Path     string `json:"path,omitempty"`     // the folder; a relative one starts beside .goldset
	SHA256   string `json:"sha256"`             // of every file that can change the model's output
}

// String returns the folder or the name.
func (p ModelPin) String() string { return cmp.Or(p.Path, p.Name) }

// Model is the model for one use.
type Model struct {
	Use string `json:"use"`
	ModelPin
	Dir string `json:"dir,omitempty"` // where its files are; "" if not on this machine
}

func publicModel(m model.Model) Model { return Model{m.Use, ModelPin(m.Pin), m.Dir} }

// PullModel fetches the model for a use, checks that it runs, and pins it in
// the config, which it does not commit. from is a model's name on the hub, with
// an optional @revision, or a folder. If it is empty, the model is the one that
// the config pins already, or else the default.
func (s *Set) PullModel(ctx context.Context, use, from string) (Model, error) {
	m, err := model.Pull(ctx, s.ws, use, from, s.opts.Progress)
	return publicModel(m), err
}

// FetchModel is [Set.PullModel] with no set to pin the model in.
func FetchModel(ctx context.Context, use, from string, opts Options) (Model, error) {
	m, err := model.Fetch(ctx, use, from, opts.Progress)
	return publicModel(m), err
}

// Models returns the models that the config names.
func (s *Set) Models() []Model {
	models := []Model{}
	list, _ := model.List(s.ws) // Open has checked the config
	for _, m := range list {
		models = append(models, publicModel(m))
	}
	return models
}

// RemoveModel has the set do without a model for a use. Its files stay in the cache.
func (s *Set) RemoveModel(use string) error { return model.Remove(s.ws, use) }

// Entailment opens the NLI model that the set names, for [ScenarioSuite.Check].
// If it names none, the result is that of [DefaultEntailment].
func (s *Set) Entailment() (scenarios.Entailment, error) {
	entailer, err := model.Entailer(s.ws)
	if err != nil {
		return nil, err
	}
	if entailer == nil {
		return DefaultEntailment()
	}
	return entailmentBy(entailer), nil
}

// DefaultEntailment opens the default NLI model, which must have been pulled.
func DefaultEntailment() (scenarios.Entailment, error) {
	entailer, err := model.DefaultEntailer()
	if err != nil {
		return nil, err
	}
	return entailmentBy(entailer), nil
}

func entailmentBy(entailer *bert.Entailer) scenarios.Entailment {
	return func(ctx context.Context, claims []scenarios.Claim) ([]float32, error) {
		pairs := make([]bert.Pair, len(claims))
		for i, claim := range claims {
			pairs[i] = bert.Pair(claim)
		}
		inferences, err := entailer.Entail(ctx, pairs)
		probabilities := make([]float32, len(inferences))
		for i, inference := range inferences {
			probabilities[i] = inference.Entailment
		}
		return probabilities, err
	}
}
