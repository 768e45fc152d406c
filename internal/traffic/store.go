// Package traffic owns what came in from logs and stays out of git: the cache of
// records, and the inbox. A [Store] gives them redacted by today's rules.
//
// When the rules change, or a value is masked, a pass redacts both again. A case's
// id comes from its redacted text, so the same conversation then gets a new one.
// Inbox candidates move to it. For a case or a rejection, whose id is fixed, the
// new id is noted so that it is not mined.
package traffic

import (
	"fmt"
	"strings"
	"sync"
	"sync/atomic"

	"goldset/internal/base/display"
	"goldset/internal/traffic/corpus"
	"goldset/internal/traffic/redact"
	"goldset/internal/workspace"
)

// Store is the way to a workspace's records and inbox. Each method first redacts
// them again if they are out of date, which takes a few small reads to tell.
type Store struct {
	Workspace *workspace.Workspace
	// Notice, Progress and Changed may be nil.
	Notice   func(message string)
	Progress func(stage string, done, total int64)
	// Changed brings up to date whatever else was made from the records. It is
	// called under the lock, and again if it or the pass was interrupted.
	Changed func(Change) error
	// Commit commits one file, since the hooks go by the committed config.
	Commit func(message, path string) error

	locked atomic.Bool // by this process, which has therefore caught up
	warned sync.Once
}

// Change says what a pass over the records and the inbox did.
type Change struct {
	Redactor *redact.Redactor
	Records  *corpus.Corpus    // as they are now
	FormerID string            // of the records before the pass, since dropping any gives them a new one
	NewRules bool              // if not, only inbox files that were edited by hand have changed
	Values   []string          // what has just been masked or forgotten; never to be stored
	Renamed  map[string]string // the new ids of inbox candidates, by their old ones
	Erased   []string          // the ids of cases that were made from a forgotten customer's records
	// Forgets reports whether a text holds a forgotten value, or is one that only forgotten records had.
	Forgets func(text string) bool
}

// Redactor returns the set's redactor. Ask again after masking or allowing a value.
func (s *Store) Redactor() (*redact.Redactor, error) { return Redactor(s.Workspace) }

// Records opens the cache.
func (s *Store) Records() (*corpus.Corpus, error) {
	if _, err := s.Inbox(); err != nil {
		return nil, err
	}
	return s.openRecords()
}

func (s *Store) openRecords() (*corpus.Corpus, error) {
	return corpus.Open(s.Workspace.File(workspace.Cache, "records"))
}

// Items is [workspace.Workspace.Items].
func (s *Store) Items(known ...*workspace.Item) ([]*workspace.Item, error) {
	w, err := s.Inbox()
	if err != nil {
		return nil, err
	}
	return w.Items(known...)
}

// Lookup is [workspace.Workspace.Lookup].
func (s *Store) Lookup(ids ...string) ([]*workspace.Item, error) {
	w, err := s.Inbox()
	if err != nil {
		return nil, err
	}
	return w.Lookup(ids...)
}

// Inbox returns the workspace, to read its inbox and its cache from.
func (s *Store) Inbox() (*workspace.Workspace, error) {
	if s.locked.Load() || !hasPrivateText(s.Workspace) {
		return s.Workspace, nil
	}
	st, current, err := s.state()
	if err != nil {
		return nil, err
	}
	if current {
		s.warnOfExposed(st)
		return s.Workspace, nil
	}
	unlock, err := s.Lock()
	if err != nil {
		return nil, err
	}
	unlock()
	return s.Workspace, nil
}

// Lock waits until nobody else is changing the cache or filling the inbox. It must not be taken twice.
func (s *Store) Lock() (unlock func(), err error) {
	release, err := s.Workspace.Lock()
	if err != nil {
		return nil, err
	}
	s.locked.Store(true)
	unlock = func() {
		s.locked.Store(false)
		release()
	}
	if err := s.catchUp(); err != nil {
		unlock()
		return nil, err
	}
	return unlock, nil
}

func (s *Store) state() (st state, current bool, err error) {
	fingerprint, err := Fingerprint(s.Workspace)
	st = readState(s.Workspace)
	return st, st.Fingerprint == fingerprint, err
}

// catchUp makes a pass if the rules have changed, or if the last one was interrupted.
func (s *Store) catchUp() error {
	if err := makeKey(s.Workspace); err != nil {
		return err
	}
	st, current, err := s.state()
	if err != nil {
		return err
	}
	if !current {
		p, err := s.redactByConfig(request{})
		if err != nil {
			return err
		}
		if p.Redacted.Records+p.Candidates > 0 {
			s.noticef("Redaction has changed, so %s and %s were redacted again.",
				display.Count(p.Redacted.Records, "cached record"), display.Count(p.Candidates, "inbox candidate"))
		}
		st = p.state
	}
	s.warnOfExposed(st)
	return nil
}

func (s *Store) warnOfExposed(st state) {
	s.warned.Do(func() {
		if ids := st.stillExposed(s.Workspace); len(ids) > 0 {
			s.noticef("warning: redaction would now hide something in %s outside the inbox: %s\n"+
				"`goldset mask ID...` hides it from now on, but git's history keeps what was committed.",
				display.Count(len(ids), "case"), strings.Join(ids, " "))
		}
	})
}

func (s *Store) noticef(format string, args ...any) {
	if s.Notice != nil {
		s.Notice(fmt.Sprintf(format, args...))
	}
}

func (s *Store) changed(c Change) error {
	if s.Changed == nil {
		return nil
	}
	return s.Changed(c)
}

func (s *Store) progress(stage string, done, total int) {
	if s.Progress != nil {
		s.Progress(stage, int64(done), int64(total))
	}
}
