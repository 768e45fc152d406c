package openai

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"goldset/internal/base/display"
	"goldset/internal/base/hint"
)

const (
	maxFailures   = 4  // attempts at one request that break or fail
	maxThrottles  = 10 // and that meet a rate limit, which costs nothing
	maxRetryAfter = 5 * time.Minute
)

// transient is a failure that may not come again.
type transient struct {
	cause     error
	throttled bool
	after     time.Duration // as the server asked; 0 if it did not
}

func (t *transient) Error() string { return t.cause.Error() }

// failure sorts a reply that is not an answer.
func (c *Client) failure(resp *http.Response, body []byte) error {
	message := cmp.Or(gjson.GetBytes(body, "error.message").Str, gjson.GetBytes(body, "error").Str, gjson.GetBytes(body, "message").Str)
	if c.key != "" {
		message = strings.ReplaceAll(message, c.key, "[KEY]")
	}
	status := resp.StatusCode
	cause := errors.New(strings.TrimSuffix(fmt.Sprintf("%d %s: %s", status, http.StatusText(status), display.Line(message, 300)), ": "))
	denied := fmt.Errorf("%w: %w", ErrDenied, cause)
	switch after := retryAfter(resp.Header, time.Now()); {
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		return hint.With(denied, "check OPENAI_API_KEY")
	case status == http.StatusNotFound || status == http.StatusMethodNotAllowed || status < http.StatusBadRequest:
		return hint.With(denied, "check the model's name, and OPENAI_BASE_URL, which usually ends in /v1")
	case status == http.StatusPaymentRequired || gjson.GetBytes(body, "error.code").Str == "insufficient_quota":
		return denied
	case after > maxRetryAfter:
		return fmt.Errorf("%w; it asks to wait %v", denied, after.Round(time.Second))
	case status == http.StatusTooManyRequests || status == http.StatusRequestTimeout || status == http.StatusConflict || status >= 500:
		return &transient{cause, status == http.StatusTooManyRequests, after}
	}
	return fmt.Errorf("%w: %w", ErrRejected, cause)
}

// retryAfter reads Retry-After, as seconds or as a date, and OpenAI's finer Retry-After-Ms.
func retryAfter(header http.Header, now time.Time) time.Duration {
	const longest = float64(24 * time.Hour)
	if ms, err := strconv.ParseFloat(header.Get("Retry-After-Ms"), 64); err == nil && ms >= 0 {
		return time.Duration(min(ms*float64(time.Millisecond), longest))
	}
	if seconds, err := strconv.ParseFloat(header.Get("Retry-After"), 64); err == nil && seconds >= 0 {
		return time.Duration(min(seconds*float64(time.Second), longest))
	}
	at, err := http.ParseTime(header.Get("Retry-After"))
	if err != nil {
		return 0
	}
	if sent, err := http.ParseTime(header.Get("Date")); err == nil {
		now = sent // the server's clock may not be ours
	}
	return max(0, at.Sub(now))
}

// persist makes attempts until one is not a transient failure, or too many were.
func (c *Client) persist(ctx context.Context, attempt func() ([]byte, error)) ([]byte, error) {
	var resume time.Time
	for failures, throttles := 0, 0; ; {
		if err := c.wait(ctx, resume); err != nil {
			return nil, err
		}
		data, err := attempt()
		t, again := errors.AsType[*transient](err)
		switch {
		case !again:
			return data, err
		case ctx.Err() != nil:
			return nil, ctx.Err()
		}
		pause := c.backoff << min(failures+throttles, 6)
		resume = time.Now().Add(cmp.Or(t.after, pause/2+rand.N(pause)))
		if t.throttled || t.after > 0 {
			c.holdUntil(resume)
		}
		if t.throttled {
			throttles++
		} else {
			failures++
		}
		if failures == maxFailures || throttles == maxThrottles {
			return nil, fmt.Errorf("%w in %d attempts: %w", ErrUnavailable, failures+throttles, t.cause)
		}
	}
}

// holdUntil holds every request back at least until then, and returns until when they are held.
func (c *Client) holdUntil(at time.Time) time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	if at.After(c.notBefore) {
		c.notBefore = at
	}
	return c.notBefore
}

// wait returns when a request's own pause and any rate limit are over.
func (c *Client) wait(ctx context.Context, resume time.Time) error {
	for {
		left := max(time.Until(resume), time.Until(c.holdUntil(time.Time{})))
		if left <= 0 {
			return ctx.Err()
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(left):
		}
	}
}
