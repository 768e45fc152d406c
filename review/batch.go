package review

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
)

// Batch is what a signature would cover.
type Batch struct {
	Token    string   `json:"token"` // changes if anything in the batch does
	Accepted []Signee `json:"accepted"`
	Rejected []Row    `json:"rejected"`
	Lapsed   []Lapse  `json:"lapsed"` // cards that were decided, and have left the batch
	Left     int      `json:"left"`   // cards that are skipped or still open
}

// Signee is an accepted card, with whatever is doubtful about its contract.
type Signee struct {
	Row
	Warnings []string   `json:"warnings"`
	Personal []Personal `json:"personal"`
	Good     int        `json:"good"` // how many examples of each grade it has
	Bad      int        `json:"bad"`
}

// Lapse is a card that has left the batch.
type Lapse struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	Why   string `json:"why"`
}

// Empty reports whether no card is accepted or rejected.
func (b *Batch) Empty() bool { return len(b.Accepted)+len(b.Rejected) == 0 }

// Batch returns the decisions that stand. One whose file has changed since does not.
func (s *Session) Batch() (*Batch, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.batch()
}

func (q *queue) batch() (*Batch, error) {
	for _, e := range slices.Clone(q.entries) {
		if State(e.decision.State).decided() {
			if _, err := q.current(e.item.ID); err != nil && !errors.Is(err, ErrNoCard) {
				return nil, err
			}
		}
	}
	b := &Batch{Accepted: []Signee{}, Rejected: []Row{}, Lapsed: append([]Lapse{}, q.gone...)}
	token := sha256.New()
	for _, e := range q.entries {
		switch {
		case e.state == Accepted:
			b.Accepted = append(b.Accepted, q.signee(e))
		case e.state == Rejected:
			b.Rejected = append(b.Rejected, e.row())
		case e.lapsed():
			b.Lapsed = append(b.Lapsed, Lapse{e.item.ID, e.row().Title, "it changed after you decided on it"})
		}
		if e.state.decided() {
			fmt.Fprintln(token, e.item.ID, e.version, e.state)
		}
	}
	b.Token = hex.EncodeToString(token.Sum(nil))
	b.Left = len(q.entries) - len(b.Accepted) - len(b.Rejected)
	return b, nil
}

func (q *queue) signee(e *entry) Signee {
	trial := emptyTrial()
	if c := e.item.Case; c != nil {
		trial = q.try(e, c, q.evidence(c))
	}
	signee := Signee{Row: e.row(), Warnings: trial.Warnings, Personal: trial.Personal}
	for _, output := range trial.Outputs {
		switch output.Grade {
		case Good:
			signee.Good++
		case Bad:
			signee.Bad++
		}
	}
	return signee
}
