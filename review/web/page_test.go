package web

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"goldset/casefile"
	"goldset/review/internal/reviewtest"
)

// drag selects words of the card with the mouse.
func (p tab) drag(words string) {
	p.t.Helper()
	var left, right, y float64
	_, err := fmt.Sscan(p.eval(fmt.Sprintf(`(() => {
		const nodes = [...document.querySelectorAll(".card .prose")].flatMap((p) => [...p.childNodes]);
		const node = nodes.findLast((n) => n.data?.includes(%q));
		const range = new Range(), at = node.data.indexOf(%[1]q);
		range.setStart(node, at);
		range.setEnd(node, at + %[1]q.length);
		const box = range.getBoundingClientRect();
		return [box.left + 1, box.right - 1, box.top + box.height / 2].join(" ");
	})()`, words)), &left, &right, &y)
	if err != nil {
		p.t.Fatal(err)
	}
	p.do(chromedp.DragAndDropXY(left, y, right, y, 4))
}

func TestAWholeReviewInTheBrowserEndsInASignedCommit(t *testing.T) {
	t.Parallel()
	const markup = `<img src=x onerror="alert(1)"> =1+1`
	hostile := reviewtest.Case("<script>alert(1)</script> \x1b[2J by zorblat", markup, "spam")
	cases := append(reviewtest.Three(), hostile)
	s := serve(reviewtest.New(t, cases...))
	p := browse(t, s.LaunchURL())

	// The failure comes first. Keys alone select words.
	p.sees(".intro", "what a good answer must say", "until you sign")
	p.sees(".card", "escalated to a person", "cancel my plan today", "it may be wrong")
	p.key("\r")
	p.sees(".toasts", "First say what")
	p.key("w")
	p.keys(strings.Repeat(kb.ArrowRight, 3))
	p.do(chromedp.KeyEvent(kb.ArrowRight, chromedp.KeyModifiers(chromedp.ModifierShift)))
	p.keys("n")
	p.sees(".expect", "refund completed", "an empty answer passes")
	p.sees(".card", "Caught by the contract")
	p.until(`!document.querySelector(".toasts").innerText`) // that advice is stale

	// What is typed survives a reload.
	p.keys("mBill")
	p.sees(".actions", "Draft saved")
	p.do(chromedp.Reload())
	p.until(`document.querySelector("textarea")?.value === "Bill"`)
	p.keys("aing\r\r")
	p.sees(".contract", "Billing")
	p.key("p")
	p.sees("dialog", "how do I cancel my plan?")
	p.key("\r")
	p.sees(".toasts", "Added to 1 card")
	p.key("\r")

	// A selection and two keys make a claim and confirm it.
	p.sees(".card", "how do I cancel my plan?", "37 requests")
	p.drag("cancellation date")
	p.key("m\r")

	// A file that changed on disk is shown again, and not decided.
	p.sees(".card", "where is my parcel?")
	s.Replace(reviewtest.Inbox(cases[2]), "my parcel", "my package")
	p.key("r")
	p.sees(".toasts", "changed since")
	p.sees(".card", "where is my package?")
	p.key("r")
	p.sees(".queue", "3 of 4 cards decided")
	p.key("u")
	p.sees(".queue", "2 of 4 cards decided")
	p.key("s")

	// Logged text stays text, and a word that might be a name is marked.
	p.sees(".card", `<script>alert(1)</script> \x1b[2J`, markup)
	p.click("zorblat")
	p.click("Hide it for good")
	p.sees(".card", "by [MASKED_1]")
	p.key("r")

	p.sees(".summary", "2 cases to confirm", "cancellation date", "1 case to reject", "1 card will wait")
	if len(s.Golden()) != 0 {
		t.Fatal("a case is golden before the signature")
	}
	p.sign()
	p.sees(".summary", "2 cases confirmed in commit", "1 case rejected")

	golden := s.Golden()
	want := []casefile.Assertion{
		{Kind: casefile.MustClaim, Value: "Billing"}, {Kind: casefile.MustClaim, Value: "cancellation date"},
	}
	if len(golden) != 2 || !slices.Equal(golden[cases[1].ID].Assertions, want) {
		t.Errorf("golden: %v", golden)
	}
	home := *s.Repo
	home.Dir = s.Home
	home.Write("signers", "alice@example.test "+home.Read("alice.pub"))
	s.Git("-c", "gpg.ssh.allowedSignersFile="+s.Home+"/signers", "verify-commit", "HEAD~")
	p.click("See the golden set")
	p.sees("main", "cancel my plan today")
}

func TestALongCardIsShownToItsEndBeforeItIsAccepted(t *testing.T) {
	t.Parallel()
	long := reviewtest.Case("list every step", strings.Repeat("One more step.\n", 35), "steps", "error")
	long.Assertions = []casefile.Assertion{{Kind: casefile.MustMention, Value: "step"}}
	s := serve(reviewtest.New(t, append(reviewtest.Three(), long)...))
	p := browse(t, s.URL())
	p.sees(".actions", "1 of 4")
	p.keys("/every STEP\r")
	p.sees(".actions", "1 of 1")
	p.key("\r")
	p.sees(".toasts", "has not been on screen")
	const box = "document.querySelector(%q).getBoundingClientRect()"
	p.until(fmt.Sprintf(box+".top >= "+box+".bottom", ".toast", ".card")) // it covers no text that counts as read
	p.sees(".queue", "0 of 4")
	p.key("\r")
	p.sees(".summary", "1 case to confirm")
}

