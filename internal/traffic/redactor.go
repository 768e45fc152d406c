package traffic

import (
	"cmp"
	"fmt"
	"sync"

	"goldset/internal/model"
	"goldset/internal/model/bert"
	"goldset/internal/model/hub"
	"goldset/internal/traffic/redact"
	"goldset/internal/workspace"
)

// Redactor returns the redactor that the set's config describes. If that names
// a model which is missing or damaged, it fails.
func Redactor(w *workspace.Workspace) (*redact.Redactor, error) {
	redactor, pin, err := rules(w)
	if err != nil || pin == nil {
		return redactor, err
	}
	lastTagger.Lock()
	defer lastTagger.Unlock()
	if lastTagger.model == nil || lastTagger.pin != *pin || lastTagger.set != w {
		lastTagger.model, err = model.Tagger(w)
		if err != nil {
			return nil, err
		}
		lastTagger.pin, lastTagger.set = *pin, w
	}
	return redactor.With(lastTagger.model, modelID(*pin)), nil
}

// Fingerprint returns the fingerprint of [Redactor] without loading a model.
func Fingerprint(w *workspace.Workspace) (string, error) {
	redactor, pin, err := rules(w)
	if err != nil {
		return "", err
	}
	if pin != nil {
		redactor = redactor.With(nil, modelID(*pin))
	}
	return redactor.Fingerprint(), nil
}

// rules returns the redactor without its model, and the model's pin if there is one.
func rules(w *workspace.Workspace) (*redact.Redactor, *hub.Pin, error) {
	config, err := workspace.Section[redact.Config](w, "redact")
	if err != nil {
		return nil, nil, err
	}
	redactor, err := redact.New(config)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", w.Path(workspace.ConfigFile), err)
	}
	pins, err := model.Pins(w)
	return redactor, pins.NER, err
}

func modelID(pin hub.Pin) string { return cmp.Or(pin.SHA256, pin.String()) }

// lastTagger keeps the model for a command that asks for a redactor more than once.
var lastTagger struct {
	sync.Mutex
	set   *workspace.Workspace
	pin   hub.Pin
	model *bert.Tagger
}
