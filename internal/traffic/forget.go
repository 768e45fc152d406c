package traffic

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"goldset/internal/base/display"
	"goldset/internal/traffic/logs"
	"goldset/internal/traffic/redact"
	"goldset/report"
)

// Forget deletes the conversations of a user, those that hold a value, or both, and
// the candidates that were made from them, and drops such conversations from later
// logs. The cases that it lists are still to be revoked, and it lists them until they are gone.
func (s *Store) Forget(user, value string) (report.Forgotten, error) {
	user, value = strings.TrimSpace(user), strings.TrimSpace(value)
	if user == "" && value == "" {
		return report.Forgotten{}, errors.New("nobody to forget: give a user's id or a value")
	}
	unlock, err := s.Lock()
	if err != nil {
		return report.Forgotten{}, err
	}
	defer unlock()
	forget := func(p *redact.Private) (err error) {
		if user != "" {
			err = p.ForgetUser(user)
		}
		if value != "" {
			err = errors.Join(err, p.ForgetValue(value))
		}
		return err
	}
	p, err := s.hide(forget, user, value)
	if err != nil {
		return report.Forgotten{}, err
	}
	cases := slices.AppendSeq([]string{}, maps.Keys(p.state.Erased))
	slices.Sort(cases)
	return report.Forgotten{Records: p.forgottenRecords, Candidates: p.erasedCandidates, Cases: cases}, nil
}

// noteDropped looks for cases that were made from a forgotten customer's records, which
// ingest has just left out, so that the next [Store.Forget] erases them. The caller holds the lock.
func (s *Store) noteDropped(records []logs.Record) error {
	if len(records) == 0 {
		return nil
	}
	p, err := s.newPass(nil, request{})
	if err != nil {
		return err
	}
	for i := range records {
		if id := p.madeFrom(&records[i]); id != "" {
			p.state.Erased[id] = true
		}
	}
	if len(p.state.Erased) > 0 {
		s.noticef("warning: %s came from a forgotten customer; run `goldset forget` for them again.",
			display.Count(len(p.state.Erased), "case"))
	}
	return p.state.write(s.Workspace)
}
