// Package casefile defines a case, reads and writes its YAML file, and judges
// an output against its assertions.
//
// It knows nothing of trust: a [Case] only claims a [Tier], and the gate
// decides whether a signature backs that claim.
package casefile

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
)

// Tier is who a file says confirmed it.
type Tier string

// The trust tiers.
const (
	Unconfirmed     Tier = "unconfirmed"
	HumanConfirmed  Tier = "human_confirmed"
	OracleConfirmed Tier = "oracle_confirmed"
)

// Confirmed reports whether the tier claims a confirmation.
func (t Tier) Confirmed() bool { return t == HumanConfirmed || t == OracleConfirmed }

// Role is the part of the split that a case belongs to. It is empty until assigned.
type Role string

// The roles.
const (
	Dev        Role = "dev"
	Regression Role = "regression"
	Holdout    Role = "holdout"
)

// Roles lists every role, in the order in which reports show them.
var Roles = []Role{Dev, Regression, Holdout}

// Turn is one message of a conversation. An assistant's turn holds the calls
// that it made before it answered.
type Turn struct {
	Role      string     `json:"role"`
	Content   string     `json:"content"`
	ToolCalls []ToolCall `json:"tool_calls,omitempty"`
}

// Equal reports whether two turns say and call the same.
func (t Turn) Equal(other Turn) bool {
	return t.Role == other.Role && t.Content == other.Content &&
		slices.EqualFunc(t.ToolCalls, other.ToolCalls, ToolCall.Equal)
}

// ToolCall is a call that a system made, or is expected to make. Args and
// Result are JSON text, so that numbers keep every digit.
type ToolCall struct {
	Name   string          `json:"name"`
	Args   json.RawMessage `json:"args,omitempty"`
	Result json.RawMessage `json:"result,omitempty"`
}

// Equal reports whether two calls are the same, byte for byte.
func (c ToolCall) Equal(other ToolCall) bool {
	return c.Name == other.Name && bytes.Equal(c.Args, other.Args) && bytes.Equal(c.Result, other.Result)
}

// String returns the call's name and arguments.
func (c ToolCall) String() string { return strings.TrimSpace(c.Name + " " + string(c.Args)) }

// Document is a text that was retrieved for the system to answer from.
type Document struct {
	ID   string `json:"id,omitempty"`
	Text string `json:"text"`
}

// Source says which logged traffic a case came from, and why it was picked.
type Source struct {
	Entry     string     `json:"entry,omitempty"`
	Turn      int        `json:"turn,omitempty"` // which of the user's messages, counting from 1
	Count     int        `json:"count,omitempty"`
	Reasons   []string   `json:"reasons,omitempty"`
	ToolCalls []ToolCall `json:"tool_calls,omitempty"` // as logged; never the expectation
}

// Merged returns s with the count and the reasons of other added to it.
func (s Source) Merged(other Source) Source {
	s.Count += other.Count
	for _, reason := range other.Reasons {
		if !slices.Contains(s.Reasons, reason) {
			s.Reasons = append(slices.Clip(s.Reasons), reason)
		}
	}
	return s
}

// Case is what a system is given, and the contract that its answer must meet.
type Case struct {
	ID string `json:"id"`

	// A runner is given these, or judged by them, so a confirmation signs them.
	Input       string          `json:"input"`
	History     []Turn          `json:"history,omitempty"`
	Context     []Document      `json:"context,omitempty"`
	Vars        json.RawMessage `json:"vars,omitempty"`         // an object: the application's other inputs
	ToolResults []ToolCall      `json:"tool_results,omitempty"` // what tools gave in this turn, for a replay
	Assertions  []Assertion     `json:"assertions"`

	Examples   []Example `json:"examples,omitempty"` // graded answers: the contract's own tests
	Tier       Tier      `json:"trust_tier"`
	Role       Role      `json:"set_role,omitempty"`
	Intent     string    `json:"intent,omitempty"`
	Tags       []string  `json:"tags,omitempty"`
	Note       string    `json:"note,omitempty"`
	Suggestion string    `json:"suggestion,omitempty"` // the logged output; never the expectation
	Source     Source    `json:"source,omitzero"`
}

// New returns an unconfirmed case with the id that its text gives it.
func New(input string, history []Turn) Case {
	return Case{ID: NewID(input, history), Input: input, History: history, Assertions: []Assertion{}, Tier: Unconfirmed}
}

// Logged returns what the logged system did with the case.
func (c *Case) Logged() Result { return Result{Output: c.Suggestion, ToolCalls: c.Source.ToolCalls} }

// Noun returns "case".
func (c *Case) Noun() string { return "case" }

// Conversation returns the history and the input.
func (c *Case) Conversation() (history []Turn, input string) { return c.History, c.Input }

// Clauses returns each assertion as a line of text.
func (c *Case) Clauses() []string {
	lines := make([]string, len(c.Assertions))
	for i, a := range c.Assertions {
		lines[i] = a.String()
	}
	return lines
}

// Marshal is [Marshal] as a method.
func (c *Case) Marshal() []byte { return Marshal(c) }
