package gate_test

import (
	"strings"
	"testing"

	"goldset"
	"goldset/casefile"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/signing"
	"goldset/internal/workspace"
)

const lockFile = ".goldset/holdout.lock"

func (m *team) trust() *gate.Trust {
	m.T.Helper()
	w, err := workspace.Open(m.Dir, false, m.Env...)
	m.must(nil, err)
	trust, err := gate.TrustAt(w.Place, "HEAD")
	m.must(nil, err)
	return trust
}

func (m *team) key() *signing.Key {
	m.T.Helper()
	key, err := signing.Load(m.Key)
	m.must(nil, err)
	return key
}

// signLine commits a lock with one line, whether or not its signer may sign that.
func (m *team) signLine(e gate.Event, chain gate.Chain) {
	m.T.Helper()
	m.must(nil, e.Sign(m.key(), chain))
	m.Write(lockFile, e.Line+"\n")
	m.CommitAll()
}

// signVerdicts commits a batch of a person's verdicts, whoever its signer is.
func (m *team) signVerdicts() {
	m.T.Helper()
	batch, err := gate.SignVerdicts(m.key(), m.trust().Chain, casefile.HumanConfirmed, nil)
	m.must(nil, err)
	m.Write(".goldset/verdicts/"+batch.Hash, string(batch.Data))
	m.CommitAll()
}

func TestRecordWithoutAuthorityFailsUntilRepaired(t *testing.T) {
	lock := gate.Event{Kind: gate.EventLock, Round: 1, Roles: map[casefile.Role][]string{casefile.Holdout: {"a"}}}
	for reason, commit := range map[string]func(m *team){
		"not signed by a human reviewer":  func(m *team) { m.list("bot", "oracle").signLine(lock, m.trust().Chain) },
		"the line belongs to another set": func(m *team) { m.signLine(lock, startTeam(m.T).trust().Chain) },
		"an inspection cannot assign roles": func(m *team) {
			m.signLine(gate.Event{Kind: gate.EventInspect, Roles: lock.Roles}, m.trust().Chain)
		},
		"holdout.lock:2: unresolved merge conflict": func(m *team) {
			m.Write(lockFile, "# signed lines\n<<<<<<< HEAD\n")
			m.CommitAll()
		},
		"signed by a key that is not in the policy": func(m *team) { m.as("stranger").signVerdicts() },
		"but bot is an oracle":                      func(m *team) { m.list("bot", "oracle").signVerdicts() },
		"policy 0002 should come here": func(m *team) {
			m.forgePolicy("0001", func(p *gate.Policy) { p.Number = 3 })
		},
		"does not follow the policy before it": func(m *team) {
			m.forgePolicy("0001", func(p *gate.Policy) { p.Previous = "another" })
		},
	} {
		t.Run(reason, func(t *testing.T) {
			m := newTeam(t)
			commit(m)
			m.fails(reason)
			m.repair()
			m.passes()
			if trust := m.trust(); len(trust.Records) > 0 || trust.Locked() {
				t.Errorf("the repair left %v", trust.Records)
			}
		})
	}
}

func TestVerdictsOutliveRemovalButNotDistrustAndCannotBeDeleted(t *testing.T) {
	m := newTeam(t)
	m.list("bob", "human").signVerdicts()
	m.must(m.set().RemoveReviewer("bob", false))
	if kept := m.trust().Verdicts; len(kept) != 1 {
		t.Errorf("after a removal %d batches count", len(kept))
	}
	m.Git("rm", "-rq", ".goldset/verdicts")
	m.CommitAll()
	m.fails("a batch of verdicts that bob signed was deleted")
	m.repair()
	m.must(m.set().RemoveReviewer("bob", true))
	if kept := m.trust().Verdicts; len(kept) != 0 {
		t.Errorf("after distrust %d batches count", len(kept))
	}
}

func TestPersonWhoBecomesAnOracleKeepsWhatTheyConfirmed(t *testing.T) {
	m := newTeam(t)
	m.list("bob", "human").confirm("a")
	m.list("bob", "oracle")
	m.passes("a")
}

func TestTagThatDescribesAnotherGoldenSetFails(t *testing.T) {
	m := newTeam(t)
	m.confirm("a")
	version, err := m.set().Release("minor", "first")
	m.must(nil, err)
	m.confirm("b")
	m.Git("tag", "-fam", m.Git("tag", "-l", "--format=%(contents)", version.Tag), version.Tag)
	m.failsWith(goldset.VerifyOptions{Ref: version.Tag}, "the tag's digest is not that of the golden set")
}

func TestNewerPinVouchesForAnEarlierCommit(t *testing.T) {
	m := newTeam(t)
	m.confirm("a")
	m.list("bob", "human")
	pin := m.trust().Chain.Head().Hash
	m.passesWith(goldset.VerifyOptions{Ref: "HEAD~", Pin: pin}, "a")
	m.failsWith(goldset.VerifyOptions{Ref: "HEAD~", Pin: strings.Repeat("0", len(pin))}, "is not among this set's")
}
