package logs

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"time"

	"goldset/casefile"
)

// Signals are what a log says about how an exchange went.
type Signals struct {
	ThumbsDown bool    `json:"thumbs_down"`
	Escalated  bool    `json:"escalated"`
	Error      bool    `json:"error"`
	Safety     bool    `json:"safety"`
	Cost       float64 `json:"cost"`
}

func (s *Signals) flags() [4]*bool { return [4]*bool{&s.ThumbsDown, &s.Escalated, &s.Error, &s.Safety} }

// add raises the flags that other has, and takes its cost if s has none.
func (s *Signals) add(other Signals) {
	s.ThumbsDown = s.ThumbsDown || other.ThumbsDown
	s.Escalated = s.Escalated || other.Escalated
	s.Error = s.Error || other.Error
	s.Safety = s.Safety || other.Safety
	s.Cost = cmp.Or(s.Cost, other.Cost)
}

// Record is one exchange between a user and the product.
type Record struct {
	ID        string              `json:"id,omitempty"`
	Turn      int                 `json:"turn,omitempty"` // which of the user's messages, counting from 1
	Input     string              `json:"input"`
	Output    string              `json:"output"`
	History   []casefile.Turn     `json:"history,omitempty"`
	ToolCalls []casefile.ToolCall `json:"tool_calls,omitempty"`
	Context   []casefile.Document `json:"context,omitempty"`
	Vars      json.RawMessage     `json:"vars,omitempty"` // an object: the application's other inputs
	Time      time.Time           `json:"timestamp,omitzero"`
	Signals   Signals             `json:"signals"`
	Note      string              `json:"note,omitempty"` // an error message, or a user's comment
	Count     int                 `json:"count"`          // how many exchanges it stands for; at least 1

	// Remarks are what the product said on its way to the output.
	Remarks []Remark `json:"-"`
	// Continues means that the record before this one is an earlier turn of the same
	// conversation. Its History then begins with that record's, and shares its memory.
	Continues bool `json:"-"`
	// User is the user's id as logged. The redactor moves it into Hidden.
	User string `json:"-"`
	// Hidden is the redactor's own: keyed digests of the user's id and of the values that it hid.
	Hidden []byte `json:"-"`
}

// Remark is a text such as "One moment", and how many of the turn's calls came before it.
type Remark struct {
	Text  string
	Calls int
}

// Turns returns the exchange as the history of a later turn has it.
func (r *Record) Turns() []casefile.Turn { return r.appendTurns(nil) }

func (r *Record) appendTurns(turns []casefile.Turn) []casefile.Turn {
	if r.Input != "" {
		turns = append(turns, casefile.Turn{Role: user, Content: r.Input})
	}
	return r.appendAnswer(turns)
}

func (r *Record) appendAnswer(turns []casefile.Turn) []casefile.Turn {
	done := 0
	say := func(text string, upTo int) {
		turn := casefile.Turn{Role: assistant, Content: text}
		if upTo > done {
			turn.ToolCalls = r.ToolCalls[done:upTo:upTo]
			done = upTo
		}
		if text != "" || turn.ToolCalls != nil {
			turns = append(turns, turn)
		}
	}
	for _, remark := range r.Remarks {
		say(remark.Text, min(remark.Calls, len(r.ToolCalls)))
	}
	say(r.Output, len(r.ToolCalls))
	return turns
}

// Case returns the unconfirmed case that a redacted record becomes.
func (r *Record) Case() casefile.Case {
	c := casefile.Case{
		Input: r.Input, History: r.History, Context: r.Context, Vars: r.Vars,
		Assertions: []casefile.Assertion{}, Tier: casefile.Unconfirmed,
		Suggestion: r.Output, Source: casefile.Source{Entry: r.ID, Turn: r.Turn},
	}
	for _, call := range r.ToolCalls {
		c.Source.ToolCalls = append(c.Source.ToolCalls, casefile.ToolCall{Name: call.Name, Args: call.Args})
		if len(call.Result) > 0 {
			c.ToolResults = append(c.ToolResults, call)
		}
	}
	c.ID = c.DerivedID()
	return c
}

// Complete adds to r what another account of the same exchange knows and r does not.
func (r *Record) Complete(other *Record) {
	r.Signals.add(other.Signals)
	r.Note = cmp.Or(r.Note, other.Note)
	r.User = cmp.Or(r.User, other.User)
	r.Count = max(r.Count, other.Count)
	if progress(other.ToolCalls) > progress(r.ToolCalls) {
		r.Output = cmp.Or(other.Output, r.Output)
		r.ToolCalls = other.ToolCalls
		r.Remarks = other.Remarks
	}
	r.Output = cmp.Or(r.Output, other.Output)
	if len(r.Context) == 0 {
		r.Context = other.Context
	}
	if len(r.Vars) == 0 {
		r.Vars = other.Vars
	}
	if !bytes.Contains(r.Hidden, other.Hidden) {
		r.Hidden = slices.Concat(r.Hidden, other.Hidden)
	}
}

// progress counts calls and their results.
func progress(calls []casefile.ToolCall) int {
	steps := len(calls)
	for _, call := range calls {
		if call.Result != nil {
			steps++
		}
	}
	return steps
}

// Entry is a record as a log gave it.
type Entry struct {
	Record
	Origin
}

// Origin is what tells a record from its like.
type Origin struct {
	Log      int    // which of the files read it came from, counting from 0
	Row      int    // its place among the rows of all those files
	Party    string // the session or else the user, if the log names one
	FirstID  string // that of the turn's first model call, if it took several
	Traced   bool   // the ID is a trace's, so it alone identifies the exchange
	Exported bool   // it is a line of goldset's own export, and the ID is a case's
}

// textBytes is the size of a record without its history.
func (r *Record) textBytes() int {
	n := len(r.ID) + len(r.Input) + len(r.Output) + len(r.Note) + callBytes(r.ToolCalls) + r.settingBytes()
	for _, remark := range r.Remarks {
		n += len(remark.Text)
	}
	return n
}

func (r *Record) settingBytes() int {
	n := len(r.Vars)
	for _, document := range r.Context {
		n += len(document.Text)
	}
	return n
}

func historyBytes(history []casefile.Turn) (n int) {
	for _, turn := range history {
		n += len(turn.Content) + callBytes(turn.ToolCalls)
	}
	return n
}

func callBytes(calls []casefile.ToolCall) (n int) {
	for _, call := range calls {
		n += len(call.Args) + len(call.Result)
	}
	return n
}
