package export

import (
	"encoding/json"
	"slices"

	"github.com/tidwall/gjson"

	"goldset/casefile"
	"goldset/internal/suite/chat"
	"goldset/scenarios"
)

// The formats here are data sets, one JSON line a case, whose runners leave
// grading to the user's scorers. Each row carries the whole contract, and lists
// the clauses that nothing in the runner checks.

// jsonlRow has the fields of the case's or the scenario's file. Its turns tell a scenario from a case.
func jsonlRow(e entry) any {
	type stamp struct {
		Golden bool   `json:"golden"`
		Digest string `json:"goldset_digest"`
	}
	if !e.IsCase() {
		return struct {
			*scenarios.Scenario
			stamp
		}{e.Scenario, stamp{e.origin.golden, e.digest()}}
	}
	return struct {
		*casefile.Case
		stamp
	}{e.Case, stamp{e.origin.golden, e.digest()}}
}

// setting is what a case gives a system besides the conversation, as in the case's file.
type setting struct {
	Context     []casefile.Document `json:"context,omitempty"`
	Vars        json.RawMessage     `json:"vars,omitempty"`
	ToolResults []casefile.ToolCall `json:"tool_results,omitempty"`
}

func settingOf(c *casefile.Case) setting { return setting{c.Context, c.Vars, c.ToolResults} }

// metadata names the case and holds its contract, and whatever else has no place in the row.
type metadata struct {
	label
	Assertions  []casefile.Assertion `json:"assertions"`
	NotEnforced []casefile.Kind      `json:"not_enforced"`
	History     []casefile.Turn      `json:"history,omitempty"`
	setting
}

func metadataOf(e entry) metadata {
	c := e.Case
	m := metadata{label: e.label(), Assertions: c.Assertions, NotEnforced: []casefile.Kind{}, setting: settingOf(c)}
	for n, a := range c.Assertions {
		if !e.enforces(c, n) && !slices.Contains(m.NotEnforced, a.Kind) {
			m.NotEnforced = append(m.NotEnforced, a.Kind)
		}
	}
	// Chat messages cannot tell such a history exactly, and an import needs it.
	hasCalls := slices.ContainsFunc(c.History, func(turn casefile.Turn) bool { return len(turn.ToolCalls) > 0 })
	if hasCalls || len(c.Context) > 0 || len(c.Vars) > 0 {
		m.History = c.History
	}
	return m
}

// role returns nil for none, which is written as null.
func (e entry) role() *casefile.Role {
	if e.Role == "" {
		return nil
	}
	return &e.Role
}

func first(c *casefile.Case, kind casefile.Kind) int {
	return slices.IndexFunc(c.Assertions, func(a casefile.Assertion) bool { return a.Kind == kind })
}

// isTarget reports whether the nth assertion is the one that a scorer of the
// "includes" kind checks. Such scorers accept any one of several targets, so
// they are given only one.
func isTarget(c *casefile.Case, n int) bool { return n == first(c, casefile.MustMention) }

// target returns text that every right answer holds. With no such text it is
// an empty list, which no answer meets; an empty string would pass them all.
func target(c *casefile.Case) any {
	for _, kind := range []casefile.Kind{casefile.MustMention, casefile.Equals} {
		if n := first(c, kind); n >= 0 {
			return c.Assertions[n].Value
		}
	}
	return []string{}
}

func deepEvalRow(e entry) any {
	type toolCall struct {
		Name string          `json:"name"`
		Args json.RawMessage `json:"input_parameters,omitempty"`
	}
	c := e.Case
	row := struct {
		Name             string     `json:"name"`
		Input            string     `json:"input"`
		ExpectedOutput   string     `json:"expected_output,omitempty"`
		ExpectedTools    []toolCall `json:"expected_tools,omitempty"`
		RetrievalContext []string   `json:"retrieval_context,omitempty"`
		Metadata         metadata   `json:"additional_metadata"`
	}{Name: e.ID, Input: c.Input, Metadata: metadataOf(e)}
	row.Metadata.History = c.History
	if n := first(c, casefile.Equals); n >= 0 {
		row.ExpectedOutput = c.Assertions[n].Value
	}
	for _, a := range c.Assertions {
		if a.Kind == casefile.ToolCalled {
			row.ExpectedTools = append(row.ExpectedTools, toolCall{a.Call().Name, a.Call().Args})
		}
	}
	for _, document := range c.Context {
		row.RetrievalContext = append(row.RetrievalContext, document.Text)
	}
	return row
}

