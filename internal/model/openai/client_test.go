package openai

import (
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	fake "goldset/internal/model/openai/openaitest"
)

var question = Request{
	Model: "test", ReasoningEffort: "low", Messages: []Message{{"user", "Is it so?"}}, SchemaName: "answer",
	Schema: json.RawMessage(`{"type":"object","properties":{"ok":{"type":"string"}},
		"required":["ok"],"additionalProperties":false}`),
}

const yes = `{"ok":"yes"}`

// scripted returns a client of a server that gives these replies in turn, and then the last one again.
func scripted(t *testing.T, replies ...http.HandlerFunc) (*Client, *fake.Server) {
	t.Helper()
	server := fake.New(t, func(r *fake.Request) http.HandlerFunc { return replies[min(r.Number, len(replies)-1)] })
	client, err := New(server.URL+"/", "test-key")
	if err != nil {
		t.Fatal(err)
	}
	client.firstWait = time.Millisecond
	return client, server
}

func TestComplete(t *testing.T) {
	type replies []http.HandlerFunc
	limited := fake.Fail(429, "rate_limit_exceeded", "slow down")
	for name, tc := range map[string]struct {
		replies  replies
		want     error
		attempts int
	}{
		"an answer":          {replies{fake.Say(yes)}, nil, 1},
		"a fenced answer":    {replies{fake.Say("```json" + yes + "```")}, nil, 1},
		"limited at first":   {replies{limited, limited, limited, limited, limited, fake.Say(yes)}, nil, 6},
		"cut at first":       {replies{fake.Cut, fake.Fail(503, "", ""), fake.Say(yes)}, nil, 3},
		"always cut":         {replies{fake.Cut}, ErrUnavailable, maxFailures},
		"always limited":     {replies{limited}, ErrUnavailable, maxAttempts},
		"a refusal":          {replies{fake.Complete(nil, "I cannot", "stop")}, ErrRefused, 1},
		"a content filter":   {replies{fake.Complete(yes, nil, "content_filter")}, ErrRefused, 1},
		"a filtered prompt":  {replies{fake.Fail(400, "content_filter", "filtered")}, ErrRefused, 1},
		"the token limit":    {replies{fake.Complete(yes, nil, "length")}, ErrMalformed, 1},
		"prose":              {replies{fake.Say("Yes, it is.")}, ErrMalformed, 1},
		"no completion":      {replies{fake.Fail(200, "", "")}, ErrMalformed, 1},
		"too long a request": {replies{fake.Fail(400, "context_length_exceeded", "too long")}, ErrRejected, 1},
		"a wrong key":        {replies{fake.Fail(401, "invalid_api_key", "test-key is wrong")}, ErrDenied, 1},
		"no quota":           {replies{fake.Fail(429, "insufficient_quota", "pay")}, ErrDenied, 1},
		"a wait of hours":    {replies{fake.Fail(429, "", "", "Retry-After", "7200")}, ErrDenied, 1},
		"a redirect":         {replies{fake.Fail(307, "", "", "Location", "/v1/chat/completions")}, ErrDenied, 1},
	} {
		t.Run(name, func(t *testing.T) {
			client, server := scripted(t, tc.replies...)
			reply, err := client.Complete(t.Context(), question)
			if !errors.Is(err, tc.want) || len(server.Requests()) != tc.attempts {
				t.Fatalf("got %v in %d attempts, want %v in %d", err, len(server.Requests()), tc.want, tc.attempts)
			}
			if err != nil && strings.Contains(err.Error(), "test-key") {
				t.Errorf("the error holds the key: %v", err)
			}
			if err == nil && (string(reply.JSON) != yes || reply.Usage != Usage{10, 2}) {
				t.Errorf("got %s, %v", reply.JSON, reply.Usage)
			}
			if sent := server.Requests()[0]; sent.Authorization != "Bearer test-key" || *sent.ReasoningEffort != "low" {
				t.Errorf("sent %+v", sent)
			}
		})
	}
}

func TestTimeOutsAreTriedAgain(t *testing.T) {
	client, _ := scripted(t, fake.Hang)
	client.Timeout = 20 * time.Millisecond
	_, err := client.Complete(t.Context(), question)
	if !errors.Is(err, ErrUnavailable) || !strings.Contains(err.Error(), "in 4 attempts: timed out") {
		t.Fatal(err)
	}
}

func TestNoAttemptComesBeforeRetryAfter(t *testing.T) {
	client, server := scripted(t, fake.Fail(429, "", "", "Retry-After-Ms", "200"), fake.Say(yes))
	if _, err := client.Complete(t.Context(), question); err != nil {
		t.Fatal(err)
	}
	asked := server.Requests()[0].Arrived.Add(200 * time.Millisecond)
	if server.Requests()[1].Arrived.Before(asked) {
		t.Error("the second attempt came too early")
	}
}

func TestAnAzureDeploymentTakesItsKeyInItsOwnHeader(t *testing.T) {
	var sent *http.Request
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		sent = r
		fake.Say(yes)(w, r)
	}))
	defer server.Close()
	for key, want := range map[string][2]string{"key": {"key", ""}, "eyJa.b.c": {"", "Bearer eyJa.b.c"}} {
		client, _ := New(server.URL+"/openai/deployments/judge?api-version=2024-10-21", key)
		if _, err := client.Complete(t.Context(), question); err != nil {
			t.Fatal(err)
		}
		if got := [2]string{sent.Header.Get("api-key"), sent.Header.Get("Authorization")}; got != want {
			t.Errorf("sent %q, want %q", got, want)
		}
		if sent.RequestURI != "/openai/deployments/judge/chat/completions?api-version=2024-10-21" {
			t.Errorf("asked for %s", sent.RequestURI)
		}
	}
}

func TestNewNeedsAKeyOrAnAddress(t *testing.T) {
	for _, address := range []string{"", "127.0.0.1:8080", "file:///v1"} {
		if _, err := New(address, ""); err == nil {
			t.Errorf("%q was accepted", address)
		}
	}
}

func FuzzParseReply(f *testing.F) {
	f.Add([]byte(`{"choices":[{"finish_reason":"stop","message":{"content":"{}"}}],"usage":null}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		if reply, err := parseReply(data); (err == nil) != json.Valid(reply.JSON) {
			t.Errorf("got %q, %v", reply.JSON, err)
		}
	})
}

func TestReasoningIsNotTheAnswer(t *testing.T) {
	for content, want := range map[string]string{"<think>Is it 7?</think>\n8": "8", "Use <think>": "Use <think>"} {
		if got := WithoutThoughts(content); got != want {
			t.Errorf("%q gives %q", content, got)
		}
	}
}
