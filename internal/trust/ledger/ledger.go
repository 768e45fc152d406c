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
	return l.run(func(t *transaction) error {
		t.writes = files
		t.also = append(t.also, also...)
		return t.commit(message)
	})
}

// Trust verifies the signed files of HEAD together with those that the working
// tree adds, as it does during a merge. It is the basis for the next change;
// what is golden is for [gate.Check] to say.
func (l *Ledger) Trust() (*gate.Trust, error) {
	files, _, err := l.signedFiles(gate.SignedSections...)
	if err != nil {
		return nil, err
	}
	return gate.NewTrust(l.Workspace.Place, files), nil
}

// signedFiles returns the files on disk in some sections, those that only HEAD has, and which of them HEAD lacks.
func (l *Ledger) signedFiles(sections ...string) (files []gate.File, uncommitted map[string]bool, err error) {
	w := l.Workspace
	files, err = l.onDisk(sections...)
	if err != nil {
		return nil, nil, err
	}
	uncommitted = make(map[string]bool, len(files))
	for _, file := range files {
		uncommitted[file.Path] = true
	}
	var notOnDisk []gitstore.Entry
	entries, _ := w.Repo.Tree("HEAD", gate.SignedPaths(w.Place)...) // fails when there is no commit yet
	for _, entry := range entries {
		if !uncommitted[entry.Path] && slices.Contains(sections, w.Section(entry.Path)) {
			notOnDisk = append(notOnDisk, entry)
		}
		delete(uncommitted, entry.Path)
	}
	absent, err := gate.ReadSigned(w.Place, notOnDisk)
	return append(files, absent...), uncommitted, err
}

func (l *Ledger) onDisk(sections ...string) (files []gate.File, err error) {
	paths, err := l.Workspace.List(sections...)
	for _, path := range paths {
		data, err := os.ReadFile(l.Workspace.Repo.File(path))
		if err != nil {
			return nil, err
		}
		files = append(files, gate.File{Path: path, Data: data})
	}
	return files, err
}
