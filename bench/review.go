//go:build linux

package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"goldset/casefile"
	"goldset/internal/base/files"
	"goldset/internal/workspace"
)

func reviewRows(b *bench) {
	n := b.size(10_000)
	b.compare(fmt.Sprintf("the page's next card, with %s golden cases and as many candidates", thousands(n)),
		b.nextCard(n, 0), "100 of each", b.nextCard(100, 0), target{within: 2})
	b.compare(fmt.Sprintf("the same, for an agent's 40 turns with examples to test, among %s", thousands(n)),
		b.nextCard(n, 40), "100 of each", b.nextCard(100, 40), target{within: 2})
}

// timedCards is how many cards are reviewed for a row.
const timedCards = 50

// nextCard times a review whose first cards follow that many turns of an agent's conversation.
func (b *bench) nextCard(cases, turns int) cost {
	set := b.clone(cases, 0)
	ws := must(workspace.Open(set, false))
	long := 0
	for r := range (logSpec{records: cases, seed: 2}).all {
		c := casefile.New(r.Input, nil)
		c.Intent, c.Suggestion = r.Intent, r.Output
		if turns > 0 && long < timedCards {
			long++
			addAgentTurns(&c, turns)
		}
		check(files.Write(ws.Repo.File(ws.InboxPath(c.ID)), casefile.Marshal(&c)))
	}
	p, stop := b.serve(set)
	defer stop()
	return p.review(timedCards)
}

// addAgentTurns gives a case a history in which every reply calls a tool that returns 1 KB,
// a good and a bad example, and a reason to be dealt first.
func addAgentTurns(c *casefile.Case, turns int) {
	for i := range turns / 2 {
		result := object{"order": i, "items": strings.Repeat("one parcel of coffee beans, packed and waiting; ", 21)}
		call := casefile.ToolCall{Name: "lookup_order", Args: []byte(jsonText(object{"order": i}))}
		call.Result = []byte(jsonText(result))
		c.History = append(c.History,
			casefile.Turn{Role: "user", Content: fmt.Sprintf("And about order %d: %s", i, c.Input)},
			casefile.Turn{Role: "assistant", Content: c.Suggestion, ToolCalls: []casefile.ToolCall{call}})
		c.ToolResults = []casefile.ToolCall{call}
	}
	c.Examples = []casefile.Example{
		{Good: true, Result: casefile.Result{Output: "That takes three working days. " + c.Suggestion}},
		{Result: casefile.Result{Output: "Sorry, I cannot help with that."}},
	}
	c.ID, c.Source.Reasons = c.DerivedID(), []string{"escalated"}
}

// page is the address of a running review page.
type page string

// serve starts the page of a set.
func (b *bench) serve(set string) (p page, stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	cmd := b.process(ctx, job{dir: set, args: []string{b.program, "label", "--web", "--no-browser"}})
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	out := must(cmd.StdoutPipe())
	check(cmd.Start())
	stop = func() {
		cancel()
		_ = cmd.Wait() // it reports the interrupt
	}
	return page(strings.TrimSpace(must(bufio.NewReader(out).ReadString('\n')))), stop
}

func (p page) call(method, route string, body any) gjson.Result {
	request := must(http.NewRequest(method, string(p)+"api/"+route, strings.NewReader(jsonText(body))))
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	check(err)
	defer response.Body.Close()
	data := must(io.ReadAll(response.Body))
	if response.StatusCode != http.StatusOK {
		check(fmt.Errorf("%s %s: %s", method, route, data))
	}
	return gjson.ParseBytes(data)
}

// review returns the mean cost of a card: fetching it, adding an assertion, and accepting it.
func (p page) review(cards int) cost {
	ids := p.call("GET", "cards", nil).Get("cards.#.id").Array()
	ids = ids[:min(cards, len(ids))]
	p.call("GET", "cards/"+ids[0].Str, nil) // the first card also reads the log
	c := timed(func() {
		for _, id := range ids {
			route := "cards/" + id.Str
			card := p.call("GET", route, nil)
			contract := []object{{"kind": "must_mention", "value": "working days"}}
			card = p.call("PUT", route+"/assertions", object{"version": card.Get("version").Str, "assertions": contract})
			p.call("PUT", route+"/state", object{"version": card.Get("version").Str, "state": "accepted"})
		}
	})
	c.wall /= time.Duration(len(ids))
	return c
}
