package run

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/tidwall/gjson"

	"goldset/casefile"
)

// recordedTools returns a definition of each tool that some case calls or names, with
// the names of those calls' arguments, or nil. A model cannot call a tool that it was not told of.
func recordedTools(cases []*casefile.Case) json.RawMessage {
	type object = map[string]any
	arguments := map[string]object{}
	for _, c := range cases {
		calls := slices.Clone(c.ToolResults)
		for _, turn := range c.History {
			calls = append(calls, turn.ToolCalls...)
		}
		for _, a := range c.Assertions { // a tool that is never offered would meet every rule against calling it
			if a.Kind == casefile.ToolCalled || a.Kind == casefile.ToolNotCalled {
				calls = append(calls, a.Call())
			} else if a.Kind.Spec().Reads == casefile.Calls {
				for _, name := range a.Texts() {
					calls = append(calls, casefile.ToolCall{Name: name})
				}
			}
		}
		for _, call := range calls {
			if arguments[call.Name] == nil {
				arguments[call.Name] = object{}
			}
			for name, value := range gjson.ParseBytes(call.Args).Map() {
				arguments[call.Name][name] = schemaOf(value)
			}
		}
	}
	if len(arguments) == 0 {
		return nil
	}
	var tools []object
	for _, name := range slices.Sorted(maps.Keys(arguments)) {
		parameters := object{"type": "object", "properties": arguments[name]}
		tools = append(tools, object{"type": "function", "function": object{"name": name, "parameters": parameters}})
	}
	data, _ := json.Marshal(tools) // maps and strings always encode
	return data
}

func schemaOf(value gjson.Result) map[string]any {
	switch {
	case value.Get("$min").Exists() || value.Get("$max").Exists():
		return map[string]any{"type": "number"}
	case value.IsArray():
		return map[string]any{"type": "array", "items": schemaOf(value.Get("0"))}
	case value.IsObject():
		return map[string]any{"type": "object"}
	case value.IsBool():
		return map[string]any{"type": "boolean"}
	case value.Type == gjson.Number:
		return map[string]any{"type": "number"}
	}
	return map[string]any{"type": "string"}
}
