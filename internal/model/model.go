// Package model pulls, pins and opens the local models of a set.
package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"goldset/internal/base/hint"
	"goldset/internal/model/bert"
	"goldset/internal/model/hub"
	"goldset/internal/workspace"
	"goldset/scenarios"
)

// Pins returns the models that the set's config names.
func Pins(w *workspace.Workspace) (hub.Pins, error) { return workspace.Section[hub.Pins](w, "models") }

// Embedder opens the set's embedding model. Like [Tagger], it returns nil only if the config names none.
func Embedder(w *workspace.Workspace) (*bert.Embedder, error) {
	return open(w, "embed", bert.OpenEmbedder)
}

// Tagger opens the set's model for finding names.
func Tagger(w *workspace.Workspace) (*bert.Tagger, error) { return open(w, "ner", bert.OpenTagger) }

// Entailment opens the set's entailment model, or else the default one.
func Entailment(w *workspace.Workspace) (scenarios.Entailment, error) {
	entailer, err := open(w, "nli", bert.OpenEntailer)
	if err == nil && entailer == nil {
		return DefaultEntailment()
	}
	return entailmentBy(entailer, err)
}

// DefaultEntailment opens the default entailment model, as it was last pulled.
func DefaultEntailment() (scenarios.Entailment, error) {
	dir, err := hub.Cached(hub.DefaultNLI)
	if err != nil {
		return nil, hint.With(err, "run `goldset models pull nli`")
	}
	return entailmentBy(bert.OpenEntailer(dir, bert.Int8))
}

func entailmentBy(entailer *bert.Entailer, err error) (scenarios.Entailment, error) {
	if err != nil {
		return nil, err
	}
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
	}, nil
}

// base is where a model's relative path starts: the folder that holds the set.
func base(w *workspace.Workspace) string { return filepath.Dir(w.File()) }

// open returns nil if the set has no model for a use. It checks the model against its pin each time, while it loads.
func open[M any](w *workspace.Workspace, use string, load func(dir string, _ bert.Precision) (*M, error)) (*M, error) {
	u, err := useIn(w, use)
	if err != nil || u.pinned == nil {
		return nil, err
	}
	pin := u.pinned
	var model *M
	dir, err := pin.Dir(base(w))
	if err == nil {
		verified := make(chan error)
		go func() { verified <- pin.Verify(dir) }()
		model, err = load(dir, bert.Int8)
		err = cmp.Or(<-verified, err)
	}
	if err == nil {
		return model, nil
	}
	fix := "run `goldset models pull " + use + "`"
	if pin.Path != "" && (pin.SHA256 != "" || errors.Is(err, hub.ErrMissing)) {
		fix = "restore that folder, or pin one with `goldset models pull " + use + " --from FOLDER`"
	}
	return nil, hint.With(fmt.Errorf("the %s model, %s: %w", use, pin, err),
		"%s; `goldset models remove %s` does without it", fix, use)
}
