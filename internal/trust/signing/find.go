package signing

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/mattn/go-shellwords"
	"golang.org/x/crypto/ssh"

	"goldset/gitstore"
	"goldset/internal/base/files"
	"goldset/internal/base/hint"
)

// Finder looks for the user's key.
type Finder struct {
	Repo *gitstore.Repo
	File string   // the key to use; "" means GOLDSET_KEY, or else a search
	Env  []string // added to ssh-keygen's environment
}

// Find returns the named key if there is one. Otherwise it looks at the key that
// git signs with, the default SSH keys and the key that goldset made, and takes
// the first that is listed, or else the first.
func (f Finder) Find(listed func(fingerprint string) bool) (*Key, error) {
	if file := f.named(); file != "" {
		key, err := f.load(file, false)
		return key, hint.With(err, "point GOLDSET_KEY at an SSH key, or unset it")
	}
	gitKey, err := f.gitKey()
	if err != nil {
		return nil, hint.With(err, "unlock your agent or password manager, or set GOLDSET_KEY to another key")
	}
	var first *Key
	for _, file := range append([]string{gitKey}, defaultKeys()...) {
		key, err := f.load(file, file == gitKey)
		if err != nil {
			continue
		}
		if listed(key.Fingerprint()) {
			return key, nil
		}
		first = cmp.Or(first, key)
	}
	if first == nil {
		return nil, hint.With(ErrNoKey, "set GOLDSET_KEY to your SSH key, or run `goldset reviewers whoami` to make one")
	}
	return first, nil
}

// FindOrMake is [Finder.Find], but makes a key in the user's config folder if there is none.
func (f Finder) FindOrMake(listed func(fingerprint string) bool) (key *Key, made bool, err error) {
	key, err = f.Find(listed)
	if !errors.Is(err, ErrNoKey) || f.named() != "" || ownKey() == "" {
		return key, false, err
	}
	key, err = Generate(ownKey())
	return key, err == nil, err
}

func (f Finder) named() string { return cmp.Or(f.File, os.Getenv("GOLDSET_KEY")) }

// load reads a key. Git's signing program signs with git's key, and with one that is only a public half.
func (f Finder) load(file string, isGitKey bool) (*Key, error) {
	key, err := Load(expandHome(file))
	if err != nil {
		return nil, err
	}
	key.Env = f.Env
	if isGitKey || key.heldElsewhere {
		key.Program = expandHome(f.Repo.Config("gpg.ssh.program"))
	}
	return key, nil
}

func expandHome(path string) string {
	rest, inHome := strings.CutPrefix(path, "~/")
	if !inHome {
		return path
	}
	home, _ := os.UserHomeDir() // without one, the path does not open
	return filepath.Join(home, rest)
}

// gitKey returns the file of the SSH key that git signs with, or "".
func (f Finder) gitKey() (string, error) {
	if f.Repo.Config("gpg.format") != "ssh" {
		return "", nil
	}
	setting := f.Repo.Config("user.signingkey")
	if setting == "" {
		var err error
		setting, err = f.askForDefaultKey()
		if err != nil {
			return "", fmt.Errorf("gpg.ssh.defaultKeyCommand: %w", err)
		}
	}
	// git takes a public key in place of a path; the signing program needs it in a file.
	text := strings.TrimPrefix(setting, "key::")
	if _, _, _, _, err := ssh.ParseAuthorizedKey([]byte(text)); err != nil {
		return setting, nil //nolint:nilerr // it is a path, then
	}
	file := filepath.Join(f.Repo.GitDir, "goldset-signing-key.pub")
	return file, files.Write(file, []byte(text+"\n"))
}

// askForDefaultKey returns the first line that gpg.ssh.defaultKeyCommand prints, or "" if that is not set.
func (f Finder) askForDefaultKey() (string, error) {
	command, err := shellwords.Parse(f.Repo.Config("gpg.ssh.defaultKeyCommand"))
	if err != nil || len(command) == 0 {
		return "", err
	}
	out, err := run(command[0], f.Env, command[1:]...)
	first, _, _ := strings.Cut(string(out), "\n")
	return strings.TrimSpace(first), err
}

func defaultKeys() (files []string) {
	for _, name := range []string{"id_ed25519", "id_ecdsa", "id_rsa", "id_ed25519_sk", "id_ecdsa_sk"} {
		files = append(files, "~/.ssh/"+name)
	}
	return append(files, ownKey())
}

func ownKey() string {
	dir, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "goldset", "id_ed25519")
}
