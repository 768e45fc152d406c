package hub

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"time"

	"goldset/internal/model/retry"
)

// transfer is one file on its way to disk, over as many requests as it takes.
type transfer struct {
	out            *os.File
	size           int64 // -1 if unknown
	done, furthest int64
	timeout        time.Duration
	progress       func(done int64)
}

// download completes the file at path, keeping what an earlier try left there.
func (c *client) download(ctx context.Context, f remoteFile, path string, progress func(done int64)) error {
	req, err := c.request(ctx, http.MethodGet, f.address)
	if err != nil {
		return err
	}
	out, err := os.OpenFile(path, os.O_CREATE|os.O_WRONLY, 0o644)
	if err != nil {
		return err
	}
	done, err := out.Seek(0, io.SeekEnd)
	if err != nil || done > 0 && done == f.size {
		return errors.Join(err, out.Close())
	}
	if done > f.size {
		done = 0
	}
	t := transfer{out: out, size: f.size, done: done, furthest: done, timeout: c.readTimeout, progress: progress}
	t.askForTheRest(req)
	err = c.do(c.getting, retry.Request{Request: req, Read: t.receive, Again: t.askForTheRest})
	return errors.Join(err, out.Close())
}

func (t *transfer) askForTheRest(req *http.Request) {
	req.Header = req.Header.Clone()
	req.Header.Del("Range")
	if t.done > 0 {
		req.Header.Set("Range", fmt.Sprintf("bytes=%d-", t.done))
	}
}

func (t *transfer) receive(resp *http.Response) error {
	if resp.StatusCode != http.StatusPartialContent {
		t.done = 0
	}
	if err := t.out.Truncate(t.done); err != nil {
		return err
	}
	watchdog := time.AfterFunc(t.timeout, func() { resp.Body.Close() })
	defer watchdog.Stop()
	for buffer := make([]byte, 256<<10); ; {
		n, readErr := resp.Body.Read(buffer)
		stalled := !watchdog.Reset(t.timeout)
		if _, err := t.out.WriteAt(buffer[:n], t.done); err != nil {
			return err
		}
		t.done += int64(n)
		t.progress(t.done)
		switch {
		case t.size >= 0 && t.done > t.size:
			return errors.New("the hub sent more than the file's size")
		case readErr == io.EOF && t.done >= t.size:
			return nil
		case stalled:
			return t.broken(errStalled)
		case readErr != nil:
			return t.broken(readErr)
		}
	}
}

func (t *transfer) broken(cause error) error {
	advanced := t.done > t.furthest
	t.furthest = max(t.furthest, t.done)
	return &retry.Broken{Cause: cause, Advanced: advanced}
}
