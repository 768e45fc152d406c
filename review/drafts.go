package review

import (
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"goldset/internal/base/files"
	"goldset/internal/traffic/redact"
	"goldset/internal/workspace"
)

// Drafts lie in the cache, a small file for each card, so that saving one costs
// the same however many there are, and two sessions do not overwrite each other's.
const (
	draftFolder  = "review"
	decisionFile = ".decision"
	typingFile   = ".typing"
)

// Typing is an assertion that a person is in the middle of typing.
type Typing struct {
	Clause
	Replaces int `json:"replaces"` // the index of the clause being edited, or -1 for a new one
}

// Into returns a contract with the typed clause in its place.
func (t Typing) Into(contract []Clause) []Clause {
	edited := append([]Clause{}, contract...)
	if t.Replaces < 0 || t.Replaces >= len(edited) {
		return append(edited, t.Clause)
	}
	edited[t.Replaces] = t.Clause
	return edited
}

// Type keeps what is being typed on a card, redacted, for the next session; nil
// or an empty value drops it. It returns how the contract would fare with it.
func (s *Session) Type(id string, typing *Typing) (Trial, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	e, err := s.current(id)
	if err != nil {
		return Trial{}, err
	}
	c, err := editable(e)
	if err != nil {
		return Trial{}, err
	}
	if typing == nil || typing.Value == "" {
		return try(c, c.Assertions, s.logged(c)), s.dropDraft(id, typingFile)
	}
	contract, err := parse(typing.Into(Contract(c, nil)))
	if err != nil { // half a pattern, or half an object
		contract = c.Assertions
	}
	kept := *typing
	kept.Value = s.redactor.Text(kept.Value)
	return try(c, contract, s.logged(c)), s.writeDraft(id, typingFile, kept)
}

// RedactDrafts puts what was left half typed through a redactor, and has it
// follow the cards that got a new id. Their decisions lapse, as their text changed.
func RedactDrafts(ws *workspace.Workspace, redactor *redact.Redactor, renamed map[string]string) error {
	s := &Session{ws: ws}
	ids, err := s.drafted(typingFile)
	for _, id := range ids {
		if typing := s.readTyping(id); typing != nil {
			typing.Value = redactor.Text(typing.Value)
			err = errors.Join(err, s.writeDraft(cmp.Or(renamed[id], id), typingFile, typing))
		}
	}
	for old := range renamed {
		err = errors.Join(err, s.dropDraft(old, decisionFile), s.dropDraft(old, typingFile))
	}
	return err
}

func (s *Session) readTyping(id string) *Typing {
	var typing Typing
	if !s.readDraft(id, typingFile, &typing) {
		return nil
	}
	return &typing
}

func (s *Session) readDecisions() (map[string]decision, error) {
	ids, err := s.drafted(decisionFile)
	decided := make(map[string]decision, len(ids))
	for _, id := range ids {
		var d decision
		if s.readDraft(id, decisionFile, &d) && (d.State == Accepted || d.State == Rejected) {
			decided[id] = d
		}
	}
	return decided, err
}

// record makes a decision the entry's, on disk first.
func (s *Session) record(e *entry, d decision) (err error) {
	if d.State == Accepted || d.State == Rejected {
		err = s.writeDraft(e.item.ID, decisionFile, d)
	} else {
		err = s.dropDraft(e.item.ID, decisionFile)
	}
	if err == nil {
		e.decide(d)
	}
	return err
}

func (s *Session) draftPath(id, kind string) string {
	return filepath.Join(s.ws.File(workspace.Cache, draftFolder), id+kind)
}

func (s *Session) drafted(kind string) (ids []string, err error) {
	entries, err := os.ReadDir(s.ws.File(workspace.Cache, draftFolder))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		if id, ok := strings.CutSuffix(entry.Name(), kind); ok {
			ids = append(ids, id)
		}
	}
	return ids, err
}

// readDraft takes a damaged draft for none, which at worst has a card decided again.
func (s *Session) readDraft(id, kind string, into any) bool {
	data, err := os.ReadFile(s.draftPath(id, kind))
	return err == nil && json.Unmarshal(data, into) == nil
}

func (s *Session) writeDraft(id, kind string, draft any) error {
	if _, err := s.ws.Private(workspace.Cache); err != nil {
		return err
	}
	data, err := json.Marshal(draft)
	if err != nil {
		return err
	}
	return files.Write(s.draftPath(id, kind), data)
}

func (s *Session) dropDraft(id, kind string) error {
	return files.Remove(s.draftPath(id, kind))
}
