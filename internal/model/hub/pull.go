package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"goldset/internal/base/files"
	"goldset/internal/base/hint"
)

// PullOptions adjust [Pull]. The functions may be nil.
type PullOptions struct {
	// Base is where a relative path starts.
	Base string
	// Vet may refuse a model as soon as its config.json is in dir, before the weights are fetched.
	Vet func(dir string) error
	// Progress follows each download, in bytes. total is -1 if unknown.
	Progress func(file string, done, total int64)
}

// Pull makes sure that a model is on this machine, and returns its full pin and
// its folder. Whatever want already pins must match. A damaged file in the
// cache is fetched again.
func Pull(ctx context.Context, want Pin, opts PullOptions) (Pin, string, error) {
	dir, err := want.Dir(opts.Base)
	if err == nil && want.SHA256 != "" && (want.Path != "" || isCommit(want.Revision)) && want.Verify(dir) == nil {
		return want, dir, nil
	}
	if want.Path == "" && (err == nil || errors.Is(err, ErrMissing)) {
		want.Revision, err = fetch(ctx, want, err == nil, opts)
		if err == nil {
			dir, err = want.Dir("")
		}
	}
	if err != nil {
		return Pin{}, "", err
	}
	if want.SHA256 != "" {
		return want, dir, want.Verify(dir)
	}
	want.SHA256, err = Checksum(dir)
	return want, dir, err
}

// fetch returns the commit that it brought into the cache. Like the hub's own
// clients, it makes do with a cached copy when it cannot ask for a newer one.
func fetch(ctx context.Context, want Pin, cached bool, opts PullOptions) (string, error) {
	r, err := cachedRepo(want.Name)
	if err != nil {
		return "", err
	}
	revision := cmp.Or(want.Revision, "main")
	if !isName(revision) {
		return "", fmt.Errorf("%q is not a branch, tag or commit", revision)
	}
	if enabled("HF_HUB_OFFLINE") || enabled("TRANSFORMERS_OFFLINE") {
		if !cached {
			return "", hint.With(fmt.Errorf("%w, and downloads are switched off", ErrMissing),
				"unset HF_HUB_OFFLINE and TRANSFORMERS_OFFLINE, or give a folder with --from")
		}
		return r.trusted(revision)
	}
	address, err := endpoint()
	if err != nil {
		return "", err
	}
	p := puller{endpoint: address, repo: r, opts: opts, revision: revision}
	err = eachFile(func(name string) (bool, error) { return p.file(ctx, name) })
	switch {
	case errors.Is(err, errUnreachable) && cached && !p.answered && ctx.Err() == nil:
		return r.trusted(revision)
	case errors.Is(err, errUnreachable):
		return "", hint.With(err,
			"run the command again to resume, set HF_ENDPOINT to a mirror, or give a folder with --from")
	case err == nil && p.revision != revision:
		err = files.Write(r.ref(revision), []byte(p.revision))
	}
	return p.revision, err
}

type puller struct {
	endpoint string
	repo     repo
	opts     PullOptions

	// The first answer turns a branch into a commit, so that all files are of one revision.
	revision string
	answered bool
}

func (p *puller) file(ctx context.Context, name string) (found bool, err error) {
	f, err := describe(ctx, p.endpoint+"/"+p.repo.name+"/resolve/"+url.PathEscape(p.revision)+"/"+name)
	switch {
	case errors.Is(err, errNotFound) && p.answered:
		return false, nil
	case errors.Is(err, errNotFound):
		return false, hint.With(err, "check the name and the revision (%s)", p.revision)
	case err != nil:
		return false, err
	case !isCommit(p.revision):
		if !isCommit(f.commit) {
			return false, hint.With(errors.New("the server did not say which commit it serves"),
				"check HF_ENDPOINT and any proxy")
		}
		p.revision = f.commit
	}
	p.answered = true
	dir := p.repo.snapshot(p.revision)
	if err := p.store(ctx, f, name, filepath.Join(dir, name)); err != nil {
		return false, fmt.Errorf("%s: %w", name, err)
	}
	if name == configFile && p.opts.Vet != nil {
		return true, p.opts.Vet(dir)
	}
	return true, nil
}

// store puts f at path, holding the lock that the hub's own clients take for it.
func (p *puller) store(ctx context.Context, f remoteFile, name, path string) error {
	if intact(path, f) {
		return nil
	}
	blob := filepath.Join(p.repo.dir, "blobs", f.etag)
	locks := filepath.Join(filepath.Dir(p.repo.dir), ".locks", filepath.Base(p.repo.dir))
	if err := errors.Join(os.MkdirAll(filepath.Dir(blob), 0o755), os.MkdirAll(locks, 0o755)); err != nil {
		return hint.With(err, "set HF_HOME to a folder that you can write to")
	}
	lock := flock.New(filepath.Join(locks, f.etag+".lock"), flock.SetPermissions(0o664))
	if _, err := lock.TryLockContext(ctx, 100*time.Millisecond); err != nil {
		return err
	}
	defer lock.Close()   //nolint:errcheck // the lock ends with the process in any case
	if intact(path, f) { // another process had the lock
		return nil
	}
	if !intact(blob, f) {
		if err := p.downloadBlob(ctx, f, name, blob); err != nil {
			return err
		}
	}
	return link(blob, path)
}

func (p *puller) downloadBlob(ctx context.Context, f remoteFile, name, blob string) error {
	partial := blob + ".incomplete"
	for range 2 { // what was resumed may have been damaged
		err := f.downloadTo(ctx, partial, func(done int64) {
			if p.opts.Progress != nil {
				p.opts.Progress(name, done, f.size)
			}
		})
		if err != nil {
			return err
		}
		if intact(partial, f) {
			return os.Rename(partial, blob)
		}
		if err := os.Remove(partial); err != nil {
			return err
		}
	}
	return fmt.Errorf("%w: what arrived is not what the hub described", ErrChecksum)
}
