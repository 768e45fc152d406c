package testrepo

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"goldset/internal/base/files"
)

// Repo is a folder, and the person who works in it.
type Repo struct {
	T    testing.TB
	Dir  string
	Home string
	Key  string   // the person's key file
	Env  []string // what git needs to act as them
}

// New returns an empty folder in which Alice works. It is not a repository yet.
func New(t testing.TB) *Repo {
	t.Helper()
	return (&Repo{T: t, Dir: t.TempDir(), Home: t.TempDir()}).As("alice")
}

// As returns the same folder with another person in it.
func (r *Repo) As(name string) *Repo {
	r.T.Helper()
	env, err := Person(r.Home, name)
	if err != nil {
		r.T.Fatal(err)
	}
	return &Repo{T: r.T, Dir: r.Dir, Home: r.Home, Key: filepath.Join(r.Home, name), Env: env}
}

// Try runs git, and returns its output and whether it failed.
func (r *Repo) Try(args ...string) (string, error) {
	cmd := exec.Command("git", args...)
	cmd.Dir, cmd.Env = r.Dir, append(append(os.Environ(), r.Env...), "GIT_EDITOR=true")
	out, err := cmd.CombinedOutput()
	return strings.TrimSpace(string(out)), err
}

// Git runs git, which must succeed.
func (r *Repo) Git(args ...string) string {
	r.T.Helper()
	out, err := r.Try(args...)
	if err != nil {
		r.T.Fatalf("git %s: %v\n%s", strings.Join(args, " "), err, out)
	}
	return out
}

// CommitAll commits the whole working tree without running hooks.
func (r *Repo) CommitAll() {
	r.T.Helper()
	r.Git("add", "-A")
	r.Git("commit", "-q", "--no-verify", "--allow-empty", "-m", "Edit by hand")
}

// Clone clones the repository into a new folder.
func (r *Repo) Clone(flags ...string) *Repo {
	r.T.Helper()
	clone := *r
	clone.Dir = r.T.TempDir()
	r.Git(append(append([]string{"clone", "-q"}, flags...), "file://"+filepath.ToSlash(r.Dir), clone.Dir)...)
	return &clone
}

// Read returns a file's text.
func (r *Repo) Read(path string) string {
	r.T.Helper()
	data, err := os.ReadFile(filepath.Join(r.Dir, path))
	if err != nil {
		r.T.Fatal(err)
	}
	return string(data)
}

// Write writes a file, and makes its folder.
func (r *Repo) Write(path, text string) {
	r.T.Helper()
	if err := files.Write(filepath.Join(r.Dir, path), []byte(text)); err != nil {
		r.T.Fatal(err)
	}
}

// Replace edits a file, which must hold old.
func (r *Repo) Replace(path, old, replacement string) {
	r.T.Helper()
	text := r.Read(path)
	if !strings.Contains(text, old) {
		r.T.Fatalf("%s does not hold %q:\n%s", path, old, text)
	}
	r.Write(path, strings.ReplaceAll(text, old, replacement))
}

// Program returns where a program is. Without it the test is skipped, except in CI, where it fails.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil && os.Getenv("CI") != "" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip(err)
	}
	return path
}
