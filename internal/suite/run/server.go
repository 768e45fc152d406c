package run

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"goldset/casefile"
	"goldset/internal/base/hint"
	"goldset/internal/model/openai"
	"goldset/internal/suite/chat"
	"goldset/internal/suite/check"
	"goldset/internal/workspace"
)

// ServerOptions has the fields of the library's Server, which describes them.
type ServerOptions struct {
	URL, Model, Prompt string
	Tools              json.RawMessage
}

// Server is a model behind OpenAI's chat API.
type Server struct {
	ServerOptions
	client *openai.Client
}

// NewServer checks the options. It sends nothing yet.
func NewServer(opts ServerOptions, suite *check.Suite, timeout time.Duration) (Server, error) {
	if opts.Model == "" {
		return Server{}, hint.With(errors.New("the server needs a model's name"), "add --model NAME")
	}
	if opts.Tools == nil {
		opts.Tools = recordedTools(workspace.CasesOf(slices.Concat(suite.Open(), suite.Holdout())))
	} else if !gjson.ValidBytes(opts.Tools) || !gjson.GetBytes(opts.Tools, "0.function.name").Exists() {
		return Server{}, errors.New(`the tools must be a JSON list of {"type": "function", "function": {"name": …}}`)
	}
	client, err := openai.New(strings.TrimSuffix(opts.URL, "/chat/completions"), os.Getenv("OPENAI_API_KEY"))
	if err != nil {
		return Server{}, errors.New("the server's URL must be an address such as http://127.0.0.1:8080/v1")
	}
	client.Timeout = timeout
	return Server{opts, client}, nil
}

// maxRounds bounds the requests for one answer, since a model may call tools for ever.
const maxRounds = 20

// Answer is the server as a [System]. No tool is run: a call gets the result that the case has recorded.
func (s Server) Answer(ctx context.Context, request Request) (result casefile.Result, err error) {
	messages := s.messages(request)
	recorded := slices.Clone(request.ToolResults)
	var said []string
	for range maxRounds {
		message, err := s.complete(ctx, messages, request.UserID)
		if err != nil {
			return result, err
		}
		messages = append(messages, message)
		if message.Content != "" {
			said = append(said, message.Content)
		}
		result.Output = strings.Join(said, "\n\n")
		if len(message.ToolCalls) == 0 {
			return result, nil
		}
		for _, made := range message.ToolCalls {
			call := casefile.ToolCall{Name: made.Function.Name, Args: asJSON(made.Function.Arguments)}
			call.Result, recorded = replay(call, recorded)
			result.ToolCalls = append(result.ToolCalls, call)
			messages = append(messages, chat.Message{Role: "tool", ToolCallID: made.ID, Content: chat.Text(call.Result)})
		}
	}
	return result, fmt.Errorf("the model was still calling tools after %d rounds", maxRounds)
}

func (s Server) messages(request Request) []chat.Message {
	messages := chat.Messages(request.History, request.Input)
	if s.Prompt != "" && (messages[0].Role == "system" || messages[0].Role == "developer") {
		messages = messages[1:]
	}
	return chat.ForModel(messages, strings.TrimSpace(s.Prompt+"\n\n"+chat.Setting(request.Context, request.Vars)))
}

func (s Server) complete(ctx context.Context, messages []chat.Message, user string) (chat.Message, error) {
	data, err := s.client.Post(ctx, struct {
		Model    string          `json:"model"`
		Messages []chat.Message  `json:"messages"`
		Tools    json.RawMessage `json:"tools,omitempty"`
		User     string          `json:"user,omitempty"` // a server that remembers needs it for scenarios
	}{s.Model, messages, s.Tools, user})
	if err != nil {
		return chat.Message{}, err
	}
	reply := gjson.GetBytes(data, "choices.0.message")
	if !gjson.ValidBytes(data) || !reply.IsObject() {
		return chat.Message{}, errors.New("the server's reply is not a chat completion")
	}
	message := chat.Message{Role: "assistant", Content: cmp.Or(textOf(reply.Get("content")), reply.Get("refusal").Str)}
	message.Content = openai.WithoutThoughts(message.Content)
	for _, call := range reply.Get("tool_calls").Array() {
		function := chat.Function{Name: call.Get("function.name").Str, Arguments: call.Get("function.arguments").String()}
		message.ToolCalls = append(message.ToolCalls, chat.Call{ID: call.Get("id").Str, Type: "function", Function: function})
	}
	if finish := gjson.GetBytes(data, "choices.0.finish_reason").Str; finish == "content_filter" {
		return message, openai.ErrRefused
	}
	// An empty reply would meet every must_not. It is a fair end only once tools have been called.
	if message.Content == "" && message.ToolCalls == nil && messages[len(messages)-1].Role != "tool" {
		return message, errors.New("the server's reply is empty")
	}
	return message, nil
}

// textOf reads a message's content, which some servers give as a list of parts.
func textOf(content gjson.Result) string {
	if !content.IsArray() {
		return content.Str
	}
	var text strings.Builder
	for _, part := range content.Array() {
		text.WriteString(part.Get("text").Str)
	}
	return text.String()
}

// asJSON returns a call's arguments as canonical JSON, or as a string if the model wrote something else.
func asJSON(arguments string) json.RawMessage {
	canonical, err := casefile.Canonical([]byte(cmp.Or(arguments, "{}")))
	if err != nil {
		return casefile.AppendString(nil, arguments)
	}
	return canonical
}

// replay takes out the recorded result of the same call, or else of the same tool.
func replay(call casefile.ToolCall, recorded []casefile.ToolCall) (result json.RawMessage, left []casefile.ToolCall) {
	at := slices.IndexFunc(recorded, func(r casefile.ToolCall) bool {
		return r.Name == call.Name && string(asJSON(string(r.Args))) == string(call.Args)
	})
	if at < 0 {
		at = slices.IndexFunc(recorded, func(r casefile.ToolCall) bool { return r.Name == call.Name })
	}
	if at < 0 {
		return json.RawMessage(`{"error":"this test has no result for that call"}`), recorded
	}
	result = recorded[at].Result
	return result, slices.Delete(recorded, at, at+1)
}
