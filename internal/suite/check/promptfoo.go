package check

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"goldset/casefile"
	"goldset/report"
)

// promptfooAnswer takes only what the provider returned. promptfoo's own verdict
// is left aside, since it may come from an older or an edited suite.
func promptfooAnswer(fields map[string]gjson.Result) (report.Answer, error) {
	label, response := fields["testCase"].Get("metadata").Map(), fields["response"].Map()
	if len(label) == 0 {
		label = fields["metadata"].Map()
	}
	provider := cmp.Or(fields["provider"].Get("label").Str, fields["provider"].Get("id").Str)
	answer := report.Answer{
		ID:     label["goldset_id"].Str,
		Digest: label["goldset_digest"].Str,
		Step:   int(label["goldset_step"].Int()),
		Target: fmt.Sprintf("%s #%d", provider, fields["promptIdx"].Int()+1),
	}
	const failedToRun = 2
	if response["output"].Type == gjson.Null || fields["failureReason"].Int() == failedToRun {
		answer.Error = cmp.Or(text(response["error"]), text(fields["error"]), noOutput)
		return answer, nil
	}
	if latency := fields["latencyMs"]; latency.Type == gjson.Number {
		answer.Seconds = new(latency.Num / 1000)
	}
	err := fillFromPromptfoo(&answer, response)
	return answer, err
}

// fillFromPromptfoo reads a provider's response.
func fillFromPromptfoo(answer *report.Answer, response map[string]gjson.Result) error {
	output, metadata := response["output"], response["metadata"].Map()
	if output.Str == "[output stripped]" {
		return errors.New("promptfoo stripped the outputs; run it without PROMPTFOO_STRIP_RESPONSE_OUTPUT")
	}
	answer.Output, answer.ToolCalls = text(output), callsInOutput(output)
	for _, key := range []string{"tool_calls", "toolCalls"} {
		answer.ToolCalls = appendCalls(answer.ToolCalls, decoded(metadata[key]), true)
	}
	if state := metadata["final_state"]; state.Type != gjson.Null {
		answer.FinalState = json.RawMessage(state.Raw)
	}
	if cost := response["cost"]; cost.Type == gjson.Number {
		answer.Cost = &cost.Num
	}
	return nil
}

// callsInOutput finds the calls that promptfoo's own providers put in the output: as all of it, or each on a line.
func callsInOutput(output gjson.Result) (calls []casefile.ToolCall) {
	if whole := decoded(output); whole.Type != gjson.String {
		return appendCalls(nil, whole, false)
	}
	for line := range strings.Lines(output.Str) {
		if gjson.Valid(line) {
			calls = appendCalls(calls, gjson.Parse(line), false)
		}
	}
	return calls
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
	for _, key := range []string{"args", "arguments", "input", "parameters", "input_parameters", "inputParameters"} {
		if args := value.Get(key); args.Type != gjson.Null {
			call.Args = json.RawMessage(decoded(args).Raw) // OpenAI sends JSON in a string
			break
		}
	}
	if result := value.Get("result"); result.Exists() {
		call.Result = json.RawMessage(result.Raw)
	}
	return append(calls, call)
}
