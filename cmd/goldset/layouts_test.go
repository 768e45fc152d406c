package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"goldset/internal/testkit/testrepo"
)

// user runs programs in a folder, with the goldset under test on the PATH.
type user struct{ *testrepo.Repo }

func newUser(t *testing.T) user {
	t.Helper()
	t.Parallel()
	return user{testrepo.New(t)}
}

func (u user) in(dir string) user {
	moved := *u.Repo
	moved.Dir = filepath.Join(u.Dir, dir)
	if err := os.MkdirAll(moved.Dir, 0o755); err != nil {
		u.T.Fatal(err)
	}
	return user{&moved}
}

func (u user) command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Env = u.Dir, append(os.Environ(), u.Env...)
	return cmd
}

func (u user) run(name string, args ...string) string {
	u.T.Helper()
	var stderr strings.Builder
	cmd := u.command(name, args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		u.T.Fatalf("%s %v: %v\n%s%s", name, args, err, out, stderr.String())
	}
	return string(out)
}

func (u user) goldset(args ...string) string {
	u.T.Helper()
	return u.run("goldset", args...)
}

func (u user) add(input string) (id, path string) {
	u.T.Helper()
	added := u.goldset("add", "--input", input, "--must-mention", "date", "--json")
	return gjson.Get(added, "id").Str, gjson.Get(added, "path").Str
}

func (u user) wantGolden(n int64) {
	u.T.Helper()
	if got := gjson.Get(u.goldset("verify", "--json"), "golden").Int(); got != n {
		u.T.Fatalf("%d golden, want %d", got, n)
	}
}

// mainJob confirms, tags, audits and exports, and returns the audit.
func (u user) mainJob() string {
	u.T.Helper()
	u.goldset("init")
	id, _ := u.add("line one\nline two")
	u.goldset("confirm", id)
	u.goldset("roles", "--lock")
	u.goldset("version", "--bump", "minor", "--reason", "first")
	audit := u.goldset("audit", "--json")
	for _, path := range []string{
		`#(action=="confirmed").commit_signature.state`,
		`#(action=="released").signature.state`,
	} {
		if state := gjson.Get(audit, path).Str; state != "good" {
			u.T.Errorf("%s is %q", path, state)
		}
	}
	exported := u.goldset("export", "--format", "jsonl", "--ref", "v0.1.0")
	if input := gjson.Get(exported, "input").Str; input != "line one\nline two" {
		u.T.Errorf("exported %q", input)
	}
	return audit
}

func TestRepositoriesAsTheyCome(t *testing.T) {
	t.Parallel()
	for name, prepare := range map[string]func(u user) user{
		"linked worktree": func(u user) user {
			u.Git("init", "-q", "repo")
			u.in("repo").CommitAll()
			u.Git("-C", "repo", "worktree", "add", "-q", "../linked")
			return u.in("linked")
		},
		"submodule": func(u user) user {
			u.Git("init", "-q", "inner")
			u.in("inner").CommitAll()
			u.Git("init", "-q", "outer")
			u.Git("-C", "outer", "-c", "protocol.file.allow=always",
				"submodule", "add", "-q", filepath.Join(u.Dir, "inner"), "module")
			return u.in("outer/module")
		},
		"detached HEAD": func(u user) user {
			u.Git("init", "-q")
			u.CommitAll()
			u.Git("switch", "-q", "--detach")
			return u
		},
		"SHA-256":  func(u user) user { u.Git("init", "-q", "--object-format=sha256"); return u },
		"autocrlf": func(u user) user { u.Git("init", "-q"); u.Git("config", "core.autocrlf", "true"); return u },
		"ignored dot folders, odd name": func(u user) user {
			u.Git("init", "-q")
			u.Write(".gitignore", ".*\n")
			return u.in("évals [new] *")
		},
		"reftable": func(u user) user {
			if dir := os.Getenv("GOLDSET_TEST_NEW_GIT"); dir != "" {
				u.Env = append(u.Env, "PATH="+dir+string(os.PathListSeparator)+os.Getenv("PATH"))
			}
			if err := u.command("sh", "-c", "git init -q --ref-format=reftable").Run(); err != nil && os.Getenv("CI") == "" {
				u.T.Skip("this git has no reftable")
			}
			if !strings.Contains(u.Read(".git/config"), "reftable") {
				u.T.Fatal("not a reftable repository")
			}
			return u
		},
		"passphrase in an agent": func(u user) user {
			socket := filepath.Join(shortTempDir(u.T), "agent")
			agent := u.command(testrepo.Program(u.T, "ssh-agent"), "-D", "-a", socket)
			ready, _ := agent.StdoutPipe()
			if err := agent.Start(); err != nil {
				u.T.Fatal(err)
			}
			u.T.Cleanup(func() { _, _ = agent.Process.Kill(), agent.Wait() })
			_, _ = ready.Read(make([]byte, 1))
			u.Env = append(u.Env, "SSH_AUTH_SOCK="+socket)
			u.run("ssh-add", u.Key)
			u.run("ssh-keygen", "-p", "-a", "1", "-P", "", "-N", "a passphrase", "-f", u.Key)
			return u
		},
	} {
		t.Run(name, func(t *testing.T) { prepare(newUser(t)).mainJob() })
	}
}

// shortTempDir is for sockets, whose paths have a small limit.
func shortTempDir(t testing.TB) string {
	dir, err := os.MkdirTemp("", "g") //nolint:usetesting // t.TempDir's paths are too long
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

func TestOpenPGPSignsTheCommits(t *testing.T) {
	u := newUser(t)
	testrepo.Program(t, "gpg")
	u.Env = append(u.Env, "GNUPGHOME="+shortTempDir(t))
	t.Cleanup(func() { _ = u.command("gpgconf", "--kill", "all").Run() })
	u.run("gpg", "--batch", "--passphrase", "", "--quick-generate-key", "alice <alice@example.test>", "ed25519")
	u.Git("config", "--global", "commit.gpgsign", "true")
	audit := u.mainJob()
	if !strings.Contains(audit, "OpenPGP") ||
		!strings.Contains(u.Git("cat-file", "commit", "HEAD"), "BEGIN PGP SIGNATURE") {
		t.Errorf("not signed with OpenPGP:\n%s", audit)
	}
}

func TestTwoSetsInOneRepository(t *testing.T) {
	u := newUser(t)
	u.Git("init", "-q")
	u.in("services/chat").mainJob()
	u.in("services/search").mainJob()
	u.in("services/chat/src").wantGolden(1)
	if _, path := u.in("services/chat/src").add("hello"); !strings.HasPrefix(path, "services/chat/.goldset/cases/") {
		t.Errorf("path %s", path)
	}
	if tags := u.Git("tag"); tags != "services/chat/goldset/v0.1.0\nservices/search/goldset/v0.1.0" {
		t.Errorf("tags:\n%s", tags)
	}
}

func TestSparsePartialClone(t *testing.T) {
	u := newUser(t)
	u.mainJob()
	u.Git("config", "uploadpack.allowFilter", "true")
	clone := user{u.Clone("--sparse", "--filter=blob:none")}
	if _, err := os.Stat(filepath.Join(clone.Dir, ".goldset")); err == nil {
		t.Fatal("the set is checked out")
	}
	clone.wantGolden(1)
	id, _ := clone.add("a second question")
	clone.goldset("confirm", id)
	clone.Git("remote", "set-url", "origin", filepath.Join(u.Dir, "gone")) // all that it needs has been fetched
	clone.wantGolden(2)
}
