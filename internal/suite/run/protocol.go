package run

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"goldset/casefile"
	"goldset/internal/base/display"
	"goldset/internal/base/process"
	"goldset/internal/suite/chat"
	"goldset/internal/suite/check"
	"goldset/report"
	"goldset/scenarios"
)

// requestLine is what a program reads. It never holds assertions or examples.
type requestLine struct {
	ID          string              `json:"id"`
	Input       string              `json:"input"`
	Messages    []chat.Message      `json:"messages"`
	Context     []casefile.Document `json:"context"`
	Vars        json.RawMessage     `json:"vars"`
	ToolResults []casefile.ToolCall `json:"tool_results"`

	// A scenario's turn also has what `scenarios run` sends, so that one adapter serves both.
	*scenarios.Request
}

func lineOf(r Request) requestLine {
	line := requestLine{
		ID: r.ID, Input: r.Input, Messages: chat.Messages(r.History, r.Input), Vars: r.Vars,
		Context:     append([]casefile.Document{}, r.Context...),
		ToolResults: append([]casefile.ToolCall{}, r.ToolResults...),
	}
	if len(r.Vars) == 0 {
		line.Vars = json.RawMessage("{}")
	}
	if r.ScenarioID != "" {
		line.Request = &scenarios.Request{
			ScenarioID: r.ScenarioID, Step: r.Step, SessionID: r.SessionID, UserID: r.UserID, Say: r.Input,
		}
	}
	return line
}

// errStray matches the error for a line that is not the answer to the request.
var errStray = errors.New("a stray line")

type strayError struct{ error }

func (strayError) Is(target error) bool { return target == errStray }

// parseReply reads a program's line: a result, {"error": …} or a JSON string.
// If the line names an id, it must be this one, unless this one is "".
func parseReply(line, id string) (casefile.Result, error) {
	noise := func() error { return strayError{process.NotAnAnswer(line, `{"output": "…"}`)} }
	reply := gjson.Parse(line)
	switch {
	case !gjson.Valid(line):
		return casefile.Result{}, noise()
	case !utf8.ValidString(line):
		return casefile.Result{}, errors.New("the program's answer is not UTF-8")
	case reply.Type == gjson.String:
		return casefile.Result{Output: reply.Str}, nil
	}
	fields := reply.Map()
	for _, key := range process.AnswerKeys {
		if !fields["output"].Exists() && fields[key].Exists() {
			fields["output"] = fields[key]
		}
	}
	isResult := slices.ContainsFunc([]string{"output", "tool_calls", "final_state", "error"},
		func(key string) bool { return fields[key].Exists() })
	if !isResult {
		return casefile.Result{}, noise()
	}
	if other := fields["id"]; other.Exists() && id != "" && other.String() != id {
		return casefile.Result{}, strayError{fmt.Errorf("the program answered out of order: its reply has the id %s",
			display.Line(other.String(), 100))}
	}
	var answer report.Answer
	if err := check.Fill(&answer, fields); err != nil {
		return casefile.Result{}, fmt.Errorf("the program's reply: %w", err)
	}
	if answer.Error != "" {
		return casefile.Result{}, errors.New(answer.Error)
	}
	return answer.Result, nil
}

// isAnswer reports whether a line would be taken for the reply to some request.
func isAnswer(line string) bool {
	_, err := parseReply(line, "")
	return !errors.Is(err, errStray)
}
