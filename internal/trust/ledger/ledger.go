// Package ledger makes the signed changes to a set: confirmations, revocations,
// policies, the split and versions.
//
// Each change signs first, then writes, then commits its own files alone. If it
// fails, the files go back to how they were. If the process is killed, the
// same call finishes the work, since it finds what was signed and not committed.
package ledger

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"goldset/gitstore"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/signing"
	"goldset/internal/workspace"
)

// Ledger changes one set.
type Ledger struct {
	Workspace *workspace.Workspace
	Keys      signing.Finder
	Notice    func(message string) // told what the user should know, such as where a new key is
}

// Outcome says what a change did.
type Outcome struct {
	IDs    []string `json:"ids"`
	Commit string   `json:"commit,omitempty"` // "" if nothing had to change, or if Staged
	Staged bool     `json:"staged,omitempty"` // a merge or rebase is under way, so the user commits
	What   string   `json:"-"`                // the items that it concerned, as in "2 cases and 1 scenario"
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
	if files, err = l.signedOnDisk(); err != nil {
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

// session is one change in progress. It holds the repository's lock.
type session struct {
	*Ledger
	trust       *gate.Trust
	key         *signing.Key
	files       []gate.File
	uncommitted map[string]bool
	change
}

// run makes one change to a set whose signed files are in order.
func (l *Ledger) run(do func(*session) (Outcome, error)) (Outcome, error) {
	return l.runUnchecked(func(s *session) (Outcome, error) {
		if err := gate.Fail(s.trust.Problems); err != nil {
			return Outcome{}, err
		}
		for _, p := range s.trust.Chain {
			s.finish(p.Path)
		}
		return do(s)
	})
}

func (l *Ledger) runUnchecked(do func(*session) (Outcome, error)) (Outcome, error) {
	unlock, err := l.Workspace.Repo.Lock()
	if err != nil {
		return Outcome{}, err
	}
	defer unlock()
	if _, err := l.Workspace.Repo.UserName(); err != nil {
		return Outcome{}, err
	}
	s := &session{Ledger: l}
	if s.files, s.uncommitted, err = l.signedFiles(); err != nil {
		return Outcome{}, err
	}
	s.trust = gate.NewTrust(l.Workspace.Place, s.files, gate.Pin(""))
	if s.key, err = l.Key(s.trust.Chain); err != nil {
		return Outcome{}, err
	}
	return do(s)
}

// finish has this change commit a signed file that an interrupted one left.
func (s *session) finish(path string) {
	if s.uncommitted[path] {
		s.also = append(s.also, path)
	}
}

// Commit writes files, where nil data deletes one, and commits them together
// with the paths in also, which are already as they should be.
func (l *Ledger) Commit(message string, files []gate.File, also ...string) (Outcome, error) {
	return l.run(func(s *session) (Outcome, error) {
		s.writes, s.also = files, append(s.also, also...)
		return s.commit(message, nil)
	})
}

// lookup finds items in the working tree.
func (s *session) lookup(ids []string) ([]*workspace.Item, error) {
	items, err := s.Workspace.Lookup(ids...)
	return items, s.explainSparse(err)
}

// explainSparse says so if a sparse checkout is why an id was not found.
func (s *session) explainSparse(err error) error {
	w := s.Workspace
	if !errors.Is(err, workspace.ErrUnknownID) {
		return err
	}
	if _, statErr := os.Stat(w.File(workspace.ConfigFile)); !errors.Is(statErr, fs.ErrNotExist) {
		return err
	}
	return fmt.Errorf("%w; the set is outside this sparse checkout, and `git sparse-checkout add %s` brings it in", err, w.Dir)
}
