package check

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"goldset/casefile"
)

// promptfooRow takes only what the provider returned. promptfoo's own verdict
// is left aside, since it may come from an older or an edited suite.
func promptfooRow(fields map[string]gjson.Result) (Row, error) {
	label, response := fields["testCase"].Get("metadata").Map(), fields["response"].Map()
	if len(label) == 0 {
		label = fields["metadata"].Map()
	}
	output, metadata := response["output"], response["metadata"].Map()
	if output.Str == "[output stripped]" {
		return Row{}, errors.New("promptfoo stripped the outputs; run it without PROMPTFOO_STRIP_RESPONSE_OUTPUT")
	}
	row := Row{
		ID:     label["goldset_id"].Str,
		Digest: label["goldset_digest"].Str,
		Step:   int(label["goldset_step"].Int()),
		Target: fmt.Sprintf("%s #%d", cmp.Or(fields["provider"].Get("label").Str, fields["provider"].Get("id").Str), fields["promptIdx"].Int()+1),
	}
	const failedToRun = 2
	if output.Type == gjson.Null || fields["failureReason"].Int() == failedToRun {
		row.Error = cmp.Or(text(response["error"]), text(fields["error"]), noOutput)
		return row, nil
	}
	row.Output = text(output)
	if state := metadata["final_state"]; state.Type != gjson.Null {
		row.FinalState = json.RawMessage(state.Raw)
	}
	// The same places, in the same way, as the script in the exported suite.
	if whole := decoded(output); whole.Type != gjson.String {
		row.ToolCalls = appendCalls(nil, whole, false)
	} else {
		for line := range strings.Lines(output.Str) {
			if gjson.Valid(line) {
				row.ToolCalls = appendCalls(row.ToolCalls, gjson.Parse(line), false)
			}
		}
	}
	for _, key := range []string{"tool_calls", "toolCalls"} {
		row.ToolCalls = appendCalls(row.ToolCalls, decoded(metadata[key]), true)
	}
	return row, nil
}

// appendCalls finds tool calls as OpenAI's and Anthropic's APIs write them.
// Outside a list of calls, only an object whose type says so is one.
func appendCalls(calls []casefile.ToolCall, value gjson.Result, listed bool) []casefile.ToolCall {
	if value.IsArray() {
		for _, element := range value.ForEach {
			calls = appendCalls(calls, element, listed)
		}
	}
	if !value.IsObject() {
		return calls
	}
	if kind := value.Get("type").Str; !listed && kind != "function" && kind != "function_call" && kind != "tool_use" {
		return appendCalls(appendCalls(calls, value.Get("tool_calls"), true), value.Get("content"), false)
	}
	if function := value.Get("function"); function.Type != gjson.Null {
		value = function
	}
	call := casefile.ToolCall{Name: value.Get("name").Str}
	for _, key := range []string{"args", "arguments", "input"} {
		if args := value.Get(key); args.Type != gjson.Null {
			call.Args = json.RawMessage(args.Raw)
			break
		}
	}
	return append(calls, call)
}
