package gate

import (
	"goldset/internal/base/parallel"
	"goldset/internal/traffic"
	"goldset/internal/traffic/redact"
	"goldset/internal/workspace"
)

// PersonalData returns a problem for each item that must not enter history as it is.
func PersonalData(redactor *redact.Redactor, items []*workspace.Item) (problems []Problem) {
	found := make([]*Problem, len(items))
	parallel.For(len(items), func(i int) {
		if at := traffic.PersonalData(items[i], redactor); at != nil {
			found[i] = &Problem{
				Path: at.Path, Line: at.Line, ID: items[i].ID, Reason: at.Cause,
				Fix: "run `goldset mask " + items[i].ID + "`; if the value is not personal, " +
					"run `goldset allow VALUE`",
			}
		}
	})
	for _, problem := range found {
		if problem != nil {
			problems = append(problems, *problem)
		}
	}
	return problems
}
