package logs

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"goldset/casefile"
	"goldset/internal/traffic/tree"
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

func sameCall(a, b casefile.ToolCall) bool { return a.Name == b.Name && bytes.Equal(a.Args, b.Args) }

// readCalls reads a call or a list of them.
func readCalls(n *tree.Node) (calls []call) {
	n = n.Opened()
	switch {
	case n.Blank() || n.IsNumeric(): // a count of calls
		return nil
	case n.Is(tree.Text):
		return []call{newCall("", n.Copy(), nil)}
	case n.Is(tree.Array):
		for _, item := range n.Kids {
			calls = append(calls, readCalls(item)...)
		}
		return calls
	}
	function := n.First("toolcall.function", "function", "custom")
	if !function.Is(tree.Object) {
		function = n
	}
	name := function.First("name", "toolname", "tool").Copy()
	if kind, hosted := strings.CutSuffix(typeOf(n), "_call"); name == "" && hosted {
		name = strings.Clone(kind) // as "web_search_call" has none
	}
	if name == "" {
		return nil
	}
	id := n.First("callid", "toolcallid", "tooluseid", "toolcall.id", "id").Copy()
	c := newCall(id, name, function.First("arguments", "args", "input", "parameters", "action", "inputparameters"))
	value := n.First("result", "output", "response", "results")
	if value != nil {
		c.Result = resultValue(value)
	}
	c.failure = failureOf(n, value)
	return []call{c}
}

// newCall keeps arguments as JSON, even those that a model left unfinished.
func newCall(id, name string, args *tree.Node) call {
	c := call{id: id, ToolCall: casefile.ToolCall{Name: name}}
	if args := args.Opened(); !args.Blank() {
		c.Args = args.JSON()
	}
	return c
}

// readResults reads a list of results, each bare or with the name or id of its call.
func readResults(list *tree.Node) (results []result) {
	for _, item := range list.Opened().Items() {
		if item.First("result", "output", "content") != nil {
			results = append(results, readResult(item))
		} else {
			results = append(results, result{value: resultValue(item), failure: failureOf(nil, item)})
		}
	}
	return results
}

// readResult reads a message or a part that holds a tool's result.
func readResult(n *tree.Node) result {
	names := []string{"content", "output", "result", "response", "value", "text", "message", "parts"}
	value := n.First(names...)
	for i := 0; value == nil && i < len(names); i++ { // an empty list is a result too
		value = n.Member(names[i])
	}
	return result{
		id:      n.First("toolcallid", "tooluseid", "callid", "id").Copy(),
		name:    n.First("name", "toolname").Copy(),
		value:   resultValue(value),
		failure: failureOf(n, value),
	}
}

// resultValue returns a result as JSON. Text that is JSON counts as its value.
func resultValue(n *tree.Node) json.RawMessage {
	return cmp.Or(unwrapResult(n), tree.NewText("")).JSON()
}

// unwrapResult takes off what SDKs put around a result.
func unwrapResult(n *tree.Node) *tree.Node {
	n = n.Opened()
	items := n.Items()
	switch {
	case isTypedValue(n):
		return unwrapResult(n.Get("value"))
	case roleOf(n.Member("type")) == tool && n.Has("content"): // LangChain's ToolMessage
		return unwrapResult(n.Get("content"))
	case len(items) == 1 && len(items[0].Members()) == 1 && items[0].Has("json"): // Bedrock's block
		return items[0].Get("json")
	case len(items) > 0 && every(items, isTextPart):
		return tree.NewText(readContent("", n).text).Opened()
	}
	return n
}

func every[T any](values []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(values, func(value T) bool { return !holds(value) })
}

func typeOf(n *tree.Node) string { return n.Get("type").String() }

// isTypedValue reports whether n is a result of Vercel's, such as {"type": "json", "value": 3}.
func isTypedValue(n *tree.Node) bool {
	if len(n.Members()) != 2 || !n.Has("value") {
		return false
	}
	kind := strings.TrimPrefix(typeOf(n), "error-")
	return kind == "text" || kind == "json" || kind == "content"
}

func isTextPart(part *tree.Node) bool {
	return part.Has("text") && (len(part.Kids) == 1 || strings.HasSuffix(typeOf(part), "text"))
}

// failureOf tells whether a call failed, by what is around its result or else by the result.
func failureOf(holder, value *tree.Node) *failure {
	if problem := holder.Get("error"); truthy(problem) {
		return newFailure(problem)
	}
	status := holder.Get("status").String()
	flagged := status == "error" || status == "failed" || truthy(holder.Get("iserror")) ||
		isTypedValue(value) && strings.HasPrefix(typeOf(value), "error-")
	value = unwrapResult(value)
	if flagged || tellsOfError(value) {
		return newFailure(cmp.Or(value.Get("error"), value))
	}
	return nil
}

var errorOpenings = []string{
	"error:", "error -", "error executing", "error while", "an error occurred", "exception:", "traceback (",
}

// tellsOfError reports whether a result is like "Error: no such order" or {"error": "timeout"}.
func tellsOfError(value *tree.Node) bool {
	if value.Is(tree.Text) {
		start := strings.ToLower(strings.TrimSpace(value.Raw[:min(len(value.Raw), 40)]))
		return slices.ContainsFunc(errorOpenings, func(opening string) bool { return strings.HasPrefix(start, opening) })
	}
	return truthy(value.Get("error")) || value.Get("status").String() == "error" ||
		value.Get("success").String() == "false"
}

var affirmations = tree.NamesOf("true yes y t")

// newFailure keeps an error's message, if it has one.
func newFailure(cause *tree.Node) *failure {
	cause = cmp.Or(cause.First("message", "error.message", "0.message", "0", "type", "code"), cause)
	if !cause.Is(tree.Text) || cause.IsNumeric() || affirmations.Has(cause.String()) {
		return &failure{}
	}
	return &failure{cause.Copy()}
}
