package signing

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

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

// Find returns the named key if there is one. Otherwise it looks at git's SSH
// signing key, the default SSH keys and the key that goldset made, and takes
// the first that is listed, or else the first.
func (f Finder) Find(listed func(fingerprint string) bool) (*Key, error) {
	if file := f.named(); file != "" {
		key, err := f.load(file)
		return key, hint.With(err, "point GOLDSET_KEY at an SSH key, or unset it")
	}
	var first *Key
	for _, file := range f.candidates() {
		key, err := f.load(file)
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
	if key, err = f.Find(listed); err == nil || f.named() != "" || ownKey() == "" {
		return key, false, err
	}
	key, err = Generate(ownKey())
	return key, err == nil, err
}

func (f Finder) named() string { return cmp.Or(f.File, os.Getenv("GOLDSET_KEY")) }

func (f Finder) load(file string) (*Key, error) {
	if rest, ok := strings.CutPrefix(file, "~/"); ok {
		home, _ := os.UserHomeDir()
		file = filepath.Join(home, rest)
	}
	key, err := Load(file)
	if err == nil {
		key.Env = f.Env
	}
	return key, err
}

func (f Finder) candidates() (candidates []string) {
	if f.Repo.Config("gpg.format") == "ssh" {
		setting := f.Repo.Config("user.signingkey")
		// git takes a public key in place of a path; ssh-keygen needs it in a file.
		if text, isText := strings.CutPrefix(setting, "key::"); isText || strings.HasPrefix(setting, "ssh-") {
			setting = filepath.Join(f.Repo.GitDir, "goldset-signing-key.pub")
			_ = files.Write(setting, []byte(text+"\n")) // if this fails, so does loading it
		}
		candidates = append(candidates, setting)
	}
	for _, name := range []string{"id_ed25519", "id_ecdsa", "id_rsa", "id_ed25519_sk", "id_ecdsa_sk"} {
		candidates = append(candidates, "~/.ssh/"+name)
	}
	return append(candidates, ownKey())
}

func ownKey() string {
	dir, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "goldset", "id_ed25519")
}
