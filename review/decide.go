package review

import (
	"fmt"

	"goldset/internal/base/hint"
	"goldset/internal/traffic"
	"goldset/internal/trust/ledger"
	"goldset/internal/workspace"
)

// Decide accepts, rejects, skips or reopens a card.
func (s *Session) Decide(ref Ref, state State) (Row, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	e, err := s.seen(ref)
	if err != nil {
		return Row{}, err
	}
	if err := s.mayBecome(e.item, state); err != nil {
		return Row{}, err
	}
	before := e.decision
	if err := s.record(e, decision{state, e.version}); err != nil {
		return Row{}, err
	}
	s.remember(step{{ref, e.item.Data, before}})
	if state == Accepted && e.item.Case != nil {
		s.golden.noteAccepted(e.item.Case)
	}
	return e.row(), nil
}

// mayBecome refuses now what would otherwise fail the whole batch at the end.
func (s *Session) mayBecome(item *workspace.Item, state State) error {
	switch state {
	case Undecided, Skipped:
	case Rejected:
		if item.Tier.Confirmed() {
			return hint.With(fmt.Errorf("the %s %w", item.Noun(), ledger.ErrConfirmed), "first run `goldset revoke %s --reason TEXT`", item.ID)
		}
	case Accepted:
		if !item.HasContract {
			return hint.With(fmt.Errorf("the %s has %w", item.Noun(), ErrNoContract), "first say what a good answer must hold")
		}
		if found := traffic.PersonalData(item, s.redactor); found != nil {
			return hint.With(found, "mask the value, or run `goldset mask %s`", item.ID)
		}
	default:
		return fmt.Errorf("unknown state %q; want accepted, rejected, skipped or open", state)
	}
	return nil
}
