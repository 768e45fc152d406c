package casefile

import (
	"encoding/json"
	"strings"

	"goldset/internal/base/yamlfile"
)

// keys are a case file's keys, in the order in which they are written. Git cannot merge changes to
// adjacent lines, so set_role, intent and trust_tier, which different commands change, lie apart.
var keys = []string{
	"id", "set_role", "input", "history", "context", "vars", "tool_results", "intent", "assertions", "examples",
	"trust_tier", "tags", "note", "suggestion", "source",
}

// Parse reads a case file. Its error names path, the line and the cause.
func Parse(path string, data []byte) (*Case, error) {
	doc, err := yamlfile.Parse(path, data)
	if err != nil {
		return nil, err
	}
	c := &Case{Tier: Unconfirmed, Assertions: []Assertion{}}
	for key, value := range doc.Fields(doc.Root, keys...) {
		c.read(doc, key, value)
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

func (c *Case) read(doc *yamlfile.Doc, key string, value *yamlfile.Node) {
	switch key {
	case "id":
		c.ID = yamlfile.Checked(doc, value, ParseID)
	case "input":
		c.Input = doc.String(value)
		if strings.TrimSpace(c.Input) == "" {
			doc.Fail(value, "input is empty")
		}
	case "history":
		c.History = readList(doc, value, readTurn)
	case "context":
		c.Context = readList(doc, value, readDocument)
	case "vars":
		c.Vars = readVars(doc, value)
	case "tool_results":
		c.ToolResults = readList(doc, value, readCall)
	case "assertions":
		c.Assertions = append(c.Assertions, readList(doc, value, readAssertion)...)
	case "examples":
		c.Examples = readList(doc, value, readExample)
	case "trust_tier":
		c.Tier = yamlfile.Checked(doc, value, ParseTier)
	case "set_role":
		c.Role = yamlfile.Checked(doc, value, ParseRole)
	case "intent":
		c.Intent = doc.String(value)
	case "tags":
		c.Tags = doc.Strings(value)
	case "note":
		c.Note = doc.String(value)
	case "suggestion":
		c.Suggestion = doc.String(value)
	case "source":
		c.Source = readSource(doc, value)
	}
}

func readList[T any](doc *yamlfile.Doc, n *yamlfile.Node, read func(*yamlfile.Doc, *yamlfile.Node) T) (values []T) {
	for _, item := range doc.List(n) {
		values = append(values, read(doc, item))
	}
	return values
}

func readTurn(doc *yamlfile.Doc, n *yamlfile.Node) (turn Turn) {
	for key, value := range doc.Fields(n, "role", "content", "tool_calls") {
		switch key {
		case "role":
			turn.Role = doc.String(value)
		case "content":
			turn.Content = doc.String(value)
		case "tool_calls":
			turn.ToolCalls = readList(doc, value, readCall)
		}
	}
	if turn.Role == "" {
		doc.Fail(n, "a turn needs a role, such as user or assistant")
	}
	return turn
}

func readCall(doc *yamlfile.Doc, n *yamlfile.Node) ToolCall {
	call := readLoggedCall(doc, n)
	if call.Name == "" {
		doc.Fail(n, "a tool call needs a name, as in {name: lookup_order, args: {order: 5521}, result: {status: packed}}")
	}
	return call
}

// readLoggedCall takes a call with no name, which a log may hold.
func readLoggedCall(doc *yamlfile.Doc, n *yamlfile.Node) (call ToolCall) {
	for key, value := range doc.Fields(n, "name", "args", "result") {
		switch key {
		case "name":
			call.Name = doc.String(value)
		case "args":
			call.Args = doc.JSON(value)
		case "result":
			call.Result = doc.JSON(value)
		}
	}
	return call
}

func readDocument(doc *yamlfile.Doc, n *yamlfile.Node) (document Document) {
	if yamlfile.IsText(n) {
		return Document{Text: doc.String(n)}
	}
	for key, value := range doc.Fields(n, "id", "text") {
		if key == "id" {
			document.ID = doc.String(value)
		} else {
			document.Text = doc.String(value)
		}
	}
	return document
}

func readVars(doc *yamlfile.Doc, n *yamlfile.Node) json.RawMessage {
	vars := doc.JSON(n)
	if string(vars) == "null" {
		return nil
	}
	if vars[0] != '{' {
		doc.Fail(n, "vars are names and their values, such as {plan: pro}")
	}
	return vars
}

func readAssertion(doc *yamlfile.Doc, n *yamlfile.Node) (a Assertion) {
	if len(n.Content) != 2 || yamlfile.IsList(n) {
		doc.Fail(n, "each assertion is one kind and its value, such as \"- must_mention: refund\"")
	}
	for key, value := range doc.Fields(n) {
		var err error
		kind := Kind(key)
		switch {
		case kind.Spec().takesList && yamlfile.IsList(value):
			a, err = AnyOf(kind, doc.Strings(value)...)
		case kind.Textual() || yamlfile.IsText(value):
			a, err = checked(kind, doc.String(value))
		default:
			a, err = checked(kind, string(doc.JSON(value)))
		}
		if err != nil {
			doc.Fail(n, "%v", err)
		}
	}
	return a
}

func readExample(doc *yamlfile.Doc, n *yamlfile.Node) (example Example) {
	if len(n.Content) != 2 || yamlfile.IsList(n) {
		doc.Fail(n, "each example is good or bad and an answer, such as \"- good: It ships on Friday.\"")
	}
	for grade, value := range doc.Fields(n, "good", "bad") {
		example = Example{Good: grade == "good", Result: readResult(doc, value)}
	}
	return example
}

func readResult(doc *yamlfile.Doc, n *yamlfile.Node) (result Result) {
	if yamlfile.IsText(n) {
		return Result{Output: doc.String(n)}
	}
	for key, value := range doc.Fields(n, "output", "tool_calls", "final_state", "seconds", "cost") {
		switch {
		case key == "output" && yamlfile.IsText(value):
			result.Output = doc.String(value)
		case key == "output": // a structured output
			result.Output = string(doc.JSON(value))
		case key == "tool_calls":
			result.ToolCalls = readList(doc, value, readCall)
		case key == "final_state":
			result.FinalState = doc.JSON(value)
		case key == "seconds":
			result.Seconds = new(yamlfile.Checked(doc, value, parseMeasure))
		case key == "cost":
			result.Cost = new(yamlfile.Checked(doc, value, parseMeasure))
		}
	}
	return result
}

func readSource(doc *yamlfile.Doc, n *yamlfile.Node) (source Source) {
	for key, value := range doc.Fields(n, "entry", "turn", "count", "reasons", "tool_calls") {
		switch key {
		case "entry":
			source.Entry = doc.String(value)
		case "turn":
			source.Turn = doc.Int(value)
		case "count":
			source.Count = doc.Int(value)
		case "reasons":
			source.Reasons = doc.Strings(value)
		case "tool_calls":
			source.ToolCalls = readList(doc, value, readLoggedCall)
		}
	}
	return source
}
