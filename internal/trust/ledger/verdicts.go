package ledger

import (
	"goldset/casefile"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/signing"
	"goldset/internal/workspace"
)

// VerdictBuilder returns the fields of a batch of verdicts, or none. It is
// called under the repository's lock, with the verdicts so far.
type VerdictBuilder = func(*gate.Trust) ([]signing.Field, error)

// RecordVerdicts signs one batch of verdicts and commits it.
func (l *Ledger) RecordVerdicts(message string, oracle bool, build VerdictBuilder) (Outcome, error) {
	return l.run(func(t *transaction) error {
		if err := t.identity().May(TierOf(oracle)); err != nil {
			return err
		}
		if err := t.signVerdicts(TierOf(oracle), build); err != nil {
			return err
		}
		return t.commit(message)
	})
}

func (t *transaction) signVerdicts(tier casefile.Tier, build VerdictBuilder) error {
	if build == nil {
		return nil
	}
	for _, earlier := range t.trust.Verdicts {
		t.include(earlier.Path)
	}
	body, err := build(t.trust)
	if err != nil || len(body) == 0 {
		return err
	}
	verdicts, err := gate.SignVerdicts(t.key, t.trust.Chain, tier, body)
	if err == nil {
		t.write(t.Workspace.Path(workspace.Verdicts, verdicts.Hash), verdicts.Data)
	}
	return err
}
