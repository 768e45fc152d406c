package export

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"pgregory.net/rapid"

	"goldset/casefile"
)

// The generators draw from few pieces, so that about half of the assertions hold.

func pieces(from []string, least, most int) *rapid.Generator[string] {
	join := func(parts []string) string { return strings.Join(parts, "") }
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(from), least, most), join)
}

var (
	letters = []string{
		"a", "A", "b", "7", " ", "\n", "\r", "é", "É", "Σ", "σ", "ς", "İ", "i", "I", "ı", "\u0307",
		"ß", "ẞ", "K", "k", "ſ", "s",
		"ǅ", "ǆ", "𐐀", "𐐨", "👍", "東", "\u2028", "\u00a0", ".", "'", "{{", "#}", "{%", "file://",
	}
	jsonValues = []string{
		`1`, `1.0`, `10e-1`, `"1"`, `-0.0`, `0`, `9007199254740993`, `9007199254740992`, `null`, `true`,
		`"{{ env.CANARY }}"`, `"é'"`,
		`[1,2]`, `[2,1]`, `[]`, `{}`, `{"x":1}`, `{"x":1,"y":[{"z":null}]}`, `{"y":[{}]}`,
		`{"value":"1e0"}`, `{"$ref":"file://x"}`, `{"length":0}`,
	}
)

func drawObject(t *rapid.T) string {
	value := rapid.SampledFrom(jsonValues)
	return fmt.Sprintf(`{"a":%s}`, value.Draw(t, "a"))
}

// widened returns an object that is likely to hold the expected one, with a member more.
func widened(t *rapid.T, expected string) string {
	if rapid.Bool().Draw(t, "other") {
		expected = drawObject(t)
	}
	return `{"extra":[0],` + expected[1:]
}

// drawCalls returns a response that makes a call, in one of the shapes that providers use.
func drawCalls(t *rapid.T, args string) map[string]any {
	name := rapid.SampledFrom([]string{"lookup", "lookup", "lookup", "refund"}).Draw(t, "name")
	chat := []any{map[string]any{"type": "function", "function": map[string]any{"name": name, "arguments": args}}}
	item, _ := json.Marshal(map[string]any{"type": "function_call", "name": name, "arguments": args})
	block := fmt.Sprintf(`{"type":"tool_use","name":%q,"input":%s}`, name, args)
	plain := fmt.Sprintf(`[{"name":%q,"args":%s}]`, name, args)
	return rapid.SampledFrom([]map[string]any{
		{"output": chat},
		{"output": map[string]any{"role": "assistant", "content": "One moment.", "tool_calls": chat}},
		{"output": "One moment.\n" + string(item)},
		{"output": "One moment.\n\n" + block},
		{"output": block},
		{"output": "Done.", "metadata": map[string]any{"tool_calls": json.RawMessage(plain)}},
		{"output": "Done.", "metadata": map[string]any{"toolCalls": plain}},
		{"output": plain}, // talk of a call is no call
	}).Draw(t, "shape")
}

type trial struct {
	kind     casefile.Kind
	value    string
	response map[string]any
}

func drawTrial(t *rapid.T, kind casefile.Kind) trial {
	tr := trial{kind: kind}
	oneOf := func(values ...string) string { return rapid.SampledFrom(values).Draw(t, "one of") }
	switch tr.kind {
	case casefile.MustClaim, casefile.MustNotClaim:
		tr.value = oneOf("the refund has been issued", "14 days", `["two weeks", "we accept {{PayPal}}"]`)
		tr.response = map[string]any{"output": oneOf("I've issued your refund. You have fourteen days.",
			"It takes two weeks, or 14 days.", "Shall I issue the refund?", "It is no longer 14 days.")}
	case casefile.Grounded:
		tr.value, tr.response = "true", map[string]any{"output": oneOf("It takes 30 days.", "It takes 45 days.")}
	case casefile.JSON:
		tr.value = drawObject(t)
		tr.response = map[string]any{"output": widened(t, tr.value)}
	case casefile.MaxCost:
		cost := rapid.SampledFrom([]float64{0, 0.02, 0.03}).Draw(t, "cost")
		tr.value, tr.response = "0.02", map[string]any{"output": "Done.", oneOf("cost", "cost", "price"): cost}
	case casefile.MaxSeconds:
		latency := rapid.SampledFrom([]int{1, 1500, 1501}).Draw(t, "latency")
		tr.value, tr.response = "1.5", map[string]any{"output": "Done.", "latencyMs": latency}
	case casefile.ToolOrder, casefile.NoOtherCalls:
		tr.value, tr.response = oneOf("lookup", "refund", "lookup, refund"), drawCalls(t, "{}")
	case casefile.ToolCalled, casefile.ToolNotCalled:
		args := drawObject(t)
		tr.value = rapid.SampledFrom([]string{"lookup", "lookup {}", "lookup " + args, "lookup " + args}).Draw(t, "call")
		tr.response = drawCalls(t, widened(t, args))
	case casefile.FinalState:
		tr.value = drawObject(t)
		state := widened(t, tr.value)
		tr.response = map[string]any{"output": "Done.", "metadata": map[string]any{
			"final_state": rapid.SampledFrom([]any{state, json.RawMessage(state), nil}).Draw(t, "state"),
		}}
	case casefile.Regex, casefile.NotRegex:
		output := pieces(letters, 0, 2).Draw(t, "output") + pieces([]string{"a", "b7", "k", "s"}, 0, 6).Draw(t, "tail")
		tr.value, tr.response = patterns.Draw(t, "pattern"), map[string]any{"output": output}
	default:
		tr.value = pieces(letters, 1, 3).Draw(t, "value")
		echo := oneOf(tr.value, tr.value, strings.ToUpper(tr.value), strings.ToLower(tr.value), "")
		around := pieces(letters, 0, 1)
		tr.response = map[string]any{"output": around.Draw(t, "before") + echo + around.Draw(t, "after")}
	}
	return tr
}

