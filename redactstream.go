package goldset

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"

	"goldset/internal/base/hint"
	"goldset/internal/traffic"
	"goldset/internal/traffic/logs"
	"goldset/internal/traffic/redact"
	"goldset/internal/workspace"
)

// RedactOptions say how [Redact] treats a stream.
type RedactOptions struct {
	// Records writes each exchange as a [Record], whatever the log's format and
	// shape. By default each line keeps its own fields.
	Records bool
	// Map and SkipInvalid are as in [LogOptions]. Map needs Records.
	Map         map[string]string
	SkipInvalid bool
	// Config names a copy of a set's config.yaml, whose rules the function
	// [Redact] then applies. A [Set] always applies its own.
	Config string
}

// Redact copies JSONL from r to w, a record for a record, with every string
// redacted. It needs no workspace and no git.
func Redact(w io.Writer, r io.Reader, opts RedactOptions) (LogReport, error) {
	set := &Set{ws: &workspace.Workspace{}}
	if opts.Config != "" {
		data, err := os.ReadFile(opts.Config)
		if err == nil {
			set.ws.Config, err = workspace.ParseConfig(opts.Config, data)
		}
		if err != nil {
			return LogReport{}, err
		}
	}
	return set.Redact(w, r, opts)
}

// Redact is [Redact] with the set's own patterns, allow-list and model.
func (s *Set) Redact(w io.Writer, r io.Reader, opts RedactOptions) (LogReport, error) {
	redactor, err := traffic.Redactor(s.ws)
	if err != nil {
		return LogReport{}, err
	}
	if opts.Records {
		return redactRecords(redactor, w, LogOptions{Map: opts.Map, SkipInvalid: opts.SkipInvalid, Stdin: r})
	}
	if len(opts.Map) > 0 {
		return LogReport{}, hint.With(errors.New("a mapping does nothing when every field is kept"), "add --records")
	}
	skipped, err := logs.Filter(r, w, opts.SkipInvalid, func(lines []string) error {
		redactor.Lines(lines)
		return redactor.Err()
	})
	return LogReport{Skipped: skipped}, err
}

func redactRecords(redactor *redact.Redactor, w io.Writer, opts LogOptions) (LogReport, error) {
	var lines bytes.Buffer
	encoder := json.NewEncoder(&lines)
	encoder.SetEscapeHTML(false)
	return logReading{LogOptions: opts, redactor: redactor}.read(context.Background(), []string{logs.Stdin}, func(batch logged) error {
		for _, clean := range batch.records {
			if err := encoder.Encode(clean.Record()); err != nil {
				return err
			}
		}
		_, err := lines.WriteTo(w)
		return err
	})
}
