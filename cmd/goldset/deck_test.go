package main

import (
	"net/http"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"goldset"
	fake "goldset/internal/model/openai/openaitest"
	"goldset/internal/testkit/testrepo"
)

// serveJudge points a script at a model on loopback that gives every card one
// label, after a rate limit on the first request.
func serveJudge(t *testing.T) func(*testscript.TestScript, bool, []string) {
	return func(ts *testscript.TestScript, _ bool, args []string) {
		ts.Setenv("OPENAI_BASE_URL", fake.New(t, func(r *fake.Request) http.HandlerFunc {
			if r.Number == 0 {
				return fake.Fail(http.StatusTooManyRequests, "rate_limit_exceeded", "slow down", "Retry-After-Ms", "5")
			}
			return fake.Say(`{"reason": "a hunch", "label": "` + args[0] + `"}`)
		}).URL)
	}
}

func TestADeckIsGradedOnATerminal(t *testing.T) {
	repo := testrepo.New(t)
	set, _, err := goldset.Init(repo.Dir, "", goldset.Options{Key: repo.Key, Env: repo.Env})
	must(t, err)
	repo.Write(".goldset/reviews/r.yaml", "tasks: [t]\ncuration_sample_size: 3\n")
	var rows string
	for _, input := range []string{"one", "two", "three"} {
		rows += `{"task": "t", "kind": "transformation", "input": "` + input + ` for Zebulon", "output": {"a": 1, "b": 2}}` + "\n"
	}
	_, err = set.AddOutputs(goldset.Recording{Version: "v1", Files: []string{"-"}, Stdin: strings.NewReader(rows)})
	must(t, err)
	sitting := func(typed string, want ...string) {
		t.Helper()
		d, err := set.CurationDeck("r", "")
		must(t, err)
		var screen strings.Builder
		a := newApp(strings.NewReader(typed), &screen, &screen)
		must(t, a.askDeck(set, d))
		must(t, a.finish())
		for _, text := range want {
			if !strings.Contains(screen.String(), text) {
				t.Fatalf("want %q in:\n%s", text, screen.String())
			}
		}
	}

	sitting("x Zebulon\nz\ng\nk\nb too high\n2\nq\nn\n", "not one of the choices", "draft    good", "Card 2 of 3", "Saved as drafts")
	if repo.Git("ls-files", ".goldset/verdicts") != "" {
		t.Fatal("a draft was committed")
	}
	sitting("s\ng\ny\n", "bad in b (too high)", "Saved 2 verdicts")
	if commit := repo.Git("show", "HEAD"); !strings.Contains(commit, `"fields":["b"]`) || strings.Contains(commit, "Zebulon") {
		t.Error(commit)
	}
}
