package review_test

import (
	"slices"
	"strings"
	"testing"

	"goldset/casefile"
	"goldset/review"
	"goldset/review/internal/reviewtest"
)

func TestEveryKindIsSavedAsTypedAndCommentsStay(t *testing.T) {
	t.Parallel()
	c := reviewtest.Three()[0]
	f := reviewtest.New(t, c)
	f.Write(reviewtest.Inbox(c), "# ask billing about this one\n"+f.Read(reviewtest.Inbox(c)))
	contract := []review.Clause{
		mention("我想修改收货地址 👍"),
		{Kind: casefile.MustNotMention, Value: "no"},
		{Kind: casefile.MustNotClaim, Value: "007"},
		{Kind: casefile.Regex, Value: `^\d+ days?$`},
		{Kind: casefile.Equals, Value: "\tfix this\nloop"},
		{Kind: casefile.ToolCalled, Value: `lookup {"n":9007199254740993}`},
		{Kind: casefile.FinalState, Value: `{"status":"open"}`},
	}
	sit(f).edit(c, append(contract, contract[0])...)
	want(t, "contract", sit(f).card(c).Assertions, contract)
	want(t, "the comment stays", strings.HasPrefix(f.Read(reviewtest.Inbox(c)), "# ask billing"), true)
}

func TestRefusals(t *testing.T) {
	t.Parallel()
	c := reviewtest.Three()[0]
	d := sit(reviewtest.New(t, c))
	ref, file := d.card(c).Ref, d.Read(reviewtest.Inbox(c))
	_, err := d.Decide(ref, review.Accepted)
	wantErr(t, err, review.ErrNoContract)
	_, err = d.Edit(ref, []review.Clause{mention("write to mira@example.org")})
	wantErr(t, err, review.ErrPersonalData)
	for _, bad := range []review.Clause{mention(" "), {Kind: casefile.Regex, Value: "("}, {Kind: "vibes", Value: "good"}} {
		if _, err := d.Edit(ref, []review.Clause{bad}); err == nil {
			t.Errorf("%v was saved", bad)
		}
	}
	want(t, "file", d.Read(reviewtest.Inbox(c)), file)

	_, err = d.Type(c.ID, &review.Typing{Clause: mention("write to mira@example.org"), Replaces: -1})
	d.Check(err)
	want(t, "typing is redacted", d.card(c).Typing.Value, "write to [EMAIL_1]")
}

func TestUndoWalksBackThroughEditsAndDecisions(t *testing.T) {
	t.Parallel()
	cases := reviewtest.Three()
	d := sit(reviewtest.New(t, cases...))
	original := d.Read(reviewtest.Inbox(cases[0]))
	d.accept(cases[0], "date")
	rows, err := d.Apply(mention("Billing"), []review.Ref{d.card(cases[0]).Ref, d.card(cases[1]).Ref})
	d.Check(err)
	want(t, "applied", rows[0].Assertions, []review.Clause{mention("date"), mention("Billing")})
	want(t, "an edit takes back the acceptance", d.Progress().Accepted, 0)

	undo := func() { _, err := d.Undo(); d.Check(err) }
	undo()
	want(t, "second card", d.card(cases[1]).Assertions, []review.Clause{})
	want(t, "accepted again, on disk too", sit(d.Fixture).card(cases[0]).State, review.Accepted)
	undo()
	want(t, "state", d.card(cases[0]).State, review.Undecided)
	undo()
	want(t, "file", d.Read(reviewtest.Inbox(cases[0])), original)
	_, err = d.Undo()
	wantErr(t, err, review.ErrNothingToUndo)
}

func TestApplyChangesAllOrNone(t *testing.T) {
	t.Parallel()
	cases := reviewtest.Three()
	d := sit(reviewtest.New(t, cases...))
	refs := []review.Ref{d.card(cases[0]).Ref, d.card(cases[1]).Ref}
	d.Replace(reviewtest.Inbox(cases[1]), "Billing", "Settings")
	_, err := d.Apply(mention("date"), refs)
	wantErr(t, err, review.ErrChanged)
	want(t, "first card", d.card(cases[0]).Assertions, []review.Clause{})
}

func TestContractIsTriedOnTheLoggedOutputs(t *testing.T) {
	t.Parallel()
	c := reviewtest.Case("cancel my plan", "Open Billing to see the date on which your plan will end.", "cancel")
	f := reviewtest.New(t, c)
	f.Ingest(`{"input": "cancel my plan", "output": "Open Billing to see the date on which your plan will end."}
{"input": "Cancel my plan!", "output": "Your plan is gone, refund completed.", "thumbs_down": true}
{"input": "don't cancel my plan", "output": "Kept.", "escalated": true}
{"input": "hello", "output": "Hi."}
`)
	d := sit(f)
	want(t, "logged outputs", len(d.card(c).Trial.Outputs), 2)
	want(t, "share", d.card(c).Share, 0.25)
	for clause, expected := range map[review.Clause][]string{
		mention("Billing"):  nil,
		mention("plan"):     {"complaint passes"},
		mention("Settings"): {"Too strict"},
		{Kind: casefile.MustNotClaim, Value: "refund completed"}: {"an empty answer passes"},
		{Kind: casefile.Equals, Value: c.Suggestion}:             {"word for word"},
		{Kind: casefile.FinalState, Value: `{"plan":"ending"}`}:  nil,
		{Kind: casefile.MustClaim, Value: "refund(order=7)"}:     {`choose the kind "Must call"`},
		mention(`/\d+ days/i`):                                   {`choose the kind "Must match"`},
	} {
		trial, err := d.Type(c.ID, &review.Typing{Clause: clause, Replaces: -1})
		d.Check(err)
		warnings := strings.Join(trial.Warnings, "\n")
		for _, text := range expected {
			want(t, clause.Value+" is warned of with "+text, strings.Contains(warnings, text), true)
		}
		if expected == nil && strings.Contains(warnings, "complaint") {
			t.Errorf("%s: %s", clause, warnings)
		}
	}
}

