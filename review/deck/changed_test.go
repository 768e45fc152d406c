package deck_test

import (
	"fmt"
	"strings"
	"testing"

	"goldset/review/deck"
)

// replies returns 200 transformations, each right unless its input is broken.
func replies(broken func(input string) bool) (rows []string) {
	for i := range 200 {
		input, output := fmt.Sprint("question ", i), `"right"`
		if broken(input) {
			output = `"wrong"`
		}
		rows = append(rows, transform(input, output))
	}
	return rows
}

func isRight(card deck.Card) bool { return deck.Text(card.Output) == "right" }

func (f fixture) newest() deck.TaskReport {
	tasks := f.report().Tasks
	return tasks[len(tasks)-1]
}

func TestChangedOutputsAreDealtFirstAndCountForThemselvesAlone(t *testing.T) {
	t.Parallel()
	f := declare(t, "tasks: [t]\ncuration_sample_size: 12\n")
	f.record("v1", replies(func(string) bool { return false })...)
	broken := map[string]bool{}
	for _, card := range f.open().Claims[:4] {
		broken[card.Subject()] = true
	}
	f.markAll(isRight)

	// Recording the same outputs once more must not clear the alarm.
	for _, version := range []string{"v2", "v3"} {
		f.record(version, replies(func(input string) bool { return broken[input] })...)
		newest, setback := f.newest(), f.report().Setback()
		if newest.AtRisk != 4 || newest.Accuracy != nil || !strings.Contains(setback, "4 right outputs") {
			t.Fatalf("%s: %+v, %q", version, newest, setback)
		}
	}
	cards := f.open().Claims
	for i, card := range cards {
		if card.Changed != (i < 4) || card.Changed != broken[card.Subject()] {
			t.Errorf("card %d: %+v", i, card)
		}
	}
	if e := cards[0].Earlier; len(cards) != 12 || e.Version != "v1" || e.Label != "good" || string(e.Output) != `"right"` {
		t.Errorf("%d cards, and the first was %+v", len(cards), e)
	}
	f.markAll(isRight)
	v2 := f.report().Tasks[1]
	if v2.Regressed != 4 || v2.AtRisk != 0 || v2.Correct != 16 || v2.Judged != 20 || *v2.Accuracy != 0.98 {
		t.Errorf("%+v, accuracy %v", v2, *v2.Accuracy)
	}
}

func TestVerdictsThatCarryDoNotHideAWideBreak(t *testing.T) {
	t.Parallel()
	f := declare(t, "tasks: [t]\ncuration_sample_size: 20\n")
	f.record("v1", replies(func(string) bool { return false })...)
	f.markAll(isRight)
	f.record("v2", replies(func(input string) bool { return input[len(input)-1]%2 == 0 })...)
	f.markAll(isRight)
	if accuracy := *f.newest().Accuracy; accuracy != 0.5 {
		t.Errorf("half of the outputs are wrong, and the accuracy is %v", accuracy)
	}
}

func TestACorrectionKeepsWhatItLeavesAlone(t *testing.T) {
	t.Parallel()
	f := declare(t, plainReview)
	f.record("v1", transform("at 8 pm", `{"day": "Monday", "time": "8:00"}`))
	card := f.open().Claims[0]
	entry := card.Mark(false, "pm was dropped")
	entry.Fields = []string{"time"}
	f.curate(entry)
	for _, step := range []struct {
		deck.Draft
		want string
	}{
		{deck.Draft{Label: "bad", Reason: "12 hours off"}, "bad in time (12 hours off)"},
		{deck.Draft{Label: "bad", Fields: []string{"day"}}, "bad in day (12 hours off)"},
		{deck.Draft{Label: "good"}, "good"},
	} {
		_, err := f.curation().Correct(card.ID, step.Draft)
		f.Check(err)
		graded, err := f.curation().Graded()
		f.Check(err)
		if got := graded[0].Verdicts[0].Draft.String(); got != step.want {
			t.Errorf("got %q, want %q", got, step.want)
		}
	}
}
