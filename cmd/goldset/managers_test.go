package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"goldset/internal/testkit/testrepo"
)

const leakingCase = "id: leak\ninput: mail mira@example.org\n"

// withRemote returns a user in a new set that has a bare repository as its origin.
func withRemote(t *testing.T) user {
	u := newUser(t)
	u.Git("init", "-q", "--bare", "server.git")
	u = u.in("repo")
	u.goldset("init")
	u.Git("remote", "add", "origin", "../server.git")
	return u
}

func (u user) refuses(want string, gitArgs ...string) {
	u.T.Helper()
	if out, err := u.Try(gitArgs...); err == nil || !strings.Contains(out, want) {
		u.T.Errorf("git %v: want a refusal with %q, got %v:\n%s", gitArgs, want, err, out)
	}
}

// checkBothHooks requires that personal data is refused at a commit and at a push, and leaves none behind.
func (u user) checkBothHooks() {
	u.T.Helper()
	u.Write(".goldset/cases/leak.yaml", leakingCase)
	u.Git("add", "-A")
	u.refuses("personal data", "commit", "-qm", "a leak")
	u.CommitAll()
	u.refuses("personal data", "push", "origin", "main")
	u.Git("reset", "-q", "--hard", "HEAD~")
	u.Git("push", "-q", "origin", "main")
}

func (u user) hooksRun() bool {
	u.T.Helper()
	out, _ := u.command("goldset", "status").CombinedOutput()
	return !strings.Contains(string(out), "hooks install")
}

func TestHookReadsABackupThatWindowsSavedAsUTF16(t *testing.T) {
	u := withRemote(t)
	saved, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(leakingCase)
	must(t, err)
	u.Write(".goldset/cases/leak.bak", saved)
	u.Git("add", "-A")
	u.refuses("leak.bak:2: the file holds personal data", "commit", "-qm", "a backup")
}

func TestHookInAnotherLanguageKeepsRunning(t *testing.T) {
	u := withRemote(t)
	u.Write(".git/hooks/pre-commit", "#!/usr/bin/env -S touch .git/own-hook-ran\n")
	u.goldset("hooks", "install")
	u.Git("commit", "-qm", "Nothing", "--allow-empty")
	u.Read(".git/own-hook-ran")
	u.checkBothHooks()
}

func TestHooksSurviveHusky(t *testing.T) {
	u := withRemote(t)
	husky := testrepo.Program(t, "husky")
	u.run(husky)
	if u.hooksRun() {
		t.Error("status does not say that husky has taken over")
	}
	u.Write(".husky/pre-commit", "touch .git/teams-own-hook-ran\n")
	u.goldset("hooks", "install")
	u.run(husky) // as each npm install does
	u.Git("add", "-A")
	u.Git("commit", "-qm", "Use husky")
	u.Read(".git/teams-own-hook-ran")
	u.checkBothHooks()
	if !u.hooksRun() {
		t.Error("status says that the hooks do not run")
	}
}

func TestHooksSurviveLefthook(t *testing.T) {
	u := withRemote(t)
	lefthook := testrepo.Program(t, "lefthook")
	u.Write("lefthook.yml", "pre-commit:\n  commands:\n    own:\n      run: touch .git/teams-own-hook-ran\n")
	u.run(lefthook, "install")
	if u.hooksRun() {
		t.Error("status does not say that lefthook has taken over")
	}
	u.goldset("hooks", "install")
	u.run(lefthook, "install", "--force")
	u.Git("add", "-A")
	u.Git("commit", "-qm", "Use lefthook")
	u.Read(".git/teams-own-hook-ran")
	u.checkBothHooks()
	u.goldset("version", "--bump", "minor", "--reason", "first")
	u.Git("push", "-q", "origin", "goldset/v0.1.0")
	u.refuses("cannot be moved or deleted", "push", "origin", ":goldset/v0.1.0")
	if !u.hooksRun() || strings.Contains(u.Git("ls-files"), "local") {
		t.Error("status says that the hooks do not run, or this clone's own settings were committed")
	}
}

func underFramework(t *testing.T) user {
	u := withRemote(t)
	framework := testrepo.Program(t, "pre-commit")
	definition, err := os.ReadFile(filepath.Join(projectRoot, ".pre-commit-hooks.yaml"))
	must(t, err)
	// The goldset under test is on the PATH, so the framework need not build one.
	local := strings.NewReplacer("\n", "\n    ", "language: golang", "language: system").Replace("\n" + string(definition))
	u.Write(".pre-commit-config.yaml", "repos:\n  - repo: local\n    hooks:"+local)
	u.CommitAll()
	u.Git("push", "-q", "origin", "main")
	u.run(framework, "install", "--overwrite", "-t", "pre-commit", "-t", "pre-push")
	return u
}

func TestPreCommitFrameworkRunsBothHooks(t *testing.T) { underFramework(t).checkBothHooks() }

func TestPreCommitFrameworkPushesANewVersionWithItsCommits(t *testing.T) {
	u := underFramework(t)
	u.CommitAll()
	u.goldset("version", "--bump", "minor", "--reason", "first")
	u.Git("push", "-q", "origin", "goldset/v0.1.0", "main")
	u.refuses("cannot be moved or deleted", "push", "origin", ":goldset/v0.1.0")
}

func TestPreCommitFrameworkChecksEveryReference(t *testing.T) {
	u := underFramework(t)
	u.CommitAll()
	u.Git("switch", "-qc", "second")
	u.Write(".goldset/cases/leak.yaml", leakingCase)
	u.CommitAll()
	u.Git("switch", "-q", "main")
	for range 2 { // before goldset sees git's own list, and after
		u.refuses("personal data", "push", "origin", "main", "second")
	}
	u.Git("push", "-q", "origin", "main")
}
