package web

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"goldset/review/deck"
	"goldset/review/internal/reviewtest"
)

func eventRows(time string) (rows string) {
	for _, event := range []string{"quiz", "concert", "market"} {
		rows += fmt.Sprintf(`{"task": "t", "kind": "transformation", "input": "%s at 8 pm",
			"output": {"name": %[1]q, "time": %q}}`, event, time)
	}
	return rows
}

// eventDeck is a page with a deck of three cards.
type eventDeck struct {
	site
	tab
}

func openEventDeck(t *testing.T) eventDeck {
	t.Parallel()
	f := reviewtest.New(t)
	f.Write(".goldset/reviews/events.yaml", "tasks: [t]\ncuration_sample_size: 3\n")
	recordOutputs(f, "v1", eventRows("8:00"))
	s := serve(f)
	p := browse(t, s.URL()+"#decks/events/cards")
	p.sees(".position", "1 of 3")
	return eventDeck{s, p}
}

func (e eventDeck) deck() *deck.Deck {
	e.t.Helper()
	d, err := e.Set.CurationDeck("events", "")
	e.Check(err)
	return d
}

// holds requires the saved draft of each card, and that nothing is signed.
func (e eventDeck) holds(want ...string) {
	e.t.Helper()
	e.until("true")
	d := e.deck()
	var got []string
	for _, card := range d.Claims {
		got = append(got, d.Drafts[card.ID].String())
	}
	if !slices.Equal(got, want) || len(d.Graded) > 0 {
		e.t.Errorf("the drafts are %q, want %q; signed: %v", got, want, d.Graded)
	}
}

func TestADoubleClickGradesOneCard(t *testing.T) {
	e := openEventDeck(t)
	e.doubleClick("Good")
	e.holds("good", "", "")
	e.click("Next")
	e.doubleClick("Bad")
	e.click("Next")
	e.click("Good")
	e.doubleClick("Next")
	e.sees(".summary", "3 verdicts to sign")
	e.doubleClick("Sign and save")
	e.holds("good", "bad", "good")
}

func TestWordsTypedAfterAVerdictAreItsReason(t *testing.T) {
	e := openEventDeck(t)
	e.click("Bad")
	e.keys("evening time is off by twelve hours\r")
	e.click("Good")
	e.keys("good figures by far")
	e.click("Next")
	e.click("good")
	e.click("Reason")
	e.keys("fine")
	e.holds("bad (evening time is off by twelve hours)", "good (good figures by far)", "good (fine)")
}

func TestAReasonIsKeptOrShownAsNotSaved(t *testing.T) {
	e := openEventDeck(t)
	e.click("Bad")
	e.keys("too early")
	e.sees(".saving", "Draft saved")
	e.do(chromedp.Reload())
	e.sees(".position", "2 of 3")
	e.holds("bad (too early)", "", "")

	e.stop()
	e.click("Good")
	e.sees(".saving", "Not saved")
	e.sees(".toast", "no longer running")
}

func TestUndoAndDiscardLeaveAnotherTabsWorkAlone(t *testing.T) {
	e := openEventDeck(t)
	e.click("Good")
	d := e.deck()
	theirs := map[string]any{"draft": deck.Draft{Label: "bad"}}
	e.call(200, "PUT", "decks/events/"+d.ID+"/drafts/"+d.Claims[1].ID, theirs)
	e.click("Undo")
	e.holds("", "bad", "")

	e.click("Next")
	e.click("Good")
	e.sees(".toast", "changed in another window")
	e.sees(".label[aria-pressed=true]", "bad")
	e.click("Discard draft")
	e.holds("", "", "")
}

func TestMaskingAsksFirst(t *testing.T) {
	e := openEventDeck(t)
	e.eval(`getSelection().selectAllChildren(document.querySelector(".input .prose"))`)
	e.click("Mask")
	e.sees("dialog", "everywhere?", "1 deck card")
	e.key("\r")
	e.until(`!document.querySelector("dialog")`)
	if subject := e.deck().Claims[0].Subject(); !strings.HasSuffix(subject, "at 8 pm") {
		t.Errorf("the card now says %q", subject)
	}
}

func TestACorrectionOnThePageKeepsTheFieldAndTheReason(t *testing.T) {
	e := openEventDeck(t)
	entry := e.deck().Claims[0].Mark(false, "pm was dropped")
	entry.Fields = []string{"time"}
	_, err := e.Set.CurateMany("events", []deck.Entry{entry})
	e.Check(err)
	e.click("Graded")
	e.click("Change")
	e.sees("dialog .field[aria-pressed=true]", "time")
	e.fits390()
	e.keys(", again")
	e.click("This replaces")
	e.click("Sign")
	e.until(`!document.querySelector("dialog")`)
	e.sees(".graded .opinion", "bad", "time", "pm was dropped, again")
	e.fits390()
}

func TestThePageLeadsToWhatChangedInANewerVersion(t *testing.T) {
	e := openEventDeck(t)
	_, err := e.Set.CurateMany("events", []deck.Entry{e.deck().Claims[0].Mark(true, "")})
	e.Check(err)
	recordOutputs(e.Fixture, "v2", eventRows("noon"))
	e.click("Quality")
	e.sees(".page", "1 right output changed in version v2", "Unknown until")
	e.click("Cards")
	e.sees(".banner", "a newer one is waiting")
	e.click("Grade v2")
	e.sees(".card", "Changed since v1", `was "8:00"`, "graded good")
	e.fits390()
	e.eval(`((s) => { s.value = "v1"; s.dispatchEvent(new Event("change")); })(document.querySelector(".picker select"))`)
	e.sees(".card", "version v1")
}
