package check

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"goldset/casefile"
	"goldset/report"
)

func read(t *testing.T, text string) []report.Answer {
	t.Helper()
	rows, err := Read("results", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

const (
	firstRow = `{"id": "a", "output": "José 👍", "tool_calls": [{"name": "lookup", "args": {"n":9007199254740993}}], ` +
		`"final_state": {"s":1}, "seconds": 1.5, "cost": 0}`
	secondRow = `{"id": 123456789012, "output": "", "goldset_digest": "sha256:0f"}`
	promptfoo = `{"testCase": {"metadata": {"goldset_id": "a", "goldset_digest": "sha256:0f", "final_state": ["no"]}},
		"metadata": {"final_state": ["expected"]}, "provider": {"id": "echo"}, "promptIdx": 0, "success": false,
		"latencyMs": 250, "response": {"output": {"k": [1, 2]}, "cost": 0.01}}`
)

func TestResultsAsPeopleSaveThem(t *testing.T) {
	want := []report.Answer{
		{ID: "a", Result: casefile.Result{
			Output: "José 👍", ToolCalls: []casefile.ToolCall{{Name: "lookup", Args: []byte(`{"n":9007199254740993}`)}},
			FinalState: []byte(`{"s":1}`), Seconds: new(1.5), Cost: new(0.0),
		}},
		{ID: "123456789012", Digest: "sha256:0f"},
	}
	clean := firstRow + "\n" + secondRow + "\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, text := range map[string]string{
		"clean": clean, "BOM": "\ufeff" + clean, "UTF-16": wide,
		"CRLF and blank lines": "\r\n" + strings.ReplaceAll(clean, "\n", "\r\n\r\n"),
		"spread over lines":    strings.ReplaceAll(clean, ", ", ",\n  "), "a list": "[" + firstRow + "," + secondRow + "]",
		"a list under results": `{"results": [` + firstRow + "," + secondRow + "]}",
	} {
		if got := read(t, text); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestPromptfooResultsGiveOnlyWhatTheProviderSaid(t *testing.T) {
	want := []report.Answer{{ID: "a", Digest: "sha256:0f", Target: "echo #1"}}
	want[0].Result = casefile.Result{Output: `{"k":[1,2]}`, Seconds: new(0.25), Cost: new(0.01)}
	whole := `{"evalId": "e", "results": {"version": 3, "results": [` + promptfoo + `]}}`
	for _, text := range []string{promptfoo, whole} {
		if got := read(t, text); !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v", got)
		}
	}
}

func TestScenarioAnswersInEachShape(t *testing.T) {
	want := []report.Answer{{ID: "s", Step: 2, Result: casefile.Result{Output: "Pro"}}}
	for _, text := range []string{
		`{"id": "s", "step": 2, "output": "Pro"}`, `{"scenario_id": "s", "step": "2", "output": "Pro"}`,
		`{"id": "s", "answers": {"2": "Pro"}}`, `{"s": {"2": "Pro"}}`,
	} {
		if got := read(t, text); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v", text, got)
		}
	}
}

func TestBadResultsNameLineAndCause(t *testing.T) {
	for text, want := range map[string]string{
		firstRow + "\n\n" + secondRow[:30] + "\n" + firstRow:            "results:3: the JSON is cut off",
		"{\n\"results\": [\n" + firstRow + "\n" + secondRow + "]}":      "results:4: ",
		firstRow + "\n" + `{"output": "mira@example.org"}`:              `results:2: the result has no "id"`,
		"[\n" + firstRow + ",\n" + `{"id": "b", "answer": "x"}]`:        `results:3: the result has no "output"`,
		"\n" + `{"id": "a", "output": "Jos` + "\xe9" + `"}`:             "results:2: the text is not UTF-8",
		`{"id": "a", "output": "", "tool_calls": "lookup"}`:             `"tool_calls" must be a list`,
		`{"id": "a", "output": "", "tool_calls": ["lookup"]}`:           `"tool_calls" must be a list`,
		`{"id": "a", "output": "", "step": 1.5}`:                        `"step" must be a whole number`,
		`{"id": "a", "output": "", "seconds": "fast"}`:                  `"seconds" must be a number`,
		`{"id": "a", "answers": {"last": "x"}}`:                         "must be step numbers",
		"id,output\na,hello\n":                                          "results:1: ",
		`{"id": "a", "output": "", "score": NaN}`:                       "NaN and Infinity are not JSON",
		firstRow + "\n// a note":                                        "results:2: not valid JSON: invalid character '/'",
		"7":                                                             "must be a JSON object",
		`{"testCase": {}, "response": {"output": "[output stripped]"}}`: "PROMPTFOO_STRIP_RESPONSE_OUTPUT",
	} {
		_, err := Read("results", strings.NewReader(text))
		if !errors.Is(err, ErrBadResults) || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "mira") {
			t.Errorf("%.60q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		firstRow + "\n" + secondRow, promptfoo, `{"results": {"results": [` + promptfoo + `]}}`, `{"s": {"2": "Pro"}}`,
		`{"testCase": {}, "response": {"output": "a\n{\"type\":\"tool_use\",\"name\":\"f\",\"input\":{}}",
			"metadata": {"tool_calls": "[{}]"}}}`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		rows, err := Read("results", strings.NewReader(text))
		if err != nil && (rows != nil || !errors.Is(err, ErrBadResults)) {
			t.Fatalf("%v, with %d rows", err, len(rows))
		}
		r, _, err := sample(t).Judge(t.Context(), rows, Options{})
		if err != nil || r.Passed+r.Failed != r.Total {
			t.Errorf("%+v, %v", r, err)
		}
	})
}

func TestCallsAreReadAsOtherSDKsNameThem(t *testing.T) {
	for _, calls := range []string{
		`"toolCalls": [{"name": "cancel", "input": {"order":7}}]`,
		`"tool_calls": [{"name": "cancel", "parameters": {"order":7}}]`,
		`"tool_calls": [{"name": "cancel", "input_parameters": {"order":7}}]`,
	} {
		got := read(t, `{"id": "a", "output": "", `+calls+"}")[0].ToolCalls
		if len(got) != 1 || got[0].String() != `cancel {"order":7}` {
			t.Errorf("%s: got %v", calls, got)
		}
	}
}

func TestAStoredHoldoutDoesNotPassAStricterRateThanItsOwn(t *testing.T) {
	stored := report.HoldoutTotal{Tally: report.Tally{Total: 6, Passed: 6}, Runs: 18, Passes: 17, MinPassRate: 0.6}
	for rate, failed := range map[float64]int{0: 1, 0.9: 1, 0.6: 0, 0.5: 0} {
		if got := recounted(stored, rate).Failed; got != failed {
			t.Errorf("at %g: %d failed", rate, got)
		}
	}
}
