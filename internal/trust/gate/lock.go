package gate

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"goldset/casefile"
	"goldset/internal/base/display"
	"goldset/internal/trust/signing"
	"goldset/report"
)

// The kinds of line in holdout.lock. A draft is the split before it is locked:
// it is not signed, and binds nobody.
const (
	EventDraft   = "draft"
	EventLock    = "lock"
	EventRotate  = "rotate"
	EventInspect = "inspect"
)

// Event is one line of holdout.lock: its kind, a JSON object and a signature.
// Each line stands alone, so their order does not matter and a merge keeps all.
type Event struct {
	Kind   string                     `json:"-"`
	By     string                     `json:"by,omitempty"`
	Time   string                     `json:"time,omitempty"`
	Reason string                     `json:"reason,omitempty"`
	Cases  []string                   `json:"cases,omitempty"` // that were inspected
	Round  int                        `json:"round,omitempty"` // a later round's roles win
	Roles  map[casefile.Role][]string `json:"roles,omitempty"`
	Set    string                     `json:"set,omitempty"`
	Signer string                     `json:"signer,omitempty"`
	Nonce  string                     `json:"nonce,omitempty"` // keeps like inspections on two branches apart
	Hash   string                     `json:"-"`
	Line   string                     `json:"-"`
	path   string
}

// Stamp implements [Statement].
func (e *Event) Stamp() Stamp {
	return Stamp{Noun: "the " + e.Kind + " line", Path: e.path, Hash: e.Hash, Signer: e.Signer, Time: e.Time}
}

// Acts implements [Statement].
func (e *Event) Acts(*Trust) []Act {
	if e.Kind == EventInspect {
		detail := fmt.Sprintf("%s (%s)", e.Reason, display.Count(len(e.Cases), "holdout case"))
		return []Act{{Kind: report.Inspected, Mentions: e.Cases, Detail: detail, Weakens: true}}
	}
	act := Act{Kind: report.Locked}
	if e.Kind == EventRotate {
		act.Kind = report.Rotated
	}
	var counts []string
	for _, role := range slices.Sorted(maps.Keys(e.Roles)) {
		act.Mentions = append(act.Mentions, e.Roles[role]...)
		counts = append(counts, fmt.Sprintf("%s %d", role, len(e.Roles[role])))
	}
	act.Detail = strings.Join(counts, ", ")
	return []Act{act}
}

// Outlives implements [Record]. The split always does, since dropping it would
// unlock the holdout. An inspection needs no keeping.
func (e *Event) Outlives(t *Trust, _ bool) bool {
	return e.Kind != EventInspect && t.Counts(e.Signer, e.Hash, casefile.HumanConfirmed)
}

// misfit lets anyone's inspection count, since owning up to one can do no harm.
func (e *Event) misfit(t *Trust) string {
	switch {
	case e.Set != t.Chain.ID():
		return "the line belongs to another set"
	case e.Kind == EventInspect && len(e.Roles) > 0:
		return "an inspection cannot assign roles"
	case e.Kind != EventInspect && !t.Chain.everLet(e.Signer, casefile.HumanConfirmed):
		return "the split is not signed by a human reviewer of this set"
	}
	return ""
}

// enter counts the split of a reviewer who has since been removed, perhaps while
// it was in a pull request, as a first lock: it can hide cases, but release none.
func (e *Event) enter(t *Trust) bool {
	t.Events = append(t.Events, e)
	round := e.Round
	if !t.Counts(e.Signer, e.Hash, casefile.HumanConfirmed) {
		round = min(round, 1)
	}
	if e.Kind != EventInspect {
		t.round = max(t.round, round)
	}
	for role, ids := range e.Roles {
		for _, id := range ids {
			t.assign(id, role, round)
		}
	}
	return true
}

func (e *Event) expendable() bool { return false }

// Unsigned returns the line without a signature.
func (e *Event) Unsigned() string {
	body, _ := json.Marshal(e) // plain strings and numbers cannot fail
	return e.Kind + " " + string(body)
}

// Sign completes the event and sets its Line.
func (e *Event) Sign(key *signing.Key, chain Chain) error {
	e.By = chain.NameOf(key.Fingerprint())
	e.Signer = key.Fingerprint()
	e.Set = chain.ID()
	e.Time = signing.Now()
	e.Nonce = rand.Text()[:8]
	signed := e.Unsigned()
	signature, err := key.SignInline([]byte(signed))
	if err != nil {
		return err
	}
	e.Hash = signing.Hash([]byte(signed))
	e.Line = signed + " " + signature
	return nil
}

func parseLockLine(path string, line []byte) (Record, error) {
	e, err := ParseEvent(string(line))
	if e == nil {
		return nil, err
	}
	e.path = path
	return e, nil
}

// ParseEvent reads a line and checks its signature, but not the signer's
// rights. A blank line, a comment or a draft gives nil.
func ParseEvent(line string) (*Event, error) {
	line = strings.TrimSpace(line)
	kind, _, _ := strings.Cut(line, " ")
	switch {
	case line == "" || line[0] == '#' || kind == EventDraft:
		return nil, nil
	case kind == "<<<<<<<" || kind == "=======" || kind == ">>>>>>>":
		return nil, errors.New("unresolved merge conflict")
	case kind != EventLock && kind != EventRotate && kind != EventInspect:
		return nil, errors.New("want a lock, rotate or inspect line")
	}
	end := max(strings.LastIndexByte(line, ' '), len(kind))
	signed := []byte(line[:end])
	e := &Event{Kind: kind, Line: line, Hash: signing.Hash(signed)}
	if json.Unmarshal(signed[len(kind):], e) != nil {
		return nil, errors.New("the line is damaged")
	}
	if signer, err := signing.VerifyInline(signed, strings.TrimSpace(line[end:])); err != nil || signer != e.Signer {
		return nil, errors.New("the signature does not match the line")
	}
	return e, nil
}
