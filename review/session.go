// Package review is a person's pass over the candidates of a set, and over the
// failures of its latest run. Packages tui and web are its front ends.
//
// The goldset package's Set.Review opens a [Session], which deals cards, failures
// first. An edit goes to the case's own file at once. A decision is only a note in
// the cache, tied to the bytes that the file had when the person made it; nothing
// is golden, rejected or committed until [Session.Sign]. Every change names the
// version that the person saw, and fails with [ErrChanged] if the file is no longer that.
package review

import (
	"errors"
	"sync"
	"time"

	"goldset/internal/reviewing"
	"goldset/internal/traffic/redact"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/holdout"
	"goldset/internal/trust/ledger"
	"goldset/internal/workspace"
)

// Reasons for which a step is refused.
var (
	ErrChanged       = ledger.ErrChanged
	ErrNoContract    = ledger.ErrNoContract
	ErrBadContract   = ledger.ErrBadContract
	ErrNotShown      = ledger.ErrNotShown
	ErrNoCard        = errors.New("is no longer waiting for review")
	ErrPersonalData  = errors.New("personal data")
	ErrNothingToUndo = errors.New("there is nothing to undo")
)

// Session is one review. It is safe for concurrent use.
type Session struct {
	*queue
	window string
}

// A queue is the cards of a review, which all its windows share.
type queue struct {
	src reviewing.Sources
	ws  *workspace.Workspace

	mu       sync.Mutex
	redactor *redact.Redactor
	head     *gate.Report
	holdout  *holdout.View
	entries  []*entry
	byID     map[string]*entry
	hidden   int      // candidates in the locked holdout
	broken   []string // why files could not be read
	gone     []Lapse  // decided cards that another program took away
	peers    *peers
	steps    map[string][]step // to undo, by window

	stamps       stamps // as when the queue was loaded
	branchesRead time.Time
}

// The root package opens a session through this variable, so that no exported function takes internal types.
func init() {
	reviewing.Open = func(src reviewing.Sources) (any, error) { return open(src) }
}

// open starts a session, with the decisions that an earlier one left unsigned.
func open(src reviewing.Sources) (*Session, error) {
	q := &queue{src: src, ws: src.Ledger.Workspace, steps: map[string][]step{}}
	named, err := q.ws.Lookup(src.IDs...)
	if err != nil {
		return nil, err
	}
	q.src.IDs = nil
	for _, item := range named {
		q.src.IDs = append(q.src.IDs, item.ID)
	}
	return &Session{queue: q}, q.load()
}

// Window returns the same review with its own steps to undo, for one of several tabs.
func (s *Session) Window(name string) *Session { return &Session{s.queue, name} }

// Reload looks again for cards that other programs have added or taken away.
func (s *Session) Reload() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.load()
}

// Progress counts a session's cards.
type Progress struct {
	Total    int `json:"total"`
	Accepted int `json:"accepted"`
	Rejected int `json:"rejected"`
	Skipped  int `json:"skipped"`
	Hidden   int `json:"hidden"` // in the locked holdout, and not among the total
}

// Progress returns how far the review has come.
func (s *Session) Progress() Progress {
	s.mu.Lock()
	defer s.mu.Unlock()
	p := Progress{Total: len(s.entries), Hidden: s.hidden}
	for _, e := range s.entries {
		switch e.state {
		case Accepted:
			p.Accepted++
		case Rejected:
			p.Rejected++
		case Skipped:
			p.Skipped++
		}
	}
	return p
}

// Broken says, for each file that is left out because it cannot be read, where and why.
func (s *Session) Broken() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return append([]string{}, s.broken...)
}

// State returns where a card stood when it was last read, or "" if there is no such card.
func (s *Session) State(id string) State {
	s.mu.Lock()
	defer s.mu.Unlock()
	if e := s.byID[id]; e != nil {
		return e.state
	}
	return ""
}
