package deck

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"goldset/casefile"
	"goldset/internal/traffic/redact"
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

// Row is one thing that a pipeline produced. Its JSON values are canonical.
type Row struct {
	Task    string            `json:"task"`
	Kind    Kind              `json:"kind"`
	History json.RawMessage   `json:"history,omitempty"` // what came before the input
	Input   json.RawMessage   `json:"input,omitempty"`
	Items   []json.RawMessage `json:"items,omitempty"`
	Output  json.RawMessage   `json:"output"`
}

// Claimed returns the label that the row claims.
func (r *Row) Claimed() string {
	if r.Kind == Transformation {
		return Good
	}
	return gjson.ParseBytes(r.Output).Str
}

// parseRow reads a valid JSON object, and names the fields that it has no use for.
// Its errors quote nothing, since the text may not be redacted yet.
func parseRow(object []byte) (r Row, others []string, err error) {
	var items gjson.Result
	gjson.ParseBytes(object).ForEach(func(key, value gjson.Result) bool {
		switch key.Str {
		case "task":
			r.Task = value.Str
		case "kind":
			r.Kind = Kind(value.Str)
		case "items":
			items = value
		case "output":
			r.Output = canonical(value.Raw)
		case "input":
			r.Input = canonicalUnlessNull(value)
		case "history":
			if value.Raw != "[]" {
				r.History = canonicalUnlessNull(value)
			}
		default:
			others = append(others, key.Str)
		}
		return true
	})
	if r.Kind == Relationship && r.Input != nil {
		r.Input, others = nil, append(others, "input")
	}
	if r.Kind == Relationship && items.IsArray() {
		for _, item := range items.Array() {
			r.Items = append(r.Items, canonical(item.Raw))
		}
	} else if items.Exists() {
		others = append(others, "items")
	}
	return r, others, r.check()
}

func (r *Row) check() error {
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

// appendJSON writes the row on one line, as [parseRow] reads it.
func (r *Row) appendJSON(b []byte) []byte {
	b = casefile.AppendString(append(b, `{"task":`...), r.Task)
	b = casefile.AppendString(append(b, `,"kind":`...), string(r.Kind))
	if r.History != nil {
		b = append(append(b, `,"history":`...), r.History...)
	}
	if r.Input != nil {
		b = append(append(b, `,"input":`...), r.Input...)
	}
	if r.Items != nil {
		b = append(b, `,"items":[`...)
		for _, item := range r.Items {
			b = append(append(b, item...), ',')
		}
		b[len(b)-1] = ']'
	}
	return append(append(append(b, `,"output":`...), r.Output...), '}')
}

// values returns the row's users' text in the order that numbers its
// placeholders, which does not depend on the order of the items.
func (r *Row) values() []*json.RawMessage {
	values := make([]*json.RawMessage, 0, len(r.Items)+3)
	for i := range r.Items {
		values = append(values, &r.Items[i])
	}
	slices.SortStableFunc(values, func(a, b *json.RawMessage) int { return bytes.Compare(*a, *b) })
	values = append(values, &r.History, &r.Input)
	if r.Kind == Transformation {
		values = append(values, &r.Output)
	}
	return slices.DeleteFunc(values, func(value *json.RawMessage) bool { return *value == nil })
}

// redactRows redacts rows in place, each with its own numbering of placeholders.
func redactRows(redactor *redact.Redactor, rows []*Row) error {
	values, groups := make([][]*json.RawMessage, len(rows)), make([][]redact.Field, len(rows))
	for i, row := range rows {
		row.Items = slices.Clone(row.Items)
		values[i] = row.values()
		for _, value := range values[i] {
			groups[i] = append(groups[i], redact.Field{Text: new(string(*value)), Form: redact.JSON})
		}
	}
	redactor.Each(groups)
	for i, group := range groups {
		for j, field := range group {
			if value := values[i][j]; *field.Text != string(*value) {
				*value = canonical(*field.Text)
			}
		}
	}
	return redactor.Err()
}

// Text returns a JSON value for a person to read: a string as it is, and
// anything else as JSON.
func Text(value json.RawMessage) string {
	if parsed := gjson.ParseBytes(value); parsed.Type == gjson.String {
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

// Subject returns what the row is about, on one line: its items, or its input.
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
