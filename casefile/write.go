package casefile

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"goldset/internal/base/yamlfile"
)

// Marshal writes a case as a new file.
func Marshal(c *Case) []byte {
	var b []byte
	for _, key := range keys {
		switch value := c.written(key); {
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
		return writtenHistory(c.History)
	case "assertions":
		return yamlfile.BlockList(c.writtenAssertions())
	case "trust_tier":
		return string(c.Tier)
	case "set_role":
		return string(c.Role)
	case "intent":
		return optional(c.Intent)
	case "suggestion":
		return optional(c.Suggestion)
	}
	return c.Source.written()
}

func optional(text string) string {
	if text == "" {
		return ""
	}
	return yamlfile.Scalar(text, 0)
}

func writtenHistory(history []Turn) string {
	if len(history) == 0 {
		return ""
	}
	items := make([]string, len(history))
	for i, turn := range history {
		items[i] = "role: " + yamlfile.Flow(turn.Role) + "\n    content: " + yamlfile.Scalar(turn.Content, 4)
	}
	return yamlfile.BlockList(items)
}

func (c *Case) writtenAssertions() []string {
	items := make([]string, len(c.Assertions))
	for i, a := range c.Assertions {
		switch a.Kind {
		case ToolCalled:
			items[i] = string(a.Kind) + ": " + a.Call().written()
		case FinalState:
			items[i] = string(a.Kind) + ": " + yamlfile.FlowJSON(a.Value)
		default:
			items[i] = string(a.Kind) + ": " + yamlfile.Scalar(a.Value, 4)
		}
	}
	return items
}

func (call ToolCall) written() string {
	text := "{name: " + yamlfile.Flow(call.Name)
	if len(call.Args) > 0 {
		args, err := Canonical(call.Args)
		if err != nil { // a log may hold arguments that were cut short
			args = json.RawMessage(AppendString(nil, string(call.Args)))
		}
		text += ", args: " + yamlfile.FlowJSON(string(args))
	}
	return text + "}"
}

func (s Source) written() string {
	var parts []string
	if s.Entry != "" {
		parts = append(parts, "entry: "+yamlfile.Quoted(s.Entry))
	}
	if s.Count != 0 {
		parts = append(parts, fmt.Sprint("count: ", s.Count))
	}
	if len(s.Reasons) > 0 {
		parts = append(parts, "reasons: "+yamlfile.FlowList(s.Reasons))
	}
	if len(s.ToolCalls) > 0 {
		calls := make([]string, len(s.ToolCalls))
		for i, call := range s.ToolCalls {
			calls[i] = call.written()
		}
		parts = append(parts, "tool_calls: ["+strings.Join(calls, ", ")+"]")
	}
	if len(parts) == 0 {
		return ""
	}
	return "{" + strings.Join(parts, ", ") + "}"
}
