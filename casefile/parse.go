package casefile

import (
	"strings"

	"goldset/internal/base/yamlfile"
)

// keys are a case file's keys, in the order in which they are written.
var keys = []string{"id", "input", "history", "assertions", "trust_tier", "set_role", "intent", "suggestion", "source"}

// Parse reads a case file. Its error names path, the line and the cause.
func Parse(path string, data []byte) (*Case, error) {
	doc, err := yamlfile.Parse(path, data)
	if err != nil {
		return nil, err
	}
	defer doc.Release()
	c := &Case{Tier: Unconfirmed, Assertions: []Assertion{}}
	for key, value := range doc.Fields(doc.Root, keys...) {
		switch key {
		case "id":
			c.ID = ReadID(doc, value)
		case "input":
			if c.Input = doc.String(value); strings.TrimSpace(c.Input) == "" {
				doc.Fail(value, "input is empty")
			}
		case "history":
			for _, item := range doc.List(value) {
				c.History = append(c.History, readTurn(doc, item))
			}
		case "assertions":
			for _, item := range doc.List(value) {
				c.Assertions = append(c.Assertions, readAssertion(doc, item))
			}
		case "trust_tier":
			c.Tier = ReadTier(doc, value)
		case "set_role":
			c.Role = ReadRole(doc, value)
		case "intent":
			c.Intent = doc.String(value)
		case "suggestion":
			c.Suggestion = doc.String(value)
		case "source":
			c.Source = readSource(doc, value)
		}
	}
	if c.ID == "" {
		doc.Fail(doc.Root, "id is missing")
	}
	if c.Input == "" {
		doc.Fail(doc.Root, "input is missing")
	}
	if err := doc.Err(); err != nil {
		return nil, err
	}
	return c, nil
}

func readTurn(doc *yamlfile.Doc, n *yamlfile.Node) (turn Turn) {
	for key, value := range doc.Fields(n, "role", "content") {
		if key == "role" {
			turn.Role = doc.String(value)
		} else {
			turn.Content = doc.String(value)
		}
	}
	if turn.Role == "" {
		doc.Fail(n, "a turn needs a role, such as user or assistant")
	}
	return turn
}

func readAssertion(doc *yamlfile.Doc, n *yamlfile.Node) (a Assertion) {
	if len(n.Content) != 2 || yamlfile.IsList(n) {
		doc.Fail(n, "each assertion is one kind and its value, such as \"- must_mention: refund\"")
	}
	for key, value := range doc.Fields(n) {
		var text string
		if Kind(key).Textual() || yamlfile.IsText(value) {
			text = doc.String(value)
		} else {
			text = string(doc.JSON(value))
		}
		var err error
		if a, err = NewAssertion(Kind(key), text); err != nil {
			doc.Fail(n, "%v", err)
		}
	}
	return a
}

func readSource(doc *yamlfile.Doc, n *yamlfile.Node) (source Source) {
	for key, value := range doc.Fields(n, "entry", "count", "reasons", "tool_calls") {
		switch key {
		case "entry":
			source.Entry = doc.String(value)
		case "count":
			source.Count = doc.Int(value)
		case "reasons":
			source.Reasons = doc.Strings(value)
		case "tool_calls":
			for _, item := range doc.List(value) {
				source.ToolCalls = append(source.ToolCalls, readLoggedCall(doc, item))
			}
		}
	}
	return source
}

func readLoggedCall(doc *yamlfile.Doc, n *yamlfile.Node) (call ToolCall) {
	for key, value := range doc.Fields(n, "name", "args") {
		if key == "name" {
			call.Name = doc.String(value)
		} else {
			call.Args = doc.JSON(value)
		}
	}
	return call
}
