package export

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"gopkg.in/yaml.v3"
	"pgregory.net/rapid"

	"goldset/casefile"
	"goldset/internal/base/display"
	"goldset/internal/suite/check"
	"goldset/internal/traffic/standin"
	"goldset/report"
	"goldset/scenarios"
)

// readLabel is the metadata of a data set's row.
type readLabel struct {
	ID          string               `json:"goldset_id"`
	Digest      string               `json:"goldset_digest"`
	Golden      bool                 `json:"golden"`
	Tier        casefile.Tier        `json:"trust_tier"`
	Role        casefile.Role        `json:"set_role"`
	Assertions  []casefile.Assertion `json:"assertions"`
	NotEnforced []casefile.Kind      `json:"not_enforced"`
}

func (l readLabel) names(it *item, golden bool) bool {
	return l.ID == it.ID && l.Digest == check.DigestPrefix+it.Digest && l.Golden == golden && l.Tier == it.Tier &&
		l.Role == it.Role && slices.Equal(l.Assertions, it.Case.Assertions)
}

func TestTextReadsBackFromYAML(t *testing.T) {
	texts := slices.Clone(awkward)
	for seed := range 500 {
		texts = append(texts, rapid.String().Example(seed))
	}
	for _, text := range texts {
		var tests []struct{ Description string }
		var fromInert string
		it := caseItem("x", nil)
		it.ID, it.Intent = "", "a"+text+"z"
		file := written(t, Promptfoo, sample, it)
		literal := inert(string(casefile.AppendString(nil, text)))
		err := errors.Join(yaml.Unmarshal(file, &tests), json.Unmarshal([]byte(literal), &fromInert))
		if err != nil || tests[0].Description != shown(it.Intent) || fromInert != text ||
			display.Text(string(file)) != string(file) {
			t.Errorf("%q was written as %s: %v", text, file, err)
		}
	}
}

func TestJSONLHoldsEveryFieldOfTheFile(t *testing.T) {
	full := everyKind(t, "cancel <now>")
	full.Case.Suggestion = "Go to settings."
	full.Case.Source = casefile.Source{Entry: "1042", Count: 3, Reasons: []string{"medoid"}}
	agent := agentCase(t, "text")
	memory := scenarioItem(scenarios.Recall(scenarios.Fact{User: "u1", Field: "plan", Value: "Pro"}))
	for it, fields := range map[*item]any{full: full.Case, agent: agent.Case, memory: memory.Scenario} {
		object, _ := json.Marshal(fields)
		object = fmt.Appendf(object[:len(object)-1], `,"golden":true,"goldset_digest":"sha256:%s"}`, it.Digest)
		want, _ := casefile.Canonical(object)
		if got, err := casefile.Canonical(written(t, JSONL, sample, it)); err != nil || !bytes.Equal(got, want) {
			t.Errorf("got  %s (%v)\nwant %s", got, err, want)
		}
	}
}

func TestDataSetsCarryAndDiscloseTheWholeContract(t *testing.T) {
	for format, want := range map[report.Format]struct {
		input    string
		enforced int
	}{
		DeepEval: {"input", 0}, Inspect: {"input.2.content", 1}, OpenAI: {"input.2.content", 1},
		Langfuse: {"input.input", 0}, LangSmith: {"inputs.input", 0},
	} {
		c, _ := codecOf(format)
		for i, text := range awkward {
			it, from := everyKind(t, text), origin{name: "support", golden: i%2 == 0}
			it.Case.Suggestion = "a logged answer"
			row := written(t, format, from, it)
			var got readLabel
			err := json.Unmarshal([]byte(gjson.GetBytes(row, c.label).Raw), &got)
			if err != nil || !got.names(it, from.golden) || gjson.GetBytes(row, want.input).Str != text ||
				len(got.NotEnforced) != len(it.Case.Assertions)-want.enforced ||
				!bytes.Contains(row, []byte("How can I help?")) || bytes.Contains(row, []byte(it.Case.Suggestion)) {
				t.Errorf("%s of %q: %s (%v)", format, text, row, err)
			}
		}
	}
}

