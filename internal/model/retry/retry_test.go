package retry

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"
)

func TestARateLimitHoldsBackEveryRequest(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", "0.02")
		w.WriteHeader(http.StatusTooManyRequests)
	}))
	defer server.Close()
	client, start := &Client{FirstWait: time.Millisecond}, time.Now()
	req, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, server.URL, nil)
	read := func(*http.Response) error { return &Broken{Cause: errors.New("slow down")} }
	err := client.Do(server.Client(), Request{Request: req, Read: read})
	if gaveUp, ok := errors.AsType[*GaveUp](err); !ok || gaveUp.Attempts != MaxThrottles {
		t.Fatal(err)
	}
	if held := client.notBefore.Sub(start); held < (MaxThrottles-1)*20*time.Millisecond {
		t.Errorf("other requests were held for only %v", held)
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
		if got := After(tc.header, now); got != tc.want {
			t.Errorf("%v: got %v, want %v", tc.header, got, tc.want)
		}
	}
}
