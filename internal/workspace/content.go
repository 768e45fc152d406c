package workspace

import (
	"fmt"
	"strings"

	"goldset/casefile"
	"goldset/scenarios"
)

// Content is what goldset asks of a case or a scenario without knowing which it is.
type Content interface {
	Noun() string // "case" or "scenario"
	Marshal() []byte
	// Conversation returns the turns as a person reads them.
	Conversation() (history []casefile.Turn, input string)
	// Text returns what the user says: a case's input, or all of a scenario's turns.
	Text() string
	// History returns the turns that came before Text.
	History() []casefile.Turn
	// Given returns all that a runner is given, a line for each part.
	Given() []string
	// SignedText returns what a confirmation covers, as a file writes it.
	SignedText() string
	// Clauses returns the contract, an assertion a line.
	Clauses() []string
	// Rules returns those assertions that are of the kinds in package casefile.
	Rules() []casefile.Assertion
	// Tested reports whether the contract has examples.
	Tested() bool
	// Faults returns the ways in which the contract contradicts itself or an example.
	Faults() []casefile.Finding
}

type caseContent struct{ *casefile.Case }

func (c caseContent) Text() string                { return c.Input }
func (c caseContent) History() []casefile.Turn    { return c.Case.History }
func (c caseContent) Rules() []casefile.Assertion { return c.Assertions }
func (c caseContent) Tested() bool                { return len(c.Examples) > 0 }

func (c caseContent) Given() []string {
	lines := append(turnLines(c.History()), c.Input)
	for _, document := range c.Context {
		lines = append(lines, strings.TrimSpace("context "+document.ID)+": "+document.Text)
	}
	if len(c.Vars) > 0 {
		lines = append(lines, "vars: "+string(c.Vars))
	}
	return append(lines, callLines(c.ToolResults)...)
}

func (c caseContent) SignedText() string {
	signed := casefile.Case{
		ID: c.ID, Input: c.Input, History: c.History(), Context: c.Context, Vars: c.Vars,
		ToolResults: c.ToolResults, Assertions: c.Assertions,
	}
	return string(signed.Marshal())
}

type scenarioContent struct{ *scenarios.Scenario }

func (scenarioContent) History() []casefile.Turn    { return nil }
func (scenarioContent) Rules() []casefile.Assertion { return nil }
func (scenarioContent) Tested() bool                { return false }
func (scenarioContent) Faults() []casefile.Finding  { return nil }
func (s scenarioContent) SignedText() string        { return string(s.Marshal()) }

func (s scenarioContent) Text() string {
	said := make([]string, len(s.Turns))
	for i, turn := range s.Turns {
		said[i] = turn.Say
	}
	return strings.Join(said, "\n")
}

func (s scenarioContent) Given() []string {
	turns, _ := s.Conversation()
	return turnLines(turns)
}

func turnLines(turns []casefile.Turn) (lines []string) {
	for _, turn := range turns {
		lines = append(lines, callLines(turn.ToolCalls)...)
		lines = append(lines, turn.Role+": "+turn.Content)
	}
	return lines
}

func callLines(calls []casefile.ToolCall) (lines []string) {
	for _, call := range calls {
		lines = append(lines, fmt.Sprintf("%s → %s", call, call.Result))
	}
	return lines
}
