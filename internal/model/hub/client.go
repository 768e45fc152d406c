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

	"goldset/internal/base/files"
	"goldset/internal/base/hint"
)

var (
	errStalled  = errors.New("timed out")
	errNotFound = errors.New("the hub does not have it")
	// errUnreachable marks a failure that may pass if the request is made again.
	errUnreachable = errors.New("cannot reach the hub")
)

// firstPause is the wait before the first retry. It doubles with each.
var firstPause = 500 * time.Millisecond

// A client makes the hub's two requests: describe a file, and send it.
type client struct {
	http            *http.Client
	endpoint, token string
	// The longest wait for an answer, and for more of a download.
	headTimeout, readTimeout time.Duration
}

func newClient() (*client, error) {
	c := &client{
		endpoint:    strings.TrimRight(cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"), "/"),
		token:       token(),
		headTimeout: seconds("HF_HUB_ETAG_TIMEOUT"),
		readTimeout: seconds("HF_HUB_DOWNLOAD_TIMEOUT"),
	}
	if u, err := url.Parse(c.endpoint); err != nil || u.Host == "" || u.Scheme != "https" && u.Scheme != "http" {
		return nil, errors.New("HF_ENDPOINT is not an http or https address")
	}
	c.http = &http.Client{CheckRedirect: func(next *http.Request, via []*http.Request) error {
		if len(via) > 10 || next.Method == http.MethodHead && next.Response.Header.Get("X-Linked-Etag") != "" {
			return http.ErrUseLastResponse // the hub describes a large file as it redirects to storage
		}
		if first := via[0].URL; next.URL.Host != first.Host || next.URL.Scheme != first.Scheme {
			next.Header.Del("Authorization")
		}
		return nil
	}}
	return c, nil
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
		path, _ := expandHome(cmp.Or(os.Getenv("HF_TOKEN_PATH"), filepath.Join(dir, "token")))
		saved, _ := files.ReadText(path) // public models need none
		token = string(saved)
	}
	return strings.TrimSpace(token)
}

// send makes one request, for the bytes from an offset on, and turns a refusal into an error.
func (c *client) send(ctx context.Context, method, address string, from int64) (*http.Response, error) {
	req, err := http.NewRequestWithContext(ctx, method, address, nil)
	if err != nil {
		return nil, err
	}
	req.Header.Set("User-Agent", "goldset")
	req.Header.Set("Accept-Encoding", "identity")
	if c.token != "" {
		req.Header.Set("Authorization", "Bearer "+c.token)
	}
	if from > 0 {
		req.Header.Set("Range", fmt.Sprintf("bytes=%d-", from))
	}
	resp, err := c.http.Do(req)
	if err != nil {
		// The cause alone: the address may be a signed one.
		return nil, fmt.Errorf("%w: %w", errUnreachable, cmp.Or(context.Cause(ctx), errors.Unwrap(err), err))
	}
	code := resp.StatusCode
	if code < 300 || code < 400 && method == http.MethodHead {
		return resp, nil
	}
	resp.Body.Close()
	err = fmt.Errorf("the hub answered %d %s", code, http.StatusText(code))
	switch {
	case code == http.StatusNotFound:
		return nil, errNotFound
	case code == http.StatusUnauthorized || code == http.StatusForbidden:
		return nil, hint.With(err, "check the name; a private or gated model needs HF_TOKEN")
	case code == http.StatusTooManyRequests || code >= 500:
		return nil, fmt.Errorf("%w: %w", errUnreachable, err)
	}
	return nil, err
}

type remoteFile struct {
	address, commit, etag string
	size                  int64 // -1 if unknown
}

func (c *client) describe(ctx context.Context, name, revision, file string) (remoteFile, error) {
	f := remoteFile{address: c.endpoint + "/" + name + "/resolve/" + url.PathEscape(revision) + "/" + file}
	err := retry(ctx, func() (bool, error) {
		ctx, cancel := context.WithTimeoutCause(ctx, c.headTimeout, errStalled)
		defer cancel()
		resp, err := c.send(ctx, http.MethodHead, f.address, 0)
		if err != nil {
			return false, err
		}
		defer resp.Body.Close()
		for r := resp; r != nil && f.commit == ""; r = r.Request.Response {
			f.commit = r.Header.Get("X-Repo-Commit")
		}
		if f.size, err = strconv.ParseInt(resp.Header.Get("X-Linked-Size"), 10, 64); err != nil {
			if f.size = resp.ContentLength; resp.StatusCode != http.StatusOK {
				f.size = -1
			}
		}
		f.etag = strings.Trim(strings.TrimPrefix(cmp.Or(resp.Header.Get("X-Linked-Etag"), resp.Header.Get("Etag")), "W/"), `"`)
		if !isHex(f.etag, len(f.etag)/2) || f.etag == "" || len(f.etag) > 2*sha256.Size { // it will name a file
			f.etag = fmt.Sprintf("%.16x", sha256.Sum256([]byte(f.address+f.commit+f.etag)))
		}
		return false, nil
	})
	return f, err
}

// retry calls try until it does not fail with errUnreachable, or has failed three times with no advance.
func retry(ctx context.Context, try func() (advanced bool, err error)) error {
	for failures := 0; ; failures++ {
		advanced, err := try()
		if advanced {
			failures = 0
		}
		if !errors.Is(err, errUnreachable) || failures == 2 {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(firstPause << failures):
		}
	}
}
