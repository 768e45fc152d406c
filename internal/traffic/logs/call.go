package logs

import (
	"cmp"
	"encoding/json"
	"strings"

	"goldset/casefile"
)

// call is a tool call, with the id by which its result finds it.
type call struct {
	casefile.ToolCall
	id      string
	failure *failure
}

// result is what a tool returned.
type result struct {
	id, name string
	value    json.RawMessage
	failure  *failure
}

// failure says that something went wrong, and how if the log does.
type failure struct{ note string }

// readCalls reads a call or a list of them.
func readCalls(n *node) (calls []call) {
	n = n.opened()
	switch {
	case n.blank():
		return nil
	case n.kind == array:
		for i := range n.kids {
			calls = append(calls, readCalls(&n.kids[i])...)
		}
		return calls
	case n.kind == text:
		if _, isCount := numeric(n); isCount {
			return nil
		}
		return []call{{ToolCall: casefile.ToolCall{Name: n.String()}}}
	}
	function := n
	if inner := n.first("toolcall.function", "function", "custom"); inner.is(object) {
		function = inner
	}
	name := function.first("name", "toolname", "tool").String()
	if kind, hosted := strings.CutSuffix(n.get("type").String(), "_call"); name == "" && hosted {
		name = kind // as "web_search_call" has none
	}
	if name == "" {
		return nil
	}
	c := newCall(name, function.first("arguments", "args", "input", "parameters", "action", "inputparameters"))
	c.id = n.first("callid", "toolcallid", "tooluseid", "toolcall.id", "id").String()
	value := n.first("result", "output", "response", "results")
	if value != nil {
		c.Result = resultValue(value)
	}
	c.failure = failureOf(n, value)
	return []call{c}
}

// newCall keeps arguments as JSON, even those that a model left unfinished.
func newCall(name string, args *node) call {
	c := call{ToolCall: casefile.ToolCall{Name: name}}
	args = args.opened()
	if !args.blank() {
		c.Args = args.json()
	}
	return c
}

// readResults reads a list of results, each bare or with the name or id of its call.
func readResults(list *node) (results []result) {
	items := list.opened().items()
	for i := range items {
		if item := &items[i]; item.first("result", "output", "content") != nil {
			results = append(results, readResult(item))
		} else {
			results = append(results, result{value: resultValue(item), failure: failureOf(nil, item)})
		}
	}
	return results
}

// readResult reads a message or a part that holds a tool's result.
func readResult(n *node) result {
	names := []string{"content", "output", "result", "response", "value", "text", "message", "parts"}
	value := n.first(names...)
	for i := 0; value == nil && i < len(names); i++ { // an empty list is a result too
		value = n.member(names[i])
	}
	return result{
		id:      n.first("toolcallid", "tooluseid", "callid", "id").String(),
		name:    n.first("name", "toolname").String(),
		value:   resultValue(value),
		failure: failureOf(n, value),
	}
}

// resultValue returns a result as JSON. Text that is JSON counts as its value.
func resultValue(n *node) json.RawMessage {
	n = unwrapResult(n)
	if n == nil {
		return json.RawMessage(`""`)
	}
	return n.json()
}

// unwrapResult takes off what SDKs put around a result.
func unwrapResult(n *node) *node {
	n = n.opened()
	switch {
	case isTypedValue(n):
		return unwrapResult(n.get("value"))
	case n.is(object) && roleOf(n.get("type")) == tool && n.has("content"): // LangChain's ToolMessage
		return unwrapResult(n.get("content"))
	case len(n.items()) == 1 && len(n.kids[0].members()) == 1 && n.kids[0].has("json"): // Bedrock's block
		return n.kids[0].get("json")
	case len(n.items()) > 0 && allTextParts(n.kids):
		var m message
		m.add(n)
		return textNode(m.text).opened()
	}
	return n
}

// isTypedValue reports whether n is a result of Vercel's, such as {"type": "json", "value": 3}.
func isTypedValue(n *node) bool {
	if len(n.members()) != 2 || !n.has("value") {
		return false
	}
	kind := strings.TrimPrefix(n.get("type").String(), "error-")
	return kind == "text" || kind == "json" || kind == "content"
}

func allTextParts(parts []node) bool {
	for i := range parts {
		typed := strings.HasSuffix(parts[i].get("type").String(), "text")
		if !parts[i].has("text") || !typed && len(parts[i].kids) > 1 {
			return false
		}
	}
	return true
}

// failureOf tells whether a call failed, by what is around its result or else by the result.
func failureOf(holder, value *node) *failure {
	status, problem := holder.get("status").String(), holder.get("error")
	flagged := status == "error" || status == "failed" || truthy(holder.get("iserror")) ||
		isTypedValue(value) && strings.HasPrefix(value.get("type").String(), "error-")
	value = unwrapResult(value)
	switch {
	case truthy(problem):
		return &failure{errorNote(problem)}
	case flagged || tellsOfError(value):
		return &failure{errorNote(cmp.Or(value.get("error"), value))}
	}
	return nil
}

// tellsOfError reports whether a result is like "Error: no such order" or {"error": "timeout"}.
func tellsOfError(value *node) bool {
	if value.is(object) {
		status := value.get("status").String()
		return truthy(value.get("error")) || status == "error" || value.get("success").String() == "false"
	}
	if !value.is(text) {
		return false
	}
	start := strings.ToLower(strings.TrimSpace(value.raw[:min(len(value.raw), 40)]))
	for _, opening := range [...]string{
		"error:", "error -", "error executing", "error while", "an error occurred", "exception:", "traceback (",
	} {
		if strings.HasPrefix(start, opening) {
			return true
		}
	}
	return false
}

// errorNote returns an error's message, if it has one.
func errorNote(cause *node) string {
	if message := cause.first("message", "error.message", "0.message", "0", "type", "code"); message != nil {
		cause = message
	}
	if _, isNumber := numeric(cause); !cause.is(text) || isNumber || among("true yes y t", cause.String()) {
		return ""
	}
	return cause.String()
}
