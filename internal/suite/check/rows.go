package check

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strconv"

	"github.com/tidwall/gjson"

	"goldset/casefile"
)

// appendRows reads one JSON object, which holds one answer or a scenario's several.
func appendRows(rows []Row, value gjson.Result) ([]Row, error) {
	if !value.IsObject() {
		return nil, errors.New("a result must be a JSON object")
	}
	fields := value.Map()
	if fields["testCase"].IsObject() {
		row, err := promptfooRow(fields)
		return append(rows, row), err
	}
	row := Row{
		ID:     cmp.Or(text(fields["goldset_id"]), text(fields["id"]), text(fields["scenario_id"])),
		Digest: text(fields["goldset_digest"]),
	}
	switch {
	case row.ID == "":
		return appendTranscript(rows, value)
	case fields["answers"].IsObject():
		return appendAnswers(rows, row, fields["answers"])
	}
	err := row.fill(fields)
	return append(rows, row), err
}

// fill reads a row in goldset's own shape.
func (row *Row) fill(fields map[string]gjson.Result) (err error) {
	if step := text(fields["step"]); step != "" {
		if row.Step, err = strconv.Atoi(step); err != nil {
			return errors.New(`"step" must be a whole number`)
		}
	}
	output, calls, state := fields["output"], decoded(fields["tool_calls"]), fields["final_state"]
	row.Output, row.ToolCalls = text(output), appendCalls(nil, calls, true)
	if len(row.ToolCalls) != len(calls.Array()) || slices.ContainsFunc(row.ToolCalls, func(c casefile.ToolCall) bool { return c.Name == "" }) {
		return errors.New(`"tool_calls" must be a list of {"name", "args"}`)
	}
	if state.Type != gjson.Null {
		row.FinalState = json.RawMessage(state.Raw)
	}
	if failure := fields["error"]; failure.Type != gjson.False {
		row.Error = text(failure)
	}
	switch {
	case output.Type != gjson.Null || row.Error != "" || len(row.ToolCalls) > 0 || row.FinalState != nil:
	case !output.Exists() && !calls.Exists() && !state.Exists():
		return errors.New(`the result has no "output"`)
	default:
		row.Error = noOutput
	}
	return nil
}

// noOutput fails a result, which would otherwise meet every must_not assertion.
const noOutput = "there is no output"

// appendTranscript reads {scenario_id: {step: answer}}.
func appendTranscript(rows []Row, value gjson.Result) ([]Row, error) {
	errNoID := errors.New(`the result has no "id"`)
	before := len(rows)
	for id, answers := range value.ForEach {
		var err error
		if rows, err = appendAnswers(rows, Row{ID: id.Str}, answers); err != nil || !answers.IsObject() {
			return nil, errNoID
		}
	}
	if len(rows) == before {
		return nil, errNoID
	}
	return rows, nil
}

func appendAnswers(rows []Row, scenario Row, answers gjson.Result) ([]Row, error) {
	for step, answer := range answers.ForEach {
		row := scenario
		var err error
		if row.Step, err = strconv.Atoi(step.Str); err != nil {
			return nil, errors.New(`the keys of "answers" must be step numbers`)
		}
		if row.Output = text(answer); answer.Type == gjson.Null {
			row.Error = noOutput
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// text returns a string's content, nothing for null, and any other value as compact JSON.
func text(value gjson.Result) string {
	switch value.Type {
	case gjson.String, gjson.Null:
		return value.Str
	case gjson.JSON:
		return value.Get("@ugly").Raw
	}
	return value.Raw
}

// decoded returns the JSON inside a string, or else the value itself.
func decoded(value gjson.Result) gjson.Result {
	if value.Type == gjson.String && gjson.Valid(value.Str) {
		return gjson.Parse(value.Str)
	}
	return value
}
