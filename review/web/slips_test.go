package web

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"goldset/casefile"
	"goldset/review/internal/reviewtest"
)

// These tests are a hurried reviewer's slips, none of which may decide, sign or destroy.

// sitAt opens the page of a set with these candidates, on its first card.
func sitAt(t *testing.T, cases ...casefile.Case) (site, tab) {
	t.Helper()
	s := serve(reviewtest.New(t, cases...))
	p := browse(t, s.URL())
	p.sees(".card", "Input")
	return s, p
}

// holds waits until the card's contract is exactly these values.
func (p tab) holds(values ...string) {
	p.t.Helper()
	const shown = `[...document.querySelectorAll(".contract bdi")].map((e) => e.innerText).join("|") === %q`
	p.until(fmt.Sprintf(shown, strings.Join(values, "|")))
}

func TestADoubleClickIsOneDecision(t *testing.T) {
	t.Parallel()
	s, p := sitAt(t, reviewtest.Imported(3)...)
	p.doubleClick("Reject")
	p.sees(".queue", "1 of 3 cards decided")
	p.doubleClick("Good answer") // it was good already, so one click takes the grade back
	p.until(`!document.querySelector(".answers [aria-pressed=true]")`)
	p.keys("\r\r")
	p.sees(".queue", "2 of 3 cards decided")
	p.doubleClick("Confirm")
	p.sees(".summary", "2 cases to confirm")
	if len(s.Golden()) > 0 {
		t.Error("the batch was signed")
	}
}

func TestNoStrayClickOrTypedWordSigns(t *testing.T) {
	t.Parallel()
	s, p := sitAt(t, reviewtest.Imported(1)...)
	p.key("\r")
	p.click("Sign and save")
	p.sees(".toasts", "First tick")
	p.keys("yes verify by y\r\r")
	p.key("y\ry\r")
	p.sees(".summary", "1 case to confirm")
	if len(s.Golden()) > 0 {
		t.Error("the batch was signed")
	}
}

func TestTypedWordsAreNeverKeys(t *testing.T) {
	t.Parallel()
	_, p := sitAt(t, reviewtest.Three()...)
	p.keys("mthe plan is cancelled\rrefund policy\r")
	p.holds("the plan is cancelled", "refund policy")
	p.keys("\x1bcredit for 14 days\r") // outside the field
	p.holds("the plan is cancelled", "refund policy", "credit for 14 days")
	p.sees(".queue", "0 of 3 cards decided")
}

func TestDownMovesTheCaretInAnAssertion(t *testing.T) {
	t.Parallel()
	_, p := sitAt(t, reviewtest.Three()...)
	p.keys("m" + strings.Repeat("long words ", 8) + kb.ArrowUp)
	above := p.eval(`document.querySelector("textarea").selectionStart`)
	p.keys(kb.ArrowDown)
	p.until(`document.querySelector("textarea").selectionStart > ` + above)
	p.keys(kb.ArrowDown + "\r")
	p.sees(".contract", "Must claim")
}

func TestAnEditKeepsWhatWasInsertedOnDisk(t *testing.T) {
	t.Parallel()
	c := reviewtest.Three()[0]
	s, p := sitAt(t, c)
	p.keys("mone\rtwo\r\r")
	p.holds("one", "two")
	p.key("e")
	p.keys(" edited")
	p.sees(".actions", "Draft saved")
	s.Replace(reviewtest.Inbox(c), "  - must_claim: two", "  - must_claim: from disk\n  - must_claim: two")
	p.key("\r\r")
	p.holds("one", "from disk", "two edited")
	p.sees(".queue", "0 of 1")
}

func TestUndoTakesBackThisTabsStep(t *testing.T) {
	t.Parallel()
	s, a := sitAt(t, reviewtest.Three()...)
	b := browse(t, s.URL())
	b.sees(".card", "Input")
	a.keys("mfrom a\r\r")
	a.holds("from a")
	b.keys("mfrom b\r\r")
	b.holds("from a", "from b")
	a.key("u")
	a.holds("from b")
}

