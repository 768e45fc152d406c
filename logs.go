package goldset

import (
	"context"
	"io"
	"path/filepath"
	"slices"

	"goldset/internal/base/parallel"
	"goldset/internal/traffic"
	"goldset/internal/traffic/corpus"
	"goldset/internal/traffic/logs"
	"goldset/internal/traffic/redact"
	"goldset/internal/workspace"
)

// Record is one logged exchange between a user and the product.
type Record = logs.Record

// Signals are what a log says about how an exchange went.
type Signals = logs.Signals

// LogFile describes a log that was read: its shapes, and where it has each field.
type LogFile = logs.File

// LogError says on which line of which file a log is broken.
type LogError = logs.RowError

// Errors about a log. Each comes within a [LogError].
var (
	ErrInvalidLog = logs.ErrInvalid    // any that has a file and a line
	ErrInvalidRow = logs.ErrInvalidRow // one that SkipInvalid passes over
	ErrNoInput    = logs.ErrNoInput
	ErrLogLimit   = logs.ErrLimit
)

// LogOptions say how to read logs. The zero value reads every known shape.
type LogOptions struct {
	// Map gives the dotted path at which a log has a field, such as
	// {"input": "ticket.body"}. An empty path turns the field off.
	Map map[string]string
	// SkipInvalid passes over rows that cannot be read, and counts them.
	SkipInvalid bool
	// Stdin is what the path "-" reads.
	Stdin io.Reader
}

// LogFields returns the names that [LogOptions.Map] takes.
func LogFields() []string { return append([]string(nil), logs.Fields...) }

// LogReport says what was read, and what was passed over.
type LogReport struct {
	Files   []LogFile      `json:"files"`
	Skipped int            `json:"skipped"`          // invalid rows, under SkipInvalid
	Errors  []string       `json:"errors,omitempty"` // of the first few of them
	NoInput int            `json:"no_input"`         // exchanges with no text from a user
	Unread  map[string]int `json:"unread,omitempty"` // by field, values left out as not understood
}

// logReading is one pass over logs, through a redactor.
type logReading struct {
	LogOptions
	redactor *redact.Redactor
	secret   *corpus.Secret // if the records are for the corpus
	progress func(stage string, done, total int64)
}

// logged is a batch of redacted records. One without an input is feedback on another.
type logged struct {
	records []redact.Clean
	keys    []corpus.Key
	caseIDs map[int]string // of those that are lines of goldset's own export
}

// read gives visit the records in the files, which [logs.Files] has listed, in
// order and a batch at a time. Reading and redacting use every core.
func (r logReading) read(ctx context.Context, files []string, visit func(logged) error) (LogReport, error) {
	options := logs.Options{Map: r.Map, SkipInvalid: r.SkipInvalid, Stdin: r.Stdin, Redact: r.redactor.Text}
	if r.progress != nil {
		options.Progress = func(done, total int64) { r.progress("Reading", done, total) }
	}
	var summary logs.Summary
	strays := 0
	err := parallel.Stream(func(send func([]logs.Entry) error) (err error) {
		summary, err = logs.Read(ctx, files, options, send)
		return err
	}, r.clean, func(batch logged) error {
		if err := r.redactor.Err(); err != nil {
			return err
		}
		if r.secret == nil { // feedback on other records is of use to the corpus alone
			all := len(batch.records)
			batch.records = slices.DeleteFunc(batch.records, func(c redact.Clean) bool { return c.Record().Input == "" })
			strays += all - len(batch.records)
		}
		return visit(batch)
	})
	if err != nil {
		return LogReport{}, err
	}
	report := LogReport{Files: summary.Files, Skipped: summary.Invalid, NoInput: summary.NoInput + strays, Unread: summary.Unread}
	for _, err := range summary.Errors {
		report.Errors = append(report.Errors, err.Error())
	}
	return report, nil
}

func (r logReading) clean(entries []logs.Entry) logged {
	records, batch := make([]logs.Record, len(entries)), logged{caseIDs: map[int]string{}}
	for i := range entries {
		if records[i] = entries[i].Record; entries[i].Case {
			batch.caseIDs[i] = entries[i].ID
		}
	}
	if r.secret != nil {
		batch.keys = r.secret.Keys(entries)
	}
	batch.records = r.redactor.Records(records)
	return batch
}

// readLogs gives visit the redacted records of the logs at paths, and stores nothing.
func (s *Set) readLogs(ctx context.Context, paths []string, opts LogOptions, visit func(redact.Clean) error) (LogReport, error) {
	files, err := logs.Files(paths)
	if err != nil {
		return LogReport{}, err
	}
	redactor, err := traffic.Redactor(s.ws)
	if err != nil {
		return LogReport{}, err
	}
	return logReading{LogOptions: opts, redactor: redactor, progress: s.opts.Progress}.read(ctx, files, func(batch logged) error {
		for _, clean := range batch.records {
			if err := visit(clean); err != nil {
				return err
			}
		}
		return nil
	})
}

// corpus opens the cache of redacted records.
func (s *Set) corpus() (*corpus.Corpus, error) {
	return corpus.Open(s.ws.File(workspace.Cache, "records"))
}

// secret returns the key of the corpus's digests. It lies in git's own folder,
// which is neither committed nor copied along with the cache.
func (s *Set) secret() (*corpus.Secret, error) {
	return corpus.LoadSecret(filepath.Join(s.ws.Repo.GitDir, "goldset-secret"))
}
