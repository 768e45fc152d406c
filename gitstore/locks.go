package gitstore

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/gofrs/flock"

	"goldset/internal/base/display"
	"goldset/internal/base/hint"
)

// temporaryIndex starts the name of the index that a commit of chosen paths
// works in. The committing process's id follows it.
const temporaryIndex = "next-index-"

// Lock waits until no other goldset process is changing this work tree. The
// lock ends with the process, however that ends.
func (r *Repo) Lock() (unlock func(), err error) {
	lock := r.flock()
	if err := lock.Lock(); err != nil {
		return nil, err
	}
	return func() { _ = lock.Close() }, nil
}

// TryLock is [Repo.Lock] without the wait. Unlock is nil if the lock is taken.
func (r *Repo) TryLock() (unlock func(), err error) {
	lock := r.flock()
	if locked, err := lock.TryLock(); !locked {
		return nil, err
	}
	return func() { _ = lock.Close() }, nil
}

func (r *Repo) flock() *flock.Flock { return flock.New(filepath.Join(r.GitDir, "goldset.flock")) }

func (r *Repo) indexLock() string { return filepath.Join(r.GitDir, "index.lock") }

// write runs a git command that takes git's locks, and waits a little for
// another git process, such as an editor's, to let go of them. The caller holds
// [Repo.Lock], so a marker that is there already was left by a process that died.
func (r *Repo) write(input string, args ...string) error {
	marker := filepath.Join(r.GitDir, "goldset-writing")
	if left, err := os.Stat(marker); err == nil {
		r.clearKilledLocks(left.ModTime())
		_ = os.Remove(marker)
	}
	_ = os.WriteFile(marker, nil, 0o600) // without it, a kill leaves the locks for the user to remove
	defer os.Remove(marker)              //nolint:errcheck // likewise
	const patience = 5 * time.Second
	for start, pause := time.Now(), 10*time.Millisecond; ; pause += pause / 2 {
		_, err := r.gitWith(input, args...)
		if err == nil || !strings.Contains(err.Error(), ".lock': File exists") {
			return err
		}
		if time.Since(start) > patience {
			return hint.With(err, "if no git command is running, remove that lock file (usually: rm %s) and run this again",
				display.Shell(r.indexLock()))
		}
		r.clearKilledCommit()
		time.Sleep(pause)
	}
}

// clearKilledLocks removes the locks of a git command that was started at some time and then killed.
func (r *Repo) clearKilledLocks(started time.Time) {
	const moment = time.Second // git takes the index's lock sooner than this, and holds a reference's for less
	if r.clearKilledCommit() {
		return
	}
	branchLock := filepath.Join(r.CommonDir, "refs", "heads", r.Branch()+".lock")
	for _, lock := range []string{r.indexLock(), filepath.Join(r.GitDir, "HEAD.lock"), branchLock} {
		taken, err := os.Stat(lock)
		if err != nil || taken.ModTime().Before(started) {
			continue
		}
		if lock == r.indexLock() && taken.ModTime().Sub(started) > moment {
			continue // the user's own commit, perhaps, with its editor open
		}
		time.Sleep(moment - time.Since(taken.ModTime()))
		if still, err := os.Stat(lock); err == nil && still.ModTime().Equal(taken.ModTime()) {
			_ = os.Remove(lock)
		}
	}
}

// clearKilledCommit removes the locks of a commit whose process is gone, and reports whether one is still running.
func (r *Repo) clearKilledCommit() (running bool) {
	names, _ := os.ReadDir(r.GitDir)
	for _, name := range names {
		var pid int
		if _, err := fmt.Sscanf(name.Name(), temporaryIndex+"%d.lock", &pid); err != nil {
			continue
		}
		if isRunning(pid) {
			running = true
			continue
		}
		// A commit locks the index before it makes its temporary one, so a newer lock is someone else's.
		temporary, errTemporary := name.Info()
		lock, errLock := os.Stat(r.indexLock())
		if errTemporary == nil && errLock == nil && !lock.ModTime().After(temporary.ModTime()) {
			_ = os.Remove(r.indexLock())
		}
		_ = os.Remove(filepath.Join(r.GitDir, name.Name()))
	}
	return running
}

func isRunning(pid int) bool {
	process, err := os.FindProcess(pid)
	if err != nil {
		return false
	}
	defer process.Release() //nolint:errcheck // only frees a handle
	return !errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}
