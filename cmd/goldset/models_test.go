package main

import (
	"net/http/httptest"
	"path/filepath"

	"github.com/rogpeppe/go-internal/testscript"

	"goldset/internal/base/files"
	"goldset/internal/model/bert/berttest"
	"goldset/internal/model/hub"
	"goldset/internal/model/hub/hubtest"
)

// serveModels gives a script a hub with tiny random models under the default
// names, acme/other and acme/gpt. It also leaves acme/other in each named folder.
func serveModels(ts *testscript.TestScript, _ bool, folders []string) {
	var h hubtest.Hub
	other := berttest.Model(berttest.Tags, 2)
	h.Publish(hub.DefaultEmbed, berttest.Model("{}", 1))
	h.Publish(hub.DefaultNER, berttest.Model(berttest.Tags, 1))
	h.Publish(hub.DefaultNLI, berttest.Model(berttest.Inferences, 1))
	h.Publish("acme/other", other)
	h.Publish("acme/gpt", map[string][]byte{"config.json": []byte(`{"model_type": "gpt2"}`)})
	server := httptest.NewServer(&h)
	ts.Defer(server.Close)
	ts.Setenv("HF_ENDPOINT", server.URL)
	ts.Setenv("HF_HOME", ts.MkAbs(".tmp/hf"))
	for _, folder := range folders {
		for name, data := range other {
			ts.Check(files.Write(filepath.Join(ts.MkAbs(folder), name), data))
		}
	}
}
