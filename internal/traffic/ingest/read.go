// Package ingest takes logs through the redactor, to the cache or to a caller,
// and keeps the logs themselves out of git.
package ingest

import (
	"context"

	"goldset/internal/base/parallel"
	"goldset/internal/traffic/corpus"
	"goldset/internal/traffic/logs"
	"goldset/internal/traffic/redact"
	"goldset/report"
)

// Reading is one pass over logs, through a redactor.
type Reading struct {
	Files    []string // as [rows.Files] lists them
	Options  logs.Options
	Redactor *redact.Redactor
}

// Records gives visit the redacted records, in order and some conversations at a time. It stores nothing.
func (r Reading) Records(ctx context.Context, visit func([]logs.Record) error) (report.LogReport, error) {
	strays, forgotten := 0, 0
	read, err := r.batches(ctx, nil, func(b batch) error {
		records := make([]logs.Record, 0, len(b.records))
		for _, clean := range b.records {
			switch record := clean.Record(); {
			case record.Input == "": // feedback on another record is of use to the corpus alone
				strays++
			case clean.Forgotten():
				forgotten++
			default:
				records = append(records, record)
			}
		}
		return visit(records)
	})
	read.NoInput += strays
	read.Forgotten = forgotten
	return read, err
}

// batch is some redacted records. One without an input is feedback on another.
type batch struct {
	records  []redact.Clean
	keys     []corpus.Key
	caseIDs  map[int]string // of those that are lines of goldset's own export
	threaded []bool         // its id is its conversation's
}

// batches reads and redacts on every core. With a secret, it makes the records' keys too.
func (r Reading) batches(
	ctx context.Context, secret *corpus.Secret, visit func(batch) error,
) (report.LogReport, error) {
	options := r.Options
	options.Redact = r.Redactor.Text
	var read report.LogReport
	err := parallel.Stream(func(send func([]logs.Entry) error) (err error) {
		read, err = logs.Read(ctx, r.Files, options, send)
		return err
	}, func(entries []logs.Entry) batch {
		return r.clean(entries, secret)
	}, func(b batch) error {
		if err := r.Redactor.Err(); err != nil {
			return err
		}
		return visit(b)
	})
	if err != nil {
		return report.LogReport{}, err
	}
	return read, nil
}

func (r Reading) clean(entries []logs.Entry, secret *corpus.Secret) batch {
	records := make([]logs.Record, len(entries))
	b := batch{caseIDs: map[int]string{}, threaded: make([]bool, len(entries))}
	for i := range entries {
		records[i] = entries[i].Record
		b.threaded[i] = entries[i].ID != "" && entries[i].ID == entries[i].Party
		if entries[i].Exported {
			b.caseIDs[i] = entries[i].ID
		}
	}
	if secret != nil {
		b.keys = secret.Keys(entries)
	}
	b.records = r.Redactor.Records(records)
	return b
}
