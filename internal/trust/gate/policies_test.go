package gate_test

import (
	"errors"
	"strings"
	"testing"

	"goldset"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/signing"
	"goldset/report"
)

// forgePolicy commits a successor of the numbered policy that lists whoever is at the keyboard as a maintainer.
func (m *team) forgePolicy(after string, edit func(*gate.Policy)) {
	m.T.Helper()
	previous, err := gate.ParsePolicy(after, []byte(m.Read(".goldset/policy/"+after)))
	m.must(nil, err)
	key, err := signing.Load(m.Key)
	m.must(nil, err)
	next := previous.Next()
	next.Reviewers = []report.Reviewer{gate.NewReviewer("intruder", report.Maintainer, key.Public)}
	edit(next)
	m.must(nil, next.Sign(key))
	m.Write(".goldset/policy/"+next.FileName(), string(next.Data))
	m.CommitAll()
}

func (m *team) reviewers() string {
	m.T.Helper()
	reviewers, err := m.set().Reviewers()
	m.must(nil, err)
	var names []string
	for _, r := range reviewers {
		names = append(names, r.Name)
	}
	return strings.Join(names, " ")
}

func TestAddedReviewerConfirms(t *testing.T) {
	m := newTeam(t)
	m.list("bob", "human").confirm("a")
	m.passes("a")
	m.passesWith(goldset.VerifyOptions{Base: m.start, Pin: m.pin}, "a")
}

func TestReviewerCannotPromoteThemselves(t *testing.T) {
	m := newTeam(t)
	bob := m.list("bob", "human")
	if _, err := bob.set().AddReviewer("bob", bob.Key+".pub", "maintainer"); !errors.Is(err, goldset.ErrNotAllowed) {
		t.Errorf("got %v", err)
	}
	bob.forgePolicy("0002", func(*gate.Policy) {})
	m.fails("signed by bob, who was not a maintainer")
	m.repair()
	m.passes()
}

func TestReplacedFirstPolicyFailsUntilRepaired(t *testing.T) {
	m := newTeam(t)
	mallory := m.as("mallory")
	mallory.forgePolicy("0001", func(p *gate.Policy) { p.Number, p.Previous, p.Nonce = 1, "", "x" })
	mallory.confirm("a")
	m.fails("this policy was deleted or replaced")
	m.failsWith(goldset.VerifyOptions{Base: m.start}, "this policy was deleted or replaced")
	m.clone("--depth=1").failsWith(goldset.VerifyOptions{Pin: m.pin}, "is not among this set's")
	forged := m.Git("rev-parse", "HEAD")
	m.repair()
	m.fails("belongs to another set")
	m.confirm("a")
	m.passes("a")
	m.passesWith(goldset.VerifyOptions{Base: forged}, "a") // or the repair could not be pushed
}

func TestRemovedKeyKeepsOnlyWhatItHadSigned(t *testing.T) {
	m := newTeam(t)
	bob := m.list("bob", "human")
	bob.confirm("a")
	m.must(m.set().RemoveReviewer("bob", false))
	m.passes("a")
	bob.forge("b")
	m.fails("the key of bob was removed")
	m.edit("b", "human_confirmed", "unconfirmed")
	m.must(m.set().RemoveReviewer("bob", true))
	m.fails("case a claims human_confirmed, but the key of bob was removed")
}

func TestDistrustedKeysRevocationStillCounts(t *testing.T) {
	m := newTeam(t)
	m.confirm("a")
	m.list("bob", "human").revoke("a")
	m.must(m.set().RemoveReviewer("bob", true))
	m.flip("a")
	m.fails("bob revoked it")
}

func TestLastMaintainerCannotLeave(t *testing.T) {
	m := newTeam(t)
	if _, err := m.set().RemoveReviewer("alice", false); err == nil || m.reviewers() != "alice" {
		t.Errorf("got %v", err)
	}
}

