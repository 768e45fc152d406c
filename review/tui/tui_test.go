package tui

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"goldset/casefile"
	"goldset/review"
	"goldset/review/internal/reviewtest"
)

// person sits at a terminal.
type person struct {
	*reviewtest.Fixture
	*reviewer
}

func sit(f *reviewtest.Fixture, width, height int) person {
	f.T.Helper()
	m, err := newReviewer(f.Review(), Options{Signer: review.Signer{About: "You may confirm.", MaySign: true}})
	f.Check(err)
	m.Update(tea.WindowSizeMsg{Width: width, Height: height})
	return person{f, m}
}

// keys presses a key for each character, and pauses after each.
func (f *frame) keys(text string) {
	for _, r := range text {
		f.types(string(r))
	}
}

// types presses a key for each character, with no pause until the end.
func (f *frame) types(text string) {
	special := map[rune]rune{
		'\n': tea.KeyEnter, '\t': tea.KeyTab, '\x1b': tea.KeyEscape, '\b': tea.KeyBackspace,
		'←': tea.KeyLeft,
	}
	for _, r := range text {
		if code, ok := special[r]; ok {
			f.Update(tea.KeyPressMsg{Code: code})
		} else {
			f.Update(tea.KeyPressMsg{Code: r, Text: string(r)})
		}
	}
	f.Update(pause(f.presses))
}

func (p person) card() *review.Card { return p.view.(*cardView).card }

func (p person) onCard() bool {
	_, is := p.view.(*cardView)
	return is
}

func (p person) sees(texts ...string) {
	p.T.Helper()
	screen := ansi.Strip(p.View().Content)
	for _, text := range texts {
		if !strings.Contains(screen, text) {
			p.T.Fatalf("%q is not on screen:\n%s", text, screen)
		}
	}
}

func TestAWholeReview(t *testing.T) {
	t.Parallel()
	cases := reviewtest.Three()
	p := sit(reviewtest.New(t, cases...), 80, 24)
	p.sees("Card 1 of 3", "escalated to a person", "cancel my plan today", "may be wrong", "c confirm")
	p.keys("c")
	p.sees("Card 1 of 3", "no assertions")
	p.keys("nrefund completed\n")
	p.sees("must_not_claim: refund completed", "an empty answer passes")
	p.keys("a\t\tdate\nc")
	p.sees("Card 2 of 3", "37 requests", " must_mention: date")
	p.keys("sr")
	p.sees("will confirm 1 case", "1 case will be rejected", "1 card will wait")
	p.keys("u")
	p.sees("Card 3 of 3", "0 to reject")
	p.keys("←")
	offer := slices.IndexFunc(p.card().Offers, func(o review.Offer) bool { return o.Value == "date" })
	p.keys(fmt.Sprint(p.card().Offers[offer].Number, "cfy\n"))
	p.sees("Nothing was done")
	p.keys("ysign\n")

	_, err := p.session.Sign(p.choice.Token)
	p.Check(err)
	golden := p.Golden()
	if p.choice.Action != Sign || len(golden) != 2 || golden[cases[1].ID].Assertions[0].Value != "date" {
		t.Errorf("action %v, golden %v", p.choice.Action, golden)
	}
}

func TestEveryKindCanBeAddedEditedAndRemoved(t *testing.T) {
	t.Parallel()
	p := sit(reviewtest.New(t, reviewtest.Three()...), 80, 24)
	for i, kind := range casefile.Kinds {
		example, err := casefile.NewAssertion(kind, kind.Spec().Example)
		p.Check(err)
		want := []review.Clause{{Kind: kind, Value: example.Typed()}}
		for _, keys := range []string{"a" + strings.Repeat("\t", i) + kind.Spec().Example + "\n", "ex\b\n"} {
			p.keys(keys)
			if !slices.Equal(p.card().Assertions, want) {
				t.Fatalf("after %q the contract is %v", keys, p.card().Assertions)
			}
		}
		p.keys("d")
		p.sees("No assertions yet")
	}
}

func TestLineEndsSurviveTheEditorAndTypingSurvivesAQuit(t *testing.T) {
	t.Parallel()
	p := sit(reviewtest.New(t, reviewtest.Three()...), 80, 24)
	p.keys("a" + strings.Repeat("\t", slices.Index(casefile.Kinds, casefile.Equals)))
	p.Update(tea.PasteMsg{Content: "\tfix this\nloop"})
	p = sit(p.Fixture, 80, 24)
	p.keys("s\n")
	want := []review.Clause{{Kind: casefile.Equals, Value: "\tfix this\nloops"}}
	if !slices.Equal(p.card().Assertions, want) {
		t.Errorf("the contract is %q", p.card().Assertions)
	}
}

