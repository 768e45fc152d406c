package casefile_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"goldset/casefile"
)

// parsed reads a case whose other keys are given.
func parsed(t *testing.T, keys string) *casefile.Case {
	t.Helper()
	c, err := casefile.Parse("c.yaml", []byte("id: c\ninput: where is order 5521?\n"+keys))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

const agentCase = `history:
  - {role: user, content: hello}
  - role: assistant
    tool_calls: [{name: lookup, args: {order: 9007199254740993}, result: {status: packed, none: null}}]
context: [a bare document, {id: kb-7, text: "two\nlines"}]
vars: {plan: pro}
tool_results: [{name: cancel, args: {order: 5521}, result: done}]
assertions:
  - must_claim: [5 working days, one week]
  - must_not_claim: '["not", "a list"]'
  - tool_called: {name: cancel, args: {order: 5521}, times: 1}
  - no_other_calls: all
  - tool_order: [lookup, cancel]
  - json: {total: {$min: 1, $max: 2.5}}
  - grounded: true
  - max_seconds: 2.50
examples:
  - good: {output: "Done, it is", tool_calls: [{name: cancel}], seconds: 1}
  - bad: Sorry.
tags: [policy]
note: From the returns page.
source: {entry: "1042", turn: 2}
`

func TestEveryFieldSurvivesWritingAndJSON(t *testing.T) {
	c := parsed(t, agentCase)
	again, err := casefile.Parse("c.yaml", c.Marshal())
	if err != nil || again.Digest() != c.Digest() || !bytes.Equal(again.Marshal(), c.Marshal()) {
		t.Fatalf("%v:\n%s", err, c.Marshal())
	}
	data, _ := json.Marshal(c)
	var decoded casefile.Case
	if err := json.Unmarshal(data, &decoded); err != nil || !bytes.Equal(decoded.Marshal(), c.Marshal()) {
		t.Fatalf("%v:\n%s", err, data)
	}
}

func TestTheDigestCoversWhatARunnerIsGivenOrJudgedBy(t *testing.T) {
	c := parsed(t, agentCase)
	for old, want := range map[string]struct{ digest, id bool }{
		"packed": {true, true}, "9007199254740993": {true, true}, "kb-7": {true, true}, "bare": {true, true},
		"pro": {true, true}, "done": {true, false}, "one week": {true, false},
		"Sorry": {}, "policy": {}, "returns": {}, "1042": {},
	} {
		changed := parsed(t, strings.Replace(agentCase, old, old+"1", 1))
		if (changed.Digest() != c.Digest()) != want.digest || (changed.DerivedID() != c.DerivedID()) != want.id {
			t.Errorf("changing %q: want a new digest %v, and a new id %v", old, want.digest, want.id)
		}
	}
	empty, none := parsed(t, "vars: {}\ncontext: []\ntool_results: []\n"), parsed(t, "")
	if empty.Digest() != none.Digest() {
		t.Error("empty fields change the digest")
	}
}

func TestEveryKindsExampleCanBeTypedAgain(t *testing.T) {
	for _, kind := range casefile.Kinds {
		a, err := casefile.NewAssertion(kind, kind.Spec().Example)
		again, errAgain := casefile.NewAssertion(kind, a.Typed())
		if err != nil || errAgain != nil || again != a || parsed(t, "assertions:\n  - "+a.YAML()).Assertions[0] != a {
			t.Errorf("%s: %v, %v, %v", kind, a, err, errAgain)
		}
	}
}

func TestValuesAreUnderstoodAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[string]string{
		`tool_called refund(order=7, why="a=b", fast=True)`: `{"args":{"fast":true,"order":7,"why":"a=b"},"name":"refund"}`,
		`tool_called refund()`:                              `{"name":"refund"}`,
		`tool_called refund({"order": 7})`:                  `{"args":{"order":7},"name":"refund"}`,
		`tool_called refund(7)`:                             "name each argument",
		`regex /\d+ days/i`:                                 `(?i)\d+ days`,
		`regex /\d+ days/`:                                  "leave out the slashes",
		`regex /orders/`:                                    "/orders/",
		`tool_order a, b`:                                   `["a","b"]`,
		`must_claim ["a", "b"]`:                             `["a","b"]`,
	} {
		kind, value, _ := strings.Cut(typed, " ")
		a, err := casefile.NewAssertion(casefile.Kind(kind), value)
		if a.Value != want && !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %q, %v; want %s", typed, a.Value, err, want)
		}
	}
}

func TestABadAssertionNamesItsLineAndTheRightForm(t *testing.T) {
	for assertion, want := range map[string]string{
		"tool_sequence: [a]":               "the nearest kind is tool_order",
		"must_clam: a":                     "the nearest kind is must_claim",
		"must_claim: []":                   "such as [5 working days, one week]",
		"tool_order: []":                   "tool_order: [lookup_order, cancel_order]",
		"no_other_calls: []":               "no_other_calls: [cancel_order, refund]",
		"tool_called: {args: {a: 1}}":      "name is missing",
		"tool_called: {name: a, times: 0}": "use tool_not_called",
		"tool_called: {name: a, args: 1}":  "want an object",
		"tool_called: [a, b]":              "tool_called: cancel_order",
		"tool_not_called: {tool: a}":       `unknown key "tool"`,
		"grounded: false":                  "leave the assertion out",
		"max_seconds: 5s":                  "no unit",
		"json: {}":                         "check nothing",
	} {
		_, err := casefile.Parse("c.yaml", []byte("id: c\ninput: q\nassertions:\n  - "+assertion))
		if got := fmt.Sprint(err); !strings.HasPrefix(got, "c.yaml:4: ") || !strings.Contains(got, want) {
			t.Errorf("%s: %s", assertion, got)
		}
	}
}

