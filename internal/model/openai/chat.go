package openai

import (
	"encoding/json"
	"fmt"
	"strings"
)

// Message is one turn of a conversation.
type Message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

// Request asks for one answer that follows a JSON Schema.
type Request struct {
	Model           string
	ReasoningEffort string // "" leaves it out, since models that do not reason reject it
	Messages        []Message
	SchemaName      string
	Schema          json.RawMessage
}

// wire sets no temperature and no token limit: reasoning models reject the
// first, and would spend the second before they answer.
func (r Request) wire() map[string]any {
	body := map[string]any{
		"model":    r.Model,
		"messages": r.Messages,
		"response_format": map[string]any{
			"type":        "json_schema",
			"json_schema": map[string]any{"name": r.SchemaName, "strict": true, "schema": r.Schema},
		},
	}
	if r.ReasoningEffort != "" {
		body["reasoning_effort"] = r.ReasoningEffort
	}
	return body
}

// Usage is what answers cost.
type Usage struct {
	PromptTokens     int `json:"prompt_tokens"`
	CompletionTokens int `json:"completion_tokens"`
}

// Reply is a model's answer. Its Usage is set with [ErrRefused] and [ErrMalformed] too.
type Reply struct {
	JSON  json.RawMessage
	Usage Usage
}

func parseReply(data []byte) (Reply, error) {
	var completion struct {
		Choices []struct {
			FinishReason string `json:"finish_reason"`
			Message      struct{ Content, Refusal string }
		}
		Usage Usage
	}
	if json.Unmarshal(data, &completion) != nil || len(completion.Choices) == 0 {
		return Reply{}, fmt.Errorf("%w: the reply is not a chat completion", ErrMalformed)
	}
	reply, choice := Reply{Usage: completion.Usage}, completion.Choices[0]
	content := []byte(unfenced(WithoutThoughts(choice.Message.Content)))
	switch {
	case choice.Message.Refusal != "" || choice.FinishReason == "content_filter":
		return reply, ErrRefused
	case choice.FinishReason == "length":
		return reply, fmt.Errorf("%w: it was cut off at the server's token limit", ErrMalformed)
	case !json.Valid(content):
		return reply, fmt.Errorf("%w: it is not JSON", ErrMalformed)
	}
	reply.JSON = content
	return reply, nil
}

// WithoutThoughts leaves out the reasoning that some servers put before a model's answer.
func WithoutThoughts(content string) string {
	if !strings.HasPrefix(strings.TrimSpace(content), "<think>") {
		return content
	}
	_, answer, _ := strings.Cut(content, "</think>")
	return strings.TrimSpace(answer)
}

// unfenced takes an answer out of the Markdown fence that it gets from a server which does not enforce schemas.
func unfenced(content string) string {
	if inside, fenced := strings.CutPrefix(strings.TrimSpace(content), "```"); fenced {
		return strings.TrimSuffix(strings.TrimPrefix(inside, "json"), "```")
	}
	return content
}
