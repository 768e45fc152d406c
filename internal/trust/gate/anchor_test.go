package gate_test

import (
	"strings"
	"testing"

	"goldset"
)

func TestBaseAddsToTheHistory(t *testing.T) {
	m := newTeam(t)
	m.confirm("a", "b")
	m.revoke("a")
	m.Git("revert", "--no-edit", "HEAD")
	m.CommitAll()
	m.failsWith(goldset.VerifyOptions{Base: "HEAD~"}, "a receipt that alice signed was deleted")
	m.repair()
	m.passesWith(goldset.VerifyOptions{Base: "HEAD~"}, "b")
}

func TestPolicyDroppedByAMergeFails(t *testing.T) {
	for name, onTopic := range map[string]func(m *team){
		"the branch has no policy of its own": func(*team) {},
		"the branch has a rival policy":       func(m *team) { m.list("carol", "human") },
	} {
		t.Run(name, func(t *testing.T) {
			m := newTeam(t)
			bob := m.list("bob", "human")
			m.onTopic(func() {
				bob.confirm("a")
				onTopic(m)
			})
			m.must(m.set().RemoveReviewer("bob", true))
			m.Git("switch", "-q", "topic")
			m.Git("merge", "-q", "-s", "ours", "main")
			m.fails("this policy was deleted or replaced")
			m.repair()
			m.fails("the key of bob was removed")
			m.confirm("a")
			m.passes("a")
		})
	}
}

func TestMergeMayDropAPolicyThatOnlyAdds(t *testing.T) {
	m := newTeam(t)
	m.onTopic(func() { m.list("bob", "human") })
	m.confirm("a")
	m.Git("merge", "-q", "-s", "ours", "topic")
	m.passes("a")
}

func TestOldVersionFailsForADistrustedKeyAndNamesRevokedCases(t *testing.T) {
	m := newTeam(t)
	m.list("bob", "human").confirm("a")
	m.confirm("b")
	m.must(m.set().Release("minor", "first"))
	version := goldset.VerifyOptions{Ref: "v0.1.0"}
	m.must(m.set().RemoveReviewer("bob", false))
	m.passesWith(version, "a", "b")
	m.must(m.set().RemoveReviewer("bob", true))
	m.failsWith(version, "case a was confirmed by bob, whose key has since been removed or distrusted")
	m.confirm("a")
	m.revoke("b")
	m.passesWith(version, "a", "b")

	var notices string
	set, err := goldset.Open(m.Dir, goldset.Options{Env: m.Env, Notice: func(text string) { notices += text }})
	m.must(nil, err)
	m.must(set.Verify(version))
	if !strings.Contains(notices, "revoked since: b.") {
		t.Errorf("notices: %q", notices)
	}
}

func TestRemovalKeepsAPullRequestThatTheCloneHas(t *testing.T) {
	m := newTeam(t)
	bob := m.list("bob", "human")
	m.onTopic(func() { bob.confirm("a") })
	m.must(m.set().RemoveReviewer("bob", false))
	m.Git("merge", "-q", "topic")
	m.passes("a")
}

func TestRemovalDuringAnUnseenPullRequestHasAOneStepFix(t *testing.T) {
	m := newTeam(t)
	fork := m.list("bob", "human").clone()
	fork.confirm("a", "b")
	m.must(m.set().RemoveReviewer("bob", false))
	m.Git("pull", "-q", "--no-rebase", fork.Dir, "main")
	m.fails("`goldset confirm a b`")
	m.confirm("a", "b")
	m.passes("a", "b")
}
