package gate_test

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"goldset"
	"goldset/casefile"
	"goldset/internal/testkit/testrepo"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.checks", "6")
	os.Exit(m.Run())
}

// team is a real repository with a set in it, and one person at the keyboard.
// Alice maintains it. It starts with two committed candidates, a and b.
type team struct {
	*testrepo.Repo
	pin   string // the first policy
	start string // the commit with the candidates
}

func newTeam(t *testing.T) *team {
	t.Helper()
	t.Parallel()
	return startTeam(t)
}

func startTeam(t testing.TB) *team {
	t.Helper()
	repo := testrepo.New(t)
	_, started, err := goldset.Init(repo.Dir, "test", goldset.Options{Key: repo.Key, Env: repo.Env})
	if err != nil {
		t.Fatal(err)
	}
	m := &team{Repo: repo, pin: started.Pin}
	m.candidate("a", "how do I cancel my plan?")
	m.candidate("b", "where is my parcel?")
	m.start = m.Git("rev-parse", "HEAD")
	return m
}

func file(id string) string { return ".goldset/cases/" + id[:min(2, len(id))] + "/" + id + ".yaml" }

func (m *team) as(name string) *team { return &team{m.As(name), m.pin, m.start} }

func (m *team) clone(flags ...string) *team { return &team{m.Clone(flags...), m.pin, m.start} }

func (m *team) set() *goldset.Set {
	m.T.Helper()
	set, err := goldset.Open(m.Dir, goldset.Options{Key: m.Key, Env: m.Env})
	m.must(nil, err)
	return set
}

func (m *team) must(_ any, err error) {
	m.T.Helper()
	if err != nil {
		m.T.Fatal(err)
	}
}

func (m *team) candidate(id, input string) {
	m.T.Helper()
	m.Write(file(id), "id: "+id+"\ninput: "+input+"\nassertions:\n"+
		"  - must_mention: date\n  - must_not_claim: refund\n  - must_not_mention: sorry\ntrust_tier: unconfirmed\n")
	m.CommitAll()
}

func (m *team) confirm(ids ...string) {
	m.T.Helper()
	m.must(m.set().Confirm(goldset.Confirmation{IDs: ids}))
}

func (m *team) confirmWith(id, mention string) {
	m.T.Helper()
	add := []casefile.Assertion{{Kind: casefile.MustMention, Value: mention}}
	m.must(m.set().Confirm(goldset.Confirmation{IDs: []string{id}, Add: add}))
}

func (m *team) revoke(id string) {
	m.T.Helper()
	m.must(m.set().Revoke("it was wrong", id))
}

func (m *team) list(name, role string) *team {
	m.T.Helper()
	person := m.as(name)
	m.must(m.set().AddReviewer(name, person.Key+".pub", role))
	return person
}

// edit changes a case by hand and commits it past the hooks.
func (m *team) edit(id, old, replacement string) {
	m.T.Helper()
	m.Replace(file(id), old, replacement)
	m.CommitAll()
}

func (m *team) flip(id string) { m.edit(id, "unconfirmed", "human_confirmed") }

// onTopic does some work on a new branch, topic, and goes back to main.
func (m *team) onTopic(work func()) {
	m.T.Helper()
	m.Git("switch", "-qc", "topic")
	work()
	m.Git("switch", "-q", "main")
}

func (m *team) repair() {
	m.T.Helper()
	m.must(m.set().Repair(""))
}

// passes requires that the gate passes, and that an export holds exactly these ids.
func (m *team) passes(ids ...string) {
	m.T.Helper()
	m.passesWith(goldset.VerifyOptions{}, ids...)
}

func (m *team) passesWith(opts goldset.VerifyOptions, ids ...string) {
	m.T.Helper()
	if v, err := m.set().Verify(opts); err != nil || v.Golden != len(ids) {
		m.T.Fatalf("want %d golden, got %+v, %v", len(ids), v, err)
	}
	exported, err := m.export(opts)
	if len(ids) == 0 && errors.Is(err, goldset.ErrNothingGolden) {
		return
	}
	m.must(nil, err)
	if strings.Join(idsIn(exported), " ") != strings.Join(ids, " ") {
		m.T.Fatalf("exported %v, want %v", idsIn(exported), ids)
	}
}

// fails requires that verify and export both fail, for this reason.
func (m *team) fails(reason string) {
	m.T.Helper()
	m.failsWith(goldset.VerifyOptions{}, reason)
}

func (m *team) failsWith(opts goldset.VerifyOptions, reason string) {
	m.T.Helper()
	_, errVerify := m.set().Verify(opts)
	exported, errExport := m.export(opts)
	for _, err := range []error{errVerify, errExport} {
		said := fmt.Sprint(err, goldset.Hint(err))
		if !errors.Is(err, goldset.ErrGateFailed) || !strings.Contains(said, reason) || len(exported) > 0 {
			m.T.Fatalf("want a failure with %q, got %v\n%s", reason, err, goldset.Hint(err))
		}
	}
}

func (m *team) export(opts goldset.VerifyOptions) (cases []casefile.Case, err error) {
	var out strings.Builder
	options := goldset.ExportOptions{Format: "jsonl"}
	options.VerifyOptions = opts
	_, err = m.set().Export(&out, options)
	for line := range strings.Lines(out.String()) {
		cases = append(cases, casefile.Case{})
		m.must(nil, json.Unmarshal([]byte(line), &cases[len(cases)-1]))
	}
	return cases, err
}

func idsIn(cases []casefile.Case) (ids []string) {
	for _, c := range cases {
		ids = append(ids, c.ID)
	}
	return ids
}
