package casefile

import (
	"crypto/sha256"
	"encoding/hex"
)

// NewID derives the id of a case that has no context and no vars.
func NewID(input string, history []Turn) string {
	return (&Case{Input: input, History: history}).DerivedID()
}

// DerivedID derives an id from the redacted input, history, context and vars.
// The same question in the same setting gets the same id on every machine.
func (c *Case) DerivedID() string {
	b := c.appendVars(c.appendQuestion([]byte{'{'}))
	sum := sha256.Sum256(append(b, '}'))
	return hex.EncodeToString(sum[:6])
}

// Digest identifies all that a runner is given or judged by. A confirmation signs it.
//
// It is the SHA-256 of canonical JSON, whose keys are in order. Context, calls,
// tool results and vars appear only where there are any.
func (c *Case) Digest() string {
	b := appendList(make([]byte, 0, 512), `{"assertions":`, c.Assertions, Assertion.AppendJSON)
	b = c.appendQuestion(append(b, ','))
	if len(c.ToolResults) > 0 {
		b = appendList(b, `,"tool_results":`, c.ToolResults, ToolCall.appendJSON)
	}
	sum := sha256.Sum256(append(c.appendVars(b), '}'))
	return hex.EncodeToString(sum[:])
}

func (c *Case) appendQuestion(b []byte) []byte {
	if len(c.Context) > 0 {
		b = append(appendList(b, `"context":`, c.Context, Document.appendJSON), ',')
	}
	b = appendList(b, `"history":`, c.History, Turn.appendJSON)
	return AppendString(append(b, `,"input":`...), c.Input)
}

func (c *Case) appendVars(b []byte) []byte {
	if vars := c.vars(); vars != nil {
		return append(append(b, `,"vars":`...), vars...)
	}
	return b
}

// vars returns the vars as canonical JSON, or nil if there are none.
func (c *Case) vars() []byte {
	if len(c.Vars) == 0 {
		return nil
	}
	vars := canonicalOrText(c.Vars)
	if string(vars) == "{}" || string(vars) == "null" {
		return nil
	}
	return vars
}

func (t Turn) appendJSON(b []byte) []byte {
	b = AppendString(append(b, `{"content":`...), t.Content)
	b = AppendString(append(b, `,"role":`...), t.Role)
	if len(t.ToolCalls) > 0 {
		b = appendList(b, `,"tool_calls":`, t.ToolCalls, ToolCall.appendJSON)
	}
	return append(b, '}')
}

func (c ToolCall) appendJSON(b []byte) []byte {
	b = append(b, '{')
	if len(c.Args) > 0 {
		b = append(append(append(b, `"args":`...), canonicalOrText(c.Args)...), ',')
	}
	b = AppendString(append(b, `"name":`...), c.Name)
	if len(c.Result) > 0 {
		b = append(append(b, `,"result":`...), canonicalOrText(c.Result)...)
	}
	return append(b, '}')
}

func (d Document) appendJSON(b []byte) []byte {
	b = AppendString(append(b, `{"id":`...), d.ID)
	return append(AppendString(append(b, `,"text":`...), d.Text), '}')
}

func appendList[T any](b []byte, key string, values []T, appendValue func(T, []byte) []byte) []byte {
	b = append(append(b, key...), '[')
	for i, value := range values {
		if i > 0 {
			b = append(b, ',')
		}
		b = appendValue(value, b)
	}
	return append(b, ']')
}
