//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"goldset/internal/testkit/testrepo"
)

func TestEightConcurrentConfirmationsAllLand(t *testing.T) {
	u := newUser(t)
	u.goldset("init")
	var running sync.WaitGroup
	var ids []string
	for i := range 8 {
		id, _ := u.add(fmt.Sprint("question ", i))
		ids = append(ids, id)
	}
	for _, id := range ids {
		running.Go(func() {
			if out, err := u.command("goldset", "confirm", id).CombinedOutput(); err != nil {
				t.Errorf("%v\n%s", err, out)
			}
		})
	}
	running.Wait()
	u.wantGolden(8)
}

func (u user) script(path, body string) {
	u.T.Helper()
	u.Write(path, "#!/bin/sh\n"+body+"\n")
	if err := os.Chmod(filepath.Join(u.Dir, path), 0o755); err != nil {
		u.T.Fatal(err)
	}
}

// wrap puts a program on the PATH that runs fault, once, when its arguments hold a word.
func (u user) wrap(program, word, fault string) {
	u.T.Helper()
	actual := testrepo.Program(u.T, program)
	const script = `case " $* " in *" %s "*) rm "$0"; %s;; esac; exec %s "$@"`
	u.script(".git/bin/"+program, fmt.Sprintf(script, word, strings.ReplaceAll(fault, "PROGRAM", actual), actual))
}

func TestFaultsLoseNothingAndRunningAgainFinishes(t *testing.T) {
	t.Parallel()
	const kill = "kill -9 0" // the whole process group
	for name, arrange := range map[string]func(u user){
		"signature fails":      func(u user) { u.wrap("ssh-keygen", "goldset", "exit 1") },
		"commit signing fails": func(u user) { u.wrap("ssh-keygen", "git", "exit 1") },
		"user's hook fails":    func(u user) { u.script(".git/hooks/commit-msg", `rm "$0"; exit 1`) },
		"disk is full for git": func(u user) { u.wrap("git", "add", "ulimit -f 0; trap '' XFSZ") },
		"killed while signing": func(u user) { u.wrap("ssh-keygen", "goldset", kill) },
		"killed before adding": func(u user) { u.wrap("git", "add", kill) },
		"killed inside add":    func(u user) { u.wrap("git", "add", "touch .git/index.lock; "+kill) },
		"killed moving HEAD":   func(u user) { u.wrap("git", "commit", "touch .git/refs/heads/main.lock; "+kill) },
		"killed before commit": func(u user) { u.wrap("git", "commit", kill) },
		"killed inside commit": func(u user) { u.script(".git/hooks/commit-msg", `rm "$0"; `+kill) },
		"killed after commit":  func(u user) { u.wrap("git", "commit", `PROGRAM "$@"; `+kill) },
		"disk is full":         nil,
	} {
		t.Run(name, func(t *testing.T) {
			u := newUser(t)
			u.goldset("init")
			u.Env = append(u.Env, "PATH="+filepath.Join(u.Dir, ".git", "bin")+":"+os.Getenv("PATH"))
			u.Write(".goldset/inbox/mined.yaml", "id: mined\ninput: hello # my note\nassertions:\n  - must_mention: date\n")
			limit := "ulimit -f 0; trap '' XFSZ; "
			if arrange != nil {
				limit = ""
				arrange(u)
			}
			first := u.command("sh", "-c", limit+"exec goldset confirm mined --yes --must-mention fee")
			first.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
			if out, err := first.CombinedOutput(); err == nil {
				t.Fatalf("the fault had no effect:\n%s", out)
			}
			u.goldset("verify")
			if shown := u.goldset("show", "mined"); arrange != nil && !strings.Contains(shown, "fee") {
				t.Errorf("the edit is lost:\n%s", shown)
			}
			if status := u.Git("status", "--short"); status != "" {
				t.Errorf("left behind:\n%s", status)
			}
			u.goldset("confirm", "mined", "--must-mention", "fee")
			u.wantGolden(1)
			text := u.Read(".goldset/cases/mi/mined.yaml")
			left := u.Git("status", "--short", "--ignored", ".goldset/inbox/*.yaml", ".goldset/receipts", ".goldset/cases")
			if strings.Count(text, "fee") != 1 || !strings.Contains(text, "# my note") || left != "" {
				t.Errorf("%s\nleft behind: %s", text, left)
			}
		})
	}
}

func TestEveryKindOfChangeIsFinishedAfterAKill(t *testing.T) {
	t.Parallel()
	for _, command := range []string{
		"propose --all --yes", "reject mined", "revoke own --reason wrong", "roles --lock",
		"confirm --edited", "reviewers add bob --key $HOME/bob.pub",
	} {
		t.Run(strings.Fields(command)[0], func(t *testing.T) {
			u := newUser(t)
			u.As("bob")
			u.goldset("init")
			const own = ".goldset/cases/ow/own.yaml"
			u.Write(own, "id: own\ninput: goodbye\nassertions: [{must_mention: date}]\n")
			u.goldset("confirm", "own")
			u.Write(".goldset/inbox/mined.yaml", "id: mined\ninput: hello\nassertions: []\n")
			if command == "confirm --edited" {
				u.Replace(own, "date", "day")
			}
			before := u.Git("rev-parse", "HEAD")
			u.script(".git/hooks/prepare-commit-msg", `rm "$0"; kill -9 0`)
			first := u.command("sh", "-c", "exec goldset "+command)
			first.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
			if out, err := first.CombinedOutput(); err == nil {
				t.Fatalf("it was not killed:\n%s", out)
			}
			u.run("sh", "-c", "goldset "+command)
			u.goldset("verify")
			if status := u.Git("status", "--short"); status != "" || u.Git("rev-parse", "HEAD~") != before {
				t.Errorf("not finished in one commit:\n%s", status)
			}
		})
	}
}

func TestHandEditedTierIsSignedOnATerminal(t *testing.T) {
	t.Parallel()
	testrepo.Program(t, "tmux")
	for name, commit := range map[string]string{
		"all":      "git commit -qam confirm",
		"one path": "git commit -qm confirm .goldset/cases",
	} {
		t.Run(name, func(t *testing.T) {
			u := newUser(t)
			u.in("main").goldset("init")
			u.Git("-C", "main", "worktree", "add", "-q", "../linked") // where git ties hooks to their folder
			u = u.in("linked")
			_, path := u.add("how do I cancel?")
			u.CommitAll()
			u.Replace(path, "unconfirmed", "human_confirmed")
			socket := filepath.Join(shortTempDir(t), "tmux")
			tmux := func(args ...string) *exec.Cmd {
				return u.command("tmux", append([]string{"-f", os.DevNull, "-S", socket}, args...)...)
			}
			defer tmux("kill-server").Run() //nolint:errcheck // it may have ended already
			// The answer waits in the terminal until the hook asks.
			session := tmux("new-session", "-d", commit+"; tmux wait-for -S done; sleep 60",
				";", "send-keys", "y", "Enter", ";", "wait-for", "done")
			if out, err := session.CombinedOutput(); err != nil {
				t.Fatalf("%v\n%s", err, out)
			}
			if screen, _ := tmux("capture-pane", "-p").Output(); !strings.Contains(string(screen), "input: how do I cancel?") {
				t.Errorf("the case was not shown:\n%s", screen)
			}
			u.CommitAll() // must not take the receipt away
			u.wantGolden(1)
		})
	}
}
