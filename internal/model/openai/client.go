// Package openai asks for structured answers through OpenAI's Chat Completions
// API, which llama.cpp, vLLM, Ollama and most gateways also serve.
package openai

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/go-retryablehttp"
	"github.com/tidwall/gjson"

	"goldset/internal/base/display"
	"goldset/internal/base/hint"
)

const (
	defaultURL = "https://api.openai.com/v1"
	maxReply   = 8 << 20
)

// What became of a request that gave no answer.
var (
	ErrRefused     = errors.New("the model refused")
	ErrMalformed   = errors.New("the answer is malformed")
	ErrRejected    = errors.New("the server rejected the request") // perhaps this one alone, as too long
	ErrUnavailable = errors.New("the server did not answer")       // in any attempt
	ErrDenied      = errors.New("the server turns requests away")  // no other would fare better
)

// Client talks to one server. It is safe for concurrent use.
type Client struct {
	Timeout time.Duration // for each attempt

	endpoint  *url.URL
	key       string
	firstWait time.Duration // doubles with each attempt
}

// FromEnvironment returns a client for OPENAI_BASE_URL and OPENAI_API_KEY.
func FromEnvironment() (*Client, error) {
	return New(os.Getenv("OPENAI_BASE_URL"), os.Getenv("OPENAI_API_KEY"))
}

// New returns a client. With no base URL it is OpenAI's, which needs a key.
func New(baseURL, key string) (*Client, error) {
	baseURL, key = strings.TrimSpace(baseURL), strings.TrimSpace(key)
	if baseURL == "" && key == "" {
		return nil, hint.With(errors.New("OPENAI_API_KEY is not set"),
			"set it, or set OPENAI_BASE_URL to a compatible server, such as http://127.0.0.1:8080/v1")
	}
	base, err := url.Parse(cmp.Or(baseURL, defaultURL))
	if err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" {
		return nil, errors.New("OPENAI_BASE_URL must be an address such as http://127.0.0.1:8080/v1")
	}
	endpoint := base.JoinPath("chat", "completions")
	return &Client{Timeout: 5 * time.Minute, endpoint: endpoint, key: key, firstWait: 400 * time.Millisecond}, nil
}

// Host returns the server's name and port.
func (c *Client) Host() string { return c.endpoint.Host }

// Complete returns the model's answer.
func (c *Client) Complete(ctx context.Context, req Request) (Reply, error) {
	data, err := c.Post(ctx, req.wire())
	if err != nil {
		return Reply{}, err
	}
	return parseReply(data)
}

// Post sends any request, as JSON, and returns the chat completion as it came.
// Attempts that may go better later are made again.
func (c *Client) Post(ctx context.Context, body any) (reply []byte, err error) {
	data, err := json.Marshal(body)
	if err != nil {
		return nil, err
	}
	req, err := retryablehttp.NewRequestWithContext(ctx, http.MethodPost, c.endpoint.String(), data)
	if err != nil {
		return nil, err
	}
	req.Header.Set("Content-Type", "application/json")
	c.authorise(req.Request)
	err = c.send(req, func(resp *http.Response) (err error) {
		reply, err = io.ReadAll(io.LimitReader(resp.Body, maxReply))
		switch {
		case resp.StatusCode != http.StatusOK:
			return c.failure(resp, reply)
		case err != nil:
			return transient{err}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return reply, nil
}

// authorise follows Azure, whose deployment URLs take a key as api-key, and only a JWT as a bearer token.
func (c *Client) authorise(req *http.Request) {
	isJWT := strings.HasPrefix(c.key, "eyJ") && strings.Count(c.key, ".") == 2
	switch {
	case c.key == "":
	case strings.Contains(c.endpoint.Path, "/openai/deployments/") && !isJWT:
		req.Header.Set("api-key", c.key)
	default:
		req.Header.Set("Authorization", "Bearer "+c.key)
	}
}

var transientStatuses = []int{http.StatusRequestTimeout, http.StatusConflict, http.StatusTooManyRequests}

// failure sorts a reply that is not an answer.
func (c *Client) failure(resp *http.Response, body []byte) error {
	field := func(path string) string { return gjson.GetBytes(body, path).Str }
	message := cmp.Or(field("error.message"), field("error"), field("message"))
	if c.key != "" {
		message = strings.ReplaceAll(message, c.key, "[KEY]")
	}
	status := resp.StatusCode
	described := fmt.Sprintf("%d %s: %s", status, http.StatusText(status), display.Line(message, 300))
	cause := errors.New(strings.TrimSuffix(described, ": "))
	denied := fmt.Errorf("%w: %w", ErrDenied, cause)
	switch after := backoff(0, 0, 0, resp); {
	case field("error.code") == "content_filter":
		return fmt.Errorf("%w: %w", ErrRefused, cause)
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		return hint.With(denied, "check OPENAI_API_KEY")
	case status == http.StatusNotFound || status == http.StatusMethodNotAllowed || status < http.StatusBadRequest:
		return hint.With(denied, "check the model's name, and OPENAI_BASE_URL, which usually ends in /v1")
	case status == http.StatusPaymentRequired || field("error.code") == "insufficient_quota":
		return denied
	case after > longestWait:
		return fmt.Errorf("%w; it asks to wait %v", denied, after.Round(time.Second))
	case status >= http.StatusInternalServerError || slices.Contains(transientStatuses, status):
		return transient{cause}
	}
	return fmt.Errorf("%w: %w", ErrRejected, cause)
}
