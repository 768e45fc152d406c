package hub

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/hashicorp/go-cleanhttp"

	"goldset/internal/base/files"
	"goldset/internal/base/hint"
	"goldset/internal/model/retry"
)

var (
	errStalled  = errors.New("timed out")
	errNotFound = errors.New("the hub does not have it")
	// errUnreachable marks a failure that lasted through every attempt, but may pass.
	errUnreachable = errors.New("cannot reach the hub")
)

// firstPause is the wait before the first retry. It doubles with each.
var firstPause = 500 * time.Millisecond

// A client makes the hub's two requests: describe a file, and send it.
type client struct {
	endpoint, token string
	retrying        retry.Client
	asking, getting *http.Client
	readTimeout     time.Duration // the longest wait for more of a download
}

func newClient() (*client, error) {
	c := &client{
		endpoint:    strings.TrimRight(cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"), "/"),
		token:       token(),
		retrying:    retry.Client{FirstWait: firstPause},
		readTimeout: seconds("HF_HUB_DOWNLOAD_TIMEOUT"),
	}
	if u, err := url.Parse(c.endpoint); err != nil || u.Host == "" || u.Scheme != "https" && u.Scheme != "http" {
		return nil, errors.New("HF_ENDPOINT is not an http or https address")
	}
	transport := cleanhttp.DefaultPooledTransport()
	transport.ResponseHeaderTimeout = c.readTimeout
	c.getting = &http.Client{CheckRedirect: redirect, Transport: transport}
	c.asking = &http.Client{CheckRedirect: redirect, Timeout: seconds("HF_HUB_ETAG_TIMEOUT")}
	return c, nil
}

// redirect keeps the token from other hosts.
func redirect(next *http.Request, via []*http.Request) error {
	if len(via) > 10 || next.Method == http.MethodHead && next.Response.Header.Get("X-Linked-Etag") != "" {
		return http.ErrUseLastResponse // the hub describes a large file as it redirects to storage
	}
	if first := via[0].URL; next.URL.Host != first.Host || next.URL.Scheme != first.Scheme {
		next.Header.Del("Authorization")
	}
	return nil
}

func enabled(variable string) bool {
	return slices.Contains([]string{"1", "ON", "YES", "TRUE"}, strings.ToUpper(os.Getenv(variable)))
}

func seconds(variable string) time.Duration {
	if n, err := strconv.ParseFloat(os.Getenv(variable), 64); err == nil && n > 0 {
		return time.Duration(min(n, 1e9) * float64(time.Second))
	}
	return 10 * time.Second
}

func token() string {
	if enabled("HF_HUB_DISABLE_IMPLICIT_TOKEN") {
		return ""
	}
	token := cmp.Or(os.Getenv("HF_TOKEN"), os.Getenv("HUGGING_FACE_HUB_TOKEN"))
	if token == "" {
		dir, _ := home()
		path, _ := expand(cmp.Or(os.Getenv("HF_TOKEN_PATH"), filepath.Join(dir, "token")))
		saved, _ := files.ReadText(path) // public models need none
		token = string(saved)
	}
	return strings.TrimSpace(token)
}

func (c *client) request(ctx context.Context, method, address string) (*http.Request, error) {
	req, err := http.NewRequestWithContext(ctx, method, address, nil)
	if err != nil {
		return nil, err
	}
	req.Header.Set("User-Agent", "goldset")
	req.Header.Set("Accept-Encoding", "identity")
	if c.token != "" {
		req.Header.Set("Authorization", "Bearer "+c.token)
	}
	return req, nil
}

// do turns a refusal into an error, so that r.Read sees only answers.
func (c *client) do(transport *http.Client, r retry.Request) error {
	read := r.Read
	r.Read = func(resp *http.Response) error {
		if err := refusal(resp); err != nil {
			return err
		}
		return read(resp)
	}
	err := c.retrying.Do(transport, r)
	if gaveUp, ok := errors.AsType[*retry.GaveUp](err); ok {
		if errors.Is(gaveUp.Cause, context.DeadlineExceeded) {
			gaveUp.Cause = errStalled
		}
		return fmt.Errorf("%w: %w", errUnreachable, gaveUp.Cause)
	}
	return err
}

func refusal(resp *http.Response) error {
	code := resp.StatusCode
	err := fmt.Errorf("the hub answered %d %s", code, http.StatusText(code))
	switch {
	case code < 300 || code < 400 && resp.Request.Method == http.MethodHead:
		return nil
	case code == http.StatusNotFound:
		return errNotFound
	case code == http.StatusUnauthorized || code == http.StatusForbidden:
		return hint.With(err, "check the name; a private or gated model needs HF_TOKEN")
	case retry.MayPass(code):
		return &retry.Broken{Cause: err}
	}
	return err
}

type remoteFile struct {
	address, commit, etag string
	size                  int64 // -1 if unknown
}

func (c *client) describe(ctx context.Context, name, revision, file string) (remoteFile, error) {
	f := remoteFile{address: c.endpoint + "/" + name + "/resolve/" + url.PathEscape(revision) + "/" + file}
	req, err := c.request(ctx, http.MethodHead, f.address)
	if err != nil {
		return f, err
	}
	err = c.do(c.asking, retry.Request{Request: req, Read: f.readHeaders})
	return f, err
}

func (f *remoteFile) readHeaders(resp *http.Response) error {
	for r := resp; r != nil && f.commit == ""; r = r.Request.Response {
		f.commit = r.Header.Get("X-Repo-Commit")
	}
	f.size = -1
	if size, err := strconv.ParseInt(resp.Header.Get("X-Linked-Size"), 10, 64); err == nil {
		f.size = size
	} else if resp.StatusCode == http.StatusOK {
		f.size = resp.ContentLength
	}
	etag := cmp.Or(resp.Header.Get("X-Linked-Etag"), resp.Header.Get("Etag"))
	f.etag = strings.Trim(strings.TrimPrefix(etag, "W/"), `"`)
	if !isHex(f.etag, len(f.etag)/2) || f.etag == "" || len(f.etag) > 2*sha256.Size { // it will name a file
		f.etag = fmt.Sprintf("%.16x", sha256.Sum256([]byte(f.address+f.commit+f.etag)))
	}
	return nil
}
