package audit_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"goldset"
	"goldset/internal/testkit/testrepo"
	"goldset/internal/trust/audit"
	"goldset/report"
)

const casePath = ".goldset/cases/plan.yaml"

// team is a set with one golden case, and the commit at which it became so.
type team struct {
	*testrepo.Repo
	set  *goldset.Set
	base string
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func caseFile(assertions string) string {
	return "id: plan\ninput: how long do I have?\nassertions: [" + assertions + "]\ntrust_tier: unconfirmed\n"
}

func newTeam(t *testing.T, assertions string) team {
	t.Helper()
	t.Parallel()
	repo := testrepo.New(t)
	set, _, err := goldset.Init(repo.Dir, "test", goldset.Options{Key: repo.Key, Env: repo.Env})
	if err != nil {
		t.Fatal(err)
	}
	repo.Write(casePath, caseFile(assertions))
	return team{repo, set, must(set.Confirm(goldset.Confirmation{IDs: []string{"plan"}})).Commit}
}

func (m team) change(kind report.ChangeKind) report.Change {
	m.T.Helper()
	diff := must(m.set.Diff(m.base, ""))
	i := slices.IndexFunc(diff.Changes, func(c report.Change) bool { return c.Kind == kind })
	if i < 0 {
		m.T.Fatalf("no change of kind %s in %+v", kind, diff.Changes)
	}
	return diff.Changes[i]
}

func TestAChangedValueIsNotAWeakening(t *testing.T) {
	contract := []string{
		"must_claim: 30 days", "must_not_claim: [free shipping, a refund]", "must_not_mention: sorry",
		"tool_called: {name: lookup, args: {order: 7, full: true}}", "max_seconds: 5", "no_other_calls: [a, b]",
	}
	written := "{" + strings.Join(contract, "}, {") + "}"
	m := newTeam(t, written)
	for edit, weakens := range map[[2]string]bool{
		{"30 days", "14 days"}:              false,
		{"30 days", "30 working days"}:      false,
		{"30 days", "days"}:                 true,
		{"30 days", "[30 days, one month]"}: true,
		{"must_claim", "must_not_claim"}:    true,
		{"{must_claim: 30 days}, ", ""}:     true,
		{"a refund", "a voucher"}:           false,
		{", a refund", ""}:                  true,
		{"sorry", "so very sorry"}:          true,
		{"order: 7", "order: 8"}:            false,
		{"order: 7", "order: {$min: 0}"}:    true,
		{", full: true", ""}:                true,
		{"seconds: 5", "seconds: 4"}:        false,
		{"seconds: 5", "seconds: 50"}:       true,
		{"[a, b]", "all"}:                   false,
		{"[a, b]", "[a]"}:                   true,
	} {
		m.Write(casePath, caseFile(strings.Replace(written, edit[0], edit[1], 1)))
		m.CommitAll()
		if got := m.change(report.ContractChanged).Weakens; got != weakens {
			t.Errorf("%q: weakens is %v", edit, got)
		}
	}
}

func TestAChangeToWhatTheRunnerIsGivenShows(t *testing.T) {
	m := newTeam(t, "{must_mention: days}")
	m.Write(casePath, m.Read(casePath)+"context: [Returns close after a week.]\n")
	m.CommitAll()
	if change := m.change(report.InputChanged); !strings.Contains(fmt.Sprint(change.Words), "after a week") {
		t.Errorf("%+v", change)
	}
}

func TestADiffPrintsNoPersonalDataAndNoUnreadText(t *testing.T) {
	m := newTeam(t, "{must_mention: days}")
	m.Write(".goldset/cases/leak.yaml",
		"id: leak\ninput: mail mira@example.org\nassertions: [{must_mention: 4111 1111 1111 1111}]\n")
	m.Write(".goldset/inbox/unread.yaml", "id: unread\ninput: tell zorvath\n")
	m.Git("add", "-f", ".goldset/inbox")
	m.CommitAll()
	for _, diff := range []*report.Diff{must(m.set.Diff(m.base, "HEAD")), must(m.set.Diff("HEAD", m.base))} {
		text := diff.Markdown()
		if !strings.Contains(text, "EMAIL") || regexp.MustCompile("mira|4111|zorvath").MatchString(text) {
			t.Error(text)
		}
	}
}

func TestTheAuditSaysWhoSignedAndWhatWasDoneByHand(t *testing.T) {
	m := newTeam(t, "{must_mention: days}")
	must(m.set.Revoke("out of date", "plan"))
	m.Replace(casePath, "unconfirmed", "human_confirmed")
	m.As("mallory").CommitAll()
	var got []string
	for _, e := range must(m.set.Audit("plan")) {
		got = append(got, fmt.Sprintf("%s %s %s", e.By, e.Action, e.Signature.State))
	}
	want := []string{"alice added none", "alice confirmed good", "alice revoked good", "mallory unbacked none"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestWordsKeepBothTexts(t *testing.T) {
	const from, to = "退货期是30天, or 130 days", "退货期是14天, or 130 days"
	sides := map[string]string{}
	for _, span := range audit.Words(from, to) {
		if span.Op != "insert" {
			sides["from"] += span.Text
		}
		if span.Op != "delete" {
			sides["to"] += span.Text
		}
		if span.Op == "delete" && span.Text != "30" {
			t.Errorf("deleted %q", span.Text)
		}
	}
	if sides["from"] != from || sides["to"] != to {
		t.Error(sides)
	}
}

func TestAChangeOfStandInsShows(t *testing.T) {
	m := newTeam(t, "{must_mention: days}")
	m.Replace(".goldset/config.yaml", "values: {}", "values: {email: qa@example.com}")
	m.CommitAll()
	if change := m.change(report.InputChanged); !change.Weakens || !strings.Contains(change.Detail, "stand-ins") {
		t.Errorf("%+v", change)
	}
}
