package gate_test

import (
	"errors"
	"strings"
	"testing"

	"goldset"
	"goldset/casefile"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/signing"
	"goldset/internal/workspace"
)

// forge commits a receipt for a case as it stands, signed by whoever is at the
// keyboard, as someone who ignores goldset's own refusals could.
func (m *team) forge(id string) {
	m.T.Helper()
	w, err := workspace.Open(m.Dir, false, m.Env...)
	m.must(nil, err)
	trust, err := gate.TrustAt(w.Place, "HEAD")
	m.must(nil, err)
	key, err := signing.Load(m.Key)
	m.must(nil, err)
	item, err := w.ReadItem(file(id))
	m.must(nil, err)
	entries := []gate.Entry{{ID: id, Digest: item.Digest, Tier: casefile.HumanConfirmed}}
	receipt, err := gate.SignReceipt(key, trust.Chain, "", entries)
	m.must(nil, err)
	m.Write(".goldset/receipts/"+receipt.Hash, string(receipt.Data))
	m.flip(id)
}

func TestConfirmationSurvivesEveryKindOfMerge(t *testing.T) {
	for name, commands := range map[string][]string{
		"merge":  {"merge --no-ff -q topic"},
		"squash": {"merge --squash -q topic", "commit -qm squashed"},
		"rebase": {"rebase -q main topic", "switch -q main", "merge --ff-only -q topic"},
	} {
		t.Run(name, func(t *testing.T) {
			m := newTeam(t)
			m.onTopic(func() { m.confirm("a") })
			m.confirm("b")
			for _, command := range commands {
				m.Git(strings.Fields(command)...)
			}
			m.passes("a", "b")
			m.passesWith(goldset.VerifyOptions{Base: m.start}, "a", "b")
			events, err := m.set().Audit("a")
			m.must(nil, err)
			if last := events[len(events)-1]; last.Action != "confirmed" || last.Signature.Signer != "alice" {
				t.Errorf("audit: %+v, %v", events, err)
			}
		})
	}
}

func TestShallowCloneNeedsABaseOrAPin(t *testing.T) {
	m := newTeam(t)
	m.Git("branch", "base")
	m.confirm("a")
	shallow := m.clone("--depth=1")
	shallow.fails("git fetch --unshallow")
	shallow.passesWith(goldset.VerifyOptions{Pin: m.pin}, "a")
	if v, _ := shallow.set().Verify(goldset.VerifyOptions{Pin: m.pin}); !strings.Contains(v.Caveat, "deleted revocation") {
		t.Errorf("caveat %q", v.Caveat)
	}
	shallow.failsWith(goldset.VerifyOptions{Pin: strings.Repeat("a", len(m.pin))}, "is not among this set's")
	shallow.Git("fetch", "-q", "--depth=1", "origin", "base")
	shallow.passesWith(goldset.VerifyOptions{Base: "FETCH_HEAD"}, "a")
}

func TestLayoutIsOutsideTheSignature(t *testing.T) {
	m := newTeam(t)
	m.confirm("a")
	m.edit("a", "input: how do I cancel my plan?", "# a comment\nintent: cancel\ninput: 'how do I cancel my plan?'")
	m.edit("a", "\n", "\r\n")
	m.passes("a")
}

func TestOracleConfirmsOnlyAsOracle(t *testing.T) {
	m := newTeam(t)
	oracle := m.list("robot", "oracle")
	m.must(oracle.set().Confirm(goldset.Confirmation{IDs: []string{"a"}, Oracle: true}))
	m.passes("a")
	if _, err := oracle.set().Confirm(goldset.Confirmation{IDs: []string{"b"}}); !errors.Is(err, goldset.ErrNotAllowed) {
		t.Errorf("an oracle confirmed as a person: %v", err)
	}
	oracle.forge("b")
	m.fails("robot is an oracle")
	m.must(m.set().RemoveReviewer("robot", false))
	m.fails("was not kept")
	m.edit("b", "human_confirmed", "unconfirmed")
	m.edit("a", "oracle_confirmed", "human_confirmed")
	m.fails("it was confirmed as oracle_confirmed")
}

func TestTierFlippedByHandFailsEvenInASignedCommit(t *testing.T) {
	m := newTeam(t)
	m.as("mallory").flip("a")
	m.Git("-c", "gpg.format=ssh", "-c", "user.signingkey="+m.Key, "rebase", "-q", "-S", "--force-rebase", m.start)
	m.fails(file("a") + ":7: case a claims human_confirmed, but no receipt confirms it")
}

