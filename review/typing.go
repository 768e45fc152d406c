package review

import (
	"slices"

	"goldset/casefile"
	"goldset/internal/reviewing"
)

// Typing is an assertion that a person is in the middle of typing.
type Typing struct {
	Clause
	Replaces int `json:"replaces"` // the index of the clause being edited, or -1 for a new one
	// Was is the clause being edited. If it is set, it counts in place of Replaces, since a file can change meanwhile.
	Was *Clause `json:"was,omitempty"`
}

// Into returns a contract with the typed clause in its place, or at the end if that place is gone.
func (t Typing) Into(contract []Clause) []Clause {
	edited := append([]Clause{}, contract...)
	if t.Was != nil {
		t.Replaces = slices.Index(contract, *t.Was)
	}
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
	if err := e.editable(); err != nil {
		return Trial{}, err
	}
	c := *e.item.Case
	if typing == nil || typing.Value == "" {
		return s.try(e, &c, s.evidence(&c)), reviewing.Typings(s.ws).Drop(id)
	}
	assertions, malformed := parse(typing.Into(clausesOf(c.Assertions)), c.Assertions)
	if malformed == nil {
		c.Assertions = assertions
	}
	trial := s.try(e, &c, s.evidence(&c))
	if malformed != nil {
		trial.Malformed = malformed.Error()
	}
	draft := reviewing.Typing{Kind: typing.Kind, Value: s.redactor.Text(typing.Value), Replaces: typing.Replaces}
	if typing.Was != nil {
		draft.Was = s.redactor.Text(typing.Was.String())
	}
	return trial, reviewing.Typings(s.ws).Put(id, draft)
}

// typing returns what was left half typed on a case, or nil.
func (q *queue) typing(c *casefile.Case) *Typing {
	draft, found := reviewing.Typings(q.ws).Get(c.ID)
	if !found {
		return nil
	}
	typing := &Typing{Clause: Clause{draft.Kind, draft.Value}, Replaces: draft.Replaces}
	contract := clausesOf(c.Assertions)
	if draft.Was != "" {
		typing.Replaces = slices.IndexFunc(contract, func(clause Clause) bool { return clause.String() == draft.Was })
	}
	if typing.Replaces >= 0 && typing.Replaces < len(contract) {
		typing.Was = &contract[typing.Replaces]
	}
	return typing
}
