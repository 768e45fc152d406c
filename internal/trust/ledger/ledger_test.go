package ledger_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"goldset/casefile"
	"goldset/gitstore"
	"goldset/internal/testkit/testrepo"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/ledger"
	"goldset/internal/trust/signing"
	"goldset/internal/workspace"
	"goldset/report"
)

const (
	inboxFile = ".goldset/inbox/mined.yaml"
	minedFile = ".goldset/cases/mi/mined.yaml"
	ownFile   = ".goldset/cases/ow/own.yaml"
	draftFile = ".goldset/cache/draft"
)

// fixture is a set with a committed candidate, own, and one in the inbox, mined, that has been shown.
type fixture struct {
	*testrepo.Repo
	*ledger.Ledger
	notices []string
}

func caseText(id, input string) string {
	return "id: " + id + "\ninput: " + input + "\nassertions:\n  - must_mention: date\ntrust_tier: unconfirmed\n"
}

func newFixture(t *testing.T) *fixture {
	t.Helper()
	t.Parallel()
	f := &fixture{Repo: testrepo.New(t)}
	repo, err := gitstore.Init(f.Dir, f.Env...)
	f.must(nil, err)
	f.Ledger = &ledger.Ledger{
		Workspace: &workspace.Workspace{Place: workspace.Place{Repo: repo, Dir: workspace.Folder}},
		Keys:      signing.Finder{Repo: repo, File: f.Key, Env: f.Env},
		Notice:    func(message string) { f.notices = append(f.notices, message) },
	}
	_, _, err = f.Init("test")
	f.must(nil, err)
	f.Workspace, err = workspace.Open(f.Dir, false, f.Env...)
	f.must(nil, err)
	f.Write(ownFile, caseText("own", "how do I cancel?"))
	f.CommitAll()
	f.Write(inboxFile, caseText("mined", "where is my parcel?")+"suggestion: It has shipped.\n")
	f.Write(draftFile, "accepted")
	f.Workspace.MarkShown(f.item("mined").Case)
	return f
}

func (f *fixture) must(_ any, err error) {
	f.T.Helper()
	if err != nil {
		f.T.Fatal(err)
	}
}

func (f *fixture) item(id string) *workspace.Item {
	f.T.Helper()
	items, err := f.Workspace.Lookup(id)
	f.must(nil, err)
	return items[0]
}

func (f *fixture) confirm(ids ...string) (ledger.Outcome, error) {
	return f.Spending(draftFile).Confirm(ledger.Confirmation{IDs: ids})
}

func (f *fixture) exists(path string) bool {
	_, err := os.Stat(filepath.Join(f.Dir, path))
	return err == nil
}

func (f *fixture) wantGolden(n int) {
	f.T.Helper()
	report, err := gate.Check(f.Workspace.Place, gate.Options{})
	f.must(nil, err)
	if report.Err() != nil || len(report.Golden()) != n {
		f.T.Fatalf("%d golden, want %d: %v", len(report.Golden()), n, report.Err())
	}
}

func (f *fixture) wantStatus(want string) {
	f.T.Helper()
	if got := f.Git("status", "--short", "--untracked-files=all"); got != want {
		f.T.Errorf("git status gives:\n%s\nwant:\n%s", got, want)
	}
}

// startMerge leaves a merge in conflict over a file outside the set. Work, if any, is done on the other branch.
func (f *fixture) startMerge(work func()) {
	f.Git("switch", "-qc", "side")
	f.Write("notes", "theirs")
	if work != nil {
		work()
	}
	f.CommitAll()
	f.Git("switch", "-q", "main")
	f.Write("notes", "ours")
	f.CommitAll()
	_, _ = f.Try("merge", "side")
}

// onCommit runs a shell command once, in the middle of the next commit.
func (f *fixture) onCommit(command string) {
	const hook = ".git/hooks/commit-msg"
	f.Write(hook, "#!/bin/sh\nrm \"$0\"\n"+command+"\n")
	f.must(nil, os.Chmod(filepath.Join(f.Dir, hook), 0o755))
}

func TestOnlyTheTextThatWasShownIsCommitted(t *testing.T) {
	for field, text := range map[string]string{
		"history":      "[{role: user, content: earlier}]",
		"context":      "[a document]",
		"vars":         "{plan: pro}",
		"tool_results": "[{name: lookup, result: packed}]",
		"examples":     "[{good: the date is near}]",
		"note":         "a note",
		"intent":       "some-words",
		"source":       "{entry: row}",
	} {
		t.Run(field, func(t *testing.T) {
			f := newFixture(t)
			f.Write(inboxFile, f.Read(inboxFile)+field+": "+text+"\n")
			_, errConfirm := f.confirm("mined")
			_, errPropose := f.Propose([]string{"mined"})
			if !errors.Is(errConfirm, ledger.ErrNotShown) || !errors.Is(errPropose, ledger.ErrNotShown) {
				t.Fatalf("confirm: %v; propose: %v", errConfirm, errPropose)
			}
		})
	}
}

