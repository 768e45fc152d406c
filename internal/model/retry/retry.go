// Package retry is the HTTP client for model hubs and model servers. It makes a
// request again when the failure may pass.
package retry

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"net/http"
	"net/url"
	"strconv"
	"sync"
	"time"

	"github.com/hashicorp/go-retryablehttp"
)

// How many attempts at one request may fail, and how many may meet a rate limit, which costs nothing.
const (
	MaxFailures  = 4
	MaxThrottles = 10
)

// LongestWait is the most that a server may ask for in Retry-After.
const LongestWait = 5 * time.Minute

// Broken is a failure that the next attempt may not meet, such as a reply that was cut off.
type Broken struct {
	Cause error
	// Advanced says that the attempt got further than any before it, which starts the count anew.
	Advanced bool
}

func (b *Broken) Error() string { return b.Cause.Error() }

// GaveUp is the error after too many attempts. It never names the URL, whose query may hold a key.
type GaveUp struct {
	Attempts int
	Cause    error
}

func (g *GaveUp) Error() string { return fmt.Sprintf("in %d attempts: %v", g.Attempts, g.Cause) }

// Client is safe for concurrent use. A rate limit holds back all of its requests.
type Client struct {
	FirstWait time.Duration // doubles with each attempt

	mu        sync.Mutex
	notBefore time.Time
}

// Request is a request and what to do with its responses.
type Request struct {
	*http.Request
	// Read handles each response. An error that is a [*Broken] asks for another attempt.
	Read func(*http.Response) error
	// Again, if set, adjusts the request before each further attempt.
	Again func(*http.Request)
}

// Do makes attempts until one ends in something other than a [*Broken] or a failed connection.
func (c *Client) Do(transport *http.Client, r Request) error {
	req, err := retryablehttp.FromRequest(r.Request)
	if err != nil {
		return err
	}
	tally := attempts{client: c, read: r.Read}
	client := retryablehttp.Client{
		HTTPClient:   transport,
		RetryMax:     math.MaxInt, // the tally decides
		CheckRetry:   tally.check,
		Backoff:      tally.backoff,
		ErrorHandler: retryablehttp.PassthroughErrorHandler,
		PrepareRetry: func(next *http.Request) error {
			if r.Again != nil {
				r.Again(next)
			}
			return c.waitForRateLimit(next.Context())
		},
	}
	if err := c.waitForRateLimit(r.Context()); err != nil {
		return err
	}
	_, err = client.Do(req) //nolint:bodyclose // check closes it
	return err
}

// attempts follows the attempts at one request.
type attempts struct {
	client              *Client
	read                func(*http.Response) error
	failures, throttles int
}

func (a *attempts) check(ctx context.Context, resp *http.Response, err error) (again bool, _ error) {
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = &Broken{Cause: failed.Err}
	} else if err == nil {
		err = a.read(resp)
		resp.Body.Close()
	}
	broken, ok := errors.AsType[*Broken](err)
	switch {
	case !ok:
		return false, err
	case ctx.Err() != nil:
		return false, ctx.Err()
	case broken.Advanced:
		a.failures = 0
	case isThrottled(resp):
		a.throttles++
	default:
		a.failures++
	}
	if a.failures == MaxFailures || a.throttles == MaxThrottles {
		return false, &GaveUp{a.failures + a.throttles, broken.Cause}
	}
	return true, nil
}

func (a *attempts) backoff(_, _ time.Duration, _ int, resp *http.Response) time.Duration {
	usual := a.client.FirstWait << min(max(0, a.failures+a.throttles-1), 6)
	var asked time.Duration
	if resp != nil {
		asked = min(After(resp.Header, time.Now()), LongestWait)
	}
	wait := cmp.Or(asked, usual/2+rand.N(usual))
	if asked > 0 || isThrottled(resp) {
		a.client.holdUntil(time.Now().Add(wait))
	}
	return wait
}

func isThrottled(resp *http.Response) bool {
	return resp != nil && resp.StatusCode == http.StatusTooManyRequests
}

// MayPass reports whether a status says that the same request may fare better later.
func MayPass(status int) bool {
	return status == http.StatusTooManyRequests || status == http.StatusRequestTimeout ||
		status == http.StatusConflict || status >= http.StatusInternalServerError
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

func (c *Client) waitForRateLimit(ctx context.Context) error {
	for ctx.Err() == nil {
		left := time.Until(c.holdUntil(time.Time{}))
		if left <= 0 {
			break
		}
		select {
		case <-ctx.Done():
		case <-time.After(left):
		}
	}
	return ctx.Err()
}

// After reads Retry-After, as seconds or as a date, and OpenAI's finer Retry-After-Ms.
func After(header http.Header, now time.Time) time.Duration {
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
