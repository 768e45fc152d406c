package check

import (
	"context"
	"reflect"

	"goldset/casefile"
	"goldset/internal/workspace"
	"goldset/report"
)

// Storable returns an answer as it may be written to a file: redacted, and
// with the verdicts that redaction would change. The file is then judged as the run was.
func (s *Suite) Storable(item *workspace.Item, answer report.Answer) (report.Answer, error) {
	answer.Error = s.redactor.Text(answer.Error)
	c := item.Case
	if c == nil {
		c = &casefile.Case{}
	}
	restored := s.standIns.Restore(c, answer.Result)
	redacted := s.redactor.Case(casefile.Case{Examples: []casefile.Example{{Result: restored}}}).Examples[0].Result
	if reflect.DeepEqual(redacted, restored) {
		return answer, s.redactor.Err()
	}
	before := s.statuses(item, answer)
	answer.Result, answer.BeforeRedaction = redacted, nil
	for assertion, status := range s.statuses(item, answer) {
		if before[assertion] == status {
			delete(before, assertion)
		}
	}
	answer.BeforeRedaction = before
	return answer, s.redactor.Err()
}

// statuses judges one answer with no model, and returns each assertion's status.
func (s *Suite) statuses(item *workspace.Item, answer report.Answer) map[string]casefile.Status {
	o := &outcome{item: item, attempts: attemptsOf(item, []report.Answer{answer})}
	_ = s.judgeAttempts(context.Background(), []*outcome{o}, Options{}) // only a model can fail
	statuses := map[string]casefile.Status{}
	for _, v := range o.attempts[0].verdicts {
		statuses[v.Assertion] = v.Status
	}
	return statuses
}
