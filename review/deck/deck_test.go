package deck_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"testing"

	"goldset"
	"goldset/casefile"
	"goldset/review/deck"
)

func TestCardsAreIndependent(t *testing.T) {
	t.Parallel()
	f := declare(t, plainReview)
	f.record("v1",
		pair("hub", "a", "same"), pair("b", "hub", "same"), pair("hub", "c", "independent"),
		pair("x", "y", "same"), pair("y", "x", "independent"),
		// The shared item is [EMAIL_1] in one row and [EMAIL_2] in the other.
		pair("from mira@example.org", "to omar@example.org", "same"),
		pair("cc lena@example.org", "from mira@example.org", "same"),
		filter("hub", "keep"), filter("hub", "drop"))
	for _, want := range []int{4, 2, 1} {
		if got := len(f.open().Claims); got != want {
			t.Fatalf("dealt %d cards, want %d", got, want)
		}
		f.markAll(always)
	}
	if len(f.open().Claims) != 0 {
		t.Error("a graded card was dealt again")
	}
	f.record("v2", filter("new", "keep"))
	if len(f.open().Claims) != 1 {
		t.Error("an empty deck held up the next")
	}
}

func TestStoppingOnTheSecondOfThreeCards(t *testing.T) {
	t.Parallel()
	f := declare(t, "tasks: [t]\ncuration_sample_size: 3\n")
	f.record("v1", notes(40)...)
	before := f.open()
	first := before.Claims[0]
	saved, err := f.curation().SaveDraft(before.ID, first.ID, deck.Draft{},
		deck.Draft{Label: "drop", Reason: "says mira@example.org"})
	f.Check(err)
	f.record("v2", notes(80)...)

	after := fixture{f.By("alice")}.open()
	if !reflect.DeepEqual(after.Claims, before.Claims) || after.Drafts[first.ID].Reason != "says [EMAIL_1]" {
		t.Errorf("got %+v", after)
	}
	f.scores("t v1 40 0 0", "t v2 80 0 0")
	_, err = f.curation().SaveDraft(before.ID, first.ID, deck.Draft{}, deck.Draft{Label: "keep"})
	if !errors.Is(err, deck.ErrDraftChanged) {
		t.Errorf("another window's draft was overwritten: %v", err)
	}
	if _, err := f.curation().Finish("", false); !errors.Is(err, deck.ErrUnsaved) {
		t.Errorf("the draft was dropped: %v", err)
	}

	// Without a key that may sign, the draft stays.
	shown := []deck.Shown{{Card: first.ID, Seal: first.Seal, Draft: saved}}
	_, err = (fixture{f.By("stranger")}).curation().CurateDrafts(before.ID, shown)
	if !errors.Is(err, goldset.ErrNotAllowed) {
		t.Fatal(err)
	}
	_, err = f.curation().CurateDrafts(before.ID, shown)
	f.Check(err)
	after = f.open()
	if !reflect.DeepEqual(after.Claims, before.Claims) || len(after.Drafts) != 0 || len(after.Graded) != 1 {
		t.Errorf("got %+v", after)
	}
	f.scores("t v1 40 1 0", "t v2 80 1 0")
}

func TestASkippedCardCanBeDrawnAgain(t *testing.T) {
	t.Parallel()
	f := declare(t, plainReview)
	f.record("v1", notes(2)...)
	cards := f.open().Claims
	f.curate(cards[0].Mark(true, ""))
	f.finish()
	f.scores("t v1 2 1 1")
	_, err := f.clone().Set.CurateMany("quality", []deck.Entry{cards[1].Mark(true, "")})
	if !errors.Is(err, deck.ErrRetired) {
		t.Errorf("another clone took a retired deck's card: %v", err)
	}
	next := f.open().Claims
	if len(next) != 1 || next[0].ID != cards[1].ID {
		t.Fatalf("got %+v", next)
	}
	f.curate(next[0].Mark(false, ""))
	f.scores("t v1 2 2 1")
}

func TestAReviewSwitchesCurationAndNamesLabels(t *testing.T) {
	t.Parallel()
	f := declare(t, "tasks: [t]\nlabels: [duplicate, related, unrelated]\n")
	fails(t, f.try("v1", pair("a", "b", "same")), "one of duplicate, related, unrelated")
	f.record("v1", pair("a", "b", "duplicate"))
	if _, err := f.Set.CurationDeck("quality", ""); !errors.Is(err, deck.ErrCurationOff) {
		t.Fatal(err)
	}
	f.Replace(reviewFile, "labels", "curation_sample_size: 1\nlabels")
	card := f.open().Claims[0]
	_, err := f.Set.CurateMany("quality", []deck.Entry{card.Mark(false, "")})
	fails(t, err, "no label is true")
	f.curate(card.Label("related", ""))
	f.record("v2", pair("b", "a", "related"))
	f.scores("t v1 1 1 0", "t v2 1 1 1")
}