func TestEachFormatPassesWhatAnAgentSaw(t *testing.T) {
	const object = `{"x":"x"}`
	for format, want := range map[report.Format]map[string]string{
		DeepEval: {
			"retrieval_context.0": "x", "additional_metadata.history.1.tool_calls.0.result": object,
			"additional_metadata.vars.plan": "x", "additional_metadata.tool_results.0.name": "cancel",
		},
		OpenAI: {
			"input.0.content":                         "Context:\n[kb-7] x\n\nVariables: " + string(agentCase(t, "x").Case.Vars),
			"input.2.tool_calls.0.function.arguments": object, "input.2.tool_calls.0.id": "call00001",
			"input.3.tool_call_id": "call00001", "input.3.content": object, "metadata.tool_results.0.result": "x",
		},
		Inspect:   {"input.2.tool_calls.0.arguments.x": "x", "input.3.role": "tool", "input.3.function": "lookup"},
		Langfuse:  {"input.messages.2.role": "tool", "input.context.0.id": "kb-7", "input.vars.plan": "x"},
		LangSmith: {"inputs.messages.2.role": "tool", "inputs.tool_results.0.result": "x"},
	} {
		row := written(t, format, sample, agentCase(t, "x"))
		for path, value := range want {
			if got := gjson.GetBytes(row, path).String(); got != value {
				t.Errorf("%s has %q at %s: %s", format, got, path, row)
			}
		}
	}
}

func TestPromptfooVarsKeepEveryDigit(t *testing.T) {
	it := caseItem("x", nil)
	it.Case.Vars = []byte(`{"big":9007199254740993,"small":7,"text":"9007199254740993"}`)
	const want = "big: \"9007199254740993\"\n"
	file := string(written(t, Promptfoo, sample, it))
	if !strings.Contains(file, want) || !strings.Contains(file, "small: 7\n") {
		t.Error(file)
	}
}

func TestEveryFormatFillsStandInsAndKeepsTheSignedDigest(t *testing.T) {
	from, it := sample, agentCase(t, "[EMAIL_1]")
	from.standIns, _ = standin.New(standin.Config{Enabled: true})
	for _, c := range codecs {
		file := written(t, c.format, from, it)
		err := verify("suite", file, from, goldenAre(it))
		if err != nil || bytes.Contains(file, []byte("[EMAIL_1]")) || !bytes.Contains(file, []byte("@example.")) {
			t.Errorf("%s: %v\n%s", c.format, err, file)
		}
	}
}

func TestCSVShowsTextAndComputesNothing(t *testing.T) {
	for text, want := range map[string]string{
		"007": "007", "N/A": "N/A", "null": "null", "no": "no", "a\r\nb": "a\nb", `say "hi", 我 👍`: `say "hi", 我 👍`,
		"'tis": "'tis", "=1+1": "'=1+1", "+1": "'+1", "-1": "'-1", "@sum(1)": "'@sum(1)", "\tx": "'\tx", " =1": "' =1",
		"＝1": "'＝1", "'=1": "''=1",
		"\x1b[31mred": `\x1b[31mred`,
	} {
		it := everyKind(t, text)
		it.Intent = text
		rows, err := csv.NewReader(bytes.NewReader(written(t, CSV, sample, it))).ReadAll()
		if err != nil {
			t.Fatal(err)
		}
		contract, _ := json.Marshal(it.Case.Assertions)
		history, _ := json.Marshal(it.Case.History)
		cells := []string{
			"support", it.ID, want, string(history), string(contract), "human_confirmed", "dev", want, "true",
			check.DigestPrefix + it.Digest, "", "", "",
		}
		if want[0] == '\'' && UnescapeCell(want) != text {
			t.Errorf("%q came back as %q", text, UnescapeCell(want))
		}
		if strings.Join(rows[0], ",") != "\ufeff"+csvColumns || !slices.Equal(rows[1], cells) {
			t.Errorf("%q became %q", text, rows)
		}
	}
}
