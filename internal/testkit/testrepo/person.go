// Package testrepo gives tests people with keys, and real repositories that the
// machine's own git settings cannot affect.
package testrepo

import (
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/pem"
	"errors"
	"os"
	"path/filepath"

	"golang.org/x/crypto/ssh"
)

const gitConfig = "[init]\ndefaultBranch = main\n[core]\nfsync = none\n[gc]\nauto = 0\n" +
	"[maintenance]\nauto = false\n[advice]\ndetachedHead = false\n"

// Person writes the key of a made-up person to home/name and home/name.pub, and
// returns the environment in which git and goldset act as them.
func Person(home, name string) (env []string, err error) {
	seed := sha256.Sum256([]byte(name))
	private := ed25519.NewKeyFromSeed(seed[:])
	block, errBlock := ssh.MarshalPrivateKey(private, name)
	public, errPublic := ssh.NewPublicKey(private.Public())
	if err := errors.Join(errBlock, errPublic, os.MkdirAll(home, 0o700)); err != nil {
		return nil, err
	}
	key, config, email := filepath.Join(home, name), filepath.Join(home, ".gitconfig"), name+"@example.test"
	if _, err := os.Stat(config); err != nil {
		if err := os.WriteFile(config, []byte(gitConfig), 0o600); err != nil {
			return nil, err
		}
	}
	err = errors.Join(
		os.WriteFile(key, pem.EncodeToMemory(block), 0o600),
		os.WriteFile(key+".pub", ssh.MarshalAuthorizedKey(public), 0o600),
	)
	return []string{
		"HOME=" + home, "XDG_CONFIG_HOME=" + filepath.Join(home, ".config"), "GOLDSET_KEY=" + key, "SSH_AUTH_SOCK=",
		"GIT_CONFIG_GLOBAL=" + config, "GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=" + name, "GIT_AUTHOR_EMAIL=" + email, "GIT_COMMITTER_NAME=" + name, "GIT_COMMITTER_EMAIL=" + email,
	}, err
}
