package gate

import (
	"goldset/internal/base/parallel"
	"goldset/internal/base/yamlfile"
	"goldset/internal/traffic"
	"goldset/internal/traffic/redact"
	"goldset/internal/workspace"
)

// PersonalData returns a problem for each item that must not enter history as it is.
func PersonalData(redactor *redact.Redactor, items []*workspace.Item) (problems []Problem) {
	found := make([]*yamlfile.Error, len(items))
	parallel.For(len(items), func(i int) { found[i] = traffic.PersonalData(items[i], redactor) })
	for i, at := range found {
		if at != nil {
			id := items[i].ID
			fix := "run `goldset mask " + id + "`; if the value is not personal, run `goldset allow VALUE`"
			problems = append(problems, Problem{Path: at.Path, Line: at.Line, ID: id, Reason: at.Cause, Fix: fix})
		}
	}
	return problems
}
