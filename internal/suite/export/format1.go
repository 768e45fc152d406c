package export

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"goldset/casefile"
	"goldset/internal/suite/chat"
)

// A promptfoo export of format 1 may be in a team's history, and stays valid for as long as its cases do.
// It judged by two scripts of its own, had no goldset_case, and set awkward text in another way.

// format1Scripts has the SHA-256 of those scripts.
var format1Scripts = []string{
	"8cc2bec5e982fda863d3d3bd449bd9ff185569aa77f2909ba52f5a894f4a2210", // for tool calls and final state
	"184d9f5aa271ef676cd43576a68361b58505e9e812696fbe55ec9a28ed59d16d", // for scenarios
}

// comparableTest is a promptfoo test with the parts that differ between the formats laid open.
type comparableTest struct {
	Description string           `json:"description"`
	Vars        map[string]any   `json:"vars"`
	Options     map[string]any   `json:"options"`
	Metadata    map[string]any   `json:"metadata"`
	Assert      []map[string]any `json:"assert"`
}

// sameInFormat1 reports whether got is what format 1 had in place of want. Both are JSON.
func sameInFormat1(got, want string, it *item) bool {
	var old, current comparableTest
	strict := json.NewDecoder(strings.NewReader(got))
	strict.DisallowUnknownFields()
	if strict.Decode(&old) != nil || json.Unmarshal([]byte(want), &current) != nil {
		return false
	}
	for _, assert := range old.Assert {
		if slices.Contains(format1Scripts, fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, assert["value"])))) {
			assert["value"] = judgeScript
		}
	}
	current.setFormat1Assertions()
	if step, ok := current.Metadata["goldset_step"].(float64); ok {
		current.setFormat1Vars(nil, it.Scenario.Turns[int(step)-1].Say)
	} else {
		current.setFormat1Vars(it.Case.History, it.Case.Input)
	}
	return reflect.DeepEqual(old, current)
}

// setFormat1Assertions leaves must_not_claim to its literal check, and lists the calls and states in the metadata.
func (t *comparableTest) setFormat1Assertions() {
	delete(t.Metadata, "goldset_case")
	t.Assert = slices.DeleteFunc(t.Assert, func(assert map[string]any) bool {
		return assert["type"] == "javascript" && assert["metric"] == string(casefile.MustNotClaim)
	})
	for _, assert := range t.Assert {
		config, _ := assert["config"].(map[string]any)
		for _, kind := range []string{string(casefile.ToolCalled), string(casefile.FinalState)} {
			if value, has := config[kind]; has {
				listed, _ := t.Metadata[kind].([]any)
				t.Metadata[kind] = append(listed, value)
			}
		}
	}
}

func (t *comparableTest) setFormat1Vars(history []casefile.Turn, input string) {
	messages := chat.Messages(history, input)
	var visible []any
	for _, m := range messages {
		visible = append(visible, map[string]any{"role": shown(m.Role), "content": shown(m.Content)})
	}
	t.Vars["input"], t.Vars["messages"] = shown(input), visible
	delete(t.Options, "transformVars")
	if !slices.ContainsFunc(messages, func(m chat.Message) bool { return interpreted(m.Content) }) {
		return
	}
	var restore string
	if interpreted(input) {
		restore = ", input: new String(" + inert(string(casefile.AppendString(nil, input))) + ")"
	}
	text, _ := jsonText(messages) // strings always encode
	t.Options["transformVars"] = "({...vars" + restore + ", messages: " + inert(text) + "})"
}
