package deck_test

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"goldset/review/deck"
)

func TestABadRowNamesItsLineAndStoresNothing(t *testing.T) {
	t.Parallel()
	f := declare(t, plainReview)
	for row, want := range map[string]string{
		`{"kind": "keep_drop", "input": "mira", "output": "keep"}`:                          `needs a "task"`,
		`{"task": "t", "kind": "mira", "input": "x", "output": "keep"}`:                     `needs a "kind"`,
		`{"task": "t", "kind": "relationship", "items": ["mira"], "output": "same"}`:        "at least two",
		`{"task": "t", "kind": "keep_drop", "input": "mira", "output": true}`:               "is a label",
		`{"task": "t", "kind": "transformation", "output": "mira"}`:                         `needs an "input"`,
		`{"task": "t", "kind": "transformation", "input": "mira"}`:                          `needs an "output"`,
		`{"task": "log", "kind": "keep_drop", "input": "mira", "output": "keep"}`:           "stands for the ingested logs",
		`{"task": "mira@example.org", "kind": "keep_drop", "input": "x", "output": "keep"}`: "personal data",
		`{"task": "mira\tx", "kind": "keep_drop", "input": "x", "output": "keep"}`:          "printable",
		`{"task": "t", "kind": "keep_drop", "input": "mira`:                                 "cut off",
		pair("a", "b", "mira"): "one of independent, same",
	} {
		err := f.try("v1", filter("zebra", "keep"), row)
		fails(t, err, "stdin:2: ")
		fails(t, err, want)
		lacks(t, "the error", err.Error(), "mira")
	}
	fails(t, f.try("v1"), "holds no output")
	fails(t, f.try(" ", filter("zebra", "keep")), "a version's name")
	lacks(t, "the set", f.onDisk(), "zebra", "goldset outputs")
}

func TestAVersionNeverChanges(t *testing.T) {
	t.Parallel()
	f := declare(t, plainReview)
	rows := notes(3)
	f.record("feature/x", rows...)
	head := f.Git("rev-parse", "HEAD")
	slices.Reverse(rows)
	f.record("feature/x", rows...)
	err := f.try("feature/x", rows[1:]...)
	if !errors.Is(err, deck.ErrRecorded) || f.Git("rev-parse", "HEAD") != head {
		t.Fatal(err)
	}

	manifest := strings.TrimSpace(f.Git("ls-files", ".goldset/outputs"))
	f.Replace(manifest, "\n", "\r\n")
	f.scores("t feature/x 3 0 0")
	for _, edit := range [][2]string{{"\tkeep", "\tdrop"}, {"feature/x", "feature/y"}} {
		f.Replace(manifest, edit[0], edit[1])
		if _, err := f.Set.DeckReport("quality"); !errors.Is(err, deck.ErrAltered) {
			t.Errorf("%s with %q: %v", filepath.Base(manifest), edit[1], err)
		}
		f.Replace(manifest, edit[1], edit[0])
	}
}

func TestTheNewestVersionIsTheLastRecorded(t *testing.T) {
	t.Parallel()
	f := declare(t, plainReview)
	for _, version := range []string{"v9", "v10", "baseline"} {
		f.record(version, filter(version, "keep"))
	}
	f.record("other", strings.Replace(filter("x", "keep"), `"t"`, `"u"`, 1))
	if d := f.open(); d.Version != "baseline" {
		t.Errorf("dealt from %s", d.Version)
	}
	d, err := f.Set.CurationDeck("quality", "v9")
	if err != nil || d.Claims[0].Subject() != "v9" || f.open().Version != "baseline" {
		t.Errorf("got %+v, %v", d, err)
	}
	if _, err := f.Set.CurationDeck("quality", "other"); !errors.Is(err, deck.ErrNoVersion) {
		t.Error(err)
	}
}

func TestBranchesThatRecordOneNameBothKeepTheirs(t *testing.T) {
	t.Parallel()
	f := declare(t, plainReview)
	f.Git("checkout", "-qb", "side")
	f.record("v1", notes(1)...)
	card := f.open().Claims[0]
	f.Git("checkout", "-q", "main")
	f.record("v1", notes(2)...)
	f.Git("merge", "-q", "side")
	f.curate(card.Mark(true, ""))
	tasks := f.report().Tasks
	if len(tasks) != 2 || tasks[0].Version == tasks[1].Version || !strings.HasPrefix(tasks[0].Version, "v1~") ||
		tasks[0].Correct != 1 {
		t.Errorf("got %+v", tasks)
	}
}

func TestTheSameRowsFillAnotherClonesCache(t *testing.T) {
	t.Parallel()
	f := declare(t, "tasks: [t]\ncuration_sample_size: 5\n")
	f.record("v1", notes(50)...)
	other := f.clone()
	if _, err := other.Set.CurationDeck("quality", ""); !errors.Is(err, deck.ErrNotCached) {
		t.Fatal(err)
	}
	other.record("v1", notes(50)...)
	if other.open().ID != f.open().ID || other.Git("status", "-sb") != "## main...origin/main" {
		t.Error("the clones differ")
	}
}
