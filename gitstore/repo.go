// Package gitstore is goldset's only contact with git.
//
// The git program does all reading and writing of the repository, because it
// alone understands every layout (sparse, partial, reftable, SHA-256) and the
// user's hooks and settings. go-git decodes the objects that it returns.
// Paths are slash-separated and relative to the top of the repository.
package gitstore

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"goldset/internal/base/hint"
)

// Errors that callers tell apart.
var (
	ErrNoRepository = errors.New("not in a git repository")
	ErrNoRevision   = errors.New("no such revision")
	ErrNoIdentity   = errors.New("git does not know who you are")
)

// Repo is a git repository.
type Repo struct {
	Root      string // the top of the work tree, or the git folder if there is none
	Prefix    string // the folder that was opened, from Root, ending in a slash unless empty
	GitDir    string
	CommonDir string // differs from GitDir in a linked worktree
	Shallow   bool
	Bare      bool
	env       []string
}

// Open finds the repository that holds dir. Every git command runs with env
// added to the environment.
func Open(dir string, env ...string) (*Repo, error) {
	r := &Repo{Root: dir, env: slices.Concat(inherited(dir), env)}
	out, err := r.git("rev-parse", "--is-inside-work-tree", "--is-shallow-repository", "--path-format=absolute",
		"--git-dir", "--git-common-dir", "--show-prefix", "--show-cdup")
	if err != nil {
		if strings.Contains(err.Error(), "not a git repository") {
			return nil, fmt.Errorf("%s: %w", dir, ErrNoRepository)
		}
		return nil, err
	}
	lines := append(strings.Split(out, "\n"), "", "")
	r.Bare, r.Shallow = lines[0] != "true", lines[1] == "true"
	r.GitDir, r.CommonDir, r.Prefix = filepath.Clean(lines[2]), filepath.Clean(lines[3]), lines[4]
	if r.Bare {
		r.Root = r.GitDir
		return r, nil
	}
	dir, err = filepath.Abs(dir)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	r.Root = filepath.Join(dir, lines[5])
	r.env = slices.Concat(inherited(r.Root), env)
	return r, err
}

// inherited returns the process's environment for running git in dir. A hook
// gets variables that tie git to the hook's own folder, and would send it to the
// wrong repository anywhere else.
func inherited(dir string) []string {
	here, errHere := os.Stat(".")
	there, errThere := os.Stat(dir)
	if errHere == nil && errThere == nil && os.SameFile(here, there) || os.Getenv("GIT_WORK_TREE") != "" {
		return os.Environ()
	}
	return slices.DeleteFunc(os.Environ(), func(pair string) bool {
		return strings.HasPrefix(pair, "GIT_DIR=") || strings.HasPrefix(pair, "GIT_INDEX_FILE=")
	})
}

// Init makes a new repository in dir.
func Init(dir string, env ...string) (*Repo, error) {
	if _, err := (&Repo{Root: dir, env: slices.Concat(inherited(dir), env)}).git("init", "--quiet"); err != nil {
		return nil, err
	}
	return Open(dir, env...)
}

// WithEnv returns the repository with more settings, as "NAME=value", for git and its hooks.
func (r *Repo) WithEnv(env ...string) *Repo {
	with := *r
	with.env = slices.Concat(r.env, env)
	return &with
}

// File returns where a path lies on disk.
func (r *Repo) File(path string) string { return filepath.Join(r.Root, filepath.FromSlash(path)) }

// Config returns a setting, or "" if it has none.
func (r *Repo) Config(key string) string {
	value, _ := r.git("config", "--get", key)
	return value
}

// ConfigValues returns every value of a setting.
func (r *Repo) ConfigValues(key string) []string {
	values, _ := r.git("config", "--null", "--get-all", key)
	return splitNull(values)
}

// SetConfig sets a value for this clone alone.
func (r *Repo) SetConfig(key, value string) error {
	_, err := r.git("config", "--local", key, value)
	return err
}

// AddConfig adds one more value to a setting, for this clone alone.
func (r *Repo) AddConfig(key, value string) error {
	_, err := r.git("config", "--local", "--add", key, value)
	return err
}

// UserName returns the name that commits will carry.
func (r *Repo) UserName() (string, error) {
	// Without useConfigOnly, git invents an address from the host's name.
	ident, err := r.git("-c", "user.useConfigOnly=true", "var", "GIT_AUTHOR_IDENT")
	if err != nil {
		return "", hint.With(ErrNoIdentity, "run these two commands, then try again:\n"+
			"  git config --global user.name \"Your Name\"\n  git config --global user.email you@example.com")
	}
	name, _, _ := strings.Cut(ident, " <")
	return name, nil
}

// HooksDir returns the folder in which git looks for hooks.
func (r *Repo) HooksDir() (string, error) { return r.gitPath("hooks") }

func (r *Repo) gitPath(name string) (string, error) {
	return r.git("rev-parse", "--path-format=absolute", "--git-path", name)
}

func (r *Repo) command(args ...string) *exec.Cmd {
	cmd := exec.Command("git", append([]string{"--no-replace-objects"}, args...)...)
	cmd.Dir = r.Root
	// Messages are matched in English, and reading must not contend for the index.
	cmd.Env = append(slices.Clip(r.env), "LANGUAGE=en", "GIT_OPTIONAL_LOCKS=0")
	return cmd
}

func (r *Repo) git(args ...string) (string, error) { return r.gitWith("", args...) }

// gitWith runs git on the given input and returns its output without the last newline.
func (r *Repo) gitWith(input string, args ...string) (string, error) {
	cmd := r.command(args...)
	if input != "" {
		cmd.Stdin = strings.NewReader(input)
	}
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); err != nil {
		return "", failure(args, err, stderr.String())
	}
	return strings.TrimSuffix(stdout.String(), "\n"), nil
}

func failure(args []string, err error, stderr string) error {
	if errors.Is(err, exec.ErrNotFound) {
		return hint.With(err, "install git 2.34 or newer")
	}
	for args[0] == "-c" {
		args = args[2:]
	}
	stderr = strings.TrimSpace(stderr)
	if stderr != "" {
		return fmt.Errorf("git %s failed (%w): %s", args[0], err, stderr)
	}
	return fmt.Errorf("git %s failed: %w", args[0], err)
}

func splitNull(out string) []string {
	return strings.FieldsFunc(out, func(r rune) bool { return r == 0 })
}

// literal marks paths so that git takes no character in them as a wildcard.
func literal(paths []string) []string {
	specs := make([]string, len(paths))
	for i, path := range paths {
		specs[i] = ":(literal)" + path
	}
	return specs
}
