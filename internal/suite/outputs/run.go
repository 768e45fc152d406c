package outputs

import (
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"strings"

	"goldset/casefile"
	"goldset/internal/base/files"
	"goldset/internal/traffic/redact"
	"goldset/internal/trust/holdout"
	"goldset/internal/workspace"
	"goldset/review/deck"
)

// What a manifest says of a run's answer.
const (
	Passed = "passed"
	Failed = "failed"
)

// latestRun is the file of rows with the failures of the last run, whether or not it was given a version.
const latestRun = "latest"

// noCard stands in a manifest for an answer that has no card: a scenario's, a crash, or one of the holdout.
var noCard = strings.Repeat("0", 2*shortDigest)

// Answer is how one repeat of a case or a scenario went.
type Answer struct {
	ID      string
	Case    *casefile.Case  // nil for a scenario
	Result  casefile.Result // not redacted yet
	Passed  bool
	Errored bool // the system gave no answer
	Reasons []string
}

// AnswerRow returns the row of an answer to a case, not redacted yet. Time and cost are no part of it.
func AnswerRow(c *casefile.Case, result casefile.Result) *deck.Row {
	row := &deck.Row{Task: deck.RunTask, Kind: deck.Transformation, Case: c.ID, Input: Quoted(c.Input)}
	if len(result.ToolCalls) == 0 && len(result.FinalState) == 0 {
		row.Output = Quoted(result.Output)
		return row
	}
	result.Seconds, result.Cost = nil, nil
	row.Output = Value(result)
	return row
}

// ResultOf returns the answer in a row that [AnswerRow] made.
func ResultOf(row *deck.Row) (result casefile.Result) {
	if json.Unmarshal(row.Output, &result) != nil {
		return casefile.Result{Output: deck.Text(row.Output)}
	}
	return result
}

// RedactAnswers redacts the rows that [AnswerRow] made for cases. A value that is hidden
// in an answer never takes the number of a placeholder that its case has.
func RedactAnswers(redactor *redact.Redactor, rows []*deck.Row, cases []*casefile.Case) error {
	var fields []redact.Field
	for _, row := range rows {
		said := "[" + string(row.Output) + "]"
		if row.Reasons != nil {
			said = "[" + string(row.Output) + "," + string(row.Reasons) + "]"
		}
		fields = append(fields, redact.Field{Text: &said, Form: redact.JSON})
	}
	for i, findings := range redactor.FindAll(fields) {
		if len(findings) == 0 {
			continue
		}
		c := cases[i]
		whole := *rows[i]
		whole.History = Value([]any{c.History, c.Context, c.Vars, c.ToolResults, c.Assertions})
		if err := Redact(redactor, &whole); err != nil {
			return err
		}
		rows[i].Output, rows[i].Reasons = whole.Output, whole.Reasons
	}
	return redactor.Err()
}

// RecordRun keeps a run's failures for review. With a version, it also caches every answer, and commits
// a digest of each and whether it passed. Of the locked holdout it keeps only how many answers passed.
func (s Store) RecordRun(version string, answers []Answer) (deck.Recorded, error) {
	latest := CacheFile(s.Ledger.Workspace, RowsFolder, latestRun)
	if len(answers) == 0 {
		return deck.Recorded{}, files.Remove(latest)
	}
	unlock, err := s.Traffic.Lock()
	if err != nil {
		return deck.Recorded{}, err
	}
	defer unlock()
	outputs, rows, err := s.redactRun(answers, version != "")
	if err != nil {
		return deck.Recorded{}, err
	}
	var all, failed []byte
	for i, row := range rows {
		if row == nil {
			continue
		}
		outputs[i].ID = row.ID()
		line := cachedLine(outputs[i].ID, row, nil)
		all = append(all, line...)
		if !answers[i].Passed {
			failed = append(failed, line...)
		}
	}
	if err := files.Write(latest, failed); err != nil || version == "" {
		return deck.Recorded{}, err
	}
	return s.save(runsFolder, version, func(cache io.Writer) ([]Output, error) {
		_, err := cache.Write(all)
		return outputs, err
	})
}

// redactRun returns an output for each answer, and its redacted row, which is nil if its text is not to be kept.
func (s Store) redactRun(answers []Answer, keepPassed bool) ([]Output, []*deck.Row, error) {
	view, err := holdout.Open(s.Ledger.Workspace.Place)
	if err != nil {
		return nil, nil, err
	}
	redactor, err := s.Traffic.Redactor()
	if err != nil {
		return nil, nil, err
	}
	outputs := make([]Output, len(answers))
	rows := make([]*deck.Row, len(answers))
	var kept []*deck.Row
	var cases []*casefile.Case
	for i, a := range answers {
		outputs[i] = Output{ID: noCard, Task: deck.RunTask, Claimed: Failed}
		if a.Passed {
			outputs[i].Claimed = Passed
		}
		if view.HidesID(a.ID) || a.Case != nil && view.Hides(workspace.CaseItem("", a.Case)) {
			continue
		}
		outputs[i].Case = a.ID
		if a.Case == nil || a.Errored || a.Passed && !keepPassed {
			continue
		}
		rows[i] = AnswerRow(a.Case, a.Result)
		if !a.Passed {
			rows[i].Reasons = canonical(Line(append([]string{}, a.Reasons...)))
		}
		kept = append(kept, rows[i])
		cases = append(cases, a.Case)
	}
	return outputs, rows, RedactAnswers(redactor, kept, cases)
}

// LatestRun indexes the failures of the last run. It returns nil if there are none on record.
func LatestRun(ws *workspace.Workspace) (*Rows, error) {
	rows, err := openRows(CacheFile(ws, RowsFolder, latestRun))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return rows, err
}

// HasRuns reports whether any run was recorded with a version.
func HasRuns(ws *workspace.Workspace) bool {
	names, _ := FileNames(ws.File(runsFolder)) // whoever reads the versions reports the fault
	return len(names) > 0
}
