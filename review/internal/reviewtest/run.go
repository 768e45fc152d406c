package reviewtest

import (
	"goldset/casefile"
	"goldset/internal/suite/outputs"
	"goldset/internal/traffic"
	"goldset/internal/trust/ledger"
	"goldset/internal/workspace"
)

// Fail records a run in which a golden case failed with each of these answers.
func (f *Fixture) Fail(id string, answers ...string) {
	f.T.Helper()
	ws, err := workspace.Open(f.Dir, false, f.Env...)
	f.Check(err)
	var run []outputs.Answer
	for _, answer := range answers {
		result := casefile.Result{Output: answer}
		run = append(run, outputs.Answer{ID: id, Case: f.Golden()[id], Result: result, Reasons: []string{"it failed"}})
	}
	store := outputs.Store{Ledger: &ledger.Ledger{Workspace: ws}, Traffic: &traffic.Store{Workspace: ws}}
	_, err = store.RecordRun("", run)
	f.Check(err)
}
