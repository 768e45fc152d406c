package review

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"goldset/casefile"
	"goldset/internal/base/display"
	"goldset/scenarios"
)

// Clause is an assertion as a person reads and types it.
type Clause struct {
	Kind  casefile.Kind `json:"kind"`
	Value string        `json:"value"`
}

func clauseOf(a casefile.Assertion) Clause { return Clause{a.Kind, a.Typed()} }

// Contract returns the assertions of a case or a scenario, whichever is not nil.
func Contract(c *casefile.Case, scenario *scenarios.Scenario) []Clause {
	clauses := []Clause{}
	if c != nil {
		for _, a := range c.Assertions {
			clauses = append(clauses, clauseOf(a))
		}
	} else if scenario != nil {
		for _, a := range scenario.Assertions {
			text := strings.TrimPrefix(a.String(), string(a.Class)+" of ")
			clauses = append(clauses, Clause{casefile.Kind(a.Class), text})
		}
	}
	return clauses
}

// Row is a card in a list.
type Row struct {
	Ref
	State      State    `json:"state"`
	Title      string   `json:"title"` // the start of the input, on one line
	Intent     string   `json:"intent"`
	Reasons    []Reason `json:"reasons"`
	Count      int      `json:"count"` // logged exchanges that it stands for
	Assertions []Clause `json:"assertions"`
	Scenario   bool     `json:"scenario"` // its contract is edited in its file
}

const titleWidth = 200

func (e *entry) row() Row {
	item, source := e.item, e.source()
	return Row{
		Ref: Ref{item.ID, e.version}, State: e.state, Title: display.Line(item.Text(), titleWidth), Intent: item.Intent,
		Reasons: explain(source.Reasons), Count: source.Count,
		Assertions: Contract(item.Case, item.Scenario), Scenario: item.Scenario != nil,
	}
}

func rowsOf(entries []*entry) []Row {
	rows := make([]Row, len(entries))
	for i, e := range entries {
		rows[i] = e.row()
	}
	return rows
}

// Card is all that a person needs to decide on one case. It holds every piece
// of logged text that the file holds, so a front end must show all of it before
// it lets the card be accepted.
type Card struct {
	Row
	Path        string          `json:"path"`
	History     []casefile.Turn `json:"history"` // a scenario's turns are all here
	Input       string          `json:"input"`
	Suggestion  string          `json:"suggestion"`   // the logged output; it may be wrong
	ToolCalls   []string        `json:"tool_calls"`   // as logged, in the form of a tool_called clause
	Entry       string          `json:"entry"`        // the log's id for the exchange
	Share       float64         `json:"share"`        // of the cached traffic; 0 if there is none
	IntentShare float64         `json:"intent_share"` // of the traffic, as last clustered

	Trial   Trial       `json:"trial"`
	Offers  []Offer     `json:"offers"`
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
	return s.card(e), nil
}

func (s *Session) card(e *entry) *Card {
	card := &Card{Row: e.row(), IntentShare: s.src.Shares[e.item.Intent], Path: e.item.Path, ToolCalls: []string{}, Offers: []Offer{}, Similar: []Precedent{}}
	c := e.item.Case
	if card.History, card.Input = Conversation(c, e.item.Scenario); c == nil {
		card.Trial = Trial{Warnings: []string{}, Outputs: []Output{}}
		return card
	}
	card.Suggestion, card.Entry = c.Suggestion, c.Source.Entry
	for _, call := range c.Source.ToolCalls {
		card.ToolCalls = append(card.ToolCalls, strings.TrimSpace(call.Name+" "+string(call.Args)))
	}
	card.Trial = try(c, c.Assertions, s.logged(c))
	if total := s.outputs.exchanges; total >= card.Count && total > 0 {
		card.Share = float64(card.Count) / float64(total)
	}
	card.Offers, card.Similar, card.Typing = s.golden.offers(c), s.golden.similar(c), s.readTyping(c.ID)
	return card
}

// Conversation returns what is said in a case or a scenario, whichever is not nil. A scenario is all history.
func Conversation(c *casefile.Case, scenario *scenarios.Scenario) (history []casefile.Turn, input string) {
	if c != nil {
		return append([]casefile.Turn{}, c.History...), c.Input
	}
	turns := make([]casefile.Turn, len(scenario.Turns))
	for i, turn := range scenario.Turns {
		role := fmt.Sprintf("step %d: user %s, session %s", i+1, turn.UserID, turn.SessionID)
		for _, field := range slices.Sorted(maps.Keys(turn.Plants)) {
			role += fmt.Sprintf(", plants %s = %s", field, turn.Plants[field])
		}
		turns[i] = casefile.Turn{Role: role, Content: turn.Say}
	}
	return turns, ""
}