func TestEditAfterConfirmationFails(t *testing.T) {
	for old, replacement := range map[string]string{
		"cancel":      "keep",
		"date":        "day",
		"assertions:": "history: [{role: user, content: hi}]\nassertions:",
		"input:":      "context: [a document]\ninput:",
		"trust_tier:": "vars: {plan: pro}\ntrust_tier:",
	} {
		t.Run(old, func(t *testing.T) {
			m := newTeam(t)
			m.confirm("a")
			m.edit("a", old, replacement)
			m.fails("its content changed")
			m.confirm("a")
			m.passes("a")
		})
	}
}

func TestEditAndConfirmationThatMergeCleanlyFail(t *testing.T) {
	m := newTeam(t)
	m.onTopic(func() { m.edit("a", "cancel", "keep") })
	m.confirm("a")
	m.Git("merge", "-q", "topic")
	m.fails("its content changed")
}

func TestCopyOfAConfirmedCaseFails(t *testing.T) {
	m := newTeam(t)
	m.confirm("a")
	m.Write(file("c"), m.Read(file("a")))
	m.CommitAll()
	m.fails("the id a is also that of")
	m.edit("c", "id: a", "id: c")
	m.fails("case c claims human_confirmed, but no receipt")
}

func TestSignerOutsideThePolicyFails(t *testing.T) {
	m := newTeam(t)
	_, err := m.as("mallory").set().Confirm(goldset.Confirmation{IDs: []string{"a"}})
	if !strings.Contains(goldset.Hint(err), "goldset reviewers add mallory") {
		t.Errorf("got %v", err)
	}
	m.as("mallory").forge("a")
	m.fails("a key that is not in the policy")
	m.Git("revert", "--no-edit", "HEAD") // what never counted may be deleted
	m.passes()
}

func TestReceiptFromAnotherSetFails(t *testing.T) {
	m, other := newTeam(t), startTeam(t)
	other.confirm("a")
	receipt := other.Git("ls-files", ".goldset/receipts")
	m.Write(receipt, other.Read(receipt))
	m.flip("a")
	m.fails("belongs to another set")
}

func TestSupersededVersionFails(t *testing.T) {
	m := newTeam(t)
	m.confirm("a")
	m.confirmWith("a", "fee")
	m.Git("checkout", "HEAD~", "--", file("a"))
	m.CommitAll()
	m.fails("has since confirmed another version")
}

func TestRevokedCaseNeedsANewConfirmation(t *testing.T) {
	m := newTeam(t)
	m.confirm("a")
	m.revoke("a")
	m.passes()
	m.flip("a")
	m.fails("alice revoked it (it was wrong)")
	m.confirm("a")
	m.passes("a")
}

func TestDeletedCaseCanBeRevoked(t *testing.T) {
	m := newTeam(t)
	m.confirm("a")
	m.Git("rm", "-q", file("a"))
	m.CommitAll()
	m.revoke("a")
	m.Git("revert", "--no-edit", "HEAD~")
	m.fails("revoked it")
}

func TestRevocationBeatsAParallelConfirmation(t *testing.T) {
	m := newTeam(t)
	m.confirm("b")
	m.onTopic(func() { m.revoke("b") })
	m.confirmWith("b", "fee")
	m.Git("merge", "-q", "-X", "ours", "topic")
	m.fails("revoked it")
}

func TestRevertedRevocationFailsUntilRepaired(t *testing.T) {
	m := newTeam(t)
	m.confirm("a", "b")
	m.revoke("a")
	m.Git("revert", "--no-edit", "HEAD")
	m.fails("was deleted or altered")
	m.failsWith(goldset.VerifyOptions{Base: "HEAD~"}, "goldset repair")
	m.repair()
	m.passes("b")
}

func TestRevertedConfirmationIsRepairable(t *testing.T) {
	m := newTeam(t)
	m.confirm("b")
	m.confirm("a")
	m.Git("revert", "--no-edit", "HEAD")
	m.fails("goldset repair")
	m.repair()
	m.passes("b")
}

func TestDamagedReceiptIsNamedAndRepairable(t *testing.T) {
	m := newTeam(t)
	m.confirm("a")
	receipt := m.Git("ls-files", ".goldset/receipts")
	m.Replace(receipt, "confirm: a", "confirm: b")
	m.Write(".goldset/receipts/junk", "junk\n")
	m.CommitAll()
	m.fails(receipt + ":7: the signature does not match the content")
	m.repair()
	m.passes("a")
}

