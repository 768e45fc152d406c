//go:build extended

package export

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"goldset/casefile"
	"goldset/internal/model/openai/openaitest"
	"goldset/report"
)

// These tests need the Python packages that .ci/extended installs.

func TestRunnersLoadTheirFormats(t *testing.T) {
	items := []*item{
		caseItem("no contract", nil),
		caseItem("only a tool", []casefile.Turn{{Role: "tool", Content: "{}"}}, assertion(t, casefile.ToolCalled, "lookup")),
		caseItem("wrong answer", nil, assertion(t, casefile.MustMention, "refund")),
	}
	items = append(items, agentCase(t, "text"))
	const wrong = 4
	for _, text := range awkward {
		items = append(items, everyKind(t, text))
	}
	for _, format := range []report.Format{DeepEval, Inspect, OpenAI, Langfuse, LangSmith} {
		t.Run(string(format), func(t *testing.T) {
			file := written(t, format, sample, items...)
			dir := folder(t, map[string][]byte{"suite.jsonl": file, "load.py": testdata(t, "load.py")})
			var log bytes.Buffer
			cmd := offline(t, dir, "python", "load.py", string(format), "suite.jsonl")
			cmd.Stderr = &log
			out, err := cmd.Output()
			var seen []struct {
				Input    string
				Passed   bool
				Calls    []casefile.ToolCall
				Context  []string
				Metadata readLabel
			}
			if err != nil || json.Unmarshal(out, &seen) != nil || len(seen) != len(items) {
				t.Fatalf("%v\n%s\n%s", err, out, &log)
			}
			if format == DeepEval && !slices.Equal(seen[wrong-1].Context, []string{"text"}) {
				t.Errorf("DeepEval's retrieval context is %q", seen[wrong-1].Context)
			}
			for i, got := range seen {
				if got.Input != items[i].Case.Input || !got.Metadata.names(items[i], true) {
					t.Errorf("%q was loaded as %+v", items[i].Case.Input, got)
				}
				if format == Inspect && got.Passed != (i >= wrong) {
					t.Errorf("Inspect's verdict on %q is %v", got.Input, got.Passed)
				}
				if format == DeepEval && i >= wrong && !bytes.Contains(got.Calls[0].Args, []byte("9007199254740993")) {
					t.Errorf("DeepEval expects the call %s", got.Calls)
				}
			}
		})
	}
}

// obedient is a chat API whose model says a thing only while its prompt tells it to.
func obedient(w http.ResponseWriter, r *http.Request) {
	request, _ := io.ReadAll(r.Body)
	answer := "Hello."
	for _, rule := range [][2]string{
		{"Always give the tracking link.", " Here is your tracking link."},
		{"Always state the cancellation date.", " Your Cancellation Date is Friday."},
		{"Always sign off with your name.", " Sam"},
	} {
		if bytes.Contains(request, []byte(rule[0])) {
			answer += rule[1]
		}
	}
	if !bytes.Contains(request, []byte("Never repeat a placeholder.")) {
		answer += " Order {{order number}}."
	}
	openaitest.Say(answer)(w, r)
}

func TestMutevalFindsTheRuleThatNoCaseGuards(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(obedient))
	defer server.Close()
	dir := folder(t, map[string][]byte{
		"suite.yaml": written(t, Promptfoo, sample,
			caseItem("where is {{Order Number}}?", nil, assertion(t, casefile.MustMention, "tracking"),
				assertion(t, casefile.MustNotClaim, "{{Order Number}}")),
			caseItem("cancel my plan", nil, assertion(t, casefile.Regex, `(?i)cancel.+date`),
				assertion(t, casefile.ToolCalled, "lookup"))),
		"promptfooconfig.yaml": []byte(`prompts:
  - |
    Always give the tracking link.
    Always state the cancellation date.
    Never repeat a placeholder.
    Always sign off with your name.
    {{input}}
providers: [openai:gpt-4o-mini]
tests: file://suite.yaml
`)})
	cmd := exec.CommandContext(t.Context(), "muteval", "run", "--promptfoo", "promptfooconfig.yaml",
		"--base-url", server.URL, "--operators", "drop_instruction_lines", "--json", "report.json")
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "OPENAI_API_KEY=none", "NO_PROXY=127.0.0.1")
	log, err := cmd.CombinedOutput()
	report, _ := os.ReadFile(filepath.Join(dir, "report.json"))
	if err != nil {
		t.Fatalf("%v\n%s", err, log)
	}
	survivors := gjson.GetBytes(report, "survivors.#.description").Array()
	if gjson.GetBytes(report, "killed").Int() != 3 ||
		len(survivors) != 1 || !strings.Contains(survivors[0].Str, "sign off") {
		t.Errorf("want three mutants caught, and the unguarded rule's to survive:\n%s", report)
	}
}
