package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"time"
)

// download completes the file at path, keeping what an earlier try left there.
func (c *client) download(ctx context.Context, f remoteFile, path string, progress func(done int64)) error {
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
	furthest := done
	err = retry(ctx, func() (bool, error) {
		err := c.receive(ctx, f, out, &done, progress)
		advanced := done > furthest
		furthest = max(furthest, done)
		return advanced, err
	})
	return errors.Join(err, out.Close())
}

// receive makes one request for the rest of a file, of which out has done bytes.
func (c *client) receive(ctx context.Context, f remoteFile, out *os.File, done *int64, progress func(int64)) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(c.readTimeout, func() { cancel(errStalled) })
	defer watchdog.Stop()
	resp, err := c.send(ctx, http.MethodGet, f.address, *done)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusPartialContent {
		*done = 0
	}
	if err := out.Truncate(*done); err != nil {
		return err
	}
	for buffer := make([]byte, 256<<10); ; {
		n, readErr := resp.Body.Read(buffer)
		watchdog.Reset(c.readTimeout)
		if _, err := out.WriteAt(buffer[:n], *done); err != nil {
			return err
		}
		*done += int64(n)
		progress(*done)
		switch {
		case f.size >= 0 && *done > f.size:
			return errors.New("the hub sent more than the file's size")
		case readErr == io.EOF && *done >= f.size:
			return nil
		case readErr != nil:
			return fmt.Errorf("%w: %w", errUnreachable, cmp.Or(context.Cause(ctx), readErr))
		}
	}
}
