// Package reviewtest gives the tests of a review and its front ends a real set with candidates in it.
package reviewtest

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"goldset"
	"goldset/casefile"
	"goldset/internal/testkit/testrepo"
	"goldset/review"
)

// Fixture is a set that Alice maintains.
type Fixture struct {
	*testrepo.Repo
	Set *goldset.Set
}

// New makes a set with these cases in its inbox.
func New(t testing.TB, cases ...casefile.Case) *Fixture {
	t.Helper()
	repo := testrepo.New(t)
	set, _, err := goldset.Init(repo.Dir, "support-bot", goldset.Options{Key: repo.Key, Env: repo.Env})
	f := &Fixture{repo, set}
	f.Check(err)
	f.Add(cases...)
	return f
}

// Case returns a mined candidate that stands for one exchange.
func Case(input, suggestion, intent string, reasons ...string) casefile.Case {
	c := casefile.New(input, nil)
	c.Suggestion, c.Intent, c.Source = suggestion, intent, casefile.Source{Count: 1, Reasons: reasons}
	return c
}

// Three returns three candidates, in the order in which a review deals them.
func Three() []casefile.Case {
	cases := []casefile.Case{
		Case("cancel my plan today", "Done, and your refund completed.", "cancel", "escalated"),
		Case("how do I cancel my plan?", "Open Billing to see your cancellation date.", "cancel", "medoid"),
		Case("where is my parcel?", "Use the tracking link in your mail.", "delivery", "medoid"),
	}
	cases[1].Source.Count = 37
	return cases
}

// Agent returns a candidate from an agent's conversation of that many turns, with long tool results and context.
func Agent(turns int) casefile.Case {
	long := func(what string) json.RawMessage {
		return fmt.Appendf(nil, `{"rows":"%send of %s"}`, strings.Repeat("one more row, ", 20), what)
	}
	c := Case("yes, cancel it", "It is cancelled, and your refund takes 5 days.", "cancel-order", "escalated")
	for i := range turns / 2 {
		args := fmt.Appendf(nil, `{"page":%d}`, i)
		calls := []casefile.ToolCall{{Name: "lookup", Args: args, Result: long(fmt.Sprint("page ", i))}}
		c.History = append(c.History,
			casefile.Turn{Role: "user", Content: fmt.Sprintf("what about item %d?", i)},
			casefile.Turn{Role: "assistant", Content: fmt.Sprintf("Item %d is packed.", i), ToolCalls: calls})
	}
	cancel := casefile.ToolCall{Name: "cancel_order", Args: json.RawMessage(`{"order":7}`)}
	c.Source.ToolCalls = []casefile.ToolCall{cancel}
	cancel.Result = long("cancelling")
	c.ToolResults = []casefile.ToolCall{cancel}
	policy := strings.Repeat("An order can be cancelled. ", 10) + "End of policy."
	c.Context = []casefile.Document{{ID: "kb-7", Text: policy}}
	c.Vars = json.RawMessage(`{"plan":"pro"}`)
	c.ID = c.DerivedID()
	return c
}

// Imported returns that many candidates, each with a claim and a good example.
func Imported(n int) []casefile.Case {
	cases := make([]casefile.Case, n)
	for i := range cases {
		c := casefile.New(fmt.Sprintf("how long does delivery to zone %d take?", i), nil)
		days := fmt.Sprint(i+2, " days")
		c.Intent, c.Assertions = "delivery", []casefile.Assertion{{Kind: casefile.MustClaim, Value: days}}
		c.Examples = []casefile.Example{{Good: true, Result: casefile.Result{Output: "It takes " + days + "."}}}
		cases[i] = c
	}
	return cases
}

// Inbox returns the path of a candidate's file.
func Inbox(c casefile.Case) string { return ".goldset/inbox/" + c.ID + ".yaml" }

// Add writes cases to the inbox.
func (f *Fixture) Add(cases ...casefile.Case) {
	for _, c := range cases {
		f.Write(Inbox(c), string(casefile.Marshal(&c)))
	}
}

// Confirm makes cases golden, each with must_mention: text.
func (f *Fixture) Confirm(text string, cases ...casefile.Case) {
	f.T.Helper()
	f.Add(cases...)
	c := goldset.Confirmation{Add: []casefile.Assertion{{Kind: casefile.MustMention, Value: text}}}
	for _, each := range cases {
		c.IDs = append(c.IDs, each.ID)
	}
	_, err := f.Set.List(c.IDs...) // shows them
	f.Check(err)
	_, err = f.Set.Confirm(c)
	f.Check(err)
}

// Ingest stores a log, given as JSONL.
func (f *Fixture) Ingest(log string) {
	f.T.Helper()
	home := testrepo.Repo{T: f.T, Dir: f.Home}
	home.Write("log.jsonl", log)
	_, err := f.Set.Ingest(f.T.Context(), []string{filepath.Join(f.Home, "log.jsonl")}, goldset.LogOptions{})
	f.Check(err)
}

// By returns the same set as another person opens it.
func (f *Fixture) By(name string) *Fixture {
	f.T.Helper()
	repo := f.As(name)
	set, err := goldset.Open(repo.Dir, goldset.Options{Key: repo.Key, Env: repo.Env})
	f.Check(err)
	return &Fixture{repo, set}
}

// Review opens a new session.
func (f *Fixture) Review(ids ...string) *review.Session {
	f.T.Helper()
	session, err := f.Set.Review(ids...)
	f.Check(err)
	return session
}

// Golden returns the golden cases that are not hidden, by id.
func (f *Fixture) Golden() map[string]*casefile.Case {
	f.T.Helper()
	items, err := f.Set.List()
	f.Check(err)
	golden := map[string]*casefile.Case{}
	for _, item := range items {
		if item.Golden && !item.Hidden {
			golden[item.ID] = item.Case
		}
	}
	return golden
}

// Check ends the test on an error.
func (f *Fixture) Check(err error) {
	f.T.Helper()
	if err != nil {
		f.T.Fatal(err)
	}
}