// logQuestions ingests n exchanges, and returns a case for each.
func (f fixture) logQuestions(n int) (cases []casefile.Case) {
	var log string
	for i := range n {
		cases = append(cases, casefile.New(fmt.Sprint("question ", i), nil))
		log += fmt.Sprintf(`{"input": "question %d", "output": "an answer"}`+"\n", i)
	}
	f.Ingest(log)
	return cases
}

// lock confirms cases and locks a holdout among them. It returns the others, by id.
func (f fixture) lock(cases []casefile.Case) map[string]*casefile.Case {
	f.T.Helper()
	f.Confirm("answer", cases...)
	_, err := f.Set.AssignRoles(true)
	f.Check(err)
	visible := f.Golden()
	if len(visible) == len(cases) {
		f.T.Fatal("no case is held out")
	}
	return visible
}

func TestTheLockedHoldoutIsNotDealtFromTheLog(t *testing.T) {
	t.Parallel()
	f := declare(t, "tasks: [log]\ncuration_sample_size: 100\n")
	visible := f.lock(f.logQuestions(10))
	cards := f.open().Claims
	if len(cards) != len(visible) {
		t.Fatalf("dealt %d cards for %d visible cases", len(cards), len(visible))
	}
	for _, card := range cards {
		if visible[casefile.NewID(card.Subject(), nil)] == nil {
			t.Errorf("%q is in the holdout", card.Subject())
		}
	}
}

func TestCardsFromBeforeTheLockLeaveWithTheHoldout(t *testing.T) {
	t.Parallel()
	f := declare(t, "tasks: [log]\ncuration_sample_size: 100\nmodel: m\n")
	cases := f.logQuestions(10)
	var entries []deck.Entry
	for _, card := range f.open().Claims {
		entries = append(entries, card.Mark(true, ""))
	}
	f.curate(entries...)
	visible := f.lock(cases)

	graded, err := f.curation().Graded()
	f.Check(err)
	grading, err := f.Set.GradeDeck(t.Context(), "quality", goldset.GradeOptions{DryRun: true})
	f.Check(err)
	open := f.open()
	if n := len(visible); len(open.Claims) != n || len(graded) != n || grading.Cards != n {
		t.Errorf("%d cases are visible, and %d are dealt, %d listed and %d sent",
			n, len(open.Claims), len(graded), grading.Cards)
	}
	shown, err := json.Marshal(open)
	f.Check(err)
	for _, c := range cases {
		if visible[c.ID] == nil {
			lacks(t, "the deck", string(shown), c.Input)
		}
	}
	f.scores("log log 10 10 10")
}

func TestACloneWithoutTheLogsReportsAsManyOutputs(t *testing.T) {
	t.Parallel()
	f := declare(t, "tasks: [log]\ncuration_sample_size: 2\n")
	f.logQuestions(5)
	f.markAll(always)
	f.scores("log log 5 2 2")
	f.clone().scores("log log 5 2 2")
}

func TestALoggedConversationBecomesACase(t *testing.T) {
	t.Parallel()
	f := declare(t, "tasks: [log]\ncuration_sample_size: 100\n")
	f.Ingest(`{"input": "yes", "output": "Done.",
"history": [{"role": "user", "content": "cancel"}, {"role": "assistant", "content": "Sure?"}]}
{"input": "yes", "output": "Done."}`)
	f.markAll(func(card deck.Card) bool { return card.History == nil })
	f.scores("log log 2 2 1")
	f.clone().scores("log log 2 2 1")

	history := []casefile.Turn{{Role: "user", Content: "cancel"}, {Role: "assistant", Content: "Sure?"}}
	for _, added := range []bool{true, false} {
		promoted, err := f.curation().Promote()
		f.Check(err)
		if len(promoted) != 2 || promoted[0].Added != added {
			t.Fatalf("got %+v", promoted)
		}
	}
	item, err := f.Set.Show(casefile.NewID("yes", history), "")
	f.Check(err)
	if item.Golden || item.Case.Suggestion != "Done." || len(item.Case.Assertions) != 0 ||
		item.Case.Source.Reasons[0] != "graded_bad" {
		t.Errorf("got %+v", item.Case)
	}
}
