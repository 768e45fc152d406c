package gate_test

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"goldset"
	"goldset/casefile"
)

var topics = strings.Fields("invoice password delivery warranty coupon address battery upgrade")

// lockedTeam has ten golden cases and a locked split.
func lockedTeam(t *testing.T) *team {
	t.Helper()
	m := newTeam(t)
	for _, topic := range topics {
		about := strings.NewReplacer("id: a", "id: "+topic, "how do I cancel my plan?", topic)
		m.Write(file(topic), about.Replace(m.Read(file("a"))))
	}
	m.confirm(append([]string{"a", "b"}, topics...)...)
	m.must(m.set().AssignRoles(true))
	return m
}

func (m *team) withRole(role casefile.Role) (ids []string) {
	m.T.Helper()
	items, err := m.set().List()
	m.must(nil, err)
	for _, item := range items {
		if item.Role == role {
			ids = append(ids, item.ID)
		}
	}
	return ids
}

func (m *team) inspect(id string) {
	m.T.Helper()
	m.must(m.set().Show(id, "release check"))
}

func (m *team) holdout() goldset.HoldoutStatus {
	m.T.Helper()
	status, err := m.set().Status()
	m.must(nil, err)
	if len(status.Problems) > 0 {
		m.T.Fatal(status.Problems)
	}
	return status.Holdout
}

func TestLockedHoldoutIsHiddenWithoutAReason(t *testing.T) {
	m := lockedTeam(t)
	hidden := m.withRole(casefile.Holdout)
	for _, ref := range []string{"HEAD", "HEAD~"} { // before the lock too
		cases, err := m.export(goldset.VerifyOptions{Ref: ref})
		if err != nil || len(hidden) != 2 || len(cases) != 8 || slices.Contains(idsIn(cases), hidden[0]) {
			t.Errorf("%s: exported %v with holdout %v: %v", ref, idsIn(cases), hidden, err)
		}
	}
	opts := goldset.ExportOptions{}
	opts.Role = casefile.Holdout
	if _, err := m.set().Export(io.Discard, opts); !errors.Is(err, goldset.ErrHoldoutLocked) {
		t.Errorf("got %v", err)
	}
	if item, err := m.set().Show(hidden[0], ""); err != nil || item.Case != nil || m.holdout().Inspections != 0 {
		t.Errorf("shown without a reason: %+v, %v", item, err)
	}
	opts.Reason = "release check"
	if summary, err := m.set().Export(io.Discard, opts); err != nil || summary.Cases != 2 || m.holdout().Inspections != 1 {
		t.Errorf("with a reason: %+v, %v", summary, err)
	}
}

func TestParallelBranchesConfirmAndInspect(t *testing.T) {
	m := lockedTeam(t)
	hidden := m.withRole(casefile.Holdout)[0]
	m.onTopic(func() {
		m.candidate("c", "is the shop open?")
		m.confirm("c")
		m.inspect(hidden)
	})
	m.candidate("d", "can I pay by cheque?")
	m.confirm("d")
	m.inspect(hidden)
	m.Git("merge", "-q", "topic")
	if got := m.holdout(); got.Inspections != 2 || len(m.withRole("")) != 0 {
		t.Errorf("holdout %+v; without a role: %v", got, m.withRole(""))
	}
}

func TestLockedRoleAndInspectionsCannotBeEdited(t *testing.T) {
	m := lockedTeam(t)
	hidden := m.withRole(casefile.Holdout)[0]
	m.edit(hidden, "set_role: holdout", "set_role: dev")
	m.fails("is locked as holdout")
	m.repair()
	m.inspect(hidden)
	m.Git("revert", "--no-edit", "HEAD")
	m.fails("the inspect line that alice signed was deleted")
	m.repair()
	m.Replace(".goldset/holdout.lock", "release check", "nothing")
	m.CommitAll()
	m.fails("holdout.lock:3: the signature does not match the line")
	m.repair()
	m.Git("rm", "-q", ".goldset/holdout.lock")
	m.CommitAll()
	m.fails("the lock line that alice signed was deleted")
	m.repair()
	if got := m.holdout(); !got.Locked || got.Inspections != 1 {
		t.Errorf("holdout %+v", got)
	}
}

func TestNewCaseGetsALockedRoleAndFollowsItsTwin(t *testing.T) {
	m := lockedTeam(t)
	for i, role := range []casefile.Role{casefile.Dev, casefile.Regression, casefile.Holdout} {
		twin, id := m.withRole(role)[0], fmt.Sprint("twin", i)
		c, err := casefile.Parse(twin, []byte(m.Read(file(twin))))
		m.must(nil, err)
		m.candidate(id, strings.ToUpper(c.Input)+"!")
		m.confirm(id)
		if !slices.Contains(m.withRole(role), id) {
			t.Errorf("the twin of %s is not in %s", twin, role)
		}
	}
	m.edit("twin2", "set_role: holdout", "set_role: dev")
	m.fails("the role of case twin2 is locked as holdout")
}

