package traffic

import (
	"cmp"
	"errors"
	"fmt"
	"sync"

	"goldset/internal/model"
	"goldset/internal/model/bert"
	"goldset/internal/model/hub"
	"goldset/internal/traffic/redact"
	"goldset/internal/workspace"
)

// Redactor returns the redactor that the set's config describes, with what this
// clone has masked. If the config names a model that is missing or damaged, it fails.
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

// AvailableRedactor is [Redactor] without the model, if this machine lacks it. It
// suits a check on a server, and nothing that stores text.
func AvailableRedactor(w *workspace.Workspace) (*redact.Redactor, error) {
	redactor, err := Redactor(w)
	if errors.Is(err, hub.ErrMissing) {
		redactor, _, err = rules(w)
	}
	return redactor, err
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
	private, err := readPrivate(w)
	if err != nil {
		return nil, nil, err
	}
	pins, err := model.Pins(w)
	return redactor.WithPrivate(private), pins.NER, err
}

func modelID(pin hub.Pin) string { return cmp.Or(pin.SHA256, pin.String()) }

// lastTagger keeps the model for a command that asks for a redactor more than once.
var lastTagger struct {
	sync.Mutex
	set   *workspace.Workspace
	pin   hub.Pin
	model *bert.Tagger
}
