package goldset

import (
	"errors"
	"fmt"
	"strings"

	"goldset/internal/base/display"
	"goldset/internal/traffic"
	"goldset/internal/traffic/redact"
	"goldset/internal/workspace"
	"goldset/review"
	"goldset/review/deck"
)

// refresh redacts the cache and the inbox again if redaction has changed since
// they were written. Whatever reads them calls it first, or lock, which
// does. When nothing has changed it reads one small file.
func (s *Set) refresh() error {
	fingerprint, err := traffic.Fingerprint(s.ws)
	if err != nil || !traffic.HasPrivateText(s.ws) {
		return err
	}
	if traffic.ReadState(s.ws).Fingerprint != fingerprint {
		if err := s.redactAgain(fingerprint); err != nil {
			return err
		}
	}
	s.warned.Do(func() { s.noteExposed(traffic.ReadState(s.ws).StillExposed(s.ws)) })
	return nil
}

// lock refreshes, and then takes the workspace's lock.
func (s *Set) lock() (unlock func(), err error) {
	if _, err := s.ws.Private(workspace.Cache); err != nil {
		return nil, err
	}
	if err := s.refresh(); err != nil {
		return nil, err
	}
	return s.ws.Lock()
}

func (s *Set) redactAgain(fingerprint string) error {
	unlock, err := s.ws.Lock()
	if err != nil {
		return err
	}
	defer unlock()
	if traffic.ReadState(s.ws).Fingerprint == fingerprint { // another process was first
		return nil
	}
	redactor, err := traffic.Redactor(s.ws)
	if err != nil {
		return err
	}
	if err := traffic.WriteState(s.ws, "", nil); err != nil { // until the end, no fingerprint is true of everything
		return err
	}
	result, err := s.scrub(redactor, false)
	if err != nil {
		return err
	}
	if result.Records+result.Candidates > 0 {
		s.opts.Notice(fmt.Sprintf("Redaction has changed, so %s and %s were redacted again.",
			display.Count(result.Records, "cached record"), display.Count(result.Candidates, "inbox candidate")))
	}
	return traffic.WriteState(s.ws, fingerprint, result.Exposed)
}

// scrub puts all that the workspace keeps out of git through a redactor. Unless
// the redactor masks a value, it passes over records that have its fingerprint.
func (s *Set) scrub(redactor *redact.Redactor, masking bool) (traffic.Result, error) {
	records, err := s.corpus()
	if err != nil {
		return traffic.Result{}, err
	}
	job := traffic.Job{Workspace: s.ws, Redactor: redactor, Progress: s.opts.Progress}
	if masking || records.Fingerprint() != redactor.Fingerprint() {
		if err := s.forgetDerived(redactor); err != nil {
			return traffic.Result{}, err
		}
		job.Records = records
	}
	result, err := job.Run()
	if err != nil {
		return traffic.Result{}, err
	}
	if result.Rejections > 0 {
		s.opts.Notice(fmt.Sprintf("The rejection of %s now has a new id. Commit %s so that it holds for your team too.",
			display.Count(result.Rejections, "conversation"), s.ws.Path(workspace.Rejections)))
	}
	return result, errors.Join(review.RedactDrafts(s.ws, redactor, result.Renamed), deck.Redact(s.ws, redactor))
}

func (s *Set) noteExposed(ids []string) {
	if len(ids) > 0 {
		s.opts.Notice(fmt.Sprintf("warning: redaction would now hide something in %s outside the inbox: %s\n"+
			"`goldset mask ID...` hides it from now on, but git's history keeps what was committed.",
			display.Count(len(ids), "case"), strings.Join(ids, " ")))
	}
}
