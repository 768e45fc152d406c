package goldset

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"goldset/internal/base/display"
	"goldset/internal/base/hint"
	"goldset/internal/model"
	"goldset/internal/model/bert"
	"goldset/internal/model/hub"
)

// ErrModelMissing means that the config names a model that has not been pulled here.
var ErrModelMissing = hub.ErrMissing

// ModelUses returns what a set can use a local model for: "embed" to compare
// texts, "ner" to find names to redact, and "nli" to judge entailment.
func ModelUses() []string { return []string{"embed", "ner", "nli"} }

// ModelPin names exactly one model: a revision on the Hugging Face hub, or a folder.
type ModelPin = hub.Pin

// Model is the model for one use.
type Model struct {
	Use string `json:"use"`
	ModelPin
	Dir string `json:"dir,omitempty"` // where its files are; "" if not on this machine
}

type modelUse struct {
	name     string
	pinned   *hub.Pin
	standard string
	try      func(ctx context.Context, dir string) error
}

func useOf(name string, pins hub.Pins) (modelUse, error) {
	switch name {
	case "embed":
		return modelUse{name, pins.Embed, hub.DefaultEmbed, trial(bert.OpenEmbedder, (*bert.Embedder).Embed, "hello")}, nil
	case "ner":
		return modelUse{name, pins.NER, hub.DefaultNER, trial(bert.OpenTagger, (*bert.Tagger).Tag, "hello")}, nil
	case "nli":
		open := func(dir string, _ bert.Precision) (*bert.Entailer, error) { return bert.OpenEntailer(dir) }
		return modelUse{name, pins.NLI, hub.DefaultNLI, trial(open, (*bert.Entailer).Entail, bert.Pair{})}, nil
	}
	return modelUse{}, hint.With(fmt.Errorf("%q is not a use for a model", name),
		"name embed, ner or nli; another model is chosen with --from")
}

// trial returns a function that loads a model and runs it on one input.
func trial[M, In, Out any](
	open func(string, bert.Precision) (M, error), run func(M, context.Context, []In) (Out, error), input In,
) func(context.Context, string) error {
	return func(ctx context.Context, dir string) error {
		model, err := open(dir, bert.Int8)
		if err == nil {
			_, err = run(model, ctx, []In{input})
		}
		return err
	}
}

// PullModel fetches the model for a use, checks that it runs, and pins it in
// the config, which it does not commit. from is a model's name on the hub, with
// an optional @revision, or a folder. If it is empty, the model is the one that
// the config pins already, or else the default.
func (s *Set) PullModel(ctx context.Context, use, from string) (Model, error) {
	pins, err := model.Pins(s.ws)
	if err != nil {
		return Model{}, err
	}
	u, err := useOf(use, pins)
	if err != nil {
		return Model{}, err
	}
	m, err := u.pull(ctx, from, model.Base(s.ws), s.opts.Progress)
	if err != nil {
		return Model{}, err
	}
	if filepath.IsAbs(m.Path) && from != "" {
		m.Path = s.portablePath(m.Path)
	}
	if u.pinned != nil && *u.pinned == m.ModelPin {
		return m, nil
	}
	return m, model.Pin(s.ws, use, &m.ModelPin)
}

// portablePath makes a folder in the repository relative, so that it holds in every clone.
func (s *Set) portablePath(dir string) string {
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		if inside, err := filepath.Rel(s.ws.Repo.Root, resolved); err == nil && filepath.IsLocal(inside) {
			dir, _ = filepath.Rel(model.Base(s.ws), resolved) // cannot fail where the other did not
		}
	}
	return filepath.ToSlash(dir)
}

// FetchModel is [Set.PullModel] with no set to pin the model in.
func FetchModel(ctx context.Context, use, from string, opts Options) (Model, error) {
	u, err := useOf(use, hub.Pins{})
	if err != nil {
		return Model{}, err
	}
	return u.pull(ctx, from, "", opts.Progress)
}

func (u modelUse) pull(ctx context.Context, from, base string, progress func(string, int64, int64)) (Model, error) {
	want, err := u.source(from)
	if err != nil {
		return Model{}, err
	}
	opts := hub.PullOptions{Base: base, Vet: bert.Vet}
	if progress != nil {
		opts.Progress = func(file string, done, total int64) {
			if total >= 1e6 {
				file += fmt.Sprintf(" (%d MB)", total/1e6)
			}
			progress("Fetching the "+u.name+" model: "+file, done, max(total, 0))
		}
	}
	pin, dir, err := hub.Pull(ctx, want, opts)
	if err == nil {
		err = u.try(ctx, dir)
	}
	if errors.Is(err, hub.ErrChecksum) && want.SHA256 != "" && hint.Of(err) == "" {
		err = hint.With(err, "if the change is meant, pin the model anew with `goldset models pull %s --from %s`", u.name, display.Shell(want.String()))
	}
	if err != nil {
		return Model{}, fmt.Errorf("the %s model, %s: %w", u.name, want, err)
	}
	return Model{u.name, pin, dir}, nil
}

func (u modelUse) source(from string) (hub.Pin, error) {
	info, err := os.Stat(from)
	switch {
	case from == "" && u.pinned != nil:
		return *u.pinned, nil
	case from == "":
		return hub.Pin{Name: u.standard}, nil
	case err == nil && info.IsDir():
		dir, err := filepath.Abs(from)
		return hub.Pin{Path: dir}, err
	case err == nil || filepath.IsAbs(from) || strings.HasPrefix(from, "."):
		return hub.Pin{}, hint.With(fmt.Errorf("%s is not a folder", from), "give the folder that holds config.json and model.safetensors")
	}
	name, revision, _ := strings.Cut(strings.TrimPrefix(from, "https://huggingface.co/"), "@")
	return hub.Pin{Name: name, Revision: revision}, nil
}

// Models returns the models that the config names.
func (s *Set) Models() []Model {
	models := []Model{}
	pins, _ := model.Pins(s.ws) // Open has checked them
	for _, use := range ModelUses() {
		if u, _ := useOf(use, pins); u.pinned != nil {
			dir, _ := u.pinned.Dir(model.Base(s.ws))
			models = append(models, Model{use, *u.pinned, dir})
		}
	}
	return models
}

// RemoveModel has the set do without a model for a use. Its files stay in the cache.
func (s *Set) RemoveModel(use string) error {
	pins, _ := model.Pins(s.ws) // Open has checked them
	if u, err := useOf(use, pins); u.pinned == nil {
		return err
	}
	return model.Pin(s.ws, use, nil)
}
