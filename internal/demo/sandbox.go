package demo

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"goldset"
	"goldset/internal/base/hint"
)

// ClearEnvironment unsets, for the whole process, the variables that would send
// the demo's git commands to the user's repository, as GIT_DIR does in a hook.
func ClearEnvironment() {
	for _, pair := range os.Environ() {
		name, _, _ := strings.Cut(pair, "=")
		if strings.HasPrefix(name, "GIT_") && name != "GIT_EXEC_PATH" || strings.HasPrefix(name, "GOLDSET_") {
			_ = os.Unsetenv(name)
		}
	}
}

const gitConfig = `[user]
name = goldset demo
email = demo@example.org
[init]
defaultBranch = main
[core]
fsync = none
[gc]
auto = 0
[maintenance]
auto = false
`

// sandbox is a temporary home folder with a repository in it.
type sandbox struct {
	home, repo string
	env        []string
}

func newSandbox() (*sandbox, error) {
	temp, err := filepath.Abs(os.TempDir())
	if err != nil {
		return nil, err
	}
	home, err := os.MkdirTemp(temp, "goldset-demo-")
	if err != nil {
		return nil, err
	}
	return &sandbox{home: home, repo: filepath.Join(home, "support-bot"), env: []string{
		"HOME=" + home, "XDG_CONFIG_HOME=" + home, "SSH_AUTH_SOCK=",
		"GIT_CONFIG_GLOBAL=" + filepath.Join(home, ".gitconfig"), "GIT_CONFIG_NOSYSTEM=1",
	}}, nil
}

func (b *sandbox) remove() error { return os.RemoveAll(b.home) }

// initSet makes the set, and opens it as its maintainer and as an oracle.
func (b *sandbox) initSet() (maintainer, oracle *goldset.Set, err error) {
	config := filepath.Join(b.home, ".gitconfig")
	if err := errors.Join(os.Mkdir(b.repo, 0o700), os.WriteFile(config, []byte(gitConfig), 0o600)); err != nil {
		return nil, nil, err
	}
	maintainerKey, oracleKey := filepath.Join(b.home, "maintainer"), filepath.Join(b.home, "oracle")
	for _, command := range [][]string{
		{"git", "init", "--quiet"}, // the temporary folder may lie in another repository
		{"ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-C", "demo", "-f", maintainerKey},
		{"ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-C", "demo", "-f", oracleKey},
	} {
		if _, err := b.run(command[0], command[1:]...); err != nil {
			return nil, nil, err
		}
	}
	maintainer, _, err = goldset.Init(b.repo, "", goldset.Options{Key: maintainerKey, Env: b.env})
	if err != nil {
		return nil, nil, err
	}
	if _, err := maintainer.AddReviewer("oracle", oracleKey+".pub", "oracle"); err != nil {
		return nil, nil, err
	}
	oracle, err = goldset.Open(b.repo, goldset.Options{Key: oracleKey, Env: b.env})
	return maintainer, oracle, err
}

func (b *sandbox) run(program string, args ...string) ([]byte, error) {
	cmd := exec.Command(program, args...)
	cmd.Dir = b.repo
	cmd.Env = append(os.Environ(), b.env...)
	out, err := cmd.CombinedOutput()
	if errors.Is(err, exec.ErrNotFound) {
		return nil, hint.With(err, "goldset needs git, and ssh-keygen from OpenSSH")
	}
	if err != nil {
		return nil, fmt.Errorf("%s %s: %w: %s", program, args[0], err, strings.TrimSpace(string(out)))
	}
	return out, nil
}

// commitAll commits everything as a careless user would, with no hook to stop them.
func (b *sandbox) commitAll(message string) error {
	if _, err := b.run("git", "add", "--all"); err != nil {
		return err
	}
	_, err := b.run("git", "commit", "--quiet", "--no-verify", "--message", message)
	return err
}
