package outputs

import (
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"strings"

	"goldset/casefile"
	"goldset/internal/base/files"
	"goldset/internal/traffic"
	"goldset/internal/traffic/redact"
	"goldset/internal/trust/ledger"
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

// RecordRun keeps a run's failures as those of the latest run. With a version, it also caches every
// answer and commits which passed. Of the answers that hidden is true of, it keeps only how many
// passed. The caller holds the workspace's lock.
func RecordRun(l *ledger.Ledger, version string, answers []Answer, hidden func(Answer) bool) (deck.Recorded, error) {
	redactor, err := traffic.Redactor(l.Workspace)
	if err != nil {
		return deck.Recorded{}, err
	}
	outputs := make([]Output, len(answers))
	var rows []*deck.Row
	var cases []*casefile.Case
	var outputOf []*Output
	for i, a := range answers {
		outputs[i] = Output{ID: noCard, Task: deck.RunTask, Claimed: Failed}
		if a.Passed {
			outputs[i].Claimed = Passed
		}
		if hidden(a) {
			continue
		}
		outputs[i].Case = a.ID
		if a.Case == nil || a.Errored || a.Passed && version == "" {
			continue
		}
		row := AnswerRow(a.Case, a.Result)
		if !a.Passed {
			row.Reasons = canonical(Line(append([]string{}, a.Reasons...)))
		}
		rows, cases, outputOf = append(rows, row), append(cases, a.Case), append(outputOf, &outputs[i])
	}
	if err := RedactAnswers(redactor, rows, cases); err != nil {
		return deck.Recorded{}, err
	}
	var all, failed []byte
	for i, row := range rows {
		outputOf[i].ID = row.ID()
		line := cachedLine(outputOf[i].ID, row, nil)
		all = append(all, line...)
		if row.Reasons != nil {
			failed = append(failed, line...)
		}
	}
	err = files.Write(CacheFile(l.Workspace, RowsFolder, latestRun), failed)
	if err != nil || version == "" {
		return deck.Recorded{}, err
	}
	return save(l, runsFolder, version, func(cache io.Writer) ([]Output, error) {
		_, err := cache.Write(all)
		return outputs, err
	})
}

// ClearLatestRun notes a run in which nothing failed.
func ClearLatestRun(ws *workspace.Workspace) error {
	return files.Remove(CacheFile(ws, RowsFolder, latestRun))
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
