package gate

import (
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"errors"
	"strings"

	"github.com/hiddeco/sshsig"

	"goldset/casefile"
	"goldset/internal/trust/signing"
)

// The kinds of line in holdout.lock. A draft is the split before it is locked:
// it is not signed, and binds nobody.
const (
	EventDraft   = "draft"
	EventLock    = "lock"
	EventRotate  = "rotate"
	EventInspect = "inspect"
)

// LockHeader starts holdout.lock.
const LockHeader = "# Signed, append-only lines. Resolve a merge conflict by keeping both sides.\n"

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
}

// Unsigned returns the line without a signature.
func (e *Event) Unsigned() string {
	body, _ := json.Marshal(e) // plain strings and numbers cannot fail
	return e.Kind + " " + string(body)
}

// Sign completes the event and sets its Line.
func (e *Event) Sign(key *signing.Key, chain Chain) error {
	e.By, e.Signer, e.Set, e.Time, e.Nonce = chain.NameOf(key.Fingerprint()), key.Fingerprint(), chain.ID(), signing.Now(), rand.Text()[:8]
	signed := e.Unsigned()
	signature, err := key.Sign([]byte(signed))
	if err != nil {
		return err
	}
	e.Hash, e.Line = signing.Hash([]byte(signed)), signed+" "+base64.StdEncoding.EncodeToString(signature.Marshal())
	return nil
}

// ParseEvent reads a line and checks its signature, but not the signer's
// rights. A blank line, a comment or a draft gives nil.
func ParseEvent(line string) (*Event, error) {
	line = strings.TrimSpace(strings.TrimPrefix(line, "\ufeff"))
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
	blob, err := base64.StdEncoding.DecodeString(strings.TrimSpace(line[end:]))
	if err != nil || json.Unmarshal(signed[len(kind):], e) != nil {
		return nil, errors.New("the line is damaged")
	}
	signature, err := sshsig.ParseSignature(blob)
	if err != nil {
		return nil, errors.New("the signature is damaged")
	}
	if signer, err := signing.Verify(signed, signature, signing.Namespace); err != nil || signer != e.Signer {
		return nil, errors.New("the signature does not match the line")
	}
	return e, nil
}
