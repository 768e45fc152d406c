package model

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"goldset/internal/base/display"
	"goldset/internal/base/hint"
	"goldset/internal/model/bert"
	"goldset/internal/model/hub"
	"goldset/internal/workspace"
)

// Model is the model for one use.
type Model struct {
	Use string
	hub.Pin
	Dir string // where its files are; "" if not on this machine
}

// Progress follows a download.
type Progress func(task string, done, total int64)

// use is one job that a model can have in a set.
type use struct {
	name     string
	pinned   *hub.Pin // nil if the set has no model for it
	standard string
	try      func(ctx context.Context, dir string) error
}

func uses(pins hub.Pins) []use {
	return []use{
		{"embed", pins.Embed, hub.DefaultEmbed, trial(bert.OpenEmbedder, (*bert.Embedder).Embed, "hello")},
		{"ner", pins.NER, hub.DefaultNER, trial(bert.OpenTagger, (*bert.Tagger).Tag, "hello")},
		{"nli", pins.NLI, hub.DefaultNLI, trial(bert.OpenEntailer, (*bert.Entailer).Entail, bert.Pair{})},
	}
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

func useNamed(name string, pins hub.Pins) (use, error) {
	for _, u := range uses(pins) {
		if u.name == name {
			return u, nil
		}
	}
	return use{}, hint.With(fmt.Errorf("%q is not a use for a model", name),
		"name embed, ner or nli; another model is chosen with --from")
}

func useIn(w *workspace.Workspace, name string) (use, error) {
	pins, err := Pins(w)
	if err != nil {
		return use{}, err
	}
	return useNamed(name, pins)
}

// List returns the models that the set's config names.
func List(w *workspace.Workspace) ([]Model, error) {
	pins, err := Pins(w)
	var models []Model
	for _, u := range uses(pins) {
		if u.pinned != nil {
			dir, _ := u.pinned.Dir(base(w)) // "" says that it is missing
			models = append(models, Model{u.name, *u.pinned, dir})
		}
	}
	return models, err
}

// Pull is [Fetch] for a set, and pins the model in its config. With no from, a pinned model stays the same.
func Pull(ctx context.Context, w *workspace.Workspace, name, from string, progress Progress) (Model, error) {
	u, err := useIn(w, name)
	if err != nil {
		return Model{}, err
	}
	m, err := u.fetch(ctx, from, base(w), progress)
	if err != nil {
		return Model{}, err
	}
	if filepath.IsAbs(m.Path) && from != "" {
		m.Path = portablePath(w, m.Path)
	}
	if u.pinned != nil && *u.pinned == m.Pin {
		return m, nil
	}
	return m, writePin(w, name, &m.Pin)
}

// Remove takes the model for a use out of the set's config.
func Remove(w *workspace.Workspace, name string) error {
	u, err := useIn(w, name)
	if err != nil || u.pinned == nil {
		return err
	}
	return writePin(w, name, nil)
}

// portablePath makes a folder in the repository relative, so that it holds in every clone.
func portablePath(w *workspace.Workspace, dir string) string {
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		if inside, err := filepath.Rel(w.Repo.Root, resolved); err == nil && filepath.IsLocal(inside) {
			dir, _ = filepath.Rel(base(w), resolved) // cannot fail where the other did not
		}
	}
	return filepath.ToSlash(dir)
}

// Fetch brings the model for a use onto this machine, and checks that it runs.
// from is a name on the hub with an optional @revision, a folder, or "" for the default.
func Fetch(ctx context.Context, name, from string, progress Progress) (Model, error) {
	u, err := useNamed(name, hub.Pins{})
	if err != nil {
		return Model{}, err
	}
	return u.fetch(ctx, from, "", progress)
}

func (u use) fetch(ctx context.Context, from, base string, progress Progress) (Model, error) {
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
		err = hint.With(err, "if the change is meant, pin the model anew with `goldset models pull %s --from %s`",
			u.name, display.Shell(want.String()))
	}
	if err != nil {
		return Model{}, fmt.Errorf("the %s model, %s: %w", u.name, want, err)
	}
	return Model{u.name, pin, dir}, nil
}

func (u use) source(from string) (hub.Pin, error) {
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
		return hub.Pin{}, hint.With(fmt.Errorf("%s is not a folder", from),
			"give the folder that holds config.json and model.safetensors")
	}
	name, revision, _ := strings.Cut(strings.TrimPrefix(from, "https://huggingface.co/"), "@")
	return hub.Pin{Name: name, Revision: revision}, nil
}
