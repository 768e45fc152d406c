package review

import (
	"slices"
	"strings"

	"goldset/casefile"
	"goldset/internal/base/display"
	"goldset/internal/suite/contract"
	"goldset/internal/workspace"
)

// Clause is an assertion as a person reads and types it.
type Clause struct {
	Kind  casefile.Kind `json:"kind"`
	Value string        `json:"value"`
}

// String returns the clause as "kind: value".
func (c Clause) String() string { return string(c.Kind) + ": " + c.Value }

func clauseOf(a casefile.Assertion) Clause { return Clause{a.Kind, a.Typed()} }

func clausesOf(assertions []casefile.Assertion) []Clause {
	clauses := make([]Clause, len(assertions))
	for i, a := range assertions {
		clauses[i] = clauseOf(a)
	}
	return clauses
}

// contractOf returns the assertions of a case or a scenario.
func contractOf(item *workspace.Item) []Clause {
	if item.IsCase() {
		return clausesOf(item.Case.Assertions)
	}
	clauses := []Clause{}
	for _, a := range item.Scenario.Assertions {
		text := strings.TrimPrefix(a.String(), string(a.Class)+" of ")
		clauses = append(clauses, Clause{casefile.Kind(a.Class), text})
	}
	return clauses
}

// conversationOf gives an empty history as a list, and not as JSON's null.
func conversationOf(item *workspace.Item) (history []casefile.Turn, input string) {
	history, input = item.Conversation()
	return append([]casefile.Turn{}, history...), input
}

// Row is a card in a list.
type Row struct {
	Ref
	State      State    `json:"state"`
	Lapsed     bool     `json:"lapsed"` // it was in the batch until its file changed
	Title      string   `json:"title"`  // the start of the input, on one line
	Intent     string   `json:"intent"`
	Reasons    []Reason `json:"reasons"`
	Count      int      `json:"count"` // logged exchanges that it stands for
	Assertions []Clause `json:"assertions"`
	Scenario   bool     `json:"scenario"` // its contract is edited in its file
}

const titleWidth = 200

func (e *entry) row() Row {
	return Row{
		Ref:        Ref{e.item.ID, e.version},
		State:      e.state,
		Lapsed:     e.lapsed(),
		Title:      display.Line(e.item.Text(), titleWidth),
		Intent:     e.item.Intent,
		Reasons:    explain(e.reasons()),
		Count:      e.source().Count,
		Assertions: contractOf(e.item),
		Scenario:   !e.item.IsCase(),
	}
}

func rowsOf(entries []*entry) []Row {
	rows := make([]Row, len(entries))
	for i, e := range entries {
		rows[i] = e.row()
	}
	return rows
}

// Card is all that a person needs to decide on one case. Its Parts, and the outputs
// of its Trial that are Saved, hold every piece of logged text that the file holds.
// A front end must show all of those before it lets the card be accepted.
type Card struct {
	Row
	Path        string          `json:"path"`
	Parts       []Part          `json:"parts"`   // all that the system was given, in the order to show it
	Golden      bool            `json:"golden"`  // its Parts are signed already, so they need not be read again
	History     []casefile.Turn `json:"history"` // a scenario's turns are all here
	Input       string          `json:"input"`
	Suggestion  string          `json:"suggestion"`   // the logged output; it may be wrong
	ToolCalls   []string        `json:"tool_calls"`   // as logged, in the form of a tool_called clause
	Entry       string          `json:"entry"`        // the log's id for the exchange
	Share       float64         `json:"share"`        // of the cached traffic; 0 if there is none
	IntentShare float64         `json:"intent_share"` // of the traffic, as last clustered
	Names       []string        `json:"names"`        // rare words in it that might be a name

	// NeedsCard says why the case cannot be confirmed as a row of a table, or is "".
	NeedsCard string `json:"needs_card"`

	Trial   Trial       `json:"trial"`
	Offers  []Offer     `json:"offers"`
	Mend    []Clause    `json:"mend"` // the nearest contract that gets every example right; nil if this one does
	Similar []Precedent `json:"similar"`
	Typing  *Typing     `json:"typing"` // what was left half typed, if anything
}

// Card returns a card as its file is now.
func (s *Session) Card(id string) (*Card, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	e, err := s.current(id)
	if err != nil {
		return nil, err
	}
	e.offered = nil
	return s.card(e), nil
}

func (q *queue) card(e *entry) *Card {
	e.shown = e.version
	card := &Card{
		Row: e.row(), Path: e.item.Path, Golden: e.golden, IntentShare: q.src.Shares[e.item.Intent],
		ToolCalls: []string{}, Trial: emptyTrial(), Offers: []Offer{}, Similar: []Precedent{},
	}
	card.History, card.Input = conversationOf(e.item)
	if e.item.IsCase() {
		q.describeCase(card, e)
	} else {
		card.Parts = turnParts(card.History, 0, len(card.History))
	}
	card.Names = q.possibleNames(card)
	card.NeedsCard = card.whyNotARow()
	return card
}

func (c *Card) whyNotARow() string {
	switch {
	case len(c.Assertions) == 0:
		return "it has no assertions yet"
	case c.Trial.Blocked():
		return "its assertions contradict each other or an example"
	case len(c.Trial.Personal) > 0:
		return "an assertion may hold personal data"
	case slices.ContainsFunc(c.Parts, func(p Part) bool { return p.Kind == FoldPart }):
		return "it is too long for a row"
	case slices.ContainsFunc(c.Trial.Outputs, func(o Output) bool { return o.Origin == FromRun }):
		return "an answer that failed needs your verdict"
	}
	return ""
}

func (q *queue) describeCase(card *Card, e *entry) {
	c := e.item.Case
	evidence := q.evidence(c)
	card.Parts = partsOf(c)
	card.Suggestion = c.Suggestion
	card.Entry = c.Source.Entry
	for _, call := range c.Source.ToolCalls {
		card.ToolCalls = append(card.ToolCalls, call.String())
	}
	if total := q.peers.exchanges; total >= card.Count && total > 0 {
		card.Share = float64(card.Count) / float64(total)
	}
	card.Trial = q.try(e, c, evidence)
	card.Offers = q.peers.offers(e, evidence)
	card.Similar = q.peers.similar(c)
	card.Typing = q.typing(c)
	if card.Trial.Blocked() {
		if mended, ok := contract.Mend(c); ok {
			card.Mend = clausesOf(mended)
		}
	}
}
