package deck_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"goldset"
	"goldset/review/deck"
	"goldset/review/internal/reviewtest"
)

const reviewFile = ".goldset/reviews/quality.yaml"

// fixture is a set with one review, named quality.
type fixture struct{ *reviewtest.Fixture }

func declare(t testing.TB, review string) fixture {
	t.Helper()
	f := fixture{reviewtest.New(t)}
	f.Write(reviewFile, review)
	f.CommitAll()
	return f
}

const plainReview = "tasks: [t]\ncuration_sample_size: 100\n"

func pair(a, b, label string) string {
	return fmt.Sprintf(`{"task": "t", "kind": "relationship", "items": [%q, %q], "output": %q}`, a, b, label)
}

func filter(input, label string) string {
	return fmt.Sprintf(`{"task": "t", "kind": "keep_drop", "input": %q, "output": %q}`, input, label)
}

func transform(input, output string) string {
	return fmt.Sprintf(`{"task": "t", "kind": "transformation", "input": %q, "output": %s}`, input, output)
}

// notes returns n rows that claim to keep "note 0", "note 1" and so on.
func notes(n int) (rows []string) {
	for i := range n {
		rows = append(rows, filter(fmt.Sprint("note ", i), "keep"))
	}
	return rows
}

func (f fixture) try(version string, rows ...string) error {
	_, err := f.Set.AddOutputs(
		goldset.Recording{Version: version, Files: []string{"-"}, Stdin: strings.NewReader(strings.Join(rows, "\n"))})
	return err
}

func (f fixture) record(version string, rows ...string) {
	f.T.Helper()
	f.Check(f.try(version, rows...))
}

func (f fixture) curation() *deck.Curation {
	f.T.Helper()
	c, err := f.Set.Curation("quality")
	f.Check(err)
	return c
}

func (f fixture) open() *deck.Deck {
	f.T.Helper()
	d, err := f.Set.CurationDeck("quality", "")
	f.Check(err)
	return d
}

func (f fixture) curate(entries ...deck.Entry) {
	f.T.Helper()
	_, err := f.Set.CurateMany("quality", entries)
	f.Check(err)
}

// markAll grades every card of the open deck, and finishes it.
func (f fixture) markAll(good func(deck.Card) bool) {
	f.T.Helper()
	var entries []deck.Entry
	for _, card := range f.open().Claims {
		entries = append(entries, card.Mark(good(card), ""))
	}
	f.curate(entries...)
	f.finish()
}

func always(deck.Card) bool { return true }

func (f fixture) finish() {
	f.T.Helper()
	_, err := f.curation().Finish("", false)
	f.Check(err)
}

func (f fixture) report() *deck.Report {
	f.T.Helper()
	report, err := f.Set.DeckReport("quality")
	f.Check(err)
	return report
}

// scores requires the report's rows, each as "task version outputs judged correct".
func (f fixture) scores(want ...string) {
	f.T.Helper()
	var got []string
	for _, t := range f.report().Tasks {
		got = append(got, fmt.Sprint(t.Task, " ", t.Version, " ", t.Outputs, t.Judged, t.Correct))
	}
	if fmt.Sprintf("%q", got) != fmt.Sprintf("%q", want) {
		f.T.Fatalf("the report has %q, want %q", got, want)
	}
}

// join lists a person's key with a role, and returns the set as they see it.
func (f fixture) join(name, role string) fixture {
	f.T.Helper()
	other := fixture{f.By(name)}
	_, err := f.Set.AddReviewer(name, other.Key+".pub", role)
	f.Check(err)
	return other
}

func (f fixture) clone() fixture {
	return fixture{(&reviewtest.Fixture{Repo: f.Clone()}).By("alice")}
}

func (f fixture) history() string { return f.Git("log", "--all", "-p") }

// onDisk returns every file of the set, the cache included, as one text.
func (f fixture) onDisk() string {
	var all []byte
	f.Check(filepath.WalkDir(f.Set.Dir(), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		all = append(all, data...)
		return err
	}))
	return string(all)
}

func lacks(t *testing.T, where, text string, values ...string) {
	t.Helper()
	for _, value := range values {
		if strings.Contains(text, value) {
			t.Errorf("%s holds %q", where, value)
		}
	}
}

func fails(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}
