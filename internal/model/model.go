// Package model opens the local models that a set's config names.
package model

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"goldset/internal/base/files"
	"goldset/internal/base/hint"
	"goldset/internal/base/yamlfile"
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
	return openModel(w, "embed", pins.Embed, func(dir string) (*bert.Embedder, error) { return bert.OpenEmbedder(dir, bert.Int8) })
}

// Tagger opens the set's model for finding names.
func Tagger(w *workspace.Workspace) (*bert.Tagger, error) {
	pins, err := Pins(w)
	if err != nil {
		return nil, err
	}
	return openModel(w, "ner", pins.NER, func(dir string) (*bert.Tagger, error) { return bert.OpenTagger(dir, bert.Int8) })
}

// Entailer opens the set's entailment model.
func Entailer(w *workspace.Workspace) (*bert.Entailer, error) {
	pins, err := Pins(w)
	if err != nil {
		return nil, err
	}
	return openModel(w, "nli", pins.NLI, bert.OpenEntailer)
}

// Base is where a model's relative path starts: the folder that holds the set.
func Base(w *workspace.Workspace) string { return filepath.Dir(w.File()) }

// openModel checks the model against its pin each time, while it loads.
func openModel[M any](w *workspace.Workspace, use string, pin *hub.Pin, open func(dir string) (*M, error)) (*M, error) {
	if pin == nil {
		return nil, nil
	}
	var model *M
	dir, err := pin.Dir(Base(w))
	if err == nil {
		verified := make(chan error)
		go func() { verified <- pin.Verify(dir) }()
		model, err = open(dir)
		err = cmp.Or(<-verified, err)
	}
	if err == nil {
		return model, nil
	}
	fix := "run `goldset models pull " + use + "`"
	if pin.Path != "" && (pin.SHA256 != "" || errors.Is(err, hub.ErrMissing)) {
		fix = "restore that folder, or pin one with `goldset models pull " + use + " --from FOLDER`"
	}
	return nil, hint.With(fmt.Errorf("the %s model, %s: %w", use, pin, err), "%s; `goldset models remove %s` does without it", fix, use)
}

// Pin pins the model for a use in config.yaml, or with nil removes it.
// Comments stay. It does not commit.
func Pin(w *workspace.Workspace, use string, pin *hub.Pin) error {
	unlock, err := w.Lock()
	if err != nil {
		return err
	}
	defer unlock()
	data, err := files.ReadText(w.File(workspace.ConfigFile))
	if errors.Is(err, os.ErrNotExist) {
		return hint.With(err, "add %s to the sparse checkout", w.Path())
	} else if err != nil {
		return err
	}
	doc, err := yamlfile.Parse(w.Path(workspace.ConfigFile), data)
	if err != nil {
		return err
	}
	models := &yaml.Node{Kind: yaml.MappingNode}
	if i := yamlfile.KeyIndex(doc.Root, "models"); i >= 0 {
		models.Content = doc.Root.Content[i+1].Content
	}
	if err := setPin(models, use, pin); err != nil {
		return err
	}
	if len(models.Content) == 0 {
		return w.SetConfig("models", "")
	}
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	if err := encoder.Encode(models); err != nil {
		return err
	}
	// SetConfig leaves in place the comments that follow the last value.
	lines := strings.Split(text.String(), "\n")
	for last := ""; last == "" || last[0] == '#'; last = strings.TrimSpace(lines[len(lines)-1]) {
		lines = lines[:len(lines)-1]
	}
	return w.SetConfig("models", "\n  "+strings.Join(lines, "\n  "))
}

func setPin(models *yaml.Node, use string, pin *hub.Pin) error {
	i := yamlfile.KeyIndex(models, use)
	if pin == nil {
		if i >= 0 {
			models.Content = slices.Delete(models.Content, i, i+2)
		}
		return nil
	}
	value := new(yaml.Node)
	if err := value.Encode(pin); err != nil {
		return err
	}
	if i < 0 {
		models.Content = append(models.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: use}, value)
		return nil
	}
	old := models.Content[i+1]
	for j := 0; j < len(value.Content); j += 2 {
		if k := yamlfile.KeyIndex(old, value.Content[j].Value); k >= 0 {
			value.Content[j], value.Content[j+1].LineComment = old.Content[k], old.Content[k+1].LineComment
		}
	}
	models.Content[i].LineComment = cmp.Or(models.Content[i].LineComment, old.LineComment)
	models.Content[i+1] = value
	return nil
}
