package ledger

import (
	"goldset/internal/trust/gate"
	"goldset/internal/trust/signing"
	"goldset/internal/workspace"
)

// RecordVerdicts signs one batch of deck verdicts and commits it. Build is
// called under the repository's lock with the verdicts so far, and returns the
// batch's fields; with none, only what an interrupted call left is committed.
func (l *Ledger) RecordVerdicts(message string, oracle bool, build func(*gate.Trust) ([]signing.Field, error)) (Outcome, error) {
	return l.run(func(s *session) (Outcome, error) {
		if err := s.identity().May(TierOf(oracle)); err != nil {
			return Outcome{}, err
		}
		body, err := build(s.trust)
		if err != nil {
			return Outcome{}, err
		}
		for _, earlier := range s.trust.Verdicts {
			s.finish(earlier.Path)
		}
		if len(body) > 0 {
			verdicts, err := gate.SignVerdicts(s.key, s.trust.Chain, TierOf(oracle), body)
			if err != nil {
				return Outcome{}, err
			}
			s.write(l.Workspace.Path(workspace.Verdicts, verdicts.Hash), verdicts.Data)
		}
		return s.commit(message, nil)
	})
}
