package web

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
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
}

func serve(f *reviewtest.Fixture) site {
	f.T.Helper()
	server, err := Listen(f.Set, Options{Signer: func() review.Signer { return review.Signer{About: "You may confirm.", MaySign: true} }})
	f.Check(err)
	stopped := make(chan error)
	go func() { stopped <- server.Serve(f.T.Context()) }()
	f.T.Cleanup(func() { f.Check(<-stopped) })
	return site{f, server}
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
	t.Cleanup(func() { cancel(); <-done })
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
	for deadline := time.Now().Add(30 * time.Second); p.eval("Boolean("+expression+`) && !document.querySelector("[aria-busy=true]")`) != "true"; {
		if time.Sleep(10 * time.Millisecond); time.Now().After(deadline) {
			p.t.Fatalf("never true: %s\nThe page says:\n%s", expression, p.eval("document.body.innerText"))
		}
	}
}

// sees waits until the first element that a selector matches shows each text.
func (p tab) sees(selector string, texts ...string) {
	p.t.Helper()
	for _, text := range texts {
		p.until(fmt.Sprintf("document.querySelector(%q)?.checkVisibility() && document.querySelector(%[1]q).innerText.includes(%q)", selector, text))
	}
}

// keys presses a key for each character; "\r" is Enter.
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