func TestDeletedPolicyFailsUntilRepaired(t *testing.T) {
	m := newTeam(t)
	m.list("bob", "human")
	m.must(m.set().RemoveReviewer("bob", true))
	m.Git("revert", "--no-edit", "HEAD")
	m.fails(".goldset/policy/0003:1: this policy was deleted")
	m.repair()
	m.passes()
	if m.reviewers() != "alice" {
		t.Errorf("reviewers: %s", m.reviewers())
	}
}

func TestTwoBranchesAddReviewers(t *testing.T) {
	for name, commands := range map[string][3]string{
		"merge into main":   {"switch -q main", "merge topic", "commit -q --no-edit"},
		"merge into branch": {"switch -q topic", "merge main", "commit -q --no-edit"},
		"squash":            {"switch -q main", "merge --squash topic", "commit -qm squashed"},
		"rebase":            {"switch -q topic", "rebase main", "rebase --continue"},
	} {
		t.Run(name, func(t *testing.T) {
			m := newTeam(t)
			m.onTopic(func() { m.list("carol", "human").confirm("a") })
			m.list("bob", "human").confirm("b")
			base := m.Git("rev-parse", "main")
			m.Git(strings.Fields(commands[0])...)
			if _, err := m.Try(strings.Fields(commands[1])...); err == nil {
				t.Fatal("no conflict")
			}
			_, err := m.set().Confirm(goldset.Confirmation{IDs: []string{"a"}})
			if !strings.Contains(goldset.Hint(err), "goldset repair") {
				t.Errorf("during the conflict: %v", err)
			}
			m.repair()
			_, _ = m.Try(strings.Fields(commands[2])...) // a squash has nothing left to commit, or has the rest
			m.passes("a", "b")
			m.passesWith(goldset.VerifyOptions{Base: base}, "a", "b")
			if m.reviewers() != "alice bob carol" {
				t.Errorf("reviewers: %s", m.reviewers())
			}
		})
	}
}

func TestRemovedMaintainerCannotForkBackIn(t *testing.T) {
	m := newTeam(t)
	bob := m.list("bob", "maintainer")
	m.must(m.set().RemoveReviewer("bob", false))
	removal, err := gate.ParsePolicy("0003", []byte(m.Read(".goldset/policy/0003")))
	m.must(nil, err)
	bob.forgePolicy("0002", func(p *gate.Policy) { p.Replaces = removal.Hash })
	m.fails("this policy was deleted or replaced")
	m.repair()
	m.passes()
	if m.reviewers() != "alice" {
		t.Errorf("reviewers: %s", m.reviewers())
	}
}

func TestRecoveryNeedsEachClonesConsent(t *testing.T) {
	m := newTeam(t)
	m.confirm("a")
	heir := m.as("heir")
	pin, _, err := heir.set().Recover("the laptop was stolen")
	m.must(nil, err)
	heir.confirm("b")
	heir.passes("a", "b")
	other := m.clone()
	other.fails(`heir took the set over with no maintainer's signature, saying "the laptop was stolen"`)
	other.failsWith(goldset.VerifyOptions{Base: m.start, Pin: m.pin}, "took the set over")
	other.passesWith(goldset.VerifyOptions{Pin: pin}, "a", "b")
	other.Git("config", "--add", "goldset.recovery", pin)
	other.passes("a", "b")
}

func TestRepeatingAChangeThatLostAMergeSignsItAgain(t *testing.T) {
	for name, committed := range map[string]bool{"during the merge": false, "after it": true} {
		t.Run(name, func(t *testing.T) {
			m := newTeam(t)
			m.onTopic(func() { m.list("carol", "human").confirm("a") })
			m.list("bob", "human")
			m.Git("switch", "-q", "topic")
			m.Git("merge", "-q", "--no-commit", "-X", "theirs", "main")
			if committed {
				m.CommitAll()
				m.list("dave", "human") // another change does not stand in for it
				m.fails("this policy was deleted or replaced")
			}
			m.list("carol", "human")
			if !committed {
				m.CommitAll()
			}
			m.passes("a")
			m.passesWith(goldset.VerifyOptions{Base: "main"}, "a")
		})
	}
}
