// Package logs reads an LLM product's logs, in whatever shape its stack exports
// them, as records. What it returns is not redacted and must not be stored.
package logs

import (
	"cmp"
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

// Record is one exchange between a user and the product.
type Record struct {
	ID        string              `json:"id,omitempty"`
	Input     string              `json:"input"`
	Output    string              `json:"output"`
	History   []casefile.Turn     `json:"history,omitempty"`
	ToolCalls []casefile.ToolCall `json:"tool_calls,omitempty"`
	Time      time.Time           `json:"timestamp,omitzero"`
	Signals   Signals             `json:"signals"`
	Note      string              `json:"note,omitempty"` // an error message, or a user's comment
	Count     int                 `json:"count"`          // how many exchanges it stands for; at least 1
}

// Complete adds to r what another account of the same exchange knows and r does not.
func (r *Record) Complete(other *Record) {
	r.Signals.ThumbsDown = r.Signals.ThumbsDown || other.Signals.ThumbsDown
	r.Signals.Escalated = r.Signals.Escalated || other.Signals.Escalated
	r.Signals.Error = r.Signals.Error || other.Signals.Error
	r.Signals.Safety = r.Signals.Safety || other.Signals.Safety
	r.Signals.Cost = cmp.Or(r.Signals.Cost, other.Signals.Cost)
	r.Output, r.Note = cmp.Or(r.Output, other.Output), cmp.Or(r.Note, other.Note)
	r.Count = max(r.Count, other.Count)
	if len(r.ToolCalls) == 0 {
		r.ToolCalls = other.ToolCalls
	}
}

// Entry is a record as a log gave it, with what tells it from its like.
type Entry struct {
	Record
	Log    int    // which of the files read it came from, counting from 0
	Party  string // the user or session, if the log names one
	Traced bool   // the ID is a trace's, so it alone identifies the exchange
	Case   bool   // it is a line of goldset's own export, and the ID is a case's
}
