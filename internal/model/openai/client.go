// Package openai asks for structured answers through OpenAI's Chat Completions
// API, which llama.cpp, vLLM, Ollama and most gateways also serve.
package openai

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"
	"sync"
	"time"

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

	endpoint *url.URL
	key      string
	http     http.Client
	backoff  time.Duration // the first wait between attempts

	mu        sync.Mutex
	notBefore time.Time // a rate limit holds back every request
}

// FromEnvironment returns a client for OPENAI_BASE_URL and OPENAI_API_KEY.
func FromEnvironment() (*Client, error) {
	return New(os.Getenv("OPENAI_BASE_URL"), os.Getenv("OPENAI_API_KEY"))
}

// New returns a client. With no base URL it is OpenAI's, which needs a key.
func New(baseURL, key string) (*Client, error) {
	baseURL, key = strings.TrimSpace(baseURL), strings.TrimSpace(key)
	if baseURL == "" && key == "" {
		return nil, hint.With(errors.New("OPENAI_API_KEY is not set"), "set it, or set OPENAI_BASE_URL to a compatible server, such as http://127.0.0.1:8080/v1")
	}
	base, err := url.Parse(cmp.Or(baseURL, defaultURL))
	if err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" {
		return nil, errors.New("OPENAI_BASE_URL must be an address such as http://127.0.0.1:8080/v1")
	}
	c := &Client{Timeout: 5 * time.Minute, endpoint: base.JoinPath("chat", "completions"), key: key, backoff: 400 * time.Millisecond}
	// The text goes to the server that the user named, and to no other.
	c.http.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return c, nil
}

// Host returns the server's name and port.
func (c *Client) Host() string { return c.endpoint.Host }

// Complete returns the model's answer. Attempts that may go better later are made again.
func (c *Client) Complete(ctx context.Context, req Request) (Reply, error) {
	body, err := json.Marshal(req.wire())
	if err != nil {
		return Reply{}, err
	}
	data, err := c.persist(ctx, func() ([]byte, error) { return c.post(ctx, body) })
	if err != nil {
		return Reply{}, err
	}
	return parseReply(data)
}

func (c *Client) post(ctx context.Context, body []byte) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, c.Timeout)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, c.endpoint.String(), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	req.Header.Set("Content-Type", "application/json")
	if c.key != "" {
		req.Header.Set("Authorization", "Bearer "+c.key)
	}
	resp, err := c.http.Do(req)
	if err != nil {
		return nil, c.broken(err)
	}
	defer resp.Body.Close()
	data, err := io.ReadAll(io.LimitReader(resp.Body, maxReply))
	switch {
	case resp.StatusCode != http.StatusOK:
		return nil, c.failure(resp, data)
	case err != nil:
		return nil, c.broken(err)
	}
	return data, nil
}

// broken describes a failed connection without its URL, whose query may hold a key.
func (c *Client) broken(err error) error {
	if inner, ok := errors.AsType[*url.Error](err); ok {
		err = inner.Err
	}
	if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("timed out after %v", c.Timeout)
	}
	return &transient{cause: err}
}
