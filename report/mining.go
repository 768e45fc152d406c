package report

import "goldset/casefile"

// Intent is one thing that users ask for.
type Intent struct {
	Name        string   `json:"name"`
	Description string   `json:"description,omitempty"`
	Share       float64  `json:"share"` // of the traffic, without pleasantries
	Keywords    []string `json:"keywords"`
	// Formerly are its earlier names, and those of the intents that it took in.
	// A case that has one of them belongs to it.
	Formerly []string `json:"formerly,omitempty"`
	Chosen   bool     `json:"-"` // a person named it
	Merged   bool     `json:"-"` // a person made it of several
}

// Clustering is the intents of the traffic.
type Clustering struct {
	Records      int      `json:"records"`         // exchanges
	Distinct     int      `json:"distinct"`        // different requests among them
	Pleasantries int      `json:"pleasantries"`    // exchanges that ask for nothing, and count in no share
	Unplaced     float64  `json:"unplaced"`        // the share that resembles no intent
	Intents      []Intent `json:"intents"`         // busiest first
	Tools        []string `json:"tools,omitempty"` // that the system called, the most called first
}

// Selection is the candidates that were put in the inbox.
type Selection struct {
	Budget  int `json:"budget"`
	Intents int `json:"intents"`
	// Signals is false if no record bears a signal, so that only frequency-based mining was possible.
	Signals bool            `json:"signals"`
	Cases   []casefile.Case `json:"cases"`
}

// Failure is a request that went wrong, together with its near duplicates.
type Failure struct {
	ID      string          `json:"id"`              // of its case, which it may not have yet
	Entry   string          `json:"entry,omitempty"` // the log's own id
	Turn    int             `json:"turn,omitempty"`  // which of the user's messages, counting from 1
	Input   string          `json:"input"`
	History []casefile.Turn `json:"history,omitempty"`
	Output  string          `json:"output"`
	Intent  string          `json:"intent"`
	Signals []string        `json:"signals"`        // worst first
	Count   int             `json:"count"`          // exchanges
	Failed  int             `json:"failed"`         // of those, how many have a failure signal
	Cost    float64         `json:"cost,omitempty"` // of the dearest exchange
	Note    string          `json:"note,omitempty"` // the logged error or comment
	Pending bool            `json:"pending"`        // it has a case that is not golden yet
}

// Backlog is the failures that no golden case covers.
type Backlog struct {
	Signals  bool      `json:"signals"` // false if no record bears one
	Total    int       `json:"total"`   // including those beyond the limit
	Failures []Failure `json:"failures"`
	Added    int       `json:"added"` // to the inbox
}