func TestFoldedPartsAreShownBeforeACardIsAccepted(t *testing.T) {
	t.Parallel()
	s := serve(reviewtest.New(t, reviewtest.Agent(8)))
	p := browse(t, s.URL())
	p.sees(".card", "6 earlier turns with 3 tool calls", "1 retrieved document", "1 tool result of this turn")
	p.until(`!document.querySelector(".card").innerText.includes("item 0?")`)
	p.key("wm") // a jump to the output, which reads nothing above it
	p.key("\r")
	p.sees(".toasts", "The folded parts are saved with the card too")
	p.sees(".card", "item 0?", "end of page 0", "End of policy")
	p.sees(".queue", "0 of 1")
	p.key("\r\r\r\r") // each shows a screenful, and the last confirms
	p.sees(".summary", "1 case to confirm")
}

func TestFoldedPartsThatWereNotOpenedCanBeLeftOut(t *testing.T) {
	t.Parallel()
	c := reviewtest.Agent(30)
	s := serve(reviewtest.New(t, c))
	p := browse(t, s.URL())
	p.click("1 retrieved document")
	p.key("l")
	p.sees(".toasts", "Left out of the case", "28 earlier turns")
	file := s.Read(reviewtest.Inbox(c))
	if strings.Contains(file, "item 0?") || strings.Contains(file, "end of") || !strings.Contains(file, "End of policy") {
		t.Errorf("the file is now:\n%s", file)
	}
}

func TestATypicalCaseTakesThreeKeysAndNoTyping(t *testing.T) {
	t.Parallel()
	c := reviewtest.Case("how long do refunds take?", "A refund takes 5 working days.", "refund", "medoid")
	p := browse(t, serve(reviewtest.New(t, c)).URL())
	p.sees(".card", c.Input)
	p.key("g1\r")
	p.sees(".summary", "1 case to confirm", "5 working days", "1 good")
}

func TestAFailureThatIsFineMendsTheContract(t *testing.T) {
	t.Parallel()
	c := reviewtest.Case("how long can I return it?", "", "returns")
	f := reviewtest.New(t)
	f.Confirm("14 days", c)
	f.Fail(c.ID, "You have fourteen days.")
	p := browse(t, serve(f).URL())
	p.sees(".card", "Failed in the run", "Really wrong")
	p.click("Actually fine")
	p.sees(".expect", "Cannot be signed", "The smallest change")
	p.click("Make this change")
	p.click("Confirm")
	p.sign()
	p.sees(".summary", "1 case confirmed")
	if golden := f.Golden()[c.ID]; len(golden.Examples) != 1 || golden.Assertions[0].Kind != casefile.MustClaim {
		t.Errorf("golden: %+v", golden)
	}
}

func TestATableConfirmsAScreenOfRowsAtATime(t *testing.T) {
	t.Parallel()
	s := serve(reviewtest.New(t, append(reviewtest.Imported(12), reviewtest.Three()[0])...))
	p := browse(t, s.URL()+"#review/table")
	p.sees(".rows", "it has no assertions yet", "It takes")
	p.click("Confirm 9 rows")
	p.click("Confirm 3 rows")
	p.sign()
	p.sees(".summary", "12 cases confirmed")
}

func TestPersonalDataInAnAssertionIsShownAndHiddenOrAllowedInOneStep(t *testing.T) {
	t.Parallel()
	p := browse(t, serve(reviewtest.New(t, reviewtest.Three()...)).URL())
	p.sees(".card", "cancel my plan")
	p.keys("mask Maria Gonzalez\r")
	p.sees(".warnings", "“Maria Gonzalez” looks like personal data (name)")
	p.click("Hide it")
	p.sees(".contract", "ask [NAME_1]")
	p.keys("mwrite to help@shop.example.org")
	p.click("It is not personal")
	p.click("Allow")
	p.sees(".toasts", "no longer hidden")
	p.click("Add")
	p.sees(".contract", "write to help@shop.example.org")
}

func TestNothingIsCutOffOnAPhone(t *testing.T) {
	t.Parallel()
	c := reviewtest.Agent(8)
	c.Assertions = []casefile.Assertion{{Kind: casefile.MustMention, Value: strings.Repeat("unbroken", 20)}}
	p := browse(t, serve(reviewtest.New(t, append(reviewtest.Imported(2), c)...)).URL())
	p.sees(".card", c.Input)
	for _, keys := range []string{"", "oo", "?", "\x1bt", "\r\r"} {
		p.key(keys)
		p.fits390()
	}
	p.sees(".summary", "2 cases to confirm")
}
