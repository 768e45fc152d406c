package gitstore_test

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"goldset/gitstore"
	"goldset/internal/testkit/testrepo"
)

// fixture is a repository with one commit, which holds a/one and b/two.
type fixture struct {
	*testrepo.Repo
	store *gitstore.Repo
}

func newFixture(t *testing.T) fixture {
	t.Helper()
	t.Parallel()
	repo := testrepo.New(t)
	store, err := gitstore.Init(repo.Dir, repo.Env...)
	if err != nil {
		t.Fatal(err)
	}
	repo.Write("a/one", "1\n")
	repo.Write("b/two", "2\n")
	repo.CommitAll()
	return fixture{repo, store}
}

func (f fixture) commitFile(path, text string) {
	f.Write(path, text)
	f.CommitAll()
}

// want requires that the changes, each written as its path and "added", "edited" or "deleted", are these.
func (f fixture) want(changes []gitstore.Change, err error, want ...string) {
	f.T.Helper()
	var got []string
	for _, c := range changes {
		switch {
		case c.Old == "":
			got = append(got, c.Path+" added")
		case c.New == "":
			got = append(got, c.Path+" deleted")
		default:
			got = append(got, c.Path+" edited")
		}
	}
	if err != nil || !slices.Equal(got, want) {
		f.T.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestOpenOutsideARepositoryAndResolveOfNothing(t *testing.T) {
	f := newFixture(t)
	if _, err := f.store.Resolve("--all"); !errors.Is(err, gitstore.ErrNoRevision) {
		t.Errorf("an option was taken for a revision: %v", err)
	}
	outside := t.TempDir()
	_, err := gitstore.Open(outside, "GIT_CEILING_DIRECTORIES="+outside+"/..")
	if !errors.Is(err, gitstore.ErrNoRepository) {
		t.Errorf("got %v", err)
	}
}

func TestCommitIsSignedAndHoldsItsOwnPathsAlone(t *testing.T) {
	f := newFixture(t)
	f.Write("a/one", "staged by the user\n")
	f.Git("add", "a/one")
	f.Write("b/[t]wo", "a name that reads as a pattern\n")
	f.Write("b/two", "not asked for\n")
	id, err := f.store.Commit("Add one file", f.Key, []string{"b/[t]wo"})
	changes, _ := f.store.Diff("HEAD~", "HEAD")
	f.want(changes, err, "b/[t]wo added")
	if status := f.Git("status", "--short"); status != "M  a/one\n M b/two" {
		t.Errorf("the user's work is now:\n%s", status)
	}
	commits, err := f.store.Commits([]string{id})
	if c := commits[id]; err != nil || c.Author != "alice" || !strings.Contains(c.Signature, "SSH SIGNATURE") {
		t.Errorf("got %+v, %v", c, err)
	}
	if again, err := f.store.Commit("Add it again", f.Key, []string{"b/[t]wo"}); again != "" || err != nil {
		t.Errorf("an empty commit was made: %q, %v", again, err)
	}
}

func TestLargeCommitLeavesOutANeighboursEdit(t *testing.T) {
	f := newFixture(t)
	var paths []string
	for i := range 300 {
		paths = append(paths, fmt.Sprintf("%c/%d", 'a'+i%3, i))
		f.Write(paths[i], "new\n")
	}
	f.Write("a/one", "edited by the user\n")
	if _, err := f.store.Commit("Add many files", f.Key, paths); err != nil {
		t.Fatal(err)
	}
	if status := f.Git("status", "--short"); status != "M a/one" {
		t.Errorf("left over:\n%s", status)
	}
}

func TestCommitOnlyStagesDuringAMerge(t *testing.T) {
	f := newFixture(t)
	f.Git("switch", "-qc", "side")
	f.commitFile("a/one", "theirs\n")
	f.Git("switch", "-q", "main")
	f.commitFile("a/one", "ours\n")
	_, _ = f.Try("merge", "side")
	f.Write("new", "text\n")
	f.Write("b/two", "edited\n")
	states, err := f.store.Status([]string{"a/one", "b/two", "new"})
	if err != nil || states["a/one"].Unstaged() || !states["b/two"].Unstaged() || !states["new"].Unstaged() {
		t.Errorf("got %v, %v", states, err)
	}
	if id, err := f.store.Commit("Add a file", f.Key, []string{"new"}); id != "" || err != nil {
		t.Fatalf("got %q, %v", id, err)
	}
	states, err = f.store.Status([]string{"new"})
	if !maps.Equal(states, map[string]gitstore.State{"new": "A "}) {
		t.Errorf("got %v, %v", states, err)
	}
}

func TestReadReturnsExactBytesInOrder(t *testing.T) {
	f := newFixture(t)
	f.Write("a/empty", "")
	f.commitFile("a/odd name\n", "no newline \x00")
	entries, errTree := f.store.Tree("HEAD", "a")
	contents, errRead := f.store.Read(entries)
	if got := fmt.Sprintf("%q", contents); errors.Join(errTree, errRead) != nil || got != `["" "no newline \x00" "1\n"]` {
		t.Errorf("got %s, %v, %v", got, errTree, errRead)
	}
	if _, err := f.store.Read([]gitstore.Entry{{Blob: strings.Repeat("1", 40)}}); err == nil {
		t.Error("a missing object was read")
	}
}

func TestAncestryShowsWhatAMergeDropped(t *testing.T) {
	f := newFixture(t)
	f.Git("switch", "-qc", "side")
	f.commitFile("a/dropped", "text\n")
	f.Git("switch", "-q", "main")
	f.commitFile("a/one", "edited\n")
	f.Git("merge", "-q", "-s", "ours", "side")
	line, merged, err := f.store.Ancestry("HEAD", "", "a")
	f.want(line, err, "a/one added", "a/one edited")
	f.want(merged, err, "a/dropped deleted", "a/one edited", "a/dropped added")
}

func TestOtherBranchesAreThoseNotMerged(t *testing.T) {
	f := newFixture(t)
	f.Git("branch", "behind")
	f.Git("switch", "-qc", "ahead")
	f.commitFile("a/new", "text\n")
	f.Git("switch", "-q", "main")
	f.commitFile("b/two", "edited\n")
	changes, err := f.store.OtherBranches("HEAD", "a")
	f.want(changes, err, "a/new added")
	if len(changes) == 1 && changes[0].Commit != f.Git("rev-parse", "ahead") {
		t.Errorf("the tip is %s", changes[0].Commit)
	}
}

func TestChangesAnywhereLooksPastABackdatedCommit(t *testing.T) {
	f := newFixture(t)
	f.Git("mv", "a", "c")
	f.Env = append(f.Env, "GIT_COMMITTER_DATE=2001-01-01T00:00:00Z")
	f.CommitAll()
	f.CommitAll()
	changes, err := f.store.ChangesAnywhere("HEAD", time.Now().Add(-time.Hour), "one")
	f.want(changes, err, "a/one added")
}

func TestTagsAreFoundInAnyFolder(t *testing.T) {
	f := newFixture(t)
	f.Git("tag", "set/v1")
	f.Git("tag", "other/v1")
	if err := f.store.Tag("svc/set/v2", "HEAD", "the reason\n", f.Key); err != nil {
		t.Fatal(err)
	}
	tags, err := f.store.Tags("**/set/v")
	if err != nil || len(tags) != 2 || tags[0].Signature != "" || tags[1].Signature == "" ||
		tags[1].Message != "the reason\n" || tags[1].Commit != tags[0].Commit {
		t.Errorf("got %+v, %v", tags, err)
	}
}

func TestIgnoreKeepsAFileOutOfAdd(t *testing.T) {
	f := newFixture(t)
	f.Write("raw [log].jsonl", "text\n")
	added, tracked, err := f.store.Ignore(f.store.File("raw [log].jsonl"), f.store.File("a/one"), t.TempDir())
	if err != nil || !slices.Equal(added, []string{"raw [log].jsonl"}) || !slices.Equal(tracked, []string{"a/one"}) {
		t.Errorf("got %q, %q, %v", added, tracked, err)
	}
	if status := f.Git("status", "--short"); status != "" {
		t.Errorf("git still sees:\n%s", status)
	}
}

func TestTryLockFailsWhileTheLockIsHeld(t *testing.T) {
	f := newFixture(t)
	unlock, err := f.store.Lock()
	if err != nil {
		t.Fatal(err)
	}
	if second, err := f.store.TryLock(); second != nil || err != nil {
		t.Errorf("taken twice: %v", err)
	}
	unlock()
	second, err := f.store.TryLock()
	if second == nil {
		t.Fatalf("not free: %v", err)
	}
	second()
}

func TestLockFromBeforeAKilledCommandIsLeftAlone(t *testing.T) {
	f := newFixture(t)
	f.Write(".git/index.lock", "")
	earlier := time.Now().Add(-time.Minute)
	if err := os.Chtimes(f.store.File(".git/index.lock"), earlier, earlier); err != nil {
		t.Fatal(err)
	}
	f.Write(".git/goldset-writing", "")
	f.Write("new", "text\n")
	if _, err := f.store.Commit("Add a file", f.Key, []string{"new"}); err == nil {
		t.Error("someone else's lock was removed")
	}
}