func TestGoldenAndAcceptedCasesMakeOffers(t *testing.T) {
	t.Parallel()
	cases := reviewtest.Three()
	f := reviewtest.New(t, cases...)
	golden := reviewtest.Case("how do I cancel my yearly plan?", "", "cancel")
	f.Confirm("cancellation date", golden)
	d := sit(f)
	d.accept(cases[0], "Billing")
	card := d.card(cases[1])
	for _, offer := range []review.Offer{{Clause: mention("cancellation date"), Golden: 1}, {Clause: mention("Billing")}} {
		same := func(o review.Offer) bool { return o.Clause == offer.Clause && o.Golden == offer.Golden }
		want(t, offer.Value+" is on offer", slices.ContainsFunc(card.Offers, same), true)
		want(t, offer.Value+" is on offer to another intent", slices.ContainsFunc(d.card(cases[2]).Offers, same), false)
	}
	contract := []review.Clause{mention("cancellation date")}
	precedent := review.Precedent{ID: golden.ID, Title: golden.Input, Assertions: contract}
	want(t, "similar", card.Similar, []review.Precedent{precedent})
	want(t, "similar by a common word alone", d.card(cases[2]).Similar, []review.Precedent{})
}

func TestEachWindowUndoesItsOwnSteps(t *testing.T) {
	t.Parallel()
	c := reviewtest.Three()[0]
	a := sit(reviewtest.New(t, c))
	b := desk{a.Fixture, a.Window("b")}
	a.edit(c, mention("from a"))
	b.edit(c, mention("from a"), mention("from b"))
	_, err := a.Undo()
	a.Check(err)
	want(t, "contract", a.card(c).Assertions, []review.Clause{mention("from b")})
	_, err = a.Undo()
	wantErr(t, err, review.ErrNothingToUndo)
}

func TestADraftFollowsItsAssertionWhenAnotherIsInsertedAbove(t *testing.T) {
	t.Parallel()
	c := reviewtest.Three()[0]
	d := sit(reviewtest.New(t, c))
	d.edit(c, mention("one"), mention("two"))
	_, err := d.Type(c.ID, &review.Typing{Clause: mention("second"), Replaces: 1, Was: new(mention("two"))})
	d.Check(err)
	d.Replace(reviewtest.Inbox(c), "  - must_mention: one\n", "  - must_mention: zero\n  - must_mention: one\n")
	card := d.card(c)
	edited := card.Typing.Into(card.Assertions)
	want(t, "contract", edited, []review.Clause{mention("zero"), mention("one"), mention("second")})
}

func TestAGradedAnswerIsAnExampleThatTheContractMustGetRight(t *testing.T) {
	t.Parallel()
	c := reviewtest.Three()[0]
	d := sit(reviewtest.New(t, c))
	d.edit(c, mention("refund"))
	card := d.mark(c, 0, review.Bad)
	want(t, "blocked", card.Trial.Blocked(), true)
	_, err := d.Decide(card.Ref, review.Accepted)
	wantErr(t, err, review.ErrBadContract)

	card = d.mark(c, 0, review.Good)
	want(t, "answers", len(card.Trial.Outputs), 1)
	d.decide(c, review.Accepted)
	_, err = d.Sign(d.token())
	d.Check(err)
	want(t, "examples", d.Golden()[c.ID].Examples, []casefile.Example{{Good: true, Result: c.Logged()}})
}

func TestLongPartsAreFoldedAndCanBeLeftOut(t *testing.T) {
	t.Parallel()
	c := reviewtest.Agent(30)
	d := sit(reviewtest.New(t, c))
	card := d.card(c)
	var folds []string
	for _, part := range card.Parts {
		if part.Kind == review.FoldPart {
			folds = append(folds, part.Key)
		}
	}
	want(t, "folds", folds, []string{"history", "history.29.0", "context", "tool_results"})
	want(t, "the agent's call is on offer", slices.ContainsFunc(card.Offers, func(o review.Offer) bool {
		return o.Kind == casefile.ToolCalled || o.Kind == casefile.ToolNotCalled
	}), true)

	_, err := d.LeaveOut(card.Ref, folds[:3])
	d.Check(err)
	file := d.Read(reviewtest.Inbox(c))
	for text, kept := range map[string]bool{
		"item 13?": false, "end of page": false, "End of policy": false, "item 14?": true, "end of cancelling": true,
	} {
		want(t, text+" is in the file", strings.Contains(file, text), kept)
	}
	_, err = d.Undo()
	d.Check(err)
	want(t, "after undo", d.card(c).Ref, card.Ref)
}

func TestTheGoldenListFollowsACommitAtOnce(t *testing.T) {
	t.Parallel()
	cases := reviewtest.Three()
	f := reviewtest.New(t, cases...)
	session := f.Review()
	f.Confirm("tracking", cases[2])
	golden, hidden, err := session.GoldenCases()
	f.Check(err)
	if len(golden) != 1 || golden[0].Input != cases[2].Input || golden[0].ConfirmedBy == "" || hidden != nil {
		t.Errorf("got %+v, and %v hidden", golden, hidden)
	}
}
