package deck

import (
	"bytes"
	"encoding/json"
	"strings"

	"goldset/casefile"
)

// Part is a piece of a row's text, as every screen shows it.
type Part struct {
	Title      string `json:"title"`
	Text       string `json:"text"`
	Structured bool   `json:"structured"` // the text is indented JSON
	Background bool   `json:"background"` // it came before or beside the input, and may be folded away
}

// PartOf returns a JSON value as a part.
func PartOf(title string, value json.RawMessage) Part {
	var indented bytes.Buffer
	if !bytes.HasPrefix(value, []byte(`"`)) && json.Indent(&indented, value, "", "  ") == nil {
		return Part{Title: title, Text: indented.String(), Structured: true}
	}
	return Part{Title: title, Text: Text(value)}
}

// Question returns all that a verdict commits of the row besides its output, in the order in which to read it.
func (r *Row) Question() []Part {
	parts := []Part{}
	for _, turn := range r.Turns() {
		parts = append(parts, callParts(turn.ToolCalls)...)
		parts = append(parts, Part{Title: turn.Role, Text: turn.Content, Background: true})
	}
	// A row that lacks these has nothing to decode.
	var documents []casefile.Document
	var calls []casefile.ToolCall
	_ = json.Unmarshal(r.Context, &documents)
	_ = json.Unmarshal(r.ToolCalls, &calls)
	for _, document := range documents {
		title := strings.TrimSpace("document " + document.ID)
		parts = append(parts, Part{Title: title, Text: document.Text, Background: true})
	}
	if r.Vars != nil {
		parts = append(parts, PartOf("vars", r.Vars))
	}
	for _, item := range r.Items {
		parts = append(parts, PartOf("item", item))
	}
	if r.Input != nil {
		parts = append(parts, PartOf("input", r.Input))
	}
	return append(parts, callParts(calls)...)
}

func callParts(calls []casefile.ToolCall) (parts []Part) {
	for _, call := range calls {
		text := call.String()
		if call.Result != nil {
			text += "\n→ " + Text(call.Result)
		}
		parts = append(parts, Part{Title: "tool call", Text: text, Structured: true, Background: true})
	}
	return parts
}
