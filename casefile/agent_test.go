package casefile_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"goldset/casefile"
	"goldset/internal/testkit/publicdata"
)

// TestContractsAgreeWithARealAgentsBenchmark judges GPT-4o's runs as an airline agent (tau-bench, by Sierra).
func TestContractsAgreeWithARealAgentsBenchmark(t *testing.T) {
	runs, agreed := 0, 0
	for _, line := range publicdata.Rows[json.RawMessage](t, "agent_runs.jsonl") {
		run := gjson.ParseBytes(line)
		runs++
		if passed := len(contractOf(t, run).Judge(resultOf(run))) == 0; passed == run.Get("right").Bool() {
			agreed++
		}
	}
	t.Logf("agreed on %d of %d runs", agreed, runs)
	if agreed*100 < runs*99 {
		t.Error("want agreement on 99 of 100")
	}
}

func contractOf(t *testing.T, run gjson.Result) *casefile.Case {
	clauses := []string{`{"no_other_calls": ` + run.Get("writes").Raw + "}"}
	for _, call := range run.Get("expected_calls").Array() {
		clauses = append(clauses, `{"tool_called": `+call.Raw+"}")
	}
	for _, value := range run.Get("expected_values").Array() {
		clauses = append(clauses, `{"must_claim": `+value.Raw+"}")
	}
	return parsed(t, "assertions: ["+strings.Join(clauses, ", ")+"]")
}

// resultOf returns all that the agent said, and its calls but for those that gave an error.
func resultOf(run gjson.Result) (result casefile.Result) {
	messages := run.Get("messages").Array()
	for i, message := range messages {
		if message.Get("role").Str != "assistant" {
			continue
		}
		result.Output += message.Get("content").Str + "\n"
		for j, call := range message.Get("tool_calls.#.function").Array() {
			if reply := i + 1 + j; reply >= len(messages) || !strings.HasPrefix(messages[reply].Get("content").Str, "Error") {
				args := json.RawMessage(call.Get("arguments").Raw)
				result.ToolCalls = append(result.ToolCalls, casefile.ToolCall{Name: call.Get("name").Str, Args: args})
			}
		}
	}
	return result
}
