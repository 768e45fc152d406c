package review

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"

	"goldset/internal/base/hint"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/ledger"
)

// Batch is what a signature would cover.
type Batch struct {
	Token    string   `json:"token"` // changes if anything in the batch does
	Accepted []Signee `json:"accepted"`
	Rejected []Row    `json:"rejected"`
	Left     int      `json:"left"` // cards that are skipped or still open
}

// Signee is an accepted card, with whatever is doubtful about its contract.
type Signee struct {
	Row
	Warnings []string `json:"warnings"`
}

// Empty reports whether no card is accepted or rejected.
func (b *Batch) Empty() bool { return len(b.Accepted)+len(b.Rejected) == 0 }

// Batch returns the decisions that stand. One whose file has changed since does not.
func (s *Session) Batch() (*Batch, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.batch()
}

func (s *Session) batch() (*Batch, error) {
	b, token := &Batch{Accepted: []Signee{}, Rejected: []Row{}}, sha256.New()
	for _, queued := range slices.Clone(s.queue) {
		if queued.state != Accepted && queued.state != Rejected {
			continue
		}
		e, err := s.current(queued.item.ID)
		switch {
		case errors.Is(err, ErrNoCard):
			continue
		case err != nil:
			return nil, err
		case e.state == Accepted:
			signee := Signee{e.row(), []string{}}
			if c := e.item.Case; c != nil {
				signee.Warnings = try(c, c.Assertions, s.logged(c)).Warnings
			}
			b.Accepted = append(b.Accepted, signee)
		case e.state == Rejected:
			b.Rejected = append(b.Rejected, e.row())
		}
		fmt.Fprintln(token, e.item.ID, e.version, e.state)
	}
	b.Token, b.Left = hex.EncodeToString(token.Sum(nil)), len(s.queue)-len(b.Accepted)-len(b.Rejected)
	return b, nil
}

// Result says what became of a batch. After an error it holds the part that was done.
type Result struct {
	Confirmed ledger.Outcome `json:"confirmed,omitzero"`
	Proposed  ledger.Outcome `json:"proposed,omitzero"`
	Rejected  ledger.Outcome `json:"rejected,omitzero"`
}

// Sign confirms the batch's accepted cards with one signature, drops its
// rejected ones, and commits. An oracle's key confirms as an oracle. It may ask
// for the key's passphrase on the terminal. If it fails, the decisions are kept.
func (s *Session) Sign(token string) (Result, error) {
	return s.finish(token, func(ids []string, r *Result) error {
		me, err := s.src.Ledger.Identity()
		if err != nil {
			return err
		}
		seen := make(map[string]string, len(ids))
		for _, id := range ids {
			seen[id] = s.byID[id].item.Digest
		}
		outcome, err := s.src.Ledger.Confirm(ledger.Confirmation{IDs: ids, Seen: seen, Oracle: me.Role == gate.Oracle})
		if err == nil {
			r.Confirmed = outcome
		}
		return err
	})
}

// Propose is [Session.Sign] for a person whose key may not confirm: the
// accepted cards are committed unconfirmed, for a pull request.
func (s *Session) Propose(token string) (Result, error) {
	return s.finish(token, func(ids []string, r *Result) error {
		outcome, err := s.src.Ledger.Propose(ids)
		if err == nil {
			r.Proposed = outcome
		}
		return err
	})
}

func (s *Session) finish(token string, commit func(accepted []string, r *Result) error) (r Result, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	b, err := s.batch()
	if err != nil {
		return r, err
	}
	if b.Token != token {
		return r, hint.With(fmt.Errorf("the batch has %w", ErrChanged), "nothing was signed; look at the summary again")
	}
	var accepted, rejected []string
	for _, card := range b.Accepted {
		accepted = append(accepted, card.ID)
	}
	for _, card := range b.Rejected {
		rejected = append(rejected, card.ID)
	}
	if len(accepted) > 0 {
		if err := commit(accepted, &r); err != nil {
			return r, err
		}
		err = s.retire(accepted)
	}
	if len(rejected) > 0 && err == nil {
		var outcome ledger.Outcome
		if outcome, err = s.src.Ledger.Reject(rejected); err == nil {
			r.Rejected, err = outcome, s.retire(rejected)
		}
	}
	return r, errors.Join(err, s.load())
}

// retire forgets the drafts of cards that have been committed.
func (s *Session) retire(ids []string) (err error) {
	s.steps = nil
	for _, id := range ids {
		err = errors.Join(err, s.dropDraft(id, decisionFile), s.dropDraft(id, typingFile))
	}
	s.src.IDs = slices.DeleteFunc(s.src.IDs, func(id string) bool { return slices.Contains(ids, id) })
	return err
}

// Signer is what a front end tells the person about their key.
type Signer struct {
	About   string `json:"about"`
	MaySign bool   `json:"may_sign"` // if not, accepted cards can only be proposed
}