// modelMessages returns all that a case gives as messages, for a runner that sends the model nothing else.
func modelMessages(c *casefile.Case) []chat.Message {
	return chat.ForModel(chat.Messages(c.History, c.Input), chat.Setting(c.Context, c.Vars))
}

func openAIRow(e entry) any {
	return struct {
		Input    []chat.Message `json:"input"`
		Ideal    any            `json:"ideal"`
		Metadata metadata       `json:"metadata"`
	}{modelMessages(e.Case), target(e.Case), metadataOf(e)}
}

func inspectRow(e entry) any {
	var input any = e.Case.Input
	if messages := modelMessages(e.Case); len(messages) > 1 {
		input = inspectMessages(messages)
	}
	return struct {
		ID       string   `json:"id"`
		Input    any      `json:"input"`
		Target   any      `json:"target"`
		Metadata metadata `json:"metadata"`
	}{e.ID, input, target(e.Case), metadataOf(e)}
}

// inspectMessages differ from OpenAI's in a call's form, and a tool's message names the tool.
func inspectMessages(messages []chat.Message) any {
	type call struct {
		ID        string          `json:"id"`
		Function  string          `json:"function"`
		Arguments json.RawMessage `json:"arguments"`
	}
	type message struct {
		chat.Message
		ToolCalls []call `json:"tool_calls,omitempty"`
		Function  string `json:"function,omitempty"`
	}
	converted, tools := make([]message, len(messages)), map[string]string{}
	for i, m := range messages {
		converted[i] = message{Message: m, Function: tools[m.ToolCallID]}
		for _, c := range m.ToolCalls {
			arguments := c.Function.Arguments
			if !gjson.Valid(arguments) || !gjson.Parse(arguments).IsObject() {
				arguments = "{}" // Inspect takes only an object
			}
			tools[c.ID] = c.Function.Name
			converted[i].ToolCalls = append(converted[i].ToolCalls, call{c.ID, c.Function.Name, json.RawMessage(arguments)})
		}
	}
	return converted
}

// inputs are what Langfuse and LangSmith hand to the user's function.
type inputs struct {
	Input    string         `json:"input"`
	Messages []chat.Message `json:"messages"`
	setting
}

func inputsOf(c *casefile.Case) inputs {
	return inputs{c.Input, chat.Messages(c.History, c.Input), settingOf(c)}
}

// reference holds the contract where an evaluator looks for the reference output.
type reference struct {
	Assertions []casefile.Assertion `json:"assertions"`
}

// langfuseRow is the body of POST /api/public/dataset-items. Item ids are
// shared by a project's data sets, so the set's name is part of each.
func langfuseRow(e entry) any {
	return struct {
		Dataset  string    `json:"datasetName"`
		ID       string    `json:"id"`
		Input    inputs    `json:"input"`
		Expected reference `json:"expectedOutput"`
		Metadata metadata  `json:"metadata"`
	}{e.origin.name, e.origin.name + "-" + e.ID, inputsOf(e.Case), reference{e.Case.Assertions}, metadataOf(e)}
}

func langSmithRow(e entry) any {
	return struct {
		Inputs   inputs        `json:"inputs"`
		Outputs  reference     `json:"outputs"`
		Split    casefile.Role `json:"split,omitempty"`
		Metadata metadata      `json:"metadata"`
	}{inputsOf(e.Case), reference{e.Case.Assertions}, e.Role, metadataOf(e)}
}
