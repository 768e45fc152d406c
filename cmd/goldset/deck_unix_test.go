//go:build unix

package main

import (
	"strings"
	"syscall"
	"testing"

	"github.com/tidwall/gjson"
)

func TestEachDeckChangeIsFinishedAfterAKill(t *testing.T) {
	u := newUser(t)
	u.goldset("init")
	u.Write(".goldset/reviews/r.yaml", "tasks: [t]\ncuration_sample_size: 3\n")
	u.CommitAll()
	killAndRepeat := func(args ...string) {
		t.Helper()
		before := u.Git("rev-parse", "HEAD")
		u.script(".git/hooks/prepare-commit-msg", `rm "$0"; kill -9 0`) // ends the process group below, and no other
		first := u.command("sh", "-c", "exec goldset "+strings.Join(args, " "))
		first.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
		if out, err := first.CombinedOutput(); err == nil {
			t.Fatalf("%v was not killed:\n%s", args, out)
		}
		u.goldset(args...)
		if status := u.Git("status", "--short"); status != "" || u.Git("rev-parse", "HEAD~") != before {
			t.Fatalf("%v was not finished in one commit:\n%s", args, status)
		}
	}

	u.Write("rows.jsonl", `{"task": "t", "kind": "keep_drop", "input": "doors open at 7", "output": "keep"}`)
	killAndRepeat("outputs", "add", "rows.jsonl", "--version", "v1")
	u.goldset("deck", "export", "r", "--out", "cards.json")
	u.Replace("cards.json", `"keep": false`, `"keep": true`)
	killAndRepeat("deck", "curate", "r", "cards.json")
	card := gjson.Get(u.goldset("deck", "verdicts", "r", "--json"), "0.card").Str
	killAndRepeat("deck", "correct", "r", card, "drop")
	killAndRepeat("deck", "finish", "r")
	u.goldset("verify")
}