func TestReleasedCaseNeverEntersTheHoldout(t *testing.T) {
	m := newTeam(t)
	m.confirm("a", "b")
	m.must(m.set().Release("minor", "first"))
	m.Replace(".goldset/config.yaml", "  percent: 20\n  dev_percent: 30", "  percent: 100\n  dev_percent: 0")
	m.candidate("c", "is the shop open?")
	m.must(m.set().AssignRoles(true))
	if !slices.Equal(m.withRole(casefile.Holdout), []string{"c"}) {
		t.Errorf("holdout: %v", m.withRole(casefile.Holdout))
	}
}

func TestRotationRetiresWhatWasInspected(t *testing.T) {
	m := lockedTeam(t)
	hidden := m.withRole(casefile.Holdout)
	for range 4 {
		if m.holdout().Compromised {
			t.Fatal("compromised too early")
		}
		m.inspect(hidden[0])
	}
	if !m.holdout().Compromised {
		t.Fatal("not compromised")
	}
	m.must(m.set().RotateHoldout())
	got := m.holdout()
	if got.Compromised || got.Inspections != 0 || !slices.Equal(m.withRole(casefile.Holdout), hidden[1:]) ||
		!slices.Contains(m.withRole(casefile.Regression), hidden[0]) {
		t.Errorf("holdout %+v: %v", got, m.withRole(casefile.Holdout))
	}
}

func TestRotationRefillsTheHoldoutOnlyWithCasesThatWereNeverConfirmed(t *testing.T) {
	m := lockedTeam(t)
	unused := strings.Fields("firmware loyalty newsletter subtitles printer parking")
	for _, topic := range unused {
		m.candidate(topic, topic)
	}
	m.must(m.set().AssignRoles(true))
	for _, id := range m.withRole(casefile.Holdout) {
		m.inspect(id)
	}
	inspected := m.withRole(casefile.Holdout)
	m.must(m.set().RotateHoldout())
	fresh := m.withRole(casefile.Holdout)
	used := func(id string) bool { return !slices.Contains(unused, id) || slices.Contains(inspected, id) }
	if len(fresh) == 0 || slices.ContainsFunc(fresh, used) {
		t.Errorf("the holdout was %v, and is %v", inspected, fresh)
	}
}

func TestHookOffersToSignClaimsButShowsNoHoldout(t *testing.T) {
	m := lockedTeam(t)
	commitEdits := func(ids ...string) (shown string, err error) {
		for _, id := range ids {
			m.Replace(file(id), "must_mention: date", "must_mention: day")
		}
		m.Git("add", "-A")
		ask := func(files, _ string) bool {
			shown = files
			return true
		}
		err = goldset.RunHook(m.Dir, goldset.Hook{Name: "pre-commit", Ask: ask}, goldset.Options{Key: m.Key, Env: m.Env})
		return shown, err
	}
	if shown, err := commitEdits(m.withRole(casefile.Dev)[:2]...); err != nil || strings.Count(shown, ": day") != 2 {
		t.Errorf("got %v after showing:\n%s", err, shown)
	}
	if shown, err := commitEdits(m.withRole(casefile.Holdout)[0]); !errors.Is(err, goldset.ErrGateFailed) || shown != "" {
		t.Errorf("got %v after showing:\n%s", err, shown)
	}
}

func TestRequestThatShowsNothingCostsNoInspection(t *testing.T) {
	m := lockedTeam(t)
	opts := goldset.SuiteOptions{Only: goldset.OnlyScenarios, Reason: "release check"}
	_, errExport := m.set().Export(io.Discard, goldset.ExportOptions{SuiteOptions: opts})
	_, errCheck := m.set().Check(nil, goldset.CheckOptions{SuiteOptions: opts})
	if !errors.Is(errExport, goldset.ErrNothingGolden) || !errors.Is(errCheck, goldset.ErrNothingGolden) ||
		m.holdout().Inspections != 0 {
		t.Errorf("export: %v; check: %v; %+v", errExport, errCheck, m.holdout())
	}
}

