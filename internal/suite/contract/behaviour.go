package contract

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"goldset/casefile"
	"goldset/internal/traffic/logs"
)

// The offers about tool calls and structured outputs.

func callOffers(s samples) []casefile.Assertion {
	offers := expectedCalls(s)
	goodTools := toolsOf(s.good)
	for _, name := range toolsOf(s.bad) {
		if !slices.Contains(goodTools, name) && !onlyReads(name) {
			offers = append(offers, callAssertion(casefile.ToolNotCalled, casefile.ToolCall{Name: name})...)
		}
	}
	// A lookup more or less does no harm, so only the tools that change something are held to the expected calls.
	if changing := slices.DeleteFunc(slices.Clone(goodTools), onlyReads); len(changing) > 0 {
		offers = append(offers, namesAssertion(casefile.NoOtherCalls, changing)...)
	}
	if len(goodTools) > 1 && len(s.bad) > 0 {
		offers = append(offers, namesAssertion(casefile.ToolOrder, goodTools)...)
	}
	return offers
}

// expectedCalls returns a tool_called for each call of the first good answer,
// with the arguments that all good answers agree on. Those that change something come first.
func expectedCalls(s samples) (offers []casefile.Assertion) {
	if len(s.good) == 0 {
		return nil
	}
	var lookups []casefile.Assertion
	for _, call := range s.good[0].ToolCalls {
		args := []string{string(call.Args)}
		for _, other := range s.good[1:] {
			args = append(args, nearestArguments(call, other.ToolCalls))
		}
		call.Args = agreedFields(args)
		switch {
		case !onlyReads(call.Name):
			offers = append(offers, callAssertion(casefile.ToolCalled, call)...)
		case !strings.HasPrefix(call.Name, "think"): // a scratch pad, which no right answer needs
			lookups = append(lookups, callAssertion(casefile.ToolCalled, call)...)
		}
	}
	const mostLookups = 2
	return append(offers, lookups[:min(len(lookups), mostLookups)]...)
}

// nearestArguments returns those of the call to the same tool that agree most with call's.
func nearestArguments(call casefile.ToolCall, others []casefile.ToolCall) (nearest string) {
	most := -1
	for _, other := range others {
		agreed := len(agreedFields([]string{string(call.Args), string(other.Args)}))
		if other.Name == call.Name && agreed > most {
			nearest, most = string(other.Args), agreed
		}
	}
	return nearest
}

func onlyReads(tool string) bool { return !logs.ChangesState(tool) }

func toolsOf(answers []casefile.Result) (names []string) {
	for _, answer := range answers {
		for _, call := range answer.ToolCalls {
			if !slices.Contains(names, call.Name) {
				names = append(names, call.Name)
			}
		}
	}
	return names
}

func callAssertion(kind casefile.Kind, call casefile.ToolCall) []casefile.Assertion {
	value, _ := json.Marshal(casefile.ToolCall{Name: call.Name, Args: call.Args}) // on failure it is not valid
	return valid(casefile.NewAssertion(kind, string(value)))
}

func namesAssertion(kind casefile.Kind, names []string) []casefile.Assertion {
	value, _ := json.Marshal(names) // strings always encode
	return valid(casefile.NewAssertion(kind, string(value)))
}

func structureOffers(s samples) []casefile.Assertion {
	var outputs, states []string
	for _, answer := range s.good {
		output, _ := answer.JSON()
		outputs, states = append(outputs, output), append(states, string(answer.FinalState))
	}
	return slices.Concat(
		valid(casefile.NewAssertion(casefile.JSON, string(agreedFields(outputs)))),
		valid(casefile.NewAssertion(casefile.FinalState, string(agreedFields(states)))),
	)
}

// agreedFields returns the fields that all the JSON objects have with the same
// value, or nil. It leaves out prose, which is worded differently each time.
func agreedFields(objects []string) json.RawMessage {
	if len(objects) == 0 {
		return nil
	}
	agreed := map[string]json.RawMessage{}
	for key, value := range objectOf(objects[0]) {
		differs := func(other string) bool { return !sameValue(value, objectOf(other)[key]) }
		if !holdsProse(value) && !slices.ContainsFunc(objects[1:], differs) {
			agreed[key] = json.RawMessage(value.Raw)
		}
	}
	if len(agreed) == 0 {
		return nil
	}
	object, _ := json.Marshal(agreed) // a failure gives nil too
	return object
}

// objectOf reads an object, which may be in a string, as OpenAI sends arguments.
func objectOf(text string) map[string]gjson.Result {
	value := gjson.Parse(text)
	if value.Type == gjson.String {
		value = gjson.Parse(value.Str)
	}
	return value.Map()
}

func sameValue(a, b gjson.Result) bool {
	x, _ := casefile.Canonical([]byte(a.Raw))
	y, _ := casefile.Canonical([]byte(b.Raw))
	return bytes.Equal(x, y)
}

func holdsProse(value gjson.Result) bool {
	const longestLabel = 3 // words
	if value.Type != gjson.JSON {
		return len(strings.Fields(value.Str)) > longestLabel
	}
	for _, member := range value.ForEach {
		if holdsProse(member) {
			return true
		}
	}
	return false
}
