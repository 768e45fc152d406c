package review_test

import (
	"errors"
	"os"
	"reflect"
	"strings"
	"testing"

	"goldset/casefile"
	"goldset/review"
	"goldset/review/internal/reviewtest"
)

// desk is a session whose steps must succeed.
type desk struct {
	*reviewtest.Fixture
	*review.Session
}

func sit(f *reviewtest.Fixture, ids ...string) desk { return desk{f, f.Review(ids...)} }

func mention(text string) review.Clause {
	return review.Clause{Kind: casefile.MustMention, Value: text}
}

func (d desk) card(c casefile.Case) *review.Card {
	d.T.Helper()
	card, err := d.Card(c.ID)
	d.Check(err)
	return card
}

func (d desk) edit(c casefile.Case, contract ...review.Clause) *review.Card {
	d.T.Helper()
	card, err := d.Edit(d.card(c).Ref, contract)
	d.Check(err)
	return card
}

func (d desk) mark(c casefile.Case, answer int, grade review.Grade) *review.Card {
	d.T.Helper()
	card := d.card(c)
	card, err := d.Mark(card.Ref, card.Trial.Outputs[answer].Key, grade)
	d.Check(err)
	return card
}

func (d desk) decide(c casefile.Case, state review.State) {
	d.T.Helper()
	_, err := d.Decide(d.card(c).Ref, state)
	d.Check(err)
}

func (d desk) accept(c casefile.Case, text string) {
	d.T.Helper()
	d.edit(c, mention(text))
	d.decide(c, review.Accepted)
}

func (d desk) token() string {
	d.T.Helper()
	batch, err := d.Batch()
	d.Check(err)
	return batch.Token
}

func (d desk) ids(f review.Filter) (ids []string) {
	d.T.Helper()
	rows, err := d.Rows(f)
	d.Check(err)
	for _, row := range rows {
		ids = append(ids, row.ID)
	}
	return ids
}

func want[T any](t testing.TB, what string, got, expected T) {
	t.Helper()
	if !reflect.DeepEqual(got, expected) {
		t.Errorf("%s: got %+v, want %+v", what, got, expected)
	}
}

func wantErr(t testing.TB, err, expected error) {
	t.Helper()
	if !errors.Is(err, expected) {
		t.Errorf("got error %v, want %v", err, expected)
	}
}

func TestOneSignatureCoversTheBatchAndNothingElseIsCommitted(t *testing.T) {
	t.Parallel()
	cases := append(reviewtest.Three(), reviewtest.Case("asdf qwer", "Sorry?", "zz"))
	d := sit(reviewtest.New(t, cases...))
	d.accept(cases[0], "cancellation date")
	d.accept(cases[1], "Billing")
	d.decide(cases[2], review.Skipped)
	d.decide(cases[3], review.Rejected)
	want(t, "golden before signing", len(d.Golden()), 0)

	result, err := d.Sign(d.token())
	d.Check(err)
	want(t, "confirmed", result.Confirmed.IDs, []string{cases[0].ID, cases[1].ID})
	want(t, "rejected", result.Rejected.IDs, []string{cases[3].ID})
	want(t, "golden", len(d.Golden()), 2)
	want(t, "receipts", len(strings.Fields(d.Git("ls-files", ".goldset/receipts"))), 1)
	want(t, "dealt again", sit(d.Fixture).ids(review.Filter{State: review.Undecided}), []string{cases[2].ID})

	d.CommitAll()
	history := d.Git("log", "-p")
	if strings.Contains(history, "parcel") || strings.Contains(history, "qwer") {
		t.Errorf("a skipped or rejected card's text is in history:\n%s", history)
	}
}

func TestStoppingOnCardTwoLosesNothing(t *testing.T) {
	t.Parallel()
	cases := reviewtest.Three()
	d := sit(reviewtest.New(t, cases...))
	before := d.ids(review.Filter{})
	want(t, "failures first, then by traffic", before, []string{cases[0].ID, cases[1].ID, cases[2].ID})
	d.accept(cases[0], "cancellation date")
	half := review.Clause{Kind: casefile.FinalState, Value: `{"status": "canc`}
	typing := &review.Typing{Clause: half, Replaces: -1}
	_, err := d.Type(cases[1].ID, typing)
	d.Check(err)

	d = sit(d.Fixture)
	want(t, "cards", d.ids(review.Filter{}), before)
	want(t, "card 1's edit", d.card(cases[0]).Assertions, []review.Clause{mention("cancellation date")})
	want(t, "card 1's state", d.card(cases[0]).State, review.Accepted)
	want(t, "card 2's typing", d.card(cases[1]).Typing, typing)
	want(t, "golden", len(d.Golden()), 0)
	want(t, "git status", d.Git("status", "--porcelain"), "")
}

func TestAMissingKeyAtTheEndLosesNothing(t *testing.T) {
	t.Parallel()
	cases := reviewtest.Three()
	d := sit(reviewtest.New(t, cases...))
	d.accept(cases[0], "cancellation date")
	d.decide(cases[2], review.Rejected)
	d.Check(os.Rename(d.Key, d.Key+".away"))
	if _, err := d.Sign(d.token()); err == nil {
		t.Fatal("signed without a key")
	}
	want(t, "golden", len(d.Golden()), 0)

	d.Check(os.Rename(d.Key+".away", d.Key))
	d = sit(d.Fixture)
	want(t, "progress", d.Progress(), review.Progress{Total: 3, Accepted: 1, Rejected: 1})
	_, err := d.Sign(d.token())
	d.Check(err)
	want(t, "golden", len(d.Golden()), 1)
}

