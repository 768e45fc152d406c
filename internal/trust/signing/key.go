// Package signing signs and verifies goldset's records with SSH keys.
//
// ssh-keygen signs, or the program that git is told to sign with, so that agents,
// passphrases, hardware keys and password managers work.
// Verifying happens in process.
package signing

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/hiddeco/sshsig"
	"golang.org/x/crypto/ssh"

	"goldset/internal/base/files"
	"goldset/internal/base/hint"
)

// Namespace keeps goldset's signatures from being taken for commits or logins, and the reverse.
const Namespace = "goldset"

// ErrNoKey means that no key to sign with was found.
var ErrNoKey = errors.New("no SSH key to sign with")

// Key is an SSH key that can sign.
type Key struct {
	File   string // a private key, or a public one whose private half an agent holds
	Public ssh.PublicKey
	// Program signs in place of ssh-keygen, and takes the same arguments. It may be "".
	Program string
	Env     []string // added to the program's environment

	heldElsewhere bool // File is a public key
}

// Fingerprint identifies the key, as "ssh-keygen -l" does.
func (k *Key) Fingerprint() string { return ssh.FingerprintSHA256(k.Public) }

// Load reads the public half of the key in file, with no need for its passphrase.
func Load(file string) (*Key, error) {
	file, err := filepath.Abs(file)
	if err != nil {
		return nil, err
	}
	data, err := files.ReadText(file)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNoKey, err)
	}
	if public, _, _, _, err := ssh.ParseAuthorizedKey(data); err == nil {
		return &Key{File: file, Public: public, heldElsewhere: true}, nil
	}
	signer, err := ssh.ParsePrivateKey(data)
	if err == nil {
		return &Key{File: file, Public: signer.PublicKey()}, nil
	}
	if locked, ok := errors.AsType[*ssh.PassphraseMissingError](err); ok && locked.PublicKey != nil {
		return &Key{File: file, Public: locked.PublicKey}, nil
	}
	if beside, err := Load(file + ".pub"); err == nil { // a hardware key's handle
		return &Key{File: file, Public: beside.Public}, nil
	}
	return nil, fmt.Errorf("%s:1: not an SSH key", file)
}

// Generate makes a new key, with no passphrase, in file and file.pub.
func Generate(file string) (*Key, error) {
	if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		return nil, err
	}
	if _, err := run("ssh-keygen", nil, "-q", "-t", "ed25519", "-N", "", "-C", "goldset", "-f", file); err != nil {
		return nil, err
	}
	return Load(file)
}

// Sign signs payload, and checks the result.
func (k *Key) Sign(payload []byte) (*sshsig.Signature, error) {
	armored, err := k.armoredSignature(payload)
	if err != nil {
		return nil, hint.With(fmt.Errorf("signing with %s: %w", k.File, err),
			"if the key has a passphrase, add it to your agent with ssh-add; GOLDSET_KEY names another key")
	}
	signature, err := sshsig.Unarmor(armored)
	if err != nil {
		return nil, fmt.Errorf("signing with %s: %w", k.File, err)
	}
	if signer, err := Verify(payload, signature, Namespace); err != nil || signer != k.Fingerprint() {
		return nil, fmt.Errorf("signing with %s: the signature does not match that key", k.File)
	}
	return signature, nil
}

// armoredSignature calls the program as git does, with the payload in a file.
// Password managers implement that call, and not all of ssh-keygen.
func (k *Key) armoredSignature(payload []byte) ([]byte, error) {
	dir, err := os.MkdirTemp("", "goldset-sign")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir) //nolint:errcheck // it holds nothing private
	file := filepath.Join(dir, "payload")
	if err := os.WriteFile(file, payload, 0o600); err != nil {
		return nil, err
	}
	_, err = run(cmp.Or(k.Program, "ssh-keygen"), k.Env, "-Y", "sign", "-n", Namespace, "-f", k.File, file)
	if err != nil {
		return nil, err
	}
	return os.ReadFile(file + ".sig")
}

// SignInline is [Key.Sign] for a signature that must fit on a line: it is in base64.
func (k *Key) SignInline(payload []byte) (string, error) {
	signature, err := k.Sign(payload)
	if err != nil {
		return "", err
	}
	return base64.StdEncoding.EncodeToString(signature.Marshal()), nil
}

// ReadPublicKey reads an SSH public key from its text, or else from the file that the text names.
func ReadPublicKey(key string) (ssh.PublicKey, error) {
	if public, _, _, _, err := ssh.ParseAuthorizedKey([]byte(key)); err == nil {
		return public, nil
	}
	data, err := files.ReadText(key)
	if err != nil {
		return nil, err
	}
	public, _, _, rest, err := ssh.ParseAuthorizedKey(data)
	if err != nil {
		return nil, hint.With(fmt.Errorf("%s:1: not an SSH public key", key), "use the file that ends in .pub")
	}
	if _, _, _, _, err := ssh.ParseAuthorizedKey(rest); err == nil {
		line := bytes.Count(data[:len(data)-len(rest)], []byte("\n")) + 1
		return nil, hint.With(fmt.Errorf("%s:%d: a second key", key, line),
			"add the keys one at a time; they may share a name")
	}
	return public, nil
}

// PublicText returns a key as one line, without its comment.
func PublicText(key ssh.PublicKey) string {
	return strings.TrimSpace(string(ssh.MarshalAuthorizedKey(key)))
}

func run(program string, env []string, args ...string) ([]byte, error) {
	cmd := exec.Command(program, args...)
	var stderr bytes.Buffer
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), &stderr
	out, err := cmd.Output()
	switch {
	case errors.Is(err, exec.ErrNotFound) && program == "ssh-keygen":
		return nil, fmt.Errorf("%w; it comes with OpenSSH 8.8 or newer", err)
	case err != nil:
		return nil, fmt.Errorf("%s failed (%w): %s", program, err, strings.TrimSpace(stderr.String()))
	}
	return out, nil
}