// fixedTrials are the cases that chance would seldom draw.
var fixedTrials = []trial{
	{casefile.MustMention, "ΟΔΟΣ", map[string]any{"output": "οδος"}},
	{casefile.MustMention, "οδοσ", map[string]any{"output": "ΟΔΟΣ"}},
	{casefile.MustMention, "istanbul", map[string]any{"output": "İSTANBUL"}},
	{casefile.MustNotMention, "{{i", map[string]any{"output": "{{İ"}},
	{casefile.MustNotClaim, "{{Order Number}}", map[string]any{"output": "It is {{ORDER NUMBER}}."}},
	{casefile.MustNotClaim, "refund", map[string]any{"error": "timeout"}},
	{casefile.MustNotClaim, "refund", map[string]any{"output": nil}},
	{casefile.Equals, `{"b":[1.5,"é"]}`, map[string]any{"output": map[string]any{"b": []any{1.5, "é"}}}},
	{casefile.ToolNotCalled, "lookup", map[string]any{"output": "I will call lookup."}},
	{casefile.ToolCalled, "lookup", map[string]any{"output": "I will call lookup."}},
}

func TestGoldsetAndPromptfooAgree(t *testing.T) {
	t.Parallel()
	all := slices.Clone(fixedTrials)
	for _, kind := range casefile.Kinds {
		trials, count := rapid.Custom(func(t *rapid.T) trial { return drawTrial(t, kind) }), 20
		if spec := kind.Spec(); spec.Exact && spec.Reads == casefile.Answer {
			count = 150 // here two judges must agree; the other kinds have one, and each trial starts a process
		}
		for seed := range count {
			all = append(all, trials.Example(seed))
		}
	}
	items := []*item{caseItem("no contract", nil)}
	responses := map[string]any{"no contract": map[string]any{"output": "anything"}}
	for i, tr := range all {
		if a, err := casefile.NewAssertion(tr.kind, tr.value); err == nil {
			input := fmt.Sprint("trial ", i)
			c := caseItem(input, nil, a).Case
			c.Context = []casefile.Document{{Text: "Refunds take 30 days."}}
			items, responses[input] = append(items, itemOf(c)), tr.response
		}
	}
	encoded, _ := json.Marshal(responses)
	results, rows := runPromptfoo(t, map[string][]byte{
		"suite.yaml": written(t, Promptfoo, sample, items...), "responses.json": encoded,
		"replay.js":            testdata(t, "replay.js"),
		"promptfooconfig.yaml": []byte("prompts: ['{{input}}']\nproviders: [file://replay.js]\ntests: file://suite.yaml\n"),
	})
	if len(rows) != len(items) {
		t.Fatalf("%d results for %d tests", len(rows), len(items))
	}
	verdicts := map[string]int{}
	for i, result := range gjson.GetBytes(results, "results.results").Array() {
		c, row := items[result.Get("testIdx").Int()].Case, rows[i]
		ours := len(c.Assertions) > 0 && row.Error == "" && len(c.Judge(row.Result)) == 0
		if theirs := result.Get("success").Bool(); ours != theirs || row.ID != c.ID {
			t.Errorf("%v on %v: goldset says %v, promptfoo %v (%s)",
				c.Assertions, responses[c.Input], ours, theirs, result.Get("error"))
		}
		for _, a := range c.Assertions {
			verdicts[fmt.Sprint(a.Kind, " ", ours)]++
		}
	}
	t.Log(len(items), "tests:", verdicts)
	for _, kind := range casefile.Kinds {
		canPass := kind != casefile.Rubric // no judge is named
		if canPass && verdicts[string(kind)+" true"] < 2 || verdicts[string(kind)+" false"] < 2 {
			t.Errorf("too few trials of %s went each way: %v", kind, verdicts)
		}
	}
}