func TestNoKeyTurnsTheOutputIntoTheExpectation(t *testing.T) {
	t.Parallel()
	c := reviewtest.Three()[0]
	p := sit(reviewtest.New(t, c), 80, 24)
	file := p.Read(reviewtest.Inbox(c))
	for r := ' '; r <= '~'; r++ {
		p.show(0)
		p.keys(string(r) + "\n\x1b")
		p.show(0)
		if slices.ContainsFunc(p.card().Assertions, func(a review.Clause) bool { return a.Value == c.Suggestion }) {
			t.Fatalf("%q and enter made the output the expectation", r)
		}
		if accepted := p.session.Progress().Accepted > 0; accepted && (r < '1' || r > '9') {
			t.Fatalf("%q and enter accepted the case", r)
		}
		p.keys("uuu")
		p.Write(reviewtest.Inbox(c), file)
	}
}

func TestAllTextIsShownBeforeACardIsAccepted(t *testing.T) {
	t.Parallel()
	var words []string
	for i := range 150 {
		words = append(words, fmt.Sprintf("w%03d", i))
	}
	input := "\x1b[2J\x1b]0;owned\a <script> " + strings.Repeat("我想修改收货地址👍", 12)
	c := reviewtest.Case(input, strings.Join(words, " "), "address")
	c.History = []casefile.Turn{{Role: "user", Content: "earlier\tturn"}}
	c.Source.ToolCalls = []casefile.ToolCall{{Name: "lookup"}}
	wide := "\x1b[2J" + strings.Repeat("地址", 60) + " tail"
	c.Assertions = []casefile.Assertion{{Kind: casefile.MustMention, Value: wide}}
	f := reviewtest.New(t, c)
	for _, size := range [][2]int{{30, 10}, {41, 13}, {80, 24}, {200, 60}} {
		p, seen := sit(f, size[0], size[1]), ""
		for presses := 0; p.onCard() && presses < 200; presses++ {
			screen := p.View().Content
			lines := strings.Split(screen, "\n")
			tooWide := func(line string) bool { return ansi.StringWidth(line) > size[0] }
			if len(lines) > size[1] || slices.ContainsFunc(lines, tooWide) {
				t.Fatalf("the screen does not fit %v:\n%s", size, screen)
			}
			if strings.Contains(screen, "\x1b[2J") || strings.Contains(screen, "\a") {
				t.Fatalf("an escape code reached the terminal: %q", screen)
			}
			p.sees("q quit")
			seen += ansi.Strip(screen)
			p.keys("c")
		}
		for _, text := range append(words, `\x1b[2J`, "<script>", "earlier", "lookup", "tail") {
			if !strings.Contains(seen, text) {
				t.Errorf("at %v the card was accepted before %q was shown", size, text)
			}
		}
		p.sees("confirm 1")
		p.keys("u")
	}
}

func TestAnEditOnDiskIsShownAndNotAccepted(t *testing.T) {
	t.Parallel()
	cases := reviewtest.Three()
	p := sit(reviewtest.New(t, cases...), 100, 24)
	p.keys("adate\n")
	p.Replace(reviewtest.Inbox(cases[0]), "today", "tomorrow")
	p.keys("c")
	p.sees("Card 1 of 3", "0 to confirm", "tomorrow", "changed since")
}

func TestAnUnlistedKeyIsToldFirstAndCannotSign(t *testing.T) {
	t.Parallel()
	f := reviewtest.New(t, reviewtest.Three()...)
	m, err := newReviewer(f.Review(), Options{Signer: review.Signer{About: "goldset reviewers add bob"}})
	f.Check(err)
	m.Update(tea.WindowSizeMsg{Width: 80, Height: 24})
	p := person{f, m}
	p.sees("goldset reviewers add bob")
	p.keys("\nadate\ncfysign\n")
	if p.choice.Action != Quit {
		t.Fatal("y signed")
	}
	p.keys("ppropose\n")
	if p.choice.Action != Propose {
		t.Fatal("p did not propose")
	}
}

func TestATypicalCaseTakesThreeKeysAndNoTyping(t *testing.T) {
	t.Parallel()
	c := reviewtest.Case("how long do refunds take?", "A refund takes 5 working days.", "refund", "medoid")
	p := sit(reviewtest.New(t, c), 80, 24)
	p.types("g1c")
	p.sees("will confirm 1 case", "must_claim", "5 working days", "1 good")
}

