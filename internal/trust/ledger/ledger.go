// Package ledger makes every change to a set's history: confirmations,
// revocations, policies, the split, versions, and others' plain commits.
//
// Each is the same transaction. It signs, checks that no file has changed in the
// meantime, notes in a journal what it is about to write, writes, and commits its
// own files alone. [Ledger.Settle] is the one recovery: whether the commit failed,
// the process was killed or a merge was aborted, it gives the person their files
// back, so that running the command again finishes the work.
package ledger

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"goldset/gitstore"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/signing"
	"goldset/internal/workspace"
	"goldset/report"
)

// Ledger changes one set.
type Ledger struct {
	Workspace *workspace.Workspace
	Keys      signing.Finder
	Notice    func(message string) // told what the user should know, such as where a new key is

	spending []string
}

// Outcome says what a change did.
type Outcome = report.Outcome

// Spending returns a ledger whose changes delete some private files, such as a
// review's drafts, once their commit stands and no sooner. A path is absolute,
// or from the top of the repository.
func (l *Ledger) Spending(paths ...string) *Ledger {
	spender := *l
	spender.spending = slices.Clone(l.spending)
	for _, path := range paths {
		if filepath.IsAbs(path) {
			path, _ = filepath.Rel(l.Workspace.Repo.Root, path)
		}
		spender.spending = append(spender.spending, filepath.ToSlash(path))
	}
	return &spender
}

// Commit writes files, where nil data deletes one, and commits them together
// with the paths in also, which are already as they should be. Files in the inbox
// or the cache, and those marked Local, are written and not committed.
func (l *Ledger) Commit(message string, files []gate.File, also ...string) (Outcome, error) {
	if err := l.checkMessage(message); err != nil {
		return Outcome{}, err
	}
	return l.run(func(t *transaction) (Outcome, error) {
		t.writes = files
		t.also = append(t.also, also...)
		return t.commit(message, nil)
	})
}

// Trust verifies the signed files of HEAD together with those that the working
// tree adds, as it does during a merge. It is the basis for the next change;
// what is golden is for [gate.Check] to say.
func (l *Ledger) Trust() (*gate.Trust, error) {
	files, _, err := l.signedFiles()
	if err != nil {
		return nil, err
	}
	return gate.NewTrust(l.Workspace.Place, files, gate.Pin("")), nil
}

func (l *Ledger) signedFiles() (files []gate.File, uncommitted map[string]bool, err error) {
	w := l.Workspace
	entries, _ := w.Repo.Tree("HEAD", gate.SignedPaths(w.Place)...) // fails when there is no commit yet
	files, err = l.signedOnDisk()
	if err != nil {
		return nil, nil, err
	}
	uncommitted = make(map[string]bool, len(files))
	for _, file := range files {
		uncommitted[file.Path] = true
	}
	var notOnDisk []gitstore.Entry
	for _, entry := range entries {
		if !uncommitted[entry.Path] {
			notOnDisk = append(notOnDisk, entry)
		}
		delete(uncommitted, entry.Path)
	}
	absent, err := gate.ReadSigned(w.Place, notOnDisk)
	return append(files, absent...), uncommitted, err
}

func (l *Ledger) signedOnDisk() ([]gate.File, error) {
	paths, err := l.Workspace.List(gate.SignedSections...)
	files := make([]gate.File, len(paths))
	for i := 0; i < len(paths) && err == nil; i++ {
		files[i].Path = paths[i]
		files[i].Data, err = os.ReadFile(l.Workspace.Repo.File(paths[i]))
	}
	return files, err
}

// Key returns the user's key, and makes one if they have none.
func (l *Ledger) Key(chain gate.Chain) (*signing.Key, error) {
	key, made, err := l.Keys.FindOrMake(func(fingerprint string) bool {
		return len(chain) > 0 && chain.Head().Reviewer(fingerprint).Role != ""
	})
	if made {
		l.Notice(fmt.Sprintf("You have no SSH key, so goldset made one: %s. Keep a copy of it.", key.File))
	}
	return key, err
}
