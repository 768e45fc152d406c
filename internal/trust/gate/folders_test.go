package gate_test

import (
	"os"
	"path/filepath"
	"testing"

	"goldset"
)

// in returns the same person, working on the set in a subfolder.
func (m *team) in(folder string) *team {
	repo := *m.Repo
	repo.Dir = filepath.Join(m.Dir, folder)
	m.must(nil, os.MkdirAll(repo.Dir, 0o755))
	return &team{&repo, m.pin, m.start}
}

func (m *team) moveTo(folder string) *team {
	moved := m.in(folder)
	m.Git("mv", ".goldset", folder)
	m.CommitAll()
	return moved
}

func TestMovedSetKeepsItsCasesAndVersions(t *testing.T) {
	m := newTeam(t)
	m.confirm("a")
	m.must(m.set().Release("minor", "first"))
	m.confirm("b")
	moved := m.moveTo("svc")
	moved.passes("a", "b")
	moved.passesWith(goldset.VerifyOptions{Base: "HEAD~"}, "a", "b")
	moved.passesWith(goldset.VerifyOptions{Ref: "v0.1.0"}, "a")
	if v, err := moved.set().Release("minor", "second"); err != nil || v.Tag != "svc/goldset/v0.2.0" {
		t.Errorf("got %q, %v", v.Tag, err)
	}
}

func TestNoMoveShedsARevocation(t *testing.T) {
	for name, move := range map[string]func(m *team) *team{
		"reverted, then moved twice": func(m *team) *team {
			m.Git("revert", "--no-edit", "HEAD")
			return m.moveTo("svc").moveTo("deeper")
		},
		"dropped by the move itself": func(m *team) *team {
			m.Git("revert", "--no-commit", "HEAD")
			return m.moveTo("svc")
		},
		"deleted, and restored elsewhere later": func(m *team) *team {
			m.Git("rm", "-qr", ".goldset")
			m.CommitAll()
			m.CommitAll()
			m.Git("checkout", "HEAD~3", "--", ".goldset")
			return m.moveTo("svc")
		},
		"copied from before it": func(m *team) *team {
			m.Git("read-tree", "-u", "--prefix=svc/", "HEAD~")
			m.CommitAll()
			return m.in("svc")
		},
	} {
		t.Run(name, func(t *testing.T) {
			m := newTeam(t)
			m.confirm("a", "b")
			m.revoke("a")
			moved := move(m)
			moved.fails("a receipt that alice signed was deleted")
			moved.repair()
			moved.passes("b")
		})
	}
}

func TestCopiedSetsGoTheirOwnWays(t *testing.T) {
	m := newTeam(t)
	m.confirm("a", "b")
	m.Git("read-tree", "-u", "--prefix=svc/", "HEAD")
	m.CommitAll()
	m.revoke("a")
	m.passes("b")
	m.in("svc").passes("a", "b")
}