func TestFoldedPartsAreReadOrLeftOut(t *testing.T) {
	t.Parallel()
	c := reviewtest.Agent(30)
	f := reviewtest.New(t, c)
	p := sit(f, 100, 40)
	p.sees("28 earlier turns with 14 tool calls", "item 14?", "yes, cancel it", "cancel_order", `{"plan":"pro"}`)
	p.keys("mit is cancelled\n")
	seen := ""
	for p.onCard() {
		seen += p.View().Content
		p.keys("c")
	}
	for _, text := range []string{"item 0?", "end of page 7", "End of policy", "end of cancelling"} {
		if !strings.Contains(strings.Join(strings.Fields(strings.ReplaceAll(ansi.Strip(seen), "│", "")), " "), text) {
			t.Errorf("the card was accepted before %q was shown", text)
		}
	}

	p.keys("u")
	p = sit(f, 100, 40)
	p.keys("lc")
	p.sees("will confirm 1 case")
	if file := f.Read(reviewtest.Inbox(c)); strings.Contains(file, "item 0?") || strings.Contains(file, "end of") {
		t.Errorf("unread parts stayed:\n%s", file)
	}
}

func TestAFailureThatIsFineMendsTheContract(t *testing.T) {
	t.Parallel()
	c := reviewtest.Case("how long can I return it?", "", "returns")
	f := reviewtest.New(t)
	f.Confirm("14 days", c)
	f.Fail(c.ID, "You have fourteen days.")
	p := sit(f, 80, 24)
	p.sees("failed in the run", "g actually fine", "b really wrong")
	p.keys("g")
	p.sees("- must_mention: 14 days", "+ must_claim")
	p.keys("0c")
	p.sees("will confirm 1 case", "1 good")
}

func TestATableConfirmsAScreenOfRowsAtATime(t *testing.T) {
	t.Parallel()
	p := sit(reviewtest.New(t, append(reviewtest.Imported(12), reviewtest.Three()[0])...), 100, 34)
	p.keys("t")
	p.sees("Open its card: it has no assertions yet", "good example: It takes", "confirm 7 ticked rows")
	p.keys("2c")
	p.sees("6 to confirm", "confirm 5 ticked rows")
	p.keys("c")
	p.sees("will confirm 11 cases")
}

func TestATypedWordNeverActsAsKeys(t *testing.T) {
	t.Parallel()
	p := sit(reviewtest.New(t, reviewtest.Imported(3)...), 100, 34)
	for _, words := range []string{"refund policy", "cold", "3 days", "quick", "Sorry"} {
		p.types(words + "\n")
		p.sees("Card 1 of 3", "must_claim: "+words, "0 to confirm, 0 to reject, 0 skipped")
		p.keys("u")
	}
	for _, screen := range []struct{ key, title string }{{"t", "confirm 3 ticked rows"}, {"f", "Summary"}} {
		p.keys(screen.key)
		p.types("close the 2 accounts quickly\n")
		p.sees(screen.title, "0 to confirm", "Words do nothing here")
	}
	p.keys("←")
	p.types("ss")
	p.sees("Card 3 of 3", "2 skipped")
	if p.done {
		t.Error("a word has ended the review")
	}
}

func TestQuickKeysConfirmNoCardThatWasNeverDrawn(t *testing.T) {
	t.Parallel()
	p := sit(reviewtest.New(t, reviewtest.Imported(3)...), 100, 34)
	p.types("ccc")
	p.sees("Card 2 of 3", "1 to confirm")
}

func TestAnAgentsTurnTakesFiveKeysAndShowsTheAnswerThatIsGraded(t *testing.T) {
	t.Parallel()
	p := sit(reviewtest.New(t, reviewtest.Agent(40)), 80, 24)
	p.keys("g")
	p.sees("Called: cancel_order", "A good example")
	offers := p.card().Offers
	p.types("12")
	if want := []review.Clause{offers[0].Clause, offers[1].Clause}; !slices.Equal(p.card().Assertions, want) {
		t.Fatalf("1 and 2 added %v, and not %v", p.card().Assertions, want)
	}
	p.keys("l\n")
	p.sees("will confirm 1 case")
}

func TestEachOfferIsShownOnceAndWhole(t *testing.T) {
	t.Parallel()
	f := reviewtest.New(t, reviewtest.Agent(0))
	for _, width := range []int{44, 110} {
		p := sit(f, width, 60)
		p.keys("g")
		screen := strings.Join(strings.Fields(ansi.Strip(p.View().Content)), "")
		for _, offer := range p.card().Offers {
			text := strings.ReplaceAll(fmt.Sprint(offer.Number, "adds", offer.Clause), " ", "")
			if n := strings.Count(screen, text); n != 1 {
				t.Errorf("in %d columns, %q is shown %d times", width, offer.Clause, n)
			}
		}
		p.keys("9")
		p.sees("No assertion on offer")
		p.keys("u")
	}
}
