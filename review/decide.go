package review

import (
	"errors"
	"fmt"

	"goldset/internal/base/hint"
	"goldset/internal/reviewing"
	"goldset/internal/traffic"
	"goldset/internal/trust/ledger"
)

// Decide accepts, rejects, skips or reopens a card.
func (s *Session) Decide(ref Ref, state State) (Row, error) {
	rows, err := s.DecideAll([]Ref{ref}, state)
	if err != nil {
		return Row{}, err
	}
	return rows[0], nil
}

// DecideAll is [Session.Decide] for several cards, as one step. If one is refused, none is decided.
func (s *Session) DecideAll(refs []Ref, state State) ([]Row, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	entries, unlock, err := s.lockSeen(refs)
	if err != nil {
		return nil, err
	}
	defer unlock()
	for _, e := range entries {
		if err := s.mayBecome(e, state); err != nil {
			return nil, err
		}
	}
	var done step
	defer func() { s.remember(done) }()
	for _, e := range entries {
		before := e.decision
		if err := s.record(e, reviewing.Decision{State: string(state), Version: e.version, Tier: e.item.Tier}); err != nil {
			return nil, err
		}
		done = append(done, cardChange{before: e.item, after: e.item, decision: before})
	}
	return rowsOf(entries), nil
}

// mayBecome refuses now what would otherwise fail the whole batch at the end.
func (q *queue) mayBecome(e *entry, state State) error {
	switch state {
	case Undecided, Skipped:
		return nil
	case Accepted:
		return q.mayAccept(e)
	case Rejected:
		if e.item.Tier.Confirmed() {
			return hint.With(fmt.Errorf("the %s %w", e.item.Noun(), ledger.ErrConfirmed),
				"skip it, or first run `goldset revoke %s --reason TEXT`", e.item.ID)
		}
		return nil
	}
	return fmt.Errorf("unknown state %q; want accepted, rejected, skipped or open", state)
}

func (q *queue) mayAccept(e *entry) error {
	item := e.item
	if !item.HasContract {
		return hint.With(fmt.Errorf("the %s has %w", item.Noun(), ErrNoContract), "first say what a good answer must hold")
	}
	if item.InInbox && e.shown != e.version {
		return hint.With(fmt.Errorf("case %s: %w", item.ID, ErrNotShown), "open its card first")
	}
	if found := traffic.PersonalData(item, q.redactor); found != nil {
		return hint.With(found, "mask the value, allow it if it is not personal, or run `goldset mask %s`", item.ID)
	}
	if faults := item.Faults(); len(faults) > 0 {
		return hint.With(fmt.Errorf("%w: %s", ErrBadContract, faults[0].Detail),
			"change the assertions, or that answer's grade")
	}
	if e.golden && e.version == e.loaded && len(e.failures) > 0 && len(e.runVerdicts()) == 0 {
		return hint.With(errors.New("the answer that failed has no verdict yet"),
			"say whether it is really wrong or actually fine, or skip the card")
	}
	return nil
}

// record makes a decision the entry's, on disk first.
func (q *queue) record(e *entry, d reviewing.Decision) error {
	var err error
	if State(d.State).decided() {
		err = reviewing.Decisions(q.ws).Put(e.item.ID, d)
	} else {
		err = reviewing.Decisions(q.ws).Drop(e.item.ID)
	}
	if err != nil {
		return err
	}
	e.decide(d)
	q.peers.noteDecision(e)
	return nil
}
