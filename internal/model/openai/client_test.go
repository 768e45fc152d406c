package openai

import (
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	fake "goldset/internal/model/openai/openaitest"
)

var question = Request{
	Model: "test", ReasoningEffort: "low", Messages: []Message{{"user", "Is it so?"}}, SchemaName: "answer",
	Schema: json.RawMessage(`{"type":"object","properties":{"ok":{"type":"string"}},"required":["ok"],"additionalProperties":false}`),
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
	client.backoff = time.Millisecond
	return client, server
}

func TestComplete(t *testing.T) {
	limited := fake.Fail(429, "rate_limit_exceeded", "slow down")
	for name, tc := range map[string]struct {
		replies  []http.HandlerFunc
		want     error
		attempts int
	}{
		"an answer":                  {[]http.HandlerFunc{fake.Say(yes)}, nil, 1},
		"a fenced answer":            {[]http.HandlerFunc{fake.Say("```json" + yes + "```")}, nil, 1},
		"rate limits, then answer":   {[]http.HandlerFunc{limited, limited, limited, limited, limited, fake.Say(yes)}, nil, 6},
		"a cut reply, then answer":   {[]http.HandlerFunc{fake.Cut, fake.Fail(503, "", ""), fake.Say(yes)}, nil, 3},
		"always cut":                 {[]http.HandlerFunc{fake.Cut}, ErrUnavailable, maxFailures},
		"always limited":             {[]http.HandlerFunc{limited}, ErrUnavailable, maxThrottles},
		"a refusal":                  {[]http.HandlerFunc{fake.Complete(nil, "I cannot", "stop")}, ErrRefused, 1},
		"a content filter":           {[]http.HandlerFunc{fake.Complete(yes, nil, "content_filter")}, ErrRefused, 1},
		"the token limit":            {[]http.HandlerFunc{fake.Complete(yes, nil, "length")}, ErrMalformed, 1},
		"prose":                      {[]http.HandlerFunc{fake.Say("Yes, it is.")}, ErrMalformed, 1},
		"no completion":              {[]http.HandlerFunc{fake.Fail(200, "", "")}, ErrMalformed, 1},
		"too long a request":         {[]http.HandlerFunc{fake.Fail(400, "context_length_exceeded", "too long")}, ErrRejected, 1},
		"a wrong key":                {[]http.HandlerFunc{fake.Fail(401, "invalid_api_key", "test-key is wrong")}, ErrDenied, 1},
		"no quota":                   {[]http.HandlerFunc{fake.Fail(429, "insufficient_quota", "pay")}, ErrDenied, 1},
		"a wait of hours":            {[]http.HandlerFunc{fake.Fail(429, "", "", "Retry-After", "7200")}, ErrDenied, 1},
		"a redirect is not followed": {[]http.HandlerFunc{fake.Fail(307, "", "", "Location", "/v1/chat/completions")}, ErrDenied, 1},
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
	if _, err := client.Complete(t.Context(), question); !errors.Is(err, ErrUnavailable) || !strings.Contains(err.Error(), "in 4 attempts: timed out") {
		t.Fatal(err)
	}
}

func TestNoAttemptComesBeforeRetryAfter(t *testing.T) {
	client, server := scripted(t, fake.Fail(429, "", "", "Retry-After", "0.2"), fake.Say(yes))
	if _, err := client.Complete(t.Context(), question); err != nil {
		t.Fatal(err)
	}
	asked := server.Requests()[0].Arrived.Add(200 * time.Millisecond)
	if server.Requests()[1].Arrived.Before(asked) || client.notBefore.Before(asked) {
		t.Error("the wait must hold back this request and every other")
	}
}

func TestRetryAfter(t *testing.T) {
	now := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	date := func(seconds int) []string {
		return []string{now.Add(time.Duration(seconds) * time.Second).Format(http.TimeFormat)}
	}
	for _, tc := range []struct {
		header http.Header
		want   time.Duration
	}{
		{http.Header{"Retry-After": {"3"}}, 3 * time.Second},
		{http.Header{"Retry-After": {"3"}, "Retry-After-Ms": {"2500"}}, 2500 * time.Millisecond},
		{http.Header{"Retry-After": date(9)}, 9 * time.Second},
		{http.Header{"Retry-After": date(609), "Date": date(600)}, 9 * time.Second},
		{http.Header{"Retry-After": date(-9)}, 0},
		{http.Header{"Retry-After": {"1e99"}}, 24 * time.Hour},
		{http.Header{"Retry-After": {"NaN"}}, 0},
	} {
		if got := retryAfter(tc.header, now); got != tc.want {
			t.Errorf("%v: got %v, want %v", tc.header, got, tc.want)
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
