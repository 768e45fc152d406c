package web

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/tidwall/gjson"

	"goldset/internal/testkit/testrepo"
	"goldset/review"
	"goldset/review/internal/reviewtest"
)

// site is a running server.
type site struct {
	*reviewtest.Fixture
	*Server
	stop func()
}

func serve(f *reviewtest.Fixture) site {
	f.T.Helper()
	return serveOn(f, 0)
}

func serveOn(f *reviewtest.Fixture, port int) site {
	f.T.Helper()
	signer := func() review.Signer { return review.Signer{About: "You may confirm.", MaySign: true} }
	server, err := Listen(f.Set, Options{Port: port, Signer: signer})
	f.Check(err)
	ctx, cancel := context.WithCancel(f.T.Context())
	stopped := make(chan error)
	go func() { stopped <- server.Serve(ctx) }()
	stop := sync.OnceFunc(func() {
		cancel()
		f.Check(<-stopped)
	})
	f.T.Cleanup(stop)
	return site{f, server, stop}
}

// request sends one request, with headers as pairs of name and value, and follows no redirect.
func (s site) request(method, url, body string, headers ...string) (status int, header http.Header, answer string) {
	s.T.Helper()
	r, err := http.NewRequestWithContext(s.T.Context(), method, url, bytes.NewBufferString(body))
	s.Check(err)
	r.Header.Set("Content-Type", "application/json")
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	r.Host = r.Header.Get("Host")
	response, err := http.DefaultTransport.RoundTrip(r)
	s.Check(err)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	s.Check(err)
	return response.StatusCode, response.Header, string(data)
}

// call calls the API, at a path such as "cards", and requires a status.
func (s site) call(status int, method, path string, body any) gjson.Result {
	s.T.Helper()
	data, err := json.Marshal(body)
	s.Check(err)
	got, _, answer := s.request(method, s.URL()+"api/"+path, string(data))
	if got != status {
		s.T.Fatalf("%s %s: status %d, want %d: %s", method, path, got, status, answer)
	}
	return gjson.Parse(answer)
}

// tab is a page in headless Chromium.
type tab struct {
	t   *testing.T
	ctx context.Context
}

// browse opens an address. An exception, or anything that the content policy blocks, fails the test.
func browse(t *testing.T, url string) tab {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(testrepo.Program(t, "chromium")),
		chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))
	ctx, cancel := context.WithTimeout(context.WithoutCancel(t.Context()), 3*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	p := tab{t, ctx}
	p.do(chromedp.EmulateViewport(1280, 800))
	messages, done := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(done)
		for message, err := range messages {
			if err == nil && message.Source != "network" { // a refusal by the API is logged too
				t.Errorf("the console says: %s", message)
			}
		}
	}()
	t.Cleanup(func() {
		cancel()
		<-done
	})
	p.do(chromedp.Navigate(url))
	return p
}

func (p tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	if err := chromedp.Do(p.ctx, steps...); err != nil {
		p.t.Fatal(err)
	}
}

// eval returns the value of a JavaScript expression, as a string.
func (p tab) eval(expression string) string {
	p.t.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	if err != nil {
		p.t.Fatal(err)
	}
	return value
}

// until waits for a JavaScript expression to be true, with nothing left to save.
func (p tab) until(expression string) {
	p.t.Helper()
	settled := "Boolean(" + expression + `) && !document.querySelector("[aria-busy=true]")`
	for deadline := time.Now().Add(30 * time.Second); p.eval(settled) != "true"; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.t.Fatalf("never true: %s\nThe page says:\n%s", expression, p.eval("document.body.innerText"))
		}
	}
}

// sees waits until the first element that a selector matches shows each text.
func (p tab) sees(selector string, texts ...string) {
	p.t.Helper()
	for _, text := range texts {
		const shows = "document.querySelector(%q)?.checkVisibility() && document.querySelector(%[1]q).innerText.includes(%q)"
		p.until(fmt.Sprintf(shows, selector, text))
	}
}

// keys types each character with no pause; "\r" is Enter. Outside a field, two letters are a word and not keys.
func (p tab) keys(keys string) {
	p.t.Helper()
	for _, key := range keys {
		events := kb.Encode(key)
		// The text goes with the key, as from a keyboard, so that a key which the page takes is not typed too.
		down, up := *events[0], *events[len(events)-1]
		down.Text = events[1].Text
		for _, event := range []input.DispatchKeyEventParams{down, up} {
			if _, err := chromedp.Call(p.ctx, input.DispatchKeyEvent, event); err != nil {
				p.t.Fatal(err)
			}
		}
	}
}

// pause is longer than the page takes to tell a key from a word, or one click from a double click.
const pause = 450 * time.Millisecond

// key presses each character as a key of its own, and waits for what it does.
func (p tab) key(keys string) {
	p.t.Helper()
	for _, key := range keys {
		p.keys(string(key))
		p.eval(fmt.Sprintf("(window.paused = false, setTimeout(() => { window.paused = true; }, %d))", pause.Milliseconds()))
		p.until("window.paused")
	}
}

// sign ticks the summary's box, and presses Ctrl+Enter.
func (p tab) sign() {
	p.t.Helper()
	p.until(`document.querySelector(".sign")?.checkVisibility()`)
	p.key("y")
	p.do(chromedp.KeyEvent(kb.Enter, chromedp.KeyModifiers(chromedp.ModifierCtrl)))
}

// find returns the middle of the last visible control whose text or label starts so.
func (p tab) find(text string) (x, y float64) {
	p.t.Helper()
	control := fmt.Sprintf(`[...document.querySelectorAll("button, a, label, summary, textarea, mark")].findLast((e) =>
		e.checkVisibility() && (e.ariaLabel ?? e.innerText).trim().startsWith(%q))`, text)
	p.until(control)
	middle := p.eval(`((e) => {
		e.scrollIntoView({block: "nearest"});
		const box = e.getBoundingClientRect();
		return [box.left + box.width / 2, box.top + box.height / 2].join(" ");
	})(` + control + ")")
	if _, err := fmt.Sscan(middle, &x, &y); err != nil {
		p.t.Fatal(err)
	}
	return x, y
}

// click clicks a control by its text, as a click of its own.
func (p tab) click(text string) {
	p.t.Helper()
	p.do(chromedp.MouseClickXY(p.find(text)))
	time.Sleep(pause)
}

// doubleClick lets the page finish what the first click does before the second lands, which is the worst case.
func (p tab) doubleClick(text string) {
	p.t.Helper()
	x, y := p.find(text)
	p.do(chromedp.MouseClickXY(x, y))
	p.until("true")
	p.do(chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
	time.Sleep(pause)
	p.until("true")
}

// fits390 makes the window as narrow as a phone's, and requires that nothing visible is cut off at its side.
func (p tab) fits390() {
	p.t.Helper()
	p.do(chromedp.EmulateViewport(390, 800))
	p.until("innerWidth === 390")
	cut := p.eval(`[...document.querySelectorAll("body *")].filter((e) => {
		const box = e.getBoundingClientRect();
		const scrolls = getComputedStyle(e).overflowX === "auto" && e.scrollWidth > e.clientWidth + 1;
		return e.checkVisibility() && (box.right > 391 || box.left < -1 || scrolls);
	}).map((e) => e.tagName + "." + e.className).join(" ")`)
	if cut != "" {
		p.t.Errorf("cut off at 390 px: %s", cut)
	}
}
