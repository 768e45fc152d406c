package casefile_test

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"goldset/casefile"
	"goldset/internal/testkit/property"
)

const commented = `# Reviewed with the billing team.
id: 3f9a1c0be2d4
input: how do I cancel my subscription?
assertions:
  # the date is what people ask next
  - must_mention: cancellation date
  - must_not_claim: refund completed # never true at this point
  - tool_called: {name: lookup, args: {id: 9007199254740993, zip: 007}}
  - final_state: {status: cancellation_pending}

trust_tier: unconfirmed # for now
suggestion: Go to settings to cancel.
source: {entry: "1042", count: 37, reasons: [medoid, escalated]}
`

func parse(t *testing.T, text string) *casefile.Case {
	t.Helper()
	c, err := casefile.Parse("case.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func awkwardText() *rapid.Generator[string] {
	pieces := rapid.OneOf(rapid.StringN(0, 3, -1), rapid.SampledFrom([]string{
		"\n", "\n", "\r\n", "\t", " ", "  ", "#", ": ", "- ", "007", "null", "no", "1e3", "---",
		"|", `"`, "'", `\`, "{", "]", ",",
		"word", "word", "我想", "👍", "\x1b[0m", "\u2028", "\u0085", "\ufeff", "\u00a0", "2026-01-02",
	}))
	return rapid.Custom(func(t *rapid.T) string {
		return strings.Join(rapid.SliceOfN(pieces, 1, 6).Draw(t, "pieces"), "")
	}).Filter(func(s string) bool { return strings.TrimSpace(s) != "" })
}

func anyCase() *rapid.Generator[*casefile.Case] {
	text := awkwardText()
	return rapid.Custom(func(t *rapid.T) *casefile.Case {
		var history []casefile.Turn
		for range rapid.IntRange(0, 2).Draw(t, "turns") {
			history = append(history, casefile.Turn{Role: "user", Content: text.Draw(t, "turn")})
		}
		c := casefile.New(text.Draw(t, "input"), history)
		c.Suggestion, c.Source.Entry, c.Assertions = text.Draw(t, "suggestion"), text.Draw(t, "entry"), []casefile.Assertion{}
		kinds := rapid.SampledFrom([]casefile.Kind{casefile.MustMention, casefile.Equals, casefile.FinalState})
		for _, kind := range rapid.SliceOfN(kinds, 0, 3).Draw(t, "kinds") {
			value := text.Draw(t, "value")
			if kind == casefile.FinalState {
				state, _ := json.Marshal(map[string]any{value: []any{value, 1.5, nil, true}})
				value = string(state)
			}
			a, err := casefile.NewAssertion(kind, value)
			if err != nil {
				t.Fatal(err)
			}
			c.Assertions = append(c.Assertions, a)
		}
		return &c
	})
}

func TestTextSurvivesWritingAndRewriting(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		first, second := anyCase().Draw(t, "first"), anyCase().Draw(t, "second")
		second.Assertions = append(second.Assertions, first.Assertions...)
		data := casefile.Marshal(first)
		edited, err := casefile.Rewrite("case.yaml", data, second)
		if err != nil {
			t.Fatalf("%v\n%s", err, data)
		}
		crlf := strings.ReplaceAll(string(data), "\n", "\r\n")
		for text, want := range map[string]*casefile.Case{string(data): first, crlf: first, string(edited): second} {
			if got, err := casefile.Parse("case.yaml", []byte(text)); err != nil || !reflect.DeepEqual(got, want) {
				t.Fatalf("read %+v, %v\nwant %+v\nfrom %s", got, err, want, text)
			}
		}
	})
}

func TestRewriteKeepsCommentsAndLineEnds(t *testing.T) {
	for _, lineEnd := range []string{"\n", "\r\n"} {
		text := strings.ReplaceAll(commented, "\n", lineEnd)
		c := parse(t, text)
		c.Tier, c.Role = casefile.HumanConfirmed, casefile.Dev
		c.Assertions = append(c.Assertions[:3], casefile.Assertion{Kind: casefile.Equals, Value: "no"})
		got, err := casefile.Rewrite("case.yaml", []byte(text), c)
		want := strings.NewReplacer(
			"final_state: {status: cancellation_pending}", `equals: "no"`,
			"id: 3f9a1c0be2d4", "id: 3f9a1c0be2d4"+lineEnd+"set_role: dev",
			"unconfirmed # for now", "human_confirmed # for now").Replace(text)
		if err != nil || string(got) != want {
			t.Errorf("got %v\n%s\nwant\n%s", err, got, want)
		}
	}
}

func TestRewriteTakesOtherLayouts(t *testing.T) {
	for _, text := range []string{
		`{"id": "a", "input": "hi", "assertions": [{"equals": "x"}]}`,
		"\ufeff---\nid: a\ninput: hi\nassertions:\n- equals: x\n...\n",
		"  id: a\n  input: >\n    hi\n  assertions: [equals: x]",
		"id: a\nassertions:\n    -\n      equals: x\ninput: |\n  hi\n  # not a comment\n",
	} {
		c := parse(t, text)
		c.Tier, c.Intent = casefile.HumanConfirmed, "greet"
		c.Assertions = append(c.Assertions, casefile.Assertion{Kind: casefile.MustMention, Value: "a\nb"})
		got, err := casefile.Rewrite("case.yaml", []byte(text), c)
		if err != nil || !reflect.DeepEqual(parse(t, string(got)), c) {
			t.Errorf("%q became %q, %v", text, got, err)
		}
	}
}

func TestDigestCoversWhatARunnerSees(t *testing.T) {
	digest := parse(t, commented).Digest()
	for change, same := range map[[2]string]bool{
		{"Go to settings", "Call us"}:                                          true,
		{"unconfirmed", "human_confirmed"}:                                     true,
		{"cancellation date", "'cancellation date'"}:                           true,
		{"id: 9007199254740993, zip: 007", `zip: "007", id: 9007199254740993`}: true,
		{"9007199254740993", "9007199254740992"}:                               false,
		{"how do I", "how can I"}:                                              false,
		{"must_not_claim", "must_mention"}:                                     false,
		{"assertions:", "history: [{role: user, content: hi}]\nassertions:"}:   false,
	} {
		if got := parse(t, strings.Replace(commented, change[0], change[1], 1)).Digest(); (got == digest) != same {
			t.Errorf("%q: same digest is %v", change, !same)
		}
	}
}

// Ids and digests are stored and signed, so their recipe is fixed. The values
// are SHA-256 sums of the canonical JSON, taken with sha256sum.
func TestIDAndDigestAreStable(t *testing.T) {
	c := casefile.New("é\n<", nil)
	c.Assertions = []casefile.Assertion{{Kind: casefile.Equals, Value: "x"}}
	if c.ID != "10e8ca74c82a" || c.Digest() != "9eec2618e1069f7acf069aead28f1bd4287d9b760afa3969416582f97a14083d" {
		t.Errorf("id %s, digest %s", c.ID, c.Digest())
	}
}

func TestFaultsNameFileLineAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                                    "case.yaml:1: the file is empty",
		"id: a\ninput: x\nremark: y":          `case.yaml:3: unknown key "remark"`,
		"id: a\ninput: x\ninput: y":           `case.yaml:3: duplicate key "input", first on line 2`,
		"id: a\ninput: x\ntrust_tier: golden": `case.yaml:3: unknown trust_tier "golden"`,
		"id: ../a\ninput: x":                  "case.yaml:1: an id is",
		"id: a":                               "case.yaml:1: input is missing",
		"id: a\ninput: x: y":                  "case.yaml:2: mapping values are not allowed",
		"id: a\ninput: x\n---\nid: b":         "case.yaml:3: a second YAML document",
		"id: &x a\ninput: *x":                 "case.yaml:2: YAML aliases",
		"id: a\n<<<<<<< HEAD\ninput: x\n=======\n":              "case.yaml:2: unresolved merge conflict",
		"id: a\ninput: x\nassertions:\n- must_mention:":         "case.yaml:4: must_mention is empty",
		"id: a\ninput: x\nassertions:\n- contains: y":           `case.yaml:4: unknown assertion "contains"`,
		"id: a\ninput: x\nassertions:\n- regex: (":              "case.yaml:4: regex: missing closing )",
		"id: a\ninput: x\nassertions:\n- final_state: {}":       "case.yaml:4: final_state: it is empty",
		"id: a\ninput: x\nassertions:\n- tool_called: {nam: f}": `case.yaml:4: tool_called: unknown key "nam"`,
		"id: a\ninput: x\nassertions:\n- refund":                "case.yaml:4: each assertion is one kind",
	} {
		if _, err := casefile.Parse("case.yaml", []byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestJudge(t *testing.T) {
	result := casefile.Result{
		Output: "Your ΟΔΟΣ refund is pending.",
		ToolCalls: []casefile.ToolCall{
			{Name: "lookup", Args: []byte(`"{\"id\":9007199254740993,\"tags\":[1,2],\"n\":1.0}"`)},
		},
		FinalState: []byte(`{"order":{"status":"open","total":5},"note":null}`),
	}
	for typed, want := range map[string]bool{
		"must_mention REFUND": true, "must_mention οδος": true, "must_mention date": false,
		"must_not_claim refund is": false, "must_not_mention completed": true,
		"equals Your": false, `regex (?i)^your\b`: true, `regex ^refund`: false,
		"tool_called lookup": true, "tool_called cancel": false,
		`tool_called lookup {"id":9007199254740993,"n":1}`: true, `tool_called lookup {"id":9007199254740992}`: false,
		`tool_called lookup {"tags":[1]}`: false, `tool_called lookup {"tags":[1,2]}`: true,
		`final_state {"order":{"status":"open"},"note":null}`: true, `final_state {"order":{"total":"5"}}`: false,
		`final_state {"missing":null}`: false,
	} {
		kind, value, _ := strings.Cut(typed, " ")
		a, err := casefile.NewAssertion(casefile.Kind(kind), value)
		if ok, reason := a.Judge(result); err != nil || ok != want || ok != (reason == "") {
			t.Errorf("%s: %v, %q, %v", typed, ok, reason, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(commented))
	f.Add([]byte("id: a\ninput: |\n  x\n  y\nhistory:\n  - role: user\n    content: \"\\u00e9\"\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		c, err := casefile.Parse("case.yaml", data)
		if err != nil {
			return
		}
		if again, err := casefile.Parse("case.yaml", casefile.Marshal(c)); err != nil || again.Digest() != c.Digest() {
			t.Fatalf("writing changed the case: %v\n%s", err, casefile.Marshal(c))
		}
		c.Tier = casefile.HumanConfirmed
		_, _ = casefile.Rewrite("case.yaml", data, c) // proves its own result; it must not panic
	})
}

func BenchmarkParse(b *testing.B) {
	c, _ := casefile.Parse("case.yaml", []byte(commented))
	data := casefile.Marshal(c)
	for b.Loop() {
		_, _ = casefile.Parse("case.yaml", data)
	}
}
