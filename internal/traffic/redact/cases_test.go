package redact

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"goldset/casefile"
	"goldset/internal/traffic/logs"
)

func parseCase(t *testing.T, text string) casefile.Case {
	t.Helper()
	c, err := casefile.Parse("case.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return *c
}

// everyField has VALUE in each place where a case can hold text.
const everyField = `id: c1
input: VALUE
history:
  - {role: assistant, content: VALUE, tool_calls: [{name: find, args: {a: "VALUE"}, result: ["VALUE"]}]}
context: [{id: "VALUE", text: "VALUE"}]
vars: {a: "VALUE"}
tool_results: [{name: find, args: {a: "VALUE"}, result: "VALUE"}]
assertions:
  - must_claim: ["VALUE", sent]
  - must_not_claim: "VALUE"
  - must_mention: "VALUE"
  - must_not_mention: "VALUE"
  - equals: "VALUE"
  - rubric: "VALUE"
  - tool_called: {name: find, args: {a: "VALUE"}}
  - tool_not_called: {name: find, args: {"VALUE": 1}}
  - tool_order: ["VALUE"]
  - no_other_calls: ["VALUE"]
  - json: {a: "VALUE"}
  - final_state: {a: "VALUE"}
  - max_cost: 4155550132
examples:
  - good: "VALUE"
  - bad: {output: "VALUE", tool_calls: [{name: find, args: {a: "VALUE"}}], final_state: {a: "VALUE"}}
trust_tier: unconfirmed
intent: "VALUE"
tags: ["VALUE"]
note: "VALUE"
suggestion: "VALUE"
source: {entry: "VALUE", reasons: ["VALUE"], tool_calls: [{name: find, args: {a: "VALUE"}}]}
`

func caseWith(t *testing.T, value string) casefile.Case {
	quoted := strings.NewReplacer(": VALUE", `: "`+value+`"`, "VALUE", value)
	return parseCase(t, quoted.Replace(everyField))
}

func TestAValueHasOnePlaceholderInEveryFieldOfACase(t *testing.T) {
	c := caseWith(t, "mira@example.org")
	got, want := newRedactor(t, Config{}).Case(c), caseWith(t, "[EMAIL_1]")
	check(t, string(got.Marshal()), string(want.Marshal()))
	if !reflect.DeepEqual(c, caseWith(t, "mira@example.org")) {
		t.Error("the argument was changed")
	}
}

func TestACaseKeepsTheNumbersThatItHas(t *testing.T) {
	got := newRedactor(t, Config{}).Case(parseCase(t, `{id: c1, input: "to [EMAIL_2]", trust_tier: unconfirmed,
  assertions: [{regex: '\[EMAIL_2\]|415-555-0132'}], examples: [{good: "b@example.org and [EMAIL_2]"}]}`))
	check(t, got.Input, "to [EMAIL_2]")
	check(t, got.Assertions[0].Value, `\[EMAIL_2\]|\[PHONE_1\]`)
	check(t, got.Examples[0].Output, "[EMAIL_3] and [EMAIL_2]")
}

func TestANameInAnAssertionIsReportedAndKept(t *testing.T) {
	r := newRedactor(t, Config{})
	c := parseCase(t, `{id: c1, input: who wrote it, trust_tier: unconfirmed,
  assertions: [{must_claim: sent}, {must_claim: it went to Maria Garcia}, {json: {to: 12 Elm Street}}]}`)
	want := []Asserted{{1, Name, "Maria Garcia"}, {2, Address, "12 Elm Street"}}
	if got := r.InAssertions(&c); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if !slices.Equal(r.Case(c).Assertions, c.Assertions) {
		t.Error("an assertion was changed")
	}
}

func TestAConversationIsRedactedAsOne(t *testing.T) {
	first := logs.Record{Input: "Ivan Smith here, my user ID is ivan_smith_12", Output: "Found you."}
	first.ToolCalls = []casefile.ToolCall{{
		Name: "find", Args: json.RawMessage(`{"id":"ivan_smith_12"}`),
		Result: json.RawMessage(`{"first_name":"Ivan","last_name":"Smith"}`),
	}}
	second := logs.Record{Input: "yes, Smith", History: first.Turns(), Continues: true}
	clean := newRedactor(t, Config{}).Records([]logs.Record{first, second})
	got := clean[1].Record()
	check(t, got.Input, "yes, [NAME_2]")
	check(t, got.History[0].Content, "[NAME_1] [NAME_2] here, my user ID is [USER_1]")
	check(t, string(got.History[1].ToolCalls[0].Args), `{"id":"[USER_1]"}`)
	check(t, string(got.History[1].ToolCalls[0].Result), `{"first_name":"[NAME_1]","last_name":"[NAME_2]"}`)
}

func TestSuspectsAreRareWordsThatMayBeNames(t *testing.T) {
	text := "I believe the Cabin Baggage of zorvath couldn't be found in Petaluma, [NAME_1]; json and utf are fine"
	found := newRedactor(t, Config{}).Suspects(text)
	check(t, marked(text, found), strings.Replace(text, "zorvath", "⟦NAME zorvath⟧", 1))
}
