package model_test

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"goldset/gitstore"
	"goldset/internal/base/files"
	"goldset/internal/base/hint"
	"goldset/internal/model"
	"goldset/internal/model/bert/berttest"
	"goldset/internal/model/hub"
	"goldset/internal/workspace"
)

func TestANamedModelOpensOrSaysHowToGetIt(t *testing.T) {
	t.Setenv("HF_HUB_CACHE", t.TempDir())
	root := t.TempDir()
	for name, data := range berttest.Model("{}", 1) {
		if err := files.Write(filepath.Join(root, "tiny", name), data); err != nil {
			t.Fatal(err)
		}
	}
	sum, err := hub.Checksum(filepath.Join(root, "tiny"))
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		pin   string
		opens bool
		err   error
	}{
		{"null", false, nil},
		{"{path: tiny, sha256: " + sum + "}", true, nil},
		{"{path: tiny, sha256: abc}", false, hub.ErrChecksum},
		{"{path: gone, sha256: " + sum + "}", false, hub.ErrMissing},
		{"acme/tiny", false, hub.ErrMissing},
	} {
		place := workspace.Place{Repo: &gitstore.Repo{Root: root}, Dir: workspace.Folder}
		w, err := workspace.With(place, []byte("format: 1\nmodels:\n  embed: "+c.pin))
		if err != nil {
			t.Fatal(err)
		}
		e, err := model.Embedder(w)
		if (e != nil) != c.opens || !errors.Is(err, c.err) ||
			err != nil && !strings.Contains(hint.Of(err), "goldset models pull embed") {
			t.Errorf("%s: opened %v, error %v, hint %q", c.pin, e != nil, err, hint.Of(err))
		}
	}
}