func TestMaskingAsksFirstAndSaysHowMuchChanges(t *testing.T) {
	t.Parallel()
	cases := reviewtest.Three()
	s, p := sitAt(t, cases...)
	p.drag("plan")
	p.click("Mask")
	p.sees("dialog", "Hide “plan” everywhere?", "2 cards")
	p.key("\r")
	p.until(`!document.querySelector("dialog")`)
	if !strings.Contains(s.Read(reviewtest.Inbox(cases[1])), "my plan") {
		t.Error("the word was masked")
	}
}

func TestAStoppedOrRestartedServerLeavesThePageAndShowsWhatIsUnsaved(t *testing.T) {
	t.Parallel()
	s, p := sitAt(t, reviewtest.Three()...)
	p.keys("msaved")
	p.sees(".actions", "Draft saved")
	s.stop()
	p.keys(" and not")
	p.sees(".actions", "Not saved")
	p.sees(".toasts", "no longer running")
	p.until(`!dispatchEvent(new Event("beforeunload", {cancelable: true}))`)

	again := serveOn(s.Fixture, s.listener.Addr().(*net.TCPAddr).Port)
	p.click("Versions")
	p.sees(".toasts", "started again")
	p.until(`document.querySelector("textarea").value === "saved and not"`)
	status, _, page := again.request("GET", s.URL(), "", "Accept", "text/html")
	if status != 403 || !strings.Contains(page, "<h1>This address is from an earlier run") {
		t.Errorf("the old address gives %d: %s", status, page)
	}
	browse(t, again.URL()).until(`document.querySelector("textarea")?.value === "saved"`)
}

func TestTypingOnADeletedCardIsAnErrorAndReachesNoOther(t *testing.T) {
	t.Parallel()
	cases := reviewtest.Three()
	s, p := sitAt(t, cases...)
	s.Check(os.Remove(filepath.Join(s.Dir, reviewtest.Inbox(cases[0]))))
	p.keys("mstray")
	p.sees(".toasts", "no longer waiting")
	p.keys(" words\r")
	p.sees(".actions", "Not saved")
	p.click("Skip")
	p.sees(".card", cases[1].Input)
	p.until(`document.querySelector("textarea").value === "" && !document.querySelector(".toasts").innerText`)
	if card := s.call(200, "GET", "cards/"+cases[1].ID, nil); strings.Contains(card.Raw, "stray") {
		t.Errorf("the next card got the text: %s", card)
	}
}

func TestACallOrAPatternAsPeopleWriteItIsUnderstood(t *testing.T) {
	t.Parallel()
	_, p := sitAt(t, reviewtest.Three()...)
	p.keys("mrefund(order=7)")
	p.sees(".warnings", `choose the kind "Must call"`)
	p.eval(`document.querySelector(".composer select").value = "tool_called"`)
	p.keys("\r")
	p.eval(`document.querySelector(".composer select").value = "regex"`)
	p.keys(`/\d+ days/i` + "\r")
	p.holds(`refund {"order":7}`, `(?i)\d+ days`)
	p.keys("(\r")
	p.sees(".toasts", "an example is")
	p.until(`document.querySelector("textarea").value === "("`)
}

func TestApplyingTwiceReachesTheNextCards(t *testing.T) {
	t.Parallel()
	_, p := sitAt(t, reviewtest.Imported(18)...)
	p.keys("nit is free\r\r")
	p.sees(".contract", "it is free")
	p.key("p\r")
	p.sees(".toasts", "Added to 12 cards", "the other 5")
	p.key("p\r")
	p.sees(".toasts", "Added to 5 cards")
}

func TestABrokenFileAndALapsedCardAreNamedBesideTheReview(t *testing.T) {
	t.Parallel()
	cases := reviewtest.Imported(3)
	s, p := sitAt(t, cases...)
	p.key("\r" + kb.ArrowLeft)
	p.keys("nit is free\r\r")
	p.sees(".warnings", "has left the batch")
	s.Write(".goldset/inbox/broken.yaml", "input: [unclosed")
	p.do(chromedp.Reload())
	p.sees(".banner", "broken.yaml")
	p.sees(".contract", "it is free")
	p.key("f")
	p.sees(".summary", "has left the batch")
}
