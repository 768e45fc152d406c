package export

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"goldset/casefile"
)

func TestTextReachesTheProviderUnchanged(t *testing.T) {
	t.Parallel()
	byID := map[string]*item{}
	var items []*item
	for _, text := range awkward {
		exact := assertion(t, casefile.Equals, text)
		alone := caseItem(text, nil, exact, assertion(t, casefile.MustMention, text))
		alone.Case.Intent, alone.Intent = text, text
		past := caseItem("and then?", []casefile.Turn{{Role: "user", Content: text}, {Role: "assistant", Content: text}},
			assertion(t, casefile.MustNotMention, text))
		items, byID[alone.ID], byID[past.ID] = append(items, alone, past), alone, past
	}
	const prompts = `prompts: ["{{input}}", "{{messages | dump}}", '[{"role": "user", "content": "{{input}}"}]']` + "\nproviders: [echo]\n"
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
				var turns []casefile.Turn
				_ = json.Unmarshal([]byte(row.Output), &turns)
				all := messages(it.Case)
				unchanged := []bool{
					row.Output == it.Case.Input && result.Get("success").Bool(),
					slices.Equal(turns, all),
					slices.Equal(turns, all[len(all)-1:]),
				}[result.Get("promptIdx").Int()]
				if !unchanged || row.Digest != DigestPrefix+it.Digest {
					t.Errorf("%q through %s arrived as %q (%s)", all, result.Get("prompt.label"), row.Output, result.Get("error"))
				}
			}
		})
	}
}

func TestScriptsHoldNoTemplateTags(t *testing.T) {
	for _, script := range []string{actionsScript(), memoryScript()} {
		if body := strings.TrimSpace(script); interpreted(body) || !strings.Contains(body, "\nreturn ") {
			t.Errorf("promptfoo would not run this as written:\n%.200s", body)
		}
	}
}

func TestPromptfooHeaderSaysWhatTheFileIs(t *testing.T) {
	from := sample
	from.golden, from.name = false, "two\nlines"
	got := string(written(t, Promptfoo, from, everyKind(t, "cancel")))
	want := promptfooBanner + "\n# set: two lines (9d1c)\n# version: 1.2.0\n# commit: c0ffee\n# golden: false\n- description:"
	if !strings.HasPrefix(got, want) || strings.Contains(got, "golden: true") {
		t.Errorf("got\n%s", got)
	}
}
