package review

import (
	"fmt"
	"os"
	"time"

	"goldset/internal/traffic"
	"goldset/internal/trust/gate"
	"goldset/internal/workspace"
)

// branchesEvery is how often git is asked about the branches. Asking for every card would be too slow.
const branchesEvery = time.Second

// stamps tell when another program has changed what may be shown.
type stamps struct {
	lock      string // the working tree's holdout lock
	redaction string // the rules, and the values that are masked or forgotten
	branches  string // HEAD, and the signed files of other branches, any of which may lock a holdout
}

func (q *queue) stamp() (now stamps, err error) {
	now.branches = q.stamps.branches
	if time.Since(q.branchesRead) > branchesEvery {
		head, _ := q.ws.Repo.Resolve("HEAD") // the gate reports a repository with no commit
		changes, _ := q.ws.Repo.OtherBranches(head, gate.SignedPaths(q.ws.Place)...)
		now.branches = fmt.Sprint(head, changes)
		q.branchesRead = time.Now()
	}
	if info, err := os.Stat(q.ws.File(workspace.LockFile)); err == nil {
		now.lock = fmt.Sprint(info.Size(), info.ModTime().UnixNano())
	}
	now.redaction, err = traffic.Fingerprint(q.ws)
	return now, err
}

// follow starts afresh if a holdout was locked or a value was masked meanwhile, so that it stays hidden.
func (q *queue) follow() error {
	now, err := q.stamp()
	if err != nil || now == q.stamps {
		return err
	}
	return q.load()
}

// restamp notes the state that is about to be loaded.
func (q *queue) restamp() (now stamps, err error) {
	q.branchesRead = time.Time{}
	now, err = q.stamp()
	if now.redaction != q.stamps.redaction {
		clear(q.steps) // undoing one could bring a hidden value back
	}
	return now, err
}
