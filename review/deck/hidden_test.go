package deck_test

import (
	"fmt"
	"goldset"
	"strings"
	"testing"

	"goldset/review/deck"
)

func TestAPipelinesOutputsOfHoldoutInputsAreNotDealt(t *testing.T) {
	t.Parallel()
	f := declare(t, plainReview)
	cases := f.logQuestions(10)
	visible := f.lock(cases)
	var rows []string
	for _, c := range cases {
		nested := fmt.Sprintf(`{"task": "t", "kind": "keep_drop", "input": {"text": %q}, "output": "keep"}`, c.Input)
		rows = append(rows, transform(strings.ToUpper(c.Input)+"!", `"a reply"`), nested, pair(c.Input, c.ID, "same"))
	}
	f.record("v1", rows...)
	d := f.open()
	if len(d.Claims) != 3*len(visible) {
		t.Errorf("dealt %d cards for %d visible cases", len(d.Claims), len(visible))
	}
	for _, c := range cases {
		if visible[c.ID] == nil {
			lacks(t, "the deck", strings.ToLower(encode(t, d)), c.Input)
		}
	}
}

func TestNamesThatWouldCommitPersonalOrUnreadTextAreRefused(t *testing.T) {
	t.Parallel()
	f := declare(t, "tasks: [t, group the events]\n")
	withTask := func(task string) string { return strings.Replace(filter("a", "keep"), `"t"`, `"`+task+`"`, 1) }
	fails(t, f.try("for mira@example.org", filter("a", "keep")), "the version's name")
	fails(t, f.try("fix-for-maria-garcia", filter("a", "keep")), "the version's name")
	fails(t, f.try("v1", withTask("mira@example.org")), "the task's name")
	fails(t, f.try("v1", withTask("ask about the rash again")), "free text")
	lacks(t, "history", f.history(), "mira", "garcia", "rash")
	for _, version := range []string{"1.2.3.4", "2027-01-02", "9f3c2a1", "gpt-4o-2024-08-06"} {
		f.record(version, withTask("group the events"))
	}
}

func TestAValueMaskedAfterItsVerdictIsNotShownAgain(t *testing.T) {
	t.Parallel()
	f := declare(t, plainReview)
	f.record("v1", transform("a plant", `"the zebrafern"`))
	f.curate(f.open().Claims[0].Mark(true, "a zebrafern it is"))
	f.finish()
	f.record("v2", transform("a plant", `"a rose"`))
	d := f.open()
	_, err := f.curation().SaveDraft(d.ID, d.Claims[0].ID, deck.Draft{}, deck.Draft{Reason: "no zebrafern"})
	f.Check(err)
	_, err = f.Set.Mask("zebrafern")
	f.Check(err)
	graded, err := f.curation().Graded()
	f.Check(err)
	shown := encode(t, []any{graded, f.open()})
	lacks(t, "what is shown", shown, "zebrafern")
	if !strings.Contains(shown, `"reason":"no [MASKED_1]"`) {
		t.Errorf("the draft is gone: %s", shown)
	}
}

func TestAForgottenCustomerLeavesTheDecks(t *testing.T) {
	t.Parallel()
	f := declare(t, "tasks: [log, t]\ncuration_sample_size: 100\n")
	f.Ingest(`{"user_id": "u1", "input": "my rash is back", "output": "See a doctor."}
{"user_id": "u1", "input": "my gout is worse", "output": "Rest it."}
{"user_id": "u2", "input": "where is my parcel?", "output": "On its way."}`)
	logged := f.open()
	for _, card := range logged.Claims {
		if card.Subject() == "my gout is worse" {
			f.curate(card.Mark(true, ""))
			continue
		}
		_, err := f.curation().SaveDraft(logged.ID, card.ID, deck.Draft{}, deck.Draft{Reason: "on " + card.Subject()})
		f.Check(err)
	}
	f.record("v1", filter("my rash is back", "keep"), filter("a wart, says mira@example.org", "keep"))
	for _, who := range []goldset.Customer{{User: "u1"}, {Value: "mira@example.org"}} {
		_, err := f.Set.Forget(who)
		f.Check(err)
	}
	lacks(t, "the set", f.onDisk(), "rash", "wart")
	graded, err := f.curation().Graded()
	f.Check(err)
	if d := f.open(); len(graded) > 0 || len(d.Claims) != 1 || len(d.Drafts) != 1 {
		t.Errorf("graded: %+v; open: %+v", graded, d)
	}
	for _, card := range logged.Claims {
		if card.Subject() == "my rash is back" {
			_, err := f.Set.CurateMany("quality", []deck.Entry{card.Mark(true, "")})
			fails(t, err, "no such card")
		}
	}
}
