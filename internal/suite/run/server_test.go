package run

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"goldset/casefile"
	"goldset/internal/model/openai/openaitest"
	"goldset/internal/suite/check"
)

// serve returns a Server whose requests are answered by the handlers in turn, and the requests' bodies.
func serve(t *testing.T, prompt string, handlers ...http.HandlerFunc) (Server, chan gjson.Result) {
	bodies := make(chan gjson.Result, 100)
	mock := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		bodies <- gjson.ParseBytes(body)
		handlers[min(len(bodies), len(handlers))-1](w, r)
	}))
	t.Cleanup(mock.Close)
	server, err := NewServer(ServerOptions{URL: mock.URL, Model: "m", Prompt: prompt}, &check.Suite{}, time.Minute)
	if err != nil {
		t.Fatal(err)
	}
	return server, bodies
}

func calling(w http.ResponseWriter, _ *http.Request) {
	fmt.Fprint(w, `{"choices": [{"message": {"content": null, "tool_calls": [
		{"id": "c1", "type": "function", "function": {"name": "cancel", "arguments": "{\"order\": 7}"}}]}}]}`)
}

func TestAServerGetsTheWholeCaseAndTheRecordedResults(t *testing.T) {
	server, bodies := serve(t, "Be brief.", calling, openaitest.Say("It is cancelled."))
	c := &casefile.Case{
		History: []casefile.Turn{
			{Role: "system", Content: "The old prompt."},
			{Role: "user", Content: "where is 7?"},
			{Role: "assistant", Content: "Packed.", ToolCalls: []casefile.ToolCall{{Name: "find", Result: []byte(`"packed"`)}}},
		},
		ToolResults: []casefile.ToolCall{
			{Name: "cancel", Args: []byte(`{"order":8}`), Result: []byte(`"too late"`)},
			{Name: "cancel", Args: []byte(`{"order":7}`), Result: []byte(`{"ok":true}`)},
		},
	}
	server.Tools = recordedTools([]*casefile.Case{c})
	result, err := server.Answer(t.Context(), Request{
		Input: "cancel it", History: c.History, ToolResults: c.ToolResults,
		Context: []casefile.Document{{ID: "kb", Text: "Until it ships."}}, Vars: []byte(`{"plan":"pro"}`),
	})
	if err != nil || result.Output != "It is cancelled." || fmt.Sprint(result.ToolCalls) != `[cancel {"order":7}]` {
		t.Fatalf("got %+v, %v", result, err)
	}
	<-bodies
	last := <-bodies
	for path, want := range map[string]string{
		"messages.#.role":    `["system","user","assistant","tool","assistant","user","assistant","tool"]`,
		"messages.0.content": "Be brief.\n\nContext:\n[kb] Until it ships.\n\n" + `Variables: {"plan":"pro"}`,
		"messages.3.content": "packed", "messages.7.content": `{"ok":true}`, "messages.7.tool_call_id": "c1",
		"tools.#.function.name": `["cancel","find"]`, "tools.0.function.parameters.properties.order.type": "number",
	} {
		if got := last.Get(path).String(); got != want {
			t.Errorf("%s is %q, want %q", path, got, want)
		}
	}
}

func TestAServersFaultsAreErrors(t *testing.T) {
	for cause, handler := range map[string]http.HandlerFunc{
		"still calling tools":   calling,
		"reply is empty":        openaitest.Say(""),
		"the model refused":     openaitest.Complete("Part of", nil, "content_filter"),
		"too long":              openaitest.Fail(http.StatusBadRequest, "context_length_exceeded", "too long"),
		"not a chat completion": func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<html>") },
		"the time limit":        openaitest.Hang,
	} {
		server, _ := serve(t, "", handler)
		limit := time.Minute
		if cause == "the time limit" {
			limit = 50 * time.Millisecond
		}
		_, err := System(server.Answer).limited(limit)(t.Context(), Request{Input: "hello"})
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func TestARateLimitIsWaitedOut(t *testing.T) {
	throttle := openaitest.Fail(http.StatusTooManyRequests, "", "slow down", "Retry-After-Ms", "1")
	server, _ := serve(t, "", throttle, openaitest.Say("Hello."))
	if result, err := server.Answer(t.Context(), Request{Input: "hello"}); err != nil || result.Output != "Hello." {
		t.Errorf("got %+v, %v", result, err)
	}
}
