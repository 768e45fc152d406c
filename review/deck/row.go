package deck

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"goldset/casefile"
	"goldset/internal/suite/outputs/cardid"
)

// Kind says what a row claims, and so how far a verdict on it carries.
type Kind string

// The kinds of row.
const (
	Relationship   Kind = "relationship"   // a verdict carries to the same items in any order
	KeepDrop       Kind = "keep_drop"      // to the same input
	Transformation Kind = "transformation" // to the same input with the same output
)

// The labels of a transformation. Each claims to be good.
const (
	Good = "good"
	Bad  = "bad"
)

// The tasks that goldset fills by itself.
const (
	LogTask = "log" // the answers in the ingested logs; its one version has the same name
	RunTask = "run" // the answers of each run that was given a version
)

// Row is one thing that a system produced. Its JSON values are canonical.
type Row struct {
	Task    string            `json:"task"`
	Kind    Kind              `json:"kind"`
	History json.RawMessage   `json:"history,omitempty"` // what came before the input
	Input   json.RawMessage   `json:"input,omitempty"`
	Items   []json.RawMessage `json:"items,omitempty"`
	Output  json.RawMessage   `json:"output"`

	// A logged turn may have these too.
	Context   json.RawMessage `json:"context,omitempty"`
	Vars      json.RawMessage `json:"vars,omitempty"`
	ToolCalls json.RawMessage `json:"tool_calls,omitempty"` // how the output came about; no part of the id

	// A run's answer has these.
	Case    string          `json:"case,omitempty"`    // the id of the case that it answers
	Reasons json.RawMessage `json:"reasons,omitempty"` // why it failed; no part of the id
}

// ID returns the digest of the question that a redacted row asks. The task is
// left out, since a review says which tasks share their verdicts.
func (r *Row) ID() string {
	q := cardid.Question{Input: r.Input, Context: r.Context, Vars: r.Vars, Items: r.Items, Case: r.Case}
	if r.Kind == Transformation {
		q.Output = r.Output
	}
	return cardid.Of(string(r.Kind), r.History, q)
}

// Claimed returns the label that the row claims.
func (r *Row) Claimed() string {
	if r.Kind == Transformation {
		return Good
	}
	return gjson.ParseBytes(r.Output).Str
}

// Check says what the row lacks. Its errors quote nothing, since the text may not be redacted yet.
func (r *Row) Check() error {
	switch {
	case r.Task == "":
		return errors.New(`the row needs a "task", as text`)
	case r.Kind != Relationship && r.Kind != KeepDrop && r.Kind != Transformation:
		return fmt.Errorf(`the row needs a "kind" of %s, %s or %s`, Relationship, KeepDrop, Transformation)
	case r.Kind == Relationship && len(r.Items) < 2:
		return errors.New(`a relationship needs "items", a list of at least two`)
	case r.Kind != Relationship && r.Input == nil:
		return fmt.Errorf(`a %s row needs an "input"`, r.Kind)
	case r.Output == nil:
		return errors.New(`the row needs an "output"`)
	case r.Claimed() == "":
		return fmt.Errorf(`the "output" of a %s row is a label, as text`, r.Kind)
	}
	return nil
}

// Text returns a JSON value for a person to read: a string as it is, and anything else as JSON.
func Text(value json.RawMessage) string {
	parsed := gjson.ParseBytes(value)
	if parsed.Type == gjson.String {
		return parsed.Str
	}
	return string(value)
}

// Turns returns the row's history as a conversation. One of another shape is a single turn.
func (r *Row) Turns() (turns []casefile.Turn) {
	if r.History != nil && decodeStrictly(r.History, &turns) != nil {
		return []casefile.Turn{{Role: "user", Content: Text(r.History)}}
	}
	return turns
}

// Subject returns what the row is about: its items, or its input.
func (r *Row) Subject() string {
	if r.Kind != Relationship {
		return Text(r.Input)
	}
	texts := make([]string, len(r.Items))
	for i, item := range r.Items {
		texts[i] = Text(item)
	}
	return strings.Join(texts, " | ")
}

// Field is one value of a structured output.
type Field struct {
	Path  string `json:"path"` // keys and list positions, with dots between
	Value string `json:"value"`
}

// Fields returns the values of a structured output, which a verdict can name as wrong.
func (r *Row) Fields() []Field {
	if r.Kind != Transformation {
		return nil
	}
	output := gjson.ParseBytes(r.Output)
	text := strings.TrimSpace(output.Str)
	if strings.HasPrefix(text, "{") && gjson.Valid(text) {
		output = gjson.Parse(text) // as a log holds a model's JSON answer
	}
	return fieldsOf("", output)
}

func fieldsOf(prefix string, value gjson.Result) (fields []Field) {
	if value.Type != gjson.JSON {
		return nil
	}
	for key, member := range value.ForEach {
		path := prefix + key.Str
		if value.IsArray() {
			path = prefix + strconv.Itoa(int(key.Num))
		}
		inner := fieldsOf(path+".", member)
		if inner == nil {
			inner = []Field{{path, member.Raw}}
		}
		fields = append(fields, inner...)
	}
	return fields
}

// HasField reports whether a path names a value of the output, or a part that holds several.
func (r *Row) HasField(path string) bool {
	for _, field := range r.Fields() {
		if strings.HasPrefix(field.Path+".", path+".") {
			return true
		}
	}
	return false
}

// decodeStrictly reads JSON that must have no field unknown to value.
func decodeStrictly(data []byte, value any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	return decoder.Decode(value)
}
