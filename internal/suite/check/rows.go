package check

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/tidwall/gjson"

	"goldset/casefile"
	"goldset/report"
)

// appendRows reads one JSON object, which holds one answer or a scenario's several.
func appendRows(rows []report.Answer, value gjson.Result) ([]report.Answer, error) {
	if !value.IsObject() {
		return nil, errors.New("a result must be a JSON object")
	}
	fields := value.Map()
	if fields["testCase"].IsObject() {
		row, err := promptfooAnswer(fields)
		return append(rows, row), err
	}
	row := report.Answer{
		ID:     cmp.Or(text(fields["goldset_id"]), text(fields["id"]), text(fields["scenario_id"])),
		Digest: text(fields["goldset_digest"]),
	}
	switch {
	case row.ID == "":
		return appendTranscript(rows, value)
	case fields["answers"].IsObject():
		return appendAnswers(rows, row, fields["answers"])
	case row.ID == report.HoldoutID:
		err := json.Unmarshal([]byte(fields["holdout"].Raw), &row.Holdout)
		return append(rows, row), err
	}
	err := cmp.Or(fillPlace(&row, fields), Fill(&row, fields))
	return append(rows, row), err
}

// fillPlace reads what a row says besides its result.
func fillPlace(row *report.Answer, fields map[string]gjson.Result) (err error) {
	row.Repeat = int(fields["repeat"].Int())
	row.Step, err = strconv.Atoi(cmp.Or(text(fields["step"]), "0"))
	if err != nil {
		return errors.New(`"step" must be a whole number`)
	}
	if verdicts := fields["before_redaction"]; verdicts.Exists() {
		return json.Unmarshal([]byte(verdicts.Raw), &row.BeforeRedaction)
	}
	return nil
}

// Fill reads a result in goldset's own shape: {output, tool_calls, final_state, seconds, cost} or {error}.
func Fill(row *report.Answer, fields map[string]gjson.Result) error {
	output, state := fields["output"], fields["final_state"]
	calls := decoded(fields["tool_calls"])
	if !calls.Exists() { // to miss them under a JavaScript SDK's name would pass every forbidden call
		calls = decoded(fields["toolCalls"])
	}
	row.Output, row.ToolCalls = text(output), appendCalls(nil, calls, true)
	nameless := func(c casefile.ToolCall) bool { return c.Name == "" }
	if len(row.ToolCalls) != len(calls.Array()) || slices.ContainsFunc(row.ToolCalls, nameless) {
		return errors.New(`"tool_calls" must be a list of {"name", "args"}`)
	}
	if state.Type != gjson.Null {
		row.FinalState = json.RawMessage(state.Raw)
	}
	if failure := fields["error"]; failure.Type != gjson.False {
		row.Error = text(failure)
	}
	var errSeconds, errCost error
	row.Seconds, errSeconds = measure(fields, "seconds")
	row.Cost, errCost = measure(fields, "cost")
	switch {
	case output.Type != gjson.Null || row.Error != "" || len(row.ToolCalls) > 0 || row.FinalState != nil:
	case !output.Exists() && !calls.Exists() && !state.Exists():
		return errors.New(`the result has no "output"`)
	default:
		row.Error = noOutput
	}
	return cmp.Or(errSeconds, errCost)
}

// measure returns nil if the result has no such number.
func measure(fields map[string]gjson.Result, key string) (*float64, error) {
	if fields[key].Type == gjson.Null {
		return nil, nil
	}
	number, err := strconv.ParseFloat(text(fields[key]), 64)
	if err != nil || number < 0 || math.IsNaN(number) || math.IsInf(number, 0) {
		return nil, fmt.Errorf("%q must be a number that is not negative", key)
	}
	return &number, nil
}

// noOutput fails a result, which would otherwise meet every must_not assertion.
const noOutput = "there is no output"

// appendTranscript reads {scenario_id: {step: answer}}.
func appendTranscript(rows []report.Answer, value gjson.Result) ([]report.Answer, error) {
	errNoID := errors.New(`the result has no "id"`)
	before := len(rows)
	for id, answers := range value.ForEach {
		var err error
		rows, err = appendAnswers(rows, report.Answer{ID: id.Str}, answers)
		if err != nil || !answers.IsObject() {
			return nil, errNoID
		}
	}
	if len(rows) == before {
		return nil, errNoID
	}
	return rows, nil
}

func appendAnswers(rows []report.Answer, scenario report.Answer, answers gjson.Result) ([]report.Answer, error) {
	for step, answer := range answers.ForEach {
		row := scenario
		var err error
		row.Step, err = strconv.Atoi(step.Str)
		if err != nil {
			return nil, errors.New(`the keys of "answers" must be step numbers`)
		}
		row.Output = text(answer)
		if answer.Type == gjson.Null {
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