func TestPatchHidesAHoldoutFileThatCannotBeRead(t *testing.T) {
	m := lockedTeam(t)
	id := m.withRole(casefile.Holdout)[0]
	m.edit(id, "input: ", "input: [")
	m.edit(id, "input: [", "input: [[")
	d, err := m.set().Diff("HEAD~", "")
	m.must(nil, err)
	var patch strings.Builder
	m.must(nil, d.WritePatch(&patch))
	if strings.Contains(patch.String(), "input:") {
		t.Errorf("the patch shows the holdout:\n%s", &patch)
	}
}

// hidden returns the ids whose text the library withholds.
func (m *team) hidden() (ids []string) {
	m.T.Helper()
	items, err := m.set().List()
	m.must(nil, err)
	for _, item := range items {
		if item.Hidden {
			ids = append(ids, item.ID)
		}
	}
	return ids
}

func TestLockOnAnyBranchHidesTheHoldout(t *testing.T) {
	m := lockedTeam(t)
	held := m.hidden()
	m.inspect(held[0])
	clone := m.clone() // it keeps the lock in origin/main alone
	clone.Git("reset", "-q", "--hard", "HEAD~2")
	cases, err := clone.export(goldset.VerifyOptions{})
	if got := clone.hidden(); !slices.Equal(got, held) || err != nil || len(cases) != 8 {
		t.Errorf("hidden %v, want %v; exported %v, %v", got, held, idsIn(cases), err)
	}
	if got := clone.holdout(); !got.Locked || got.Inspections != 1 {
		t.Errorf("holdout %+v", got)
	}
}

func TestStaleBranchDoesNotUndoARotation(t *testing.T) {
	m := lockedTeam(t)
	held := m.hidden()
	m.onTopic(func() { m.CommitAll() })
	m.inspect(held[0])
	m.must(m.set().RotateHoldout())
	if got := m.hidden(); !slices.Equal(got, held[1:]) {
		t.Errorf("hidden %v, want %v", got, held[1:])
	}
}

func TestAfterTwoParallelLocksBothHoldoutsAreHidden(t *testing.T) {
	m := newTeam(t)
	m.confirm("a", "b")
	lockWithHoldout := func(id string) {
		m.Replace(".goldset/config.yaml", "  percent: 20", "  percent: 0")
		m.edit(id, "input:", "set_role: holdout\ninput:")
		m.must(m.set().AssignRoles(true))
	}
	m.onTopic(func() { lockWithHoldout("a") })
	lockWithHoldout("b")
	m.Git("merge", "-q", "-X", "ours", "topic")
	if got := m.hidden(); !m.holdout().Locked || !slices.Equal(got, []string{"a", "b"}) {
		t.Errorf("hidden: %v", got)
	}
}

func TestLockOutlivesItsSignersRemoval(t *testing.T) {
	m := newTeam(t)
	m.confirm("a", "b")
	m.edit("a", "input:", "set_role: holdout\ninput:")
	fork := m.list("bob", "human").clone()
	fork.must(fork.set().AssignRoles(true))
	m.must(m.set().RemoveReviewer("bob", true))
	m.Git("pull", "-q", "--no-rebase", fork.Dir, "main")
	m.repair()
	if got := m.hidden(); !m.holdout().Locked || !slices.Equal(got, []string{"a"}) {
		t.Errorf("hidden: %v", got)
	}
}

func TestRemovedReviewersRotationReleasesNothing(t *testing.T) {
	m := lockedTeam(t)
	held := m.hidden()
	fork := m.list("bob", "human").clone()
	fork.inspect(held[0])
	fork.must(fork.set().RotateHoldout())
	m.must(m.set().RemoveReviewer("bob", true))
	m.Git("pull", "-q", "--no-rebase", fork.Dir, "main")
	if got := m.hidden(); !slices.Equal(got, held) || m.holdout().Inspections != 1 {
		t.Errorf("hidden %v, want %v; %+v", got, held, m.holdout())
	}
}

func TestRevertedLockStillHides(t *testing.T) {
	m := lockedTeam(t)
	held := m.hidden()
	m.Git("revert", "--no-edit", "HEAD")
	if got := m.hidden(); !slices.Equal(got, held) {
		t.Errorf("hidden %v, want %v", got, held)
	}
}

func TestGoldenSaysWhoConfirmedAndWithholdsTheHoldout(t *testing.T) {
	m := lockedTeam(t)
	m.Write(file("a"), "broken: [")
	items, err := m.set().Golden()
	if err != nil || len(items) != 10 {
		t.Fatalf("got %d items, %v", len(items), err)
	}
	for _, item := range items {
		if item.ConfirmedBy != "alice" || item.ConfirmedAt.IsZero() || (item.Case == nil) != (item.Role == casefile.Holdout) {
			t.Errorf("got %+v", item)
		}
	}
}
