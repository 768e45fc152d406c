package casefile

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"goldset/internal/base/yamlfile"
)

// Marshal writes a case as a new file.
func Marshal(c *Case) []byte {
	var b []byte
	for _, key := range keys {
		value := c.written(key)
		switch {
		case strings.HasPrefix(value, "\n"):
			b = append(b, key+":"+value+"\n"...)
		case value != "":
			b = append(b, key+": "+value+"\n"...)
		}
	}
	return b
}

// Rewrite edits an existing file so that it holds c. Only the fields that
// differ are touched, so comments and layout stay.
func Rewrite(path string, data []byte, c *Case) ([]byte, error) {
	old, err := Parse(path, data)
	if err != nil {
		return nil, err
	}
	for i, key := range keys {
		if old.written(key) == c.written(key) {
			continue
		}
		after := slices.Clone(keys[:i])
		slices.Reverse(after)
		if key == "assertions" {
			data, err = yamlfile.SetList(path, data, key, old.writtenAssertions(), c.writtenAssertions(), after...)
		} else {
			data, err = yamlfile.Set(path, data, key, c.written(key), after...)
		}
		if err != nil {
			return nil, err
		}
	}
	// A signature may follow, so the edit is proved and not assumed.
	edited, err := Parse(path, data)
	if err != nil {
		return nil, err
	}
	if !slices.Equal(Marshal(edited), Marshal(c)) {
		return nil, fmt.Errorf("%s: its layout cannot be edited safely; give each key its own line", path)
	}
	return data, nil
}

// written returns a key's value as YAML, or "" if the key is left out.
func (c *Case) written(key string) string {
	switch key {
	case "id":
		return yamlfile.Scalar(c.ID, 0)
	case "input":
		return yamlfile.Scalar(c.Input, 0)
	case "history":
		return optionalList(c.History, Turn.written)
	case "context":
		return optionalList(c.Context, Document.written)
	case "vars":
		return writtenJSON(c.vars())
	case "tool_results":
		return optionalList(c.ToolResults, ToolCall.written)
	case "assertions":
		return yamlfile.BlockList(c.writtenAssertions())
	case "examples":
		return optionalList(c.Examples, Example.written)
	case "trust_tier":
		return string(c.Tier)
	case "set_role":
		return string(c.Role)
	case "intent":
		return optional(c.Intent)
	case "tags":
		return flowList(c.Tags, yamlfile.Flow)
	case "note":
		return optional(c.Note)
	case "suggestion":
		return optional(c.Suggestion)
	}
	return c.Source.written()
}

func (c *Case) writtenAssertions() []string { return each(c.Assertions, Assertion.YAML) }

// YAML returns the assertion as it stands in a case file, after the dash.
func (a Assertion) YAML() string {
	if a.isText() {
		return string(a.Kind) + ": " + yamlfile.Scalar(a.Value, 4)
	}
	if a.Kind.Spec().namesCall {
		return string(a.Kind) + ": " + flowMap(append(a.Call().fields(), field{"times", count(a.Times())})...)
	}
	return string(a.Kind) + ": " + yamlfile.FlowJSON(a.Value)
}

func (t Turn) written() string {
	text := "role: " + yamlfile.Flow(t.Role)
	if len(t.ToolCalls) > 0 {
		text += "\n    tool_calls:\n      - " + strings.Join(each(t.ToolCalls, ToolCall.written), "\n      - ")
	}
	return text + "\n    content: " + yamlfile.Scalar(t.Content, 4)
}

func (d Document) written() string {
	text := "text: " + yamlfile.Scalar(d.Text, 4)
	if d.ID != "" {
		return "id: " + yamlfile.Flow(d.ID) + "\n    " + text
	}
	return text
}

func (e Example) written() string {
	if e.isText() {
		return e.grade() + ": " + yamlfile.Scalar(e.Output, 4)
	}
	return e.grade() + ": " + flowMap(
		field{"output", yamlfile.Flow(e.Output)},
		field{"tool_calls", flowList(e.ToolCalls, ToolCall.written)},
		field{"final_state", writtenJSON(e.FinalState)},
		field{"seconds", measure(e.Seconds)},
		field{"cost", measure(e.Cost)},
	)
}

func (c ToolCall) fields() []field {
	return []field{{"name", yamlfile.Flow(c.Name)}, {"args", writtenJSON(c.Args)}, {"result", writtenJSON(c.Result)}}
}

func (c ToolCall) written() string { return flowMap(c.fields()...) }

func (s Source) written() string {
	entry := ""
	if s.Entry != "" {
		entry = yamlfile.Quoted(s.Entry)
	}
	return flowMap(
		field{"entry", entry},
		field{"turn", count(s.Turn)},
		field{"count", count(s.Count)},
		field{"reasons", flowList(s.Reasons, yamlfile.Flow)},
		field{"tool_calls", flowList(s.ToolCalls, ToolCall.written)},
	)
}

// Each function below gives "" for a value that is to be left out.

type field struct{ key, value string }

func flowMap(fields ...field) string {
	var parts []string
	for _, f := range fields {
		if f.value != "" {
			parts = append(parts, f.key+": "+f.value)
		}
	}
	if len(parts) == 0 {
		return ""
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

func flowList[T any](values []T, write func(T) string) string {
	if len(values) == 0 {
		return ""
	}
	return "[" + strings.Join(each(values, write), ", ") + "]"
}

func optionalList[T any](values []T, write func(T) string) string {
	if len(values) == 0 {
		return ""
	}
	return yamlfile.BlockList(each(values, write))
}

func optional(text string) string {
	if text == "" {
		return ""
	}
	return yamlfile.Scalar(text, 0)
}

func writtenJSON(raw []byte) string {
	if len(raw) == 0 {
		return ""
	}
	return yamlfile.FlowJSON(string(canonicalOrText(raw)))
}

func count(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}

func measure(value *float64) string {
	if value == nil {
		return ""
	}
	return strconv.FormatFloat(*value, 'f', -1, 64)
}

func each[T any](values []T, write func(T) string) []string {
	written := make([]string, len(values))
	for i, value := range values {
		written[i] = write(value)
	}
	return written
}
