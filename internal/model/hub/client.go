package hub

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/hashicorp/go-cleanhttp"
	"github.com/hashicorp/go-retryablehttp"

	"goldset/internal/base/hint"
)

var (
	errNotFound    = errors.New("the hub does not have it")
	errUnreachable = errors.New("cannot reach the hub")
)

// firstWait is the wait before the first retry. It doubles with each.
var firstWait = 500 * time.Millisecond

// A remoteFile is a file as the hub describes it.
type remoteFile struct {
	address, commit, etag string
	size                  int64 // -1 if unknown
}

// request asks the hub, with retries, and turns a refusal into an error. timeout bounds each wait for the headers.
func request(ctx context.Context, method, address string, from int64, timeout time.Duration) (*http.Response, error) {
	req, err := retryablehttp.NewRequestWithContext(ctx, method, address, nil)
	if err != nil {
		return nil, err
	}
	req.Header.Set("User-Agent", "goldset")
	req.Header.Set("Accept-Encoding", "identity")
	if token := token(); token != "" {
		req.Header.Set("Authorization", "Bearer "+token)
	}
	if from > 0 {
		req.Header.Set("Range", fmt.Sprintf("bytes=%d-", from))
	}
	transport := cleanhttp.DefaultTransport()
	transport.ResponseHeaderTimeout = timeout
	client := retryablehttp.Client{
		HTTPClient:   &http.Client{Transport: transport, CheckRedirect: redirect},
		RetryMax:     3,
		RetryWaitMin: firstWait,
		RetryWaitMax: time.Minute,
		Backoff:      backoff,
		CheckRetry:   retryablehttp.DefaultRetryPolicy,
		ErrorHandler: retryablehttp.PassthroughErrorHandler,
	}
	resp, err := client.Do(req)
	if failed, ok := errors.AsType[*url.Error](err); ok { // without the URL, whose query may hold a signature
		return nil, fmt.Errorf("%w: %w", errUnreachable, failed.Err)
	} else if err != nil {
		return nil, err
	}
	if err := refusal(resp); err != nil {
		resp.Body.Close()
		return nil, err
	}
	return resp, nil
}

// backoff holds Retry-After to the longest wait too.
func backoff(least, most time.Duration, attempt int, resp *http.Response) time.Duration {
	return min(most, retryablehttp.DefaultBackoff(least, most, attempt, resp))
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
	case code == http.StatusTooManyRequests || code >= 500:
		return fmt.Errorf("%w: %w", errUnreachable, err)
	}
	return err
}

func describe(ctx context.Context, address string) (remoteFile, error) {
	resp, err := request(ctx, http.MethodHead, address, 0, seconds("HF_HUB_ETAG_TIMEOUT"))
	if err != nil {
		return remoteFile{}, err
	}
	defer resp.Body.Close()
	f := remoteFile{address: address, size: -1}
	for r := resp; r != nil && f.commit == ""; r = r.Request.Response {
		f.commit = r.Header.Get("X-Repo-Commit")
	}
	if size, err := strconv.ParseInt(resp.Header.Get("X-Linked-Size"), 10, 64); err == nil {
		f.size = size
	} else if resp.StatusCode == http.StatusOK {
		f.size = resp.ContentLength
	}
	etag := cmp.Or(resp.Header.Get("X-Linked-Etag"), resp.Header.Get("Etag"))
	f.etag = strings.Trim(strings.TrimPrefix(etag, "W/"), `"`)
	if !isCommit(f.etag) && !isSHA256(f.etag) { // a mirror's own, which must still be fit to name a file
		f.etag = fmt.Sprintf("%.16x", sha256.Sum256([]byte(f.address+f.commit+f.etag)))
	}
	return f, nil
}

// A download is one file on its way to disk.
type download struct {
	remoteFile
	out      *os.File
	done     int64
	progress func(done int64)
}

// downloadTo completes the file at path, keeping what an earlier run left there. It
// resumes a broken transfer for as long as each gets further.
func (f remoteFile) downloadTo(ctx context.Context, path string, progress func(done int64)) error {
	out, err := os.OpenFile(path, os.O_CREATE|os.O_WRONLY, 0o644)
	if err != nil {
		return err
	}
	d := download{remoteFile: f, out: out, progress: progress}
	d.done, err = out.Seek(0, io.SeekEnd)
	if err != nil || d.done > 0 && d.done == f.size {
		return errors.Join(err, out.Close())
	}
	if d.done > f.size {
		d.done = 0
	}
	for {
		before := d.done
		if err := d.rest(ctx); !errors.Is(err, errUnreachable) || d.done <= before {
			return errors.Join(err, out.Close())
		}
	}
}

// rest asks for what is missing, and writes it.
func (d *download) rest(ctx context.Context) error {
	timeout := seconds("HF_HUB_DOWNLOAD_TIMEOUT")
	resp, err := request(ctx, http.MethodGet, d.address, d.done, timeout)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusPartialContent {
		d.done = 0
	}
	if err := d.out.Truncate(d.done); err != nil {
		return err
	}
	watchdog := time.AfterFunc(timeout, func() { resp.Body.Close() })
	defer watchdog.Stop()
	buffer := make([]byte, 256<<10)
	for {
		n, readErr := resp.Body.Read(buffer)
		stalled := !watchdog.Reset(timeout)
		if _, err := d.out.WriteAt(buffer[:n], d.done); err != nil {
			return err
		}
		d.done += int64(n)
		d.progress(d.done)
		switch {
		case d.size >= 0 && d.done > d.size:
			return errors.New("the hub sent more than the file's size")
		case readErr == io.EOF && d.done >= d.size:
			return nil
		case stalled:
			return fmt.Errorf("%w: timed out", errUnreachable)
		case readErr != nil:
			return fmt.Errorf("%w: %w", errUnreachable, readErr)
		}
	}
}