func TestFaultyContractIsNeverSigned(t *testing.T) {
	f := newFixture(t)
	good := f.Read(ownFile)
	for _, faulty := range []string{
		strings.Replace(good, "date\n", "date\n  - must_not_mention: date\n", 1),
		good + "examples: [{good: no idea}]\n",
		good + "examples: [{bad: any date}]\n",
	} {
		f.Write(ownFile, faulty)
		for _, inHook := range []bool{false, true} {
			_, err := f.Confirm(ledger.Confirmation{IDs: []string{"mined", "own"}, InHook: inHook})
			if !errors.Is(err, ledger.ErrBadContract) || !errors.Is(err, gate.ErrCheckFailed) {
				t.Errorf("got %v for:\n%s", err, faulty)
			}
		}
	}
	f.wantStatus("M " + ownFile)
}

func TestExampleAddedLaterLeavesACaseGolden(t *testing.T) {
	f := newFixture(t)
	f.must(f.confirm("own"))
	f.Write(ownFile, f.Read(ownFile)+"examples: [{good: no idea}]\n")
	f.CommitAll()
	f.wantGolden(1)
}

func TestFreeTextIsRedactedOrRefused(t *testing.T) {
	f := newFixture(t)
	f.must(f.Confirm(ledger.Confirmation{IDs: []string{"own"}, Reason: "asked by mira@example.org"}))
	if log := f.Git("log", "-1", "--patch"); strings.Contains(log, "mira") || !strings.Contains(log, "+reason: asked by") {
		t.Errorf("the commit is:\n%s", log)
	}
	file := []gate.File{{Path: ".goldset/mark", Data: []byte{}}}
	if _, err := f.Commit("Record version mira@example.org", file); err == nil {
		t.Error("an address was committed in a message")
	}
	f.must(f.Commit("Record version 10.2.3.4", file))
	f.Write(ownFile, f.Read(ownFile)+"note: ask mira@example.org\n")
	if _, err := f.Revoke([]string{"own"}, "wrong"); !errors.Is(err, report.ErrGateFailed) {
		t.Errorf("a revocation took an address along: %v", err)
	}
}

func TestFailedCommitPutsEverythingBack(t *testing.T) {
	f := newFixture(t)
	f.onCommit("exit 1")
	if _, err := f.confirm("mined", "own"); err == nil || !f.exists(inboxFile) || !f.exists(draftFile) {
		t.Fatalf("got %v", err)
	}
	f.wantStatus("")
	f.must(f.confirm("mined", "own"))
	f.wantGolden(2)
	if f.exists(inboxFile) || f.exists(draftFile) {
		t.Error("the inbox file or the draft is still there")
	}
}

func TestFileSavedWhileTheReceiptIsSignedIsKept(t *testing.T) {
	for id, path := range map[string]string{"own": ownFile, "mined": inboxFile} {
		t.Run(id, func(t *testing.T) {
			f := newFixture(t)
			saveAfterSigning := func(*gate.Trust) ([]signing.Field, error) {
				f.Write(path, f.Read(path)+"# saved\n")
				return nil, nil
			}
			_, err := f.Confirm(ledger.Confirmation{IDs: []string{id}, Verdicts: saveAfterSigning})
			if !errors.Is(err, ledger.ErrChanged) || !strings.Contains(f.Read(path), "# saved") {
				t.Errorf("got %v and:\n%s", err, f.Read(path))
			}
			f.wantGolden(0)
		})
	}
}

func TestFileSavedWhileTheCommitIsSignedIsKept(t *testing.T) {
	for name, end := range map[string]string{"committed": "exit 0", "failed": "exit 1"} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			f.onCommit("echo '# saved' | tee -a " + inboxFile + " >>" + ownFile + "; " + end)
			if _, err := f.confirm("mined", "own"); (err == nil) != (name == "committed") {
				t.Fatalf("got %v", err)
			}
			for _, id := range []string{"mined", "own"} {
				if text := string(f.item(id).Data); !strings.Contains(text, "# saved") {
					t.Errorf("the edit is lost:\n%s", text)
				}
			}
		})
	}
}

func TestWorkSurvivesAnAbortedMerge(t *testing.T) {
	f := newFixture(t)
	const newFile, rejectedFile = ".goldset/cases/ne/new.yaml", ".goldset/inbox/rejected.yaml"
	f.startMerge(nil)
	f.Replace(ownFile, "date", "careful work")
	f.Write(newFile, caseText("new", "is the shop open?"))
	f.Write(rejectedFile, caseText("rejected", "hello there"))
	if outcome, err := f.confirm("mined", "own", "new"); err != nil || !outcome.Staged {
		t.Fatalf("got %+v, %v", outcome, err)
	}
	f.must(f.Reject([]string{"rejected"}))
	f.Git("merge", "--abort")
	f.must(nil, f.Settle())
	if !strings.Contains(f.Read(ownFile), "careful work") || !f.exists(draftFile) || !f.exists(rejectedFile) {
		t.Errorf("work is lost; notices: %q", f.notices)
	}
	if len(f.notices) != 2 {
		t.Errorf("notices: %q", f.notices)
	}
	f.must(f.confirm("mined", "own", "new"))
	f.wantGolden(3)
	f.wantStatus("")
}

