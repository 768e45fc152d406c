package ledger

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"

	"goldset/gitstore"
	"goldset/internal/base/display"
	"goldset/internal/base/files"
	"goldset/internal/base/hint"
	"goldset/internal/trust/signing"
)

// journal lists the changes that have been written and are not known to be
// committed, oldest first. There are several only during a merge. It lies in the
// git folder, where no checkout, abort or clean can touch it.
type journal struct {
	repo    *gitstore.Repo
	entries []*journalEntry
}

type journalEntry struct {
	Subject string
	Head    string // the commit that the change was made on
	InMerge bool   // a merge or rebase was under way, so the user commits it
	Edits   []edit
	Spent   []spentFile
}

// edit is one file that a change writes or deletes.
type edit struct {
	Path    string
	Before  []byte
	Existed bool
	After   string // a fingerprint
	Local   bool   // it is not committed
	OwnWork bool   // Before held edits that git had no copy of, and that aborting the merge would now erase
	data    []byte
}

func (e edit) before() []byte {
	if !e.Existed {
		return nil
	}
	return append([]byte{}, e.Before...)
}

// spentFile is a private file that has served its purpose once the commit stands.
type spentFile struct {
	Path      string
	Was       string // a fingerprint
	Successor string // for an inbox file: where the case now lies
}

func journalFile(repo *gitstore.Repo) string { return filepath.Join(repo.GitDir, "goldset-journal") }

func openJournal(repo *gitstore.Repo) (*journal, error) {
	j := &journal{repo: repo}
	data, err := os.ReadFile(journalFile(repo))
	if errors.Is(err, fs.ErrNotExist) {
		return j, nil
	}
	if err == nil {
		err = gob.NewDecoder(bytes.NewReader(data)).Decode(&j.entries)
	}
	if err != nil {
		return nil, hint.With(fmt.Errorf("%s: %w", journalFile(repo), err),
			"check `git status` for a change that was left half made, then run: rm %s", display.Shell(journalFile(repo)))
	}
	return j, nil
}

func (j *journal) save() error {
	if len(j.entries) == 0 {
		return files.Remove(journalFile(j.repo))
	}
	return files.WriteWith(journalFile(j.repo), func(w io.Writer) error { return gob.NewEncoder(w).Encode(j.entries) })
}

func (j *journal) push(entry *journalEntry) error {
	j.entries = append(j.entries, entry)
	return j.save()
}

func (j *journal) pop() error {
	j.entries = j.entries[:len(j.entries)-1]
	return j.save()
}

func (j *journal) writeAll(entry *journalEntry) error {
	const waiting = 16 // a write mostly waits for the disk, so cores are not the limit
	var writes errgroup.Group
	writes.SetLimit(waiting)
	for _, e := range entry.Edits {
		writes.Go(func() error { return writeFile(j.repo, e.Path, e.data) })
	}
	return writes.Wait()
}

// ForgetPending drops from the journal the saved files that hold some text, so
// that no recovery can bring back what was masked or erased.
func (l *Ledger) ForgetPending(holds func(text string) bool) error {
	unlock, err := l.Workspace.Repo.Lock()
	if err != nil {
		return err
	}
	defer unlock()
	j, err := openJournal(l.Workspace.Repo)
	if err != nil {
		return err
	}
	for _, entry := range j.entries {
		entry.Edits = slices.DeleteFunc(entry.Edits, func(e edit) bool { return holds(string(e.Before)) })
	}
	return j.save()
}

// fingerprint identifies a file's content, whatever its line ends; "" means that there is no file.
func fingerprint(data []byte) string {
	if data == nil {
		return ""
	}
	return signing.Hash(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")))
}

// readFile returns nil if there is no such file.
func readFile(repo *gitstore.Repo, path string) ([]byte, error) {
	data, err := os.ReadFile(repo.File(path))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return data, err
}

// writeFile deletes the file if data is nil.
func writeFile(repo *gitstore.Repo, path string, data []byte) error {
	if data == nil {
		return files.Remove(repo.File(path))
	}
	return files.Write(repo.File(path), data)
}
