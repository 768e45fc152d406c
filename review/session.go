// Package review is a person's pass over the candidates of a set. The terminal
// and the browser are two faces of it.
//
// A [Session] deals cards, failures first. An edit goes to the case's own file
// at once. A decision is only a note in the cache, tied to the bytes that the
// file had when the person made it; nothing is golden, rejected or committed
// until [Session.Sign]. Every change names the version that the person saw, and
// fails with [ErrChanged] if the file is no longer that.
package review

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"sync"

	"goldset/internal/base/hint"
	"goldset/internal/traffic"
	"goldset/internal/traffic/corpus"
	"goldset/internal/traffic/redact"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/ledger"
	"goldset/internal/workspace"
)

// Reasons for which a step is refused.
var (
	ErrChanged       = ledger.ErrChanged
	ErrNoContract    = ledger.ErrNoContract
	ErrNoCard        = errors.New("is not waiting for review")
	ErrPersonalData  = errors.New("personal data")
	ErrNothingToUndo = errors.New("there is nothing to undo")
)

// Sources are the parts of a set that a session works on.
type Sources struct {
	Ledger  *ledger.Ledger
	Records func() (*corpus.Corpus, error) // the cached log
	Mask    Masker
	Shares  map[string]float64 // of the traffic, by intent
	IDs     []string           // if set, review these alone, golden or not
}

// Session is one review. It is safe for concurrent use.
type Session struct {
	src      Sources
	ws       *workspace.Workspace
	redactor *redact.Redactor

	mu        sync.Mutex
	queue     []*entry
	byID      map[string]*entry
	hidden    int    // candidates in the locked holdout
	lockStamp string // tells when the holdout's lock has changed
	steps     []step
	golden    *precedents
	outputs   *outputs // nil until a card needs them
}

// Open starts a session, with the decisions that an earlier one left unsigned.
func Open(src Sources) (*Session, error) {
	s := &Session{src: src, ws: src.Ledger.Workspace}
	var err error
	if s.redactor, err = traffic.Redactor(s.ws); err != nil {
		return nil, err
	}
	named, err := s.ws.Lookup(src.IDs...)
	if err != nil {
		return nil, err
	}
	s.src.IDs = nil
	for _, item := range named {
		s.src.IDs = append(s.src.IDs, item.ID)
	}
	return s, s.load()
}

// Reload looks again for cards that other programs have added or taken away.
func (s *Session) Reload() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.load()
}

func (s *Session) load() error {
	stamp := s.stampOfLock()
	items, err := s.ws.Items()
	if err != nil {
		return err
	}
	report, err := gate.Check(s.ws.Place, gate.Options{})
	if err != nil {
		return err
	}
	decided, err := s.readDecisions()
	if err != nil {
		return err
	}
	before := s.byID
	s.queue, s.byID, s.hidden, s.lockStamp, s.outputs = nil, map[string]*entry{}, 0, stamp, nil
	for _, item := range items {
		if named := s.src.IDs != nil; named && !slices.Contains(s.src.IDs, item.ID) || !named && report.IsGolden(item) {
			continue
		}
		if report.Trust.Hides(item) {
			s.hidden++
			continue
		}
		e := &entry{decision: decided[item.ID]}
		if old := before[item.ID]; old != nil && old.decision.State == Skipped {
			e.decision = old.decision
		}
		e.hold(item)
		s.queue, s.byID[item.ID] = append(s.queue, e), e
	}
	slices.SortFunc(s.queue, func(a, b *entry) int {
		p, q := a.source(), b.source()
		return cmp.Or(cmp.Compare(gravity(q.Reasons), gravity(p.Reasons)), cmp.Compare(q.Count, p.Count),
			cmp.Compare(a.item.Intent, b.item.Intent), cmp.Compare(a.item.ID, b.item.ID))
	})
	s.golden = newPrecedents(report, s.queue)
	return nil
}

func (s *Session) stampOfLock() string {
	info, err := os.Stat(s.ws.File(workspace.LockFile))
	if err != nil {
		return ""
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano())
}

// followLock starts afresh if the holdout was locked or rotated meanwhile, so that its text stays hidden.
func (s *Session) followLock() error {
	if s.stampOfLock() == s.lockStamp {
		return nil
	}
	return s.load()
}

// current returns a card's entry with its file as it is on disk now.
func (s *Session) current(id string) (*entry, error) {
	if err := s.followLock(); err != nil {
		return nil, err
	}
	if e := s.byID[id]; e != nil {
		item, err := s.ws.ReadItem(e.item.Path)
		switch {
		case err != nil && !errors.Is(err, fs.ErrNotExist):
			return nil, err
		case err == nil && item.ID == id && item.Tier == e.item.Tier && item.Role == e.item.Role:
			e.hold(item)
			return e, nil
		}
		// It was moved, confirmed or dropped by another program.
		if err := s.load(); err != nil {
			return nil, err
		}
	}
	if e := s.byID[id]; e != nil {
		return e, nil
	}
	return nil, fmt.Errorf("case %s %w", id, ErrNoCard)
}

// seen is [Session.current] for a change: the file must be the one that the person saw.
func (s *Session) seen(ref Ref) (*entry, error) {
	e, err := s.current(ref.ID)
	if err == nil && e.version != ref.Version {
		return nil, hint.With(fmt.Errorf("%s has %w", e.item.Path, ErrChanged), "nothing was overwritten; look at the card again")
	}
	return e, err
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
	p := Progress{Total: len(s.queue), Hidden: s.hidden}
	for _, e := range s.queue {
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

// State returns where a card stood when it was last read, or "" if there is no such card.
func (s *Session) State(id string) State {
	s.mu.Lock()
	defer s.mu.Unlock()
	if e := s.byID[id]; e != nil {
		return e.state
	}
	return ""
}
