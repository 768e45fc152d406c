// Package openaitest is a Chat Completions server on loopback. It holds requests
// to the rules of OpenAI's published schema and of its strict structured outputs.
package openaitest

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"sync"
	"testing"
	"time"
)

// Request is what a client asked. A key that is not here fails the test.
type Request struct {
	Model           string                           `json:"model"`
	Messages        []struct{ Role, Content string } `json:"messages"`
	ReasoningEffort *string                          `json:"reasoning_effort"`
	ResponseFormat  struct {
		Type       string `json:"type"`
		JSONSchema struct {
			Name   string `json:"name"`
			Strict bool   `json:"strict"`
			Schema schema `json:"schema"`
		} `json:"json_schema"`
	} `json:"response_format"`

	Authorization string    `json:"-"`
	Arrived       time.Time `json:"-"`
	Number        int       `json:"-"` // counting from 0
}

type schema struct {
	Type                 string            `json:"type"`
	Enum                 []string          `json:"enum"`
	Properties           map[string]schema `json:"properties"`
	Required             []string          `json:"required"`
	AdditionalProperties *bool             `json:"additionalProperties"`
}

// Question returns the last message.
func (r *Request) Question() string { return r.Messages[len(r.Messages)-1].Content }

func (r *Request) check() error {
	format := r.ResponseFormat.JSONSchema
	switch root := format.Schema; {
	case r.Model == "" || len(r.Messages) == 0:
		return errors.New("model and messages are required")
	case r.ReasoningEffort != nil &&
		!slices.Contains([]string{"none", "minimal", "low", "medium", "high", "xhigh"}, *r.ReasoningEffort):
		return errors.New("unknown reasoning_effort")
	case r.ResponseFormat.Type != "json_schema" || !format.Strict ||
		!regexp.MustCompile(`^[\w-]{1,64}$`).MatchString(format.Name):
		return errors.New("want a named, strict json_schema")
	case root.Type != "object" || root.AdditionalProperties == nil || *root.AdditionalProperties ||
		len(root.Required) != len(root.Properties):
		return errors.New("a strict schema is an object that requires every property and allows no other")
	}
	for _, m := range r.Messages {
		if !slices.Contains([]string{"developer", "system", "user", "assistant"}, m.Role) {
			return fmt.Errorf("unknown role %q", m.Role)
		}
	}
	return nil
}

// Server answers with the handler that it was given.
type Server struct {
	URL string // the base URL

	mu             sync.Mutex
	requests       []*Request
	inFlight, peak int
}

// New starts a server, which stops with the test.
func New(t testing.TB, answer func(*Request) http.HandlerFunc) *Server {
	s := &Server{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		req := &Request{Authorization: r.Header.Get("Authorization"), Arrived: time.Now()}
		decoder := json.NewDecoder(r.Body)
		decoder.DisallowUnknownFields()
		if err := errors.Join(decoder.Decode(req), req.check()); err != nil || r.Method != http.MethodPost ||
			r.URL.Path != "/v1/chat/completions" {
			t.Errorf("bad request, %s %s: %v", r.Method, r.URL.Path, err)
			Fail(http.StatusBadRequest, "invalid_request", "see the test's log")(w, r)
			return
		}
		s.mu.Lock()
		req.Number = len(s.requests)
		s.requests = append(s.requests, req)
		s.inFlight++
		s.peak = max(s.peak, s.inFlight)
		s.mu.Unlock()
		defer func() {
			s.mu.Lock()
			defer s.mu.Unlock()
			s.inFlight--
		}()
		answer(req)(w, r)
	}))
	t.Cleanup(server.Close)
	s.URL = server.URL + "/v1"
	return s
}

// Requests returns those so far, in order.
func (s *Server) Requests() []*Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// Peak returns the most requests that were in flight at once.
func (s *Server) Peak() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.peak
}

// Complete sends a chat completion. Content and refusal are each text or nil.
func Complete(content, refusal any, finishReason string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		message := map[string]any{"role": "assistant", "content": content, "refusal": refusal}
		send(w, http.StatusOK, map[string]any{
			"id": "chatcmpl-1", "object": "chat.completion", "created": 1, "model": "test",
			"choices": []any{map[string]any{"index": 0, "message": message, "finish_reason": finishReason, "logprobs": nil}},
			"usage":   map[string]int{"prompt_tokens": 10, "completion_tokens": 2, "total_tokens": 12},
		})
	}
}

// Say sends a finished answer.
func Say(content string) http.HandlerFunc { return Complete(content, nil, "stop") }

// Fail sends an error, with headers as pairs of name and value.
func Fail(status int, code, message string, headers ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		for i := 0; i < len(headers); i += 2 {
			w.Header().Set(headers[i], headers[i+1])
		}
		send(w, status,
			map[string]any{"error": map[string]any{"message": message, "type": "error", "param": nil, "code": code}})
	}
}

// Cut ends the connection in the middle of a reply.
func Cut(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Length", "500")
	fmt.Fprint(w, `{"choices": [{"message": {"content": "{`)
}

// Hang says nothing until the client gives up.
func Hang(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }

func send(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // fails only if the client has gone
}
