package export

import (
	"bytes"
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"goldset/casefile"
	"goldset/internal/suite/chat"
	"goldset/internal/suite/check"
)

func TestTextReachesTheProviderUnchanged(t *testing.T) {
	t.Parallel()
	byID := map[string]*item{}
	var items []*item
	for _, text := range awkward {
		exact := assertion(t, casefile.Equals, text)
		alone := caseItem(text, nil, exact, assertion(t, casefile.MustMention, text))
		alone.Intent = text
		past := agentCase(t, text)
		items, byID[alone.ID], byID[past.ID] = append(items, alone, past), alone, past
	}
	const prompts = `prompts: ["{{input}}", "{{messages | dump}}", '[{"role": "user", "content": "{{input}}"}]']` +
		"\nproviders: [echo]\n"
	for name, how := range map[string]struct {
		config string
		args   []string
	}{
		"from the config":       {prompts + "tests: file://suite.yaml\n", nil},
		"from the command line": {prompts, []string{"-t", "suite.yaml"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			results, rows := runPromptfoo(t, map[string][]byte{
				"suite.yaml": written(t, Promptfoo, sample, items...), "promptfooconfig.yaml": []byte(how.config),
			}, how.args...)
			if len(rows) != 3*len(items) {
				t.Fatalf("%d results for %d tests and 3 prompts", len(rows), len(items))
			}
			if bytes.Contains(results, []byte(envValue)) {
				t.Error("logged text read an environment variable")
			}
			for i, result := range gjson.GetBytes(results, "results.results").Array() {
				row, it := rows[i], byID[rows[i].ID]
				var turns []chat.Message
				_ = json.Unmarshal([]byte(row.Output), &turns)
				all := chat.Messages(it.Case.History, it.Case.Input)
				unchanged := []bool{
					row.Output == it.Case.Input && result.Get("success").Bool(),
					reflect.DeepEqual(turns, all),
					reflect.DeepEqual(turns, all[len(all)-1:]),
				}[result.Get("promptIdx").Int()]
				if !unchanged || row.Digest != check.DigestPrefix+it.Digest {
					t.Errorf("%v through %s arrived as %q (%s)",
						all, result.Get("prompt.label"), row.Output, result.Get("error"))
				}
			}
		})
	}
}

func TestAProviderGetsAllThatTheAgentSaw(t *testing.T) {
	t.Parallel()
	var items []*item
	for _, text := range awkward {
		items = append(items, agentCase(t, text))
	}
	results, rows := runPromptfoo(t, map[string][]byte{
		"suite.yaml": written(t, Promptfoo, sample, items...), "vars.js": testdata(t, "vars.js"),
		"promptfooconfig.yaml": []byte("prompts: ['{{context}}|{{plan}}']\nproviders: [file://vars.js]\n"),
	}, "-t", "suite.yaml")
	for i, result := range gjson.GetBytes(results, "results.results").Array() {
		text, got := awkward[result.Get("testIdx").Int()], gjson.Parse(rows[i].Output)
		want := map[string]string{
			"prompt": "[kb-7] " + text + "|" + text, "vars.documents.0.text": text, "vars.tags.0": text,
			"vars.tool_results.0.result": text, "vars.tool_results.0.args.@keys.0": text, "vars.vars_input": "mine",
			"vars.plan": text,
		}
		if !interpreted(strings.TrimRight(text, "\n")) || strings.HasPrefix(text, "Dear") {
			want["types"] = "string,string,string"
		}
		for path, value := range want {
			if got.Get(path).Str != value {
				t.Errorf("%q: %s is %q (%s)", text, path, got.Get(path).Str, rows[i].Error)
			}
		}
	}
}

func TestScriptHoldsNoTemplateTag(t *testing.T) {
	if body := strings.TrimSpace(judgeScript); interpreted(body) || !strings.Contains(body, "\nreturn ") {
		t.Errorf("promptfoo would not run this as written:\n%s", body)
	}
}

func TestPromptfooHeaderSaysWhatTheFileIs(t *testing.T) {
	from := sample
	from.golden, from.name = false, "two\nlines"
	got := string(written(t, Promptfoo, from, everyKind(t, "cancel")))
	want := promptfooBanner +
		"\n# set: two lines (9d1c)\n# version: 1.2.0\n# commit: c0ffee\n# golden: false\n- description:"
	if !strings.HasPrefix(got, want) || strings.Contains(got, "golden: true") {
		t.Errorf("got\n%s", got)
	}
}
