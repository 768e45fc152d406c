package traffic

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"goldset/internal/base/files"
	"goldset/internal/base/hint"
	"goldset/internal/traffic/redact"
	"goldset/internal/workspace"
)

// A clone's key and its digests of masked values lie in git's own folder. They
// are never committed, outlast the cache, and hold in every worktree.
const (
	keyFile    = "goldset-secret"
	maskedFile = "goldset-masked.json"
)

func inGitFolder(w *workspace.Workspace, name string) string {
	return filepath.Join(w.Repo.CommonDir, name)
}

func readPrivate(w *workspace.Workspace) (private redact.Private, err error) {
	if w.Repo == nil {
		return private, nil
	}
	secret, err := readIfThere(inGitFolder(w, keyFile))
	if err != nil {
		return private, err
	}
	if secret != nil {
		key := sha256.Sum256(append([]byte("values "), secret...))
		private.Key = key[:]
	}
	file := inGitFolder(w, maskedFile)
	masked, err := readIfThere(file)
	if masked == nil {
		return private, err
	}
	if secret == nil {
		err = fmt.Errorf("its key, %s, is missing", keyFile)
	} else {
		err = json.Unmarshal(masked, &private)
	}
	if err != nil {
		return private, hint.With(fmt.Errorf("%s: %w", file, err), "delete it, and mask or forget its values again")
	}
	return private, nil
}

func readIfThere(file string) ([]byte, error) {
	data, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return data, err
}

// makeKey gives the clone a key if it has none. The caller holds the lock.
func makeKey(w *workspace.Workspace) error {
	file := inGitFolder(w, keyFile)
	if secret, err := readIfThere(file); secret != nil || err != nil {
		return err
	}
	if err := files.Write(file, []byte(rand.Text()+"\n")); err != nil {
		return err
	}
	return os.Chmod(file, 0o600)
}

// RecordKey returns the secret that keys the cache's digests of records. It is the clone's, unless this is a linked
// worktree whose cache was made with one of its own. The caller holds the lock, and so there is a key.
func (s *Store) RecordKey() ([]byte, error) {
	own, err := readIfThere(filepath.Join(s.Workspace.Repo.GitDir, keyFile))
	if own != nil || err != nil {
		return own, err
	}
	return os.ReadFile(inGitFolder(s.Workspace, keyFile))
}

// editPrivate changes what the clone hides, and returns it. The caller holds the lock.
func editPrivate(w *workspace.Workspace, edit func(*redact.Private) error) (redact.Private, error) {
	private, err := readPrivate(w)
	if err != nil {
		return private, err
	}
	if err := edit(&private); err != nil {
		return private, err
	}
	if len(private.Masks)+len(private.Forgotten) == 0 {
		return private, files.Remove(inGitFolder(w, maskedFile))
	}
	data, _ := json.Marshal(private) // numbers always encode
	return private, files.Write(inGitFolder(w, maskedFile), data)
}