func TestBaseThatMovedOnCountsOnlyWhatTakesAway(t *testing.T) {
	m := newTeam(t)
	m.confirm("a")
	m.Git("branch", "topic")
	m.confirm("b")
	m.passesWith(goldset.VerifyOptions{Ref: "topic", Base: "main"}, "a")
	m.revoke("a") // as if main were then force-pushed to topic
	m.failsWith(goldset.VerifyOptions{Ref: "topic", Base: "main"}, "is in the base and not here")
}

func TestHeadAloneDecides(t *testing.T) {
	m := newTeam(t)
	m.confirm("a")
	m.Replace(file("b"), "unconfirmed", "human_confirmed")
	m.Git("add", "-A")
	m.Replace(file("a"), "cancel", "keep")
	m.passes("a")
	if cases, _ := m.export(goldset.VerifyOptions{}); !strings.Contains(cases[0].Input, "cancel") {
		t.Errorf("exported the working tree: %q", cases[0].Input)
	}
	if items, err := m.set().List(); err != nil || items[0].Golden || items[1].Golden {
		t.Errorf("an edited case is listed as golden: %+v, %v", items, err)
	}
}

func TestConfirmedWithNoAssertionsFails(t *testing.T) {
	m := newTeam(t)
	m.Write(file("c"), "id: c\ninput: hello\ntrust_tier: unconfirmed\n")
	if _, err := m.set().Confirm(goldset.Confirmation{IDs: []string{"c"}}); !errors.Is(err, goldset.ErrNoContract) {
		t.Errorf("got %v", err)
	}
	m.forge("c")
	m.fails("it has no assertions")
}

func TestDeletingOrUnconfirmingPassesButWeakens(t *testing.T) {
	m := newTeam(t)
	m.confirm("a", "b")
	m.Git("rm", "-q", file("a"))
	m.edit("b", "human_confirmed", "unconfirmed")
	m.passes()
	d, err := m.set().Diff("HEAD~", "")
	if err != nil || len(d.Changes) != 2 || !d.Changes[0].Weakens || !d.Changes[1].Weakens || d.GoldenBefore != 2 {
		t.Errorf("diff: %+v, %v", d, err)
	}
}

func TestRivalContractsBothLose(t *testing.T) {
	m := newTeam(t)
	bob := m.list("bob", "human")
	m.onTopic(func() { bob.confirmWith("a", "fee") })
	m.confirmWith("a", "notice")
	if _, err := m.Try("merge", "topic"); err == nil {
		t.Fatal("the merge did not conflict")
	}
	m.Git("checkout", "--ours", file("a"))
	m.CommitAll()
	m.fails("confirmed different contents")
	m.confirm("a")
	m.passes("a")
}

func TestRevocationDroppedByAMergeFails(t *testing.T) {
	m := newTeam(t)
	m.confirm("a", "b")
	m.onTopic(func() { m.candidate("c", "is it open on Sunday?") })
	m.revoke("a")
	// After a pull and a push, what main had is on the second parent's side.
	m.Git("switch", "-q", "topic")
	m.Git("merge", "-q", "-s", "ours", "main")
	m.fails("was deleted or altered")
	m.repair()
	m.passes("b")
}

func TestRevocationRevertedOnABranchFails(t *testing.T) {
	m := newTeam(t)
	m.confirm("a")
	base := goldset.VerifyOptions{Base: m.Git("rev-parse", "HEAD")}
	m.onTopic(func() {
		m.revoke("a")
		m.Git("revert", "--no-edit", "HEAD")
	})
	m.Git("merge", "-q", "--no-ff", "topic")
	m.fails("was deleted or altered")
	m.failsWith(base, "was deleted or altered")
	m.repair()
	m.passesWith(base)
}

func TestConfirmationRevertedOnABranchBindsNobodyElse(t *testing.T) {
	m := newTeam(t)
	m.onTopic(func() {
		m.confirm("a")
		m.Git("revert", "--no-edit", "HEAD")
	})
	m.Git("merge", "-q", "--no-ff", "topic")
	m.passes()
	m.passesWith(goldset.VerifyOptions{Base: m.start})
}

func TestRepairHintNamesTheBaseThatHoldsTheRecord(t *testing.T) {
	m := newTeam(t)
	m.confirm("a", "b")
	m.revoke("a")
	m.Git("branch", "base")
	base := m.Git("rev-parse", "HEAD")
	m.Git("revert", "--no-edit", "HEAD")
	shallow := m.clone("--depth=1")
	shallow.Git("fetch", "-q", "--depth=1", "origin", "base")
	shallow.failsWith(goldset.VerifyOptions{Base: base}, "`goldset repair --base "+base[:12]+"`")
	shallow.must(shallow.set().Repair(base[:12]))
	shallow.passesWith(goldset.VerifyOptions{Base: base}, "b")
}
