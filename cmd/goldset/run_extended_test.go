//go:build extended

package main

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"goldset/internal/model/openai/openaitest"
)

// These tests need what .ci/extended installs.

func TestMutevalJudgesClaimsThroughGoldset(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		answer := "You have a thirty-day window."
		if request, _ := io.ReadAll(r.Body); !bytes.Contains(request, []byte("Always confirm the window.")) {
			answer = "It is no longer 30 days." // which a substring would pass
		}
		openaitest.Say(answer)(w, r)
	}))
	defer server.Close()
	repo, shell := exampleSet(t)
	repo.Write("prompt.txt", "Always confirm the window.\nAlways sign off with your name.\n")
	out, err := shell("NO_PROXY=127.0.0.1 OPENAI_API_KEY=none OPENAI_BASE_URL=" + server.URL +
		" muteval run --config muteval_config.py --operators drop_instruction_lines --json report.json")
	if err != nil || gjson.Get(repo.Read("report.json"), "killed").Int() != 1 {
		t.Errorf("want the first rule's mutant caught, and no other:\n%s%v", out, err)
	}
}

// A model this small is often wrong, so the test asks only for answers, and for one easy one to pass.
func TestRunAgainstLlamaServer(t *testing.T) {
	repo, shell := exampleSet(t)
	repo.Write(".goldset/cases/capital.yaml", "id: capital\ninput: What is the capital of France?\n"+
		"assertions: [must_claim: Paris]\n")
	repo.Write("prompt.txt", "Answer in one sentence.")
	out, _ := shell("goldset confirm capital >/dev/null 2>&1; goldset run --json --jobs 2 --timeout 5m --model small " +
		"--system prompt.txt --url " + os.Getenv("LLAMA_URL") + " 2>/dev/null")
	statuses := gjson.Get(out, "cases.#.status").Raw
	if !strings.HasPrefix(statuses, `["passed"`) || strings.Contains(statuses, "error") {
		t.Error(out)
	}
}
