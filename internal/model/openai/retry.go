package openai

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"github.com/hashicorp/go-retryablehttp"
)

const (
	maxAttempts = 10
	maxFailures = 4               // attempts that went wrong other than by a rate limit, which costs nothing
	longestWait = 5 * time.Minute // the most that a server may ask for
)

// A transient is a failure that the next attempt may not meet.
type transient struct{ error }

// send makes attempts until read returns something other than a [transient].
func (c *Client) send(req *retryablehttp.Request, read func(*http.Response) error) error {
	failures := 0
	client := retryablehttp.Client{
		HTTPClient:   &http.Client{Timeout: c.Timeout, CheckRedirect: stayHere},
		RetryMax:     maxAttempts - 1,
		RetryWaitMin: c.firstWait,
		RetryWaitMax: 64 * c.firstWait,
		Backoff:      backoff,
		ErrorHandler: c.giveUp,
		CheckRetry: func(ctx context.Context, resp *http.Response, err error) (bool, error) {
			if failed, ok := errors.AsType[*url.Error](err); ok {
				err = transient{failed.Err} // without the URL, whose query may hold a key
			} else if err == nil {
				err = read(resp)
				resp.Body.Close()
			}
			if resp == nil || resp.StatusCode != http.StatusTooManyRequests {
				failures++
			}
			if err != nil && ctx.Err() != nil {
				return false, ctx.Err()
			}
			return errors.As(err, new(transient)) && failures < maxFailures, err
		},
	}
	_, err := client.Do(req) //nolint:bodyclose // CheckRetry closes it
	return err
}

func (c *Client) giveUp(_ *http.Response, err error, attempts int) (*http.Response, error) {
	last, ok := errors.AsType[transient](err)
	switch {
	case !ok:
		return nil, err
	case errors.Is(last.error, context.DeadlineExceeded):
		return nil, fmt.Errorf("%w in %d attempts: timed out after %v", ErrUnavailable, attempts, c.Timeout)
	}
	return nil, fmt.Errorf("%w in %d attempts: %w", ErrUnavailable, attempts, last)
}

// backoff adds OpenAI's finer Retry-After-Ms to the library's own, which follows Retry-After.
func backoff(least, most time.Duration, attempt int, resp *http.Response) time.Duration {
	if resp != nil {
		if wait, err := time.ParseDuration(resp.Header.Get("Retry-After-Ms") + "ms"); err == nil {
			return wait
		}
	}
	return retryablehttp.DefaultBackoff(least, most, attempt, resp)
}

// stayHere sends the text to the server that the user named, and to no other.
func stayHere(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
