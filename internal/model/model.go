// Package model pulls, pins and opens the local models of a set.
package model

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"

	"goldset/internal/base/hint"
	"goldset/internal/model/bert"
	"goldset/internal/model/hub"
	"goldset/internal/workspace"
)

// Pins returns the models that the set's config names.
func Pins(w *workspace.Workspace) (hub.Pins, error) { return workspace.Section[hub.Pins](w, "models") }

// Embedder opens the set's embedding model. Like [Tagger] and [Entailer],
// it returns nil only if the config names none.
func Embedder(w *workspace.Workspace) (*bert.Embedder, error) {
	pins, err := Pins(w)
	if err != nil {
		return nil, err
	}
	return openModel(w, "embed", pins.Embed, bert.OpenEmbedder)
}

// Tagger opens the set's model for finding names.
func Tagger(w *workspace.Workspace) (*bert.Tagger, error) {
	pins, err := Pins(w)
	if err != nil {
		return nil, err
	}
	return openModel(w, "ner", pins.NER, bert.OpenTagger)
}

// Entailer opens the set's entailment model.
func Entailer(w *workspace.Workspace) (*bert.Entailer, error) {
	pins, err := Pins(w)
	if err != nil {
		return nil, err
	}
	return openModel(w, "nli", pins.NLI, bert.OpenEntailer)
}

// DefaultEntailer opens the default entailment model, as it was last pulled.
func DefaultEntailer() (*bert.Entailer, error) {
	dir, err := hub.Cached(hub.DefaultNLI)
	if err != nil {
		return nil, hint.With(err, "run `goldset models pull nli`")
	}
	return bert.OpenEntailer(dir, bert.Int8)
}

// base is where a model's relative path starts: the folder that holds the set.
func base(w *workspace.Workspace) string { return filepath.Dir(w.File()) }

// openModel checks the model against its pin each time, while it loads.
func openModel[M any](
	w *workspace.Workspace, use string, pin *hub.Pin, open func(dir string, _ bert.Precision) (*M, error),
) (*M, error) {
	if pin == nil {
		return nil, nil
	}
	var model *M
	dir, err := pin.Dir(base(w))
	if err == nil {
		verified := make(chan error)
		go func() { verified <- pin.Verify(dir) }()
		model, err = open(dir, bert.Int8)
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
