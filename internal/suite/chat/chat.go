// Package chat writes a case's conversation as the messages of OpenAI's chat API, which most runners take.
package chat

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"goldset/casefile"
)

// Message is one message of a chat.
type Message struct {
	Role       string `json:"role"`
	Content    string `json:"content"`
	ToolCalls  []Call `json:"tool_calls,omitempty"`
	ToolCallID string `json:"tool_call_id,omitempty"` // the call that a tool's message answers
}

// Call is an assistant's call to a tool.
type Call struct {
	ID       string   `json:"id"`
	Type     string   `json:"type"`
	Function Function `json:"function"`
}

// Function is a call's name, and its arguments as JSON text.
type Function struct {
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
}

// Messages returns a conversation that ends with the user's input. Each call in
// the history becomes an assistant's message and the tool's answer to it.
func Messages(history []casefile.Turn, input string) []Message {
	var messages []Message
	calls := 0
	for _, turn := range history {
		for _, call := range turn.ToolCalls {
			calls++
			id := fmt.Sprintf("call%05d", calls) // Mistral's API wants nine letters and digits
			function := Function{Name: call.Name, Arguments: cmp.Or(Text(call.Args), "{}")}
			messages = append(messages,
				Message{Role: "assistant", ToolCalls: []Call{{ID: id, Type: "function", Function: function}}},
				Message{Role: "tool", Content: Text(call.Result), ToolCallID: id})
		}
		if turn.Content != "" || len(turn.ToolCalls) == 0 {
			messages = append(messages, Message{Role: turn.Role, Content: turn.Content})
		}
	}
	return append(messages, Message{Role: "user", Content: input})
}

// ForModel returns messages that any chat API accepts, for a runner that sends
// nothing else. The instructions, if any, join the system's message.
func ForModel(messages []Message, instructions string) []Message {
	var accepted []Message
	if instructions != "" && messages[0].standardRole() != "system" {
		accepted = append(accepted, Message{Role: "system"})
	}
	for _, message := range messages {
		message.Role = message.standardRole()
		accepted = append(accepted, message)
	}
	if instructions != "" {
		accepted[0].Content = strings.TrimSpace(accepted[0].Content + "\n\n" + instructions)
	}
	return accepted
}

// standardRole gives a tool's message to the user if it answers no call, since APIs refuse it otherwise.
func (m Message) standardRole() string {
	switch m.Role {
	case "system", "developer":
		return "system"
	case "assistant", "ai", "agent", "bot", "model":
		return "assistant"
	}
	if m.ToolCallID != "" {
		return "tool"
	}
	return "user"
}

// Documents returns retrieved documents as one text, each after its id.
func Documents(documents []casefile.Document) string {
	texts := make([]string, len(documents))
	for i, document := range documents {
		texts[i] = document.Text
		if document.ID != "" {
			texts[i] = "[" + document.ID + "] " + document.Text
		}
	}
	return strings.Join(texts, "\n\n")
}

// Setting returns a case's documents and vars as instructions to a model, or "" if it has neither.
func Setting(documents []casefile.Document, vars json.RawMessage) string {
	var parts []string
	if len(documents) > 0 {
		parts = append(parts, "Context:\n"+Documents(documents))
	}
	if len(vars) > 0 {
		parts = append(parts, "Variables: "+string(vars))
	}
	return strings.Join(parts, "\n\n")
}

// Text returns the content of a JSON string, and any other JSON as it is.
func Text(raw json.RawMessage) string {
	if value := gjson.ParseBytes(raw); value.Type == gjson.String {
		return value.Str
	}
	return string(raw)
}
