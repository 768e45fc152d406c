package traffic

import (
	"errors"
	"maps"
	"slices"
	"strings"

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
	err = editPrivate(s.Workspace, func(p *redact.Private) (err error) {
		if user != "" {
			err = p.ForgetUser(user)
		}
		if value != "" {
			err = errors.Join(err, p.ForgetValue(value))
		}
		return err
	})
	if err != nil {
		return report.Forgotten{}, err
	}
	p, err := s.redactAgain(request{hidden: nonEmpty(user, value)})
	if err != nil {
		return report.Forgotten{}, err
	}
	cases := slices.AppendSeq([]string{}, maps.Keys(p.state.Erased))
	slices.Sort(cases)
	return report.Forgotten{Records: p.forgottenRecords, Candidates: p.erasedCandidates, Cases: cases}, nil
}
