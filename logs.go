package goldset

import (
	"context"

	"goldset/internal/traffic/corpus"
	"goldset/internal/traffic/ingest"
	"goldset/internal/traffic/logs"
	"goldset/internal/traffic/redact"
)

// What follows is for callers that have not moved to readRecords, rawFiles and the store.

type cleanRecord struct{ record logs.Record }

func (c cleanRecord) Record() logs.Record { return c.record }

type logged struct{ records []cleanRecord }

type logReading struct {
	LogOptions
	redactor *redact.Redactor
}

func (r logReading) read(ctx context.Context, files []string, visit func(logged) error) (LogReport, error) {
	options := logs.Options{Map: r.Map, SkipInvalid: r.SkipInvalid, Stdin: r.Stdin}
	reading := ingest.Reading{Files: files, Options: options, Redactor: r.redactor}
	return reading.Records(ctx, func(records []logs.Record) error {
		var batch logged
		for _, record := range records {
			batch.records = append(batch.records, cleanRecord{record})
		}
		return visit(batch)
	})
}

func (s *Set) readLogs(
	ctx context.Context, paths []string, opts LogOptions, visit func(redact.Clean) error,
) (LogReport, error) {
	redactor, err := s.traffic.Redactor()
	if err != nil {
		return LogReport{}, err
	}
	return s.readRecords(ctx, paths, opts, func(records []logs.Record) error {
		for _, clean := range redactor.Records(records) {
			if err := visit(clean); err != nil {
				return err
			}
		}
		return nil
	})
}

func (s *Set) ignoreLogs(named, _ []string, _ []LogFile) error {
	return s.rawFiles().Read(named, nil, func([]string) error { return nil })
}

func (s *Set) corpus() (*corpus.Corpus, error) { return s.traffic.Records() }
