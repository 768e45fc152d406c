package review_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"goldset/casefile"
	"goldset/review"
	"goldset/review/internal/reviewtest"
)

func TestACardThatLeavesTheBatchSaysSo(t *testing.T) {
	t.Parallel()
	cases := reviewtest.Three()
	d := sit(reviewtest.New(t, cases...))
	for _, c := range cases {
		d.accept(c, "date")
	}
	want(t, "an edited card has lapsed", d.edit(cases[0], mention("day")).Lapsed, true)
	d.Check(os.Remove(filepath.Join(d.Dir, reviewtest.Inbox(cases[1]))))
	batch, err := d.Batch()
	d.Check(err)
	want(t, "accepted and lapsed", [2]int{len(batch.Accepted), len(batch.Lapsed)}, [2]int{1, 2})
}

func TestABrokenFileCostsOnlyItsOwnCard(t *testing.T) {
	t.Parallel()
	cases := reviewtest.Three()
	f := reviewtest.New(t, cases...)
	d := sit(f)
	f.Write(reviewtest.Inbox(cases[1]), "input: [unclosed")
	_, err := d.Card(cases[1].ID)
	wantErr(t, err, review.ErrNoCard)

	d = sit(f)
	want(t, "the file is named", strings.Contains(strings.Join(d.Broken(), ""), reviewtest.Inbox(cases[1])), true)
	d.accept(cases[0], "date")
	d.decide(cases[2], review.Rejected)
	_, err = d.Sign(d.token())
	d.Check(err)
	f.Add(cases[1])
	want(t, "the mended card", d.card(cases[1]).Input, cases[1].Input)
	want(t, "golden", len(d.Golden()), 1)
}

func TestDecisionsSurviveAnAbortedMerge(t *testing.T) {
	t.Parallel()
	cases := reviewtest.Three()
	f := reviewtest.New(t, cases...)
	f.Git("switch", "-c", "side")
	f.Write("notes", "side")
	f.CommitAll()
	f.Git("switch", "-")
	f.Git("merge", "--no-ff", "--no-commit", "side")
	d := sit(f)
	d.accept(cases[0], "careful work")
	d.decide(cases[2], review.Rejected)
	result, err := d.Sign(d.token())
	d.Check(err)
	want(t, "staged", result.Confirmed.Staged, true)
	f.Git("merge", "--abort")

	d = sit(f.By("alice"))
	want(t, "progress", d.Progress(), review.Progress{Total: 3, Accepted: 1, Rejected: 1})
	_, err = d.Sign(d.token())
	d.Check(err)
	want(t, "contract", d.Golden()[cases[0].ID].Assertions[0].Value, "careful work")
}

func TestACandidateIsAcceptedOnlyOnceItsCardWasDealt(t *testing.T) {
	t.Parallel()
	cases := reviewtest.Imported(2)
	d := sit(reviewtest.New(t, cases...))
	rows, err := d.Rows(review.Filter{})
	d.Check(err)
	refs := []review.Ref{rows[0].Ref, rows[1].Ref}
	d.card(cases[0])
	_, err = d.DecideAll(refs, review.Accepted)
	wantErr(t, err, review.ErrNotShown)
	want(t, "accepted", d.Progress().Accepted, 0)
	d.card(cases[1])
	_, err = d.DecideAll(refs, review.Accepted)
	d.Check(err)
	want(t, "accepted", d.Progress().Accepted, 2)
}

func TestARunsFailuresTeachTheContract(t *testing.T) {
	t.Parallel()
	const fine, wrong = "You have two weeks to return it.", "Returns are not possible."
	c := reviewtest.Case("how long can I return it?", "", "returns")
	f := reviewtest.New(t)
	f.Confirm("14 days", c)
	f.Fail(c.ID, fine, wrong, fine)
	session, err := f.Set.ReviewFailures("")
	f.Check(err)
	d := desk{f, session}
	outputs := d.card(c).Trial.Outputs
	want(t, "distinct answers", len(outputs), 2)
	if _, err := d.Decide(d.card(c).Ref, review.Accepted); err == nil {
		t.Error("a failure was accepted with no verdict and no change")
	}
	for i, output := range outputs {
		d.mark(c, i, map[string]review.Grade{fine: review.Good, wrong: review.Bad}[output.Text])
	}
	d.edit(c, d.card(c).Mend...)
	d.decide(c, review.Accepted)
	_, err = d.Sign(d.token())
	d.Check(err)

	golden := d.Golden()[c.ID]
	want(t, "examples", len(golden.Examples), 2)
	want(t, "failures of the fine answer", len(golden.Judge(casefile.Result{Output: fine})), 0)
	want(t, "failures left", sit(f).Progress().Total, 0)

	f.Fail(c.ID, "No idea.") // a verdict alone leaves the contract as it is, and is committed all the same
	d = sit(f)
	d.mark(c, 0, review.Bad)
	d.decide(c, review.Accepted)
	_, err = d.Sign(d.token())
	d.Check(err)
	want(t, "examples", len(d.Golden()[c.ID].Examples), 3)
	want(t, "cards and changes left", [2]any{d.Progress().Total, d.Git("status", "--porcelain")}, [2]any{0, ""})
}
