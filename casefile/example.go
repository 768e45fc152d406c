package casefile

import (
	"encoding/json"
	"errors"

	"goldset/internal/base/yamlfile"
)

// Result is what a system did with a case's input.
type Result struct {
	Output     string          `json:"output"`
	ToolCalls  []ToolCall      `json:"tool_calls,omitempty"`
	FinalState json.RawMessage `json:"final_state,omitempty"`
	Seconds    *float64        `json:"seconds,omitempty"` // nil if it was not measured
	Cost       *float64        `json:"cost,omitempty"`
}

// Example is an answer that a person has graded. A contract must pass the good ones and fail the bad.
type Example struct {
	Good bool
	Result
}

func (e Example) grade() string {
	if e.Good {
		return "good"
	}
	return "bad"
}

// isText reports whether the example is an answer's text and no more.
func (e Example) isText() bool {
	return len(e.ToolCalls) == 0 && len(e.FinalState) == 0 && e.Seconds == nil && e.Cost == nil
}

// MarshalJSON writes the example as in a case file: {"good": TEXT} or {"bad": RESULT}.
func (e Example) MarshalJSON() ([]byte, error) {
	if e.isText() {
		return json.Marshal(map[string]string{e.grade(): e.Output})
	}
	return json.Marshal(map[string]Result{e.grade(): e.Result})
}

// UnmarshalJSON reads what [Example.MarshalJSON] writes.
func (e *Example) UnmarshalJSON(data []byte) (err error) {
	*e, err = fromJSON(data, readExample)
	return err
}

// fromJSON reads a part of a case from JSON, by the rules of a case file.
func fromJSON[T any](data []byte, read func(*yamlfile.Doc, *yamlfile.Node) T) (value T, err error) {
	doc, err := yamlfile.ParseData("", data)
	if err == nil {
		value = read(doc, doc.Root)
		err = doc.Err()
	}
	if located, ok := errors.AsType[*yamlfile.Error](err); ok {
		err = errors.New(located.Cause)
	}
	return value, err
}