func TestAFileChangedOnDiskIsNeitherOverwrittenNorSigned(t *testing.T) {
	t.Parallel()
	// The suggestion is outside the signed digest, but it is committed, so it too must have been seen.
	for _, text := range []string{"cancel my plan today", "cancellation date", "refund completed"} {
		cases := reviewtest.Three()
		c, d := cases[0], sit(reviewtest.New(t, cases...))
		d.accept(c, "cancellation date")
		seen, token := d.card(c).Ref, d.token()
		d.Replace(reviewtest.Inbox(c), text, "unseen words")

		_, err := d.Sign(token)
		wantErr(t, err, review.ErrChanged)
		_, err = d.Edit(seen, nil)
		wantErr(t, err, review.ErrChanged)
		_, err = d.Decide(seen, review.Accepted)
		wantErr(t, err, review.ErrChanged)
		_, err = d.Undo()
		wantErr(t, err, review.ErrChanged)
		want(t, "the other edit stays", strings.Contains(d.Read(reviewtest.Inbox(c)), "unseen words"), true)
		want(t, "state", sit(d.Fixture).card(c).State, review.Undecided)
		want(t, "golden", len(d.Golden()), 0)
	}
}

func TestACardConfirmedElsewhereLeavesTheReview(t *testing.T) {
	t.Parallel()
	cases := reviewtest.Three()
	d := sit(reviewtest.New(t, cases...))
	d.decide(cases[0], review.Rejected)
	d.Confirm("date", cases[0])
	batch, err := d.Batch()
	d.Check(err)
	want(t, "the batch is empty", batch.Empty(), true)
	_, err = d.Card(cases[0].ID)
	wantErr(t, err, review.ErrNoCard)
}

func TestAGoldenCaseCanBeReviewedByItsID(t *testing.T) {
	t.Parallel()
	cases := reviewtest.Three()
	f := reviewtest.New(t, cases[1])
	f.Confirm("old", cases[0])
	d := sit(f, cases[0].ID[:6])
	want(t, "cards", d.ids(review.Filter{}), []string{cases[0].ID})
	d.accept(cases[0], "new")
	_, err := d.Sign(d.token())
	d.Check(err)
	want(t, "contract", d.Golden()[cases[0].ID].Assertions[0].Value, "new")
	want(t, "cards left", d.Progress().Total, 0)
}

func TestAnUnlistedKeyCanOnlyPropose(t *testing.T) {
	t.Parallel()
	cases := reviewtest.Three()
	d := sit(reviewtest.New(t, cases...).By("bob"))
	d.accept(cases[0], "cancellation date")
	if _, err := d.Sign(d.token()); err == nil {
		t.Fatal("an unlisted key confirmed")
	}
	result, err := d.Propose(d.token())
	d.Check(err)
	want(t, "proposed", result.Proposed.IDs, []string{cases[0].ID})
	want(t, "committed", len(strings.Fields(d.Git("ls-files", ".goldset/cases"))), 1)
	want(t, "golden", len(d.Golden()), 0)
}

func TestFilters(t *testing.T) {
	t.Parallel()
	cases := reviewtest.Three()
	d := sit(reviewtest.New(t, cases...))
	want(t, "intent", d.ids(review.Filter{Intent: "delivery"}), []string{cases[2].ID})
	want(t, "signal", d.ids(review.Filter{Reason: "escalated"}), []string{cases[0].ID})
	want(t, "search", d.ids(review.Filter{Search: "BILLING plan"}), []string{cases[1].ID})
	want(t, "all must match", d.ids(review.Filter{Search: "billing", Intent: "delivery"}), nil)
}

func TestAScenarioIsConfirmedButNotEdited(t *testing.T) {
	t.Parallel()
	f := reviewtest.New(t)
	f.Write(".goldset/scenarios/recall-plan.yaml", `id: recall-plan
turns:
  - {session_id: s1, user_id: u1, say: My plan is Basic., plants: {plan: Basic}}
  - {session_id: s2, user_id: u1, say: "What is my plan?"}
assertions:
  - recall: {step: 2, field: plan}
`)
	d := sit(f)
	card, err := d.Card("recall-plan")
	d.Check(err)
	first := casefile.Turn{Role: "step 1: user u1, session s1, plants plan = Basic", Content: "My plan is Basic."}
	want(t, "first turn", card.History[0], first)
	want(t, "contract", card.Assertions, []review.Clause{{Kind: "recall", Value: "plan at step 2"}})
	if _, err := d.Edit(card.Ref, nil); err == nil {
		t.Error("a scenario was edited")
	}
	_, err = d.Decide(card.Ref, review.Accepted)
	d.Check(err)
	_, err = d.Sign(d.token())
	d.Check(err)
	want(t, "golden", len(d.Golden()), 1)
}

func TestADamagedDraftCostsOnlyItsDecision(t *testing.T) {
	t.Parallel()
	cases := reviewtest.Three()
	d := sit(reviewtest.New(t, cases...))
	d.accept(cases[0], "date")
	d.accept(cases[1], "date")
	d.Write(".goldset/cache/review/"+cases[0].ID+".decision", `{"state": "accep`)
	want(t, "accepted", sit(d.Fixture).ids(review.Filter{State: review.Accepted}), []string{cases[1].ID})
}