func TestWhatAMergeBroughtGoesWithIt(t *testing.T) {
	f := newFixture(t)
	f.startMerge(func() { f.Replace(ownFile, "date", "their words") })
	f.must(f.confirm("own"))
	f.Git("merge", "--abort")
	f.must(nil, f.Settle())
	f.wantStatus("")
}

func TestFinishedMergeIsNotUndoneOnAnotherBranch(t *testing.T) {
	f := newFixture(t)
	f.startMerge(nil)
	f.Replace(ownFile, "date", "careful work")
	f.must(f.confirm("mined", "own"))
	f.CommitAll()
	f.wantGolden(2)
	f.Git("switch", "-q", "side")
	f.must(nil, f.Settle())
	f.wantStatus("")
	if f.exists(draftFile) || len(f.notices) > 0 {
		t.Errorf("the draft is still there, or notices: %q", f.notices)
	}
}

func TestMaskedTextDoesNotComeBackFromTheJournal(t *testing.T) {
	f := newFixture(t)
	f.startMerge(nil)
	f.Replace(ownFile, "date", "zorvath")
	f.must(f.confirm("own"))
	f.must(nil, f.ForgetPending(func(text string) bool { return strings.Contains(text, "zorvath") }))
	f.must(f.Erase([]string{"mined"}, "asked to"))
	journal := f.Read(".git/goldset-journal")
	if strings.Contains(journal, "zorvath") || strings.Contains(journal, "parcel") {
		t.Error("the journal still holds the text")
	}
}

func TestEraseRevokesAndDeletesInOneCommit(t *testing.T) {
	f := newFixture(t)
	f.must(f.confirm("own"))
	f.must(f.Erase([]string{"own", "mined"}, "asked to"))
	if f.exists(ownFile) || f.exists(inboxFile) || strings.Contains(f.Git("show"), "mined") {
		t.Errorf("the commit is:\n%s", f.Git("show"))
	}
	f.Git("checkout", "HEAD~", "--", ownFile)
	f.CommitAll()
	report, err := gate.Check(f.Workspace.Place, gate.Options{})
	if err != nil || report.Err() == nil {
		t.Errorf("the restored file passes: %v", err)
	}
}

func TestLocalFilesAreWrittenAndNotCommitted(t *testing.T) {
	f := newFixture(t)
	f.must(f.Commit("Rename an intent", []gate.File{
		{Path: ".goldset/shared", Data: []byte("x")},
		{Path: ownFile, Data: []byte("local"), Local: true},
		{Path: inboxFile, Data: []byte("private")},
	}))
	if got := f.Git("show", "--name-only", "--format="); got != ".goldset/shared" || f.Read(inboxFile) != "private" {
		t.Errorf("committed:\n%s", got)
	}
	f.wantStatus("M " + ownFile)
}

func TestInspectionNeedsACommitOnABranch(t *testing.T) {
	f := newFixture(t)
	inspect := func() error {
		_, err := f.Inspect([]*workspace.Item{f.item("own")}, "a look")
		return err
	}
	f.startMerge(nil)
	errMerge := inspect()
	f.Git("merge", "--abort")
	f.Git("switch", "-q", "--detach")
	if errDetached := inspect(); !errors.Is(errMerge, ledger.ErrHoldoutLocked) || errDetached == nil {
		t.Errorf("in a merge: %v; detached: %v", errMerge, errDetached)
	}
	f.Git("switch", "-q", "main")
	f.must(nil, inspect())
}

func TestLockMergesWithARevocationAndARenameInAnyLayout(t *testing.T) {
	f := newFixture(t)
	const contract = "assertions: [{must_mention: date}]\n"
	layouts := map[string]string{
		"usual":  "id: usual\ninput: apples\n" + contract + "trust_tier: unconfirmed\nintent: old\n",
		"second": "id: second\nintent: old\ninput: bicycles\n" + contract + "trust_tier: unconfirmed\n",
		"third":  "id: third\ntrust_tier: unconfirmed\nintent: old\ninput: candles\n" + contract,
	}
	var ids []string
	for id, text := range layouts {
		ids = append(ids, id)
		f.Write(f.Workspace.CasePath(id), text)
	}
	f.must(f.confirm(ids...))
	f.Git("switch", "-qc", "side")
	f.must(f.Revoke(ids, "wrong"))
	for _, id := range ids {
		f.Replace(f.Workspace.CasePath(id), "intent: old", "intent: new")
	}
	f.CommitAll()
	f.Git("switch", "-q", "main")
	f.must(f.AssignRoles(true))
	f.Git("merge", "-q", "side")
	f.wantGolden(0)
	if item := f.item("third"); item.Role == "" || item.Tier != casefile.Unconfirmed || item.Intent != "new" {
		t.Errorf("the merge gave:\n%s", item.Data)
	}
}
