package review_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"goldset"
	"goldset/casefile"
	"goldset/review"
	"goldset/review/internal/reviewtest"
)

func TestAMaskedValueIsGoneFromEveryFile(t *testing.T) {
	t.Parallel()
	c := reviewtest.Case("it is for zorblat, reset it", "Done, zorblat.", "reset")
	f := reviewtest.New(t, c)
	f.Ingest(`{"input": "it is for zorblat, reset it", "output": "Done, zorblat."}`)
	d := sit(f)
	d.edit(c, mention("reset"))
	_, err := d.Type(c.ID, &review.Typing{Clause: mention("zorblat is"), Replaces: -1})
	d.Check(err)

	want(t, "possible names", d.card(c).Names, []string{"zorblat"})
	effect, err := d.PreviewMask("zorblat")
	d.Check(err)
	want(t, effect, strings.Contains(effect, "1 card and 1 logged request"), true)
	masked, err := d.Mask(d.card(c).Ref, "zorblat")
	d.Check(err)
	card, err := d.Card(masked.ID)
	d.Check(err)
	want(t, "input", card.Input, "it is for [MASKED_1], reset it")
	want(t, "contract", card.Assertions, []review.Clause{mention("reset")})
	want(t, "typing", card.Typing, &review.Typing{Clause: mention("[MASKED_1] is"), Replaces: -1})
	_, err = d.Undo()
	wantErr(t, err, review.ErrNothingToUndo)
	d.Check(filepath.WalkDir(d.Dir, func(path string, _ fs.DirEntry, err error) error {
		if data, _ := os.ReadFile(path); strings.Contains(string(data), "zorblat") {
			t.Errorf("%s holds the value", path)
		}
		return err
	}))
}

func TestTheLockedHoldoutIsNeverShown(t *testing.T) {
	t.Parallel()
	c := reviewtest.Case("which fees will I pay abroad?", "", "fees")
	f := reviewtest.New(t, c)
	var golden []casefile.Case
	for i, word := range strings.Fields("gold silver travel student virtual business metal joint prepaid youth") {
		g := reviewtest.Case("what is the fee of a "+word+" card?", "", "fees")
		g.Assertions = []casefile.Assertion{{Kind: casefile.MustMention, Value: fmt.Sprint("fee ", i)}}
		golden = append(golden, g)
	}
	f.Confirm("fee", golden...)
	d := sit(f) // opened before the lock, as in another terminal
	_, err := f.Set.AssignRoles(true)
	f.Check(err)

	visible, shown := f.Golden(), fmt.Sprint(d.card(c))
	var hidden []string
	for _, g := range golden {
		if visible[g.ID] != nil {
			continue
		}
		hidden = append(hidden, g.ID)
		if strings.Contains(shown, g.Input) || strings.Contains(shown, g.Assertions[0].Value) {
			t.Errorf("the card shows holdout case %s: %s", g.ID, shown)
		}
	}
	named := f.Review(hidden...)
	want(t, "progress", named.Progress(), review.Progress{Hidden: 2})
	_, err = named.Card(hidden[0])
	wantErr(t, err, review.ErrNoCard)
}

func TestANameInAnAssertionIsShownAndHiddenInOneStep(t *testing.T) {
	t.Parallel()
	c := reviewtest.Case("where is the parcel for [NAME_1]?", "", "delivery")
	d := sit(reviewtest.New(t, c))
	card := d.edit(c, mention("signed for by Maria Gonzalez"))
	personal := []review.Personal{{Value: "Maria Gonzalez", Kind: "name"}}
	want(t, "on the card", card.Trial.Personal, personal)
	d.decide(c, review.Accepted)
	batch, err := d.Batch()
	d.Check(err)
	want(t, "in the summary", batch.Accepted[0].Personal, personal)
	want(t, "hidden", d.edit(c, card.Trial.Hidden...).Assertions, []review.Clause{mention("signed for by [NAME_2]")})
}

func TestAWronglyHiddenValueIsAllowedAndPutBack(t *testing.T) {
	t.Parallel()
	const shop = "help@shop.example.org"
	f := reviewtest.New(t)
	f.Ingest(`{"input": "I wrote to ` + shop + ` twice", "output": "Sorry for the wait."}`)
	c := reviewtest.Case("I wrote to [EMAIL_1] twice", "Sorry for the wait.", "contact")
	f.Add(c)
	d := sit(f)
	allowed, err := d.Allow(d.card(c).Ref, shop)
	d.Check(err)
	c.ID = allowed.ID
	want(t, "input", d.card(c).Input, "I wrote to "+shop+" twice")
	d.accept(c, shop)
}

func TestAValueMaskedByAnotherProgramDoesNotComeBackByUndo(t *testing.T) {
	t.Parallel()
	c := reviewtest.Three()[0]
	d := sit(reviewtest.New(t, c))
	d.edit(c, mention("ask zorblat"))
	d.edit(c, mention("date"))
	_, err := d.Set.Mask("zorblat")
	d.Check(err)
	_, err = d.Undo()
	wantErr(t, err, review.ErrNothingToUndo)
}

func TestAForgottenCustomersDraftsAreGone(t *testing.T) {
	t.Parallel()
	theirs, other := reviewtest.Case("a voucher for quillfeather", "", "gift"), reviewtest.Three()[0]
	f := reviewtest.New(t, theirs, other)
	f.Ingest(`{"input": "a voucher for quillfeather"}`)
	d := sit(f)
	d.accept(theirs, "voucher")
	_, err := d.Type(other.ID, &review.Typing{Clause: mention("ask quillfeather"), Replaces: -1})
	d.Check(err)
	_, err = d.Set.Forget(goldset.Customer{Value: "quillfeather"})
	d.Check(err)

	drafts, err := os.ReadDir(filepath.Join(d.Dir, ".goldset/cache/review"))
	d.Check(err)
	want(t, "drafts", len(drafts), 0)
	batch, err := d.Batch()
	d.Check(err)
	want(t, "the open review still holds the text", strings.Contains(fmt.Sprint(batch), "quillfeather"), false)
}