func TestBehaviourIsJudged(t *testing.T) {
	result := casefile.Result{
		Output: "Here:\n```json\n{\"total\": 12.50, \"items\": [{\"sku\": \"a\", \"n\": 1}]}\n```",
		ToolCalls: []casefile.ToolCall{
			{Name: "lookup"},
			{Name: "cancel", Args: json.RawMessage(`"{\"order\": 7}"`)},
			{Name: "lookup"},
			{Name: "refund", Args: json.RawMessage(`{"order": 8}`), Result: json.RawMessage(`"Error"`)},
		},
		Seconds: new(2.0),
	}
	for contract, passes := range map[string]bool{
		"tool_called: {name: lookup, times: 2}":             true,
		"tool_called: {name: lookup, times: 1}":             false,
		"tool_not_called: refund":                           false,
		"tool_not_called: {name: refund, args: {order: 7}}": true,
		"tool_order: [lookup, lookup, refund]":              true,
		"tool_order: [refund, cancel]":                      false,
		"no_other_calls: [delete]":                          true,
		"no_other_calls: [cancel]":                          false,
		"no_other_calls: [cancel]}, {tool_called: cancel":   true,
		"no_other_calls: all}, {tool_called: cancel":        false,
		"json: {total: 12.5, items: [{sku: a}]}":            true,
		"json: {total: {$min: 12, $max: 12.5}}":             true,
		"json: {total: {$min: 13}}":                         false,
		"json: {missing: null}":                             false,
		"not_regex: 'tot.l'":                                false,
		"max_seconds: 2":                                    true,
		"max_seconds: 1.5":                                  false,
		"max_cost: 100":                                     false,
		"rubric: is polite":                                 false,
	} {
		if failures := parsed(t, "assertions: [{"+contract+"}]").Judge(result); (len(failures) == 0) != passes {
			t.Errorf("%s: %v", contract, failures)
		}
	}
}

func TestFaultsKeepAContractFromBeingSigned(t *testing.T) {
	const contradictory, sound = casefile.Contradictory, casefile.FindingKind("")
	for _, c := range []struct {
		contract, examples string
		want               casefile.FindingKind
	}{
		{"{must_mention: 30 days}, {must_not_mention: 30 Days}", "", contradictory},
		{"{must_not_claim: days}, {must_mention: 30 days}", "", contradictory},
		{"{must_mention: days}, {must_not_mention: 30 days}", "", sound},
		{"{must_claim: it shipped}, {must_not_claim: it shipped}", "", contradictory},
		{"{must_claim: [it shipped, it left]}, {must_not_claim: it shipped}", "", sound},
		{"{equals: a}, {equals: b}", "", contradictory},
		{"{equals: a}, {must_mention: b}", "", contradictory},
		{"{regex: ab+}, {not_regex: ab+}", "", contradictory},
		{"{must_mention: a}, {not_regex: '.*'}", "", contradictory},
		{"{must_mention: sorry}, {not_regex: '^sorry'}", "", sound},
		{"{tool_called: {name: a, args: {n: 1}}}, {tool_not_called: a}", "", contradictory},
		{"{tool_called: a}, {tool_not_called: {name: a, args: {n: 1}}}", "", sound},
		{"{tool_called: {name: a, times: 1}}, {tool_called: {name: a, times: 2}}", "", contradictory},
		{"{tool_order: [a, b]}, {no_other_calls: all}, {tool_called: a}", "", contradictory},
		{"{tool_called: refund(order=7)}", "", contradictory},
		{"{tool_not_called: refund(order=7)}", "", contradictory},
		{"{not_regex: /refund/i}", "", contradictory},
		{"{json: {a: {$gte: 10}}}", "", contradictory},
		{"{json: {a: 1}}, {json: {a: {$min: 2}}}", "", contradictory},
		{"{json: {a: {b: 1}}}, {json: {a: {c: 2}}}", "", sound},
		{"{json: {a: {$min: 2, $max: 1}}}", "", contradictory},
		{"{must_mention: a}", "{good: b}", casefile.FailsGood},
		{"{must_mention: a}, {max_seconds: 1}", "{good: a}, {bad: b}", sound},
		{"{must_mention: a}, {max_seconds: 1}", "{bad: a}", casefile.PassesBad},
		{"{rubric: is polite}", "{good: a}, {bad: b}", sound},
	} {
		got := sound
		if faults := parsed(t, "assertions: ["+c.contract+"]\nexamples: ["+c.examples+"]").Faults(); len(faults) > 0 {
			got = faults[0].Kind
		}
		if got != c.want {
			t.Errorf("%s with %s: got %q, want %q", c.contract, c.examples, got, c.want)
		}
	}
}
