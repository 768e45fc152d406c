package ledger

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"goldset/gitstore"
)

// Settle ends the changes that a killed process or a merge left open: it tidies
// up after those that were committed, and undoes the others. Call it before reading
// the working tree. It does nothing while another process is making a change.
func (l *Ledger) Settle() error {
	repo := l.Workspace.Repo
	if _, err := os.Stat(journalFile(repo)); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	unlock, err := repo.TryLock()
	if unlock == nil {
		return err
	}
	defer unlock()
	return l.settle()
}

// settle is [Ledger.Settle] for the holder of the lock.
func (l *Ledger) settle() error {
	if os.Getenv("GIT_INDEX_FILE") != "" {
		return nil // this is a hook, and the commit that runs it may be the one that finishes the change
	}
	j, err := openJournal(l.Workspace.Repo)
	if err != nil {
		return err
	}
	for _, entry := range slices.Backward(j.entries) {
		if entry.InMerge && j.repo.Interrupted() {
			return nil // the user has yet to commit or abort
		}
		if err := j.settle(entry, l.Notice); err != nil {
			return fmt.Errorf("recovering from the unfinished change %q: %w", entry.Subject, err)
		}
		if err := j.pop(); err != nil {
			return err
		}
	}
	return nil
}

func (j *journal) settle(entry *journalEntry, notice func(string)) error {
	// Unstaging comes first, since it waits for a git process that may have outlived ours.
	head, _ := j.repo.Resolve("HEAD")
	if head == entry.Head && !entry.InMerge && !j.repo.Interrupted() {
		if err := j.repo.Unstage(entry.committedPaths()); err != nil {
			return err
		}
	}
	stands, err := j.stands(entry)
	if err != nil {
		return err
	}
	if stands {
		return j.finish(entry, notice)
	}
	if len(entry.Edits) > 0 {
		notice(fmt.Sprintf("%q was never committed, so it has been undone. Your edits are kept; run the command again.",
			entry.Subject))
	}
	return j.recover(entry)
}

func (e *journalEntry) committedPaths() (paths []string) {
	for _, edit := range e.Edits {
		if !edit.Local {
			paths = append(paths, edit.Path)
		}
	}
	return paths
}

// stands reports whether some commit made since holds the change, even if the
// user has moved on to another branch. Its first file stands for it: that is its
// signed record if it has one.
func (j *journal) stands(entry *journalEntry) (bool, error) {
	i := slices.IndexFunc(entry.Edits, func(e edit) bool { return !e.Local })
	head, _ := j.repo.Resolve("HEAD")
	if i < 0 || head == "" {
		return false, nil
	}
	revs := []string{head, "--branches"}
	if entry.Head != "" {
		revs = append(revs, "--ancestry-path", "^"+entry.Head)
	}
	witness := entry.Edits[i]
	changes, err := j.repo.Changes(revs, witness.Path)
	if err != nil {
		return false, err
	}
	squashed, _ := j.repo.Diff(entry.Head, head, witness.Path) // fails if the change was the first commit
	changes = append(changes, squashed...)
	if witness.After == "" {
		return slices.ContainsFunc(changes, func(c gitstore.Change) bool { return c.New == "" }), nil
	}
	contents, err := j.repo.Read(gitstore.NewFiles(changes))
	return slices.ContainsFunc(contents, func(data []byte) bool { return fingerprint(data) == witness.After }), err
}

// finish deletes the files that a committed change has spent. One that was saved
// again meanwhile is kept, and an inbox file moves to where its case now lies.
func (j *journal) finish(entry *journalEntry, notice func(string)) (failed error) {
	written := map[string]string{}
	for _, e := range entry.Edits {
		written[e.Path] = e.After
	}
	for _, file := range entry.Spent {
		data, err := readFile(j.repo, file.Path)
		switch {
		case data == nil:
		case fingerprint(data) == file.Was:
			err = writeFile(j.repo, file.Path, nil)
		case file.Successor != "" && j.holds(file.Successor, written[file.Successor]):
			notice(fmt.Sprintf("%s was saved during the commit. That edit is now in %s, unconfirmed.",
				file.Path, file.Successor))
			err = os.Rename(j.repo.File(file.Path), j.repo.File(file.Successor))
		}
		failed = errors.Join(failed, err)
	}
	return failed
}

// recover undoes a change that git has had the chance to touch since. Where git
// has reset a file, only the person's own work is put back, and only on the
// version that it was made on: what a merge brought goes with that merge.
func (j *journal) recover(entry *journalEntry) error {
	changed, err := j.repo.Status(entry.committedPaths())
	if err != nil {
		return err
	}
	var untouched []edit
	for _, e := range entry.Edits {
		switch {
		case e.Local || changed[e.Path] != "":
			untouched = append(untouched, e)
		case e.OwnWork:
			err = errors.Join(err, j.restoreOwnWork(entry.Head, e))
		}
	}
	return errors.Join(err, j.undo(untouched))
}

func (j *journal) restoreOwnWork(base string, e edit) error {
	since, err := j.repo.Diff(base, "HEAD", e.Path)
	if err != nil || len(since) > 0 {
		return err
	}
	return writeFile(j.repo, e.Path, e.before())
}

// undo puts back the files that still hold what the change wrote. One that was saved since stays.
func (j *journal) undo(edits []edit) (err error) {
	for _, e := range edits {
		if j.holds(e.Path, e.After) {
			err = errors.Join(err, writeFile(j.repo, e.Path, e.before()))
		}
	}
	return err
}

func (j *journal) holds(path, content string) bool {
	data, err := readFile(j.repo, path)
	return err == nil && fingerprint(data) == content
}
