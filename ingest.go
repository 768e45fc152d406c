package goldset

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"goldset/internal/traffic"
	"goldset/internal/traffic/corpus"
	"goldset/internal/traffic/logs"
	"goldset/internal/traffic/redact"
)

// Ingested says what [Set.Ingest] did.
type Ingested struct {
	Added     int `json:"added"`     // new records
	Repeated  int `json:"repeated"`  // records that were stored already
	Amended   int `json:"amended"`   // stored records that gained a signal, an output or a count
	Cases     int `json:"cases"`     // lines of an export of cases that the set has
	Unmatched int `json:"unmatched"` // scores and answers for no known record
	Total     int `json:"total"`     // records now in the cache
	LogReport
}

// Ingest redacts the logs at paths, which are files, folders or "-", and adds
// their records to the cache. Files are joined, as traces with their scores, and
// what is stored already is not counted again. On an error nothing is stored.
// Git is made to ignore an untracked log that lies in the working tree.
func (s *Set) Ingest(ctx context.Context, paths []string, opts LogOptions) (result Ingested, err error) {
	files, err := logs.Files(paths)
	if err != nil {
		return Ingested{}, err
	}
	unlock, err := s.lock()
	if err != nil {
		return Ingested{}, err
	}
	defer unlock()
	defer func() { err = errors.Join(err, s.ignoreLogs(paths, files, result.Files)) }()

	reading := logReading{LogOptions: opts, progress: s.opts.Progress}
	if reading.redactor, err = traffic.Redactor(s.ws); err != nil {
		return Ingested{}, err
	}
	if reading.secret, err = s.secret(); err != nil {
		return Ingested{}, err
	}
	records, err := s.corpus()
	if err != nil {
		return Ingested{}, err
	}
	source := reading.secret.Source(files, fmt.Sprintf("%q %q", BuildVersion(), opts.Map))
	if repeated, ok := records.Recall(source, &result.LogReport); ok {
		for i := range result.Files {
			result.Files[i].Path = files[i]
		}
		result.Repeated, result.Total = repeated, records.Len()
		return result, nil
	}
	batch, err := records.Append(reading.redactor.Fingerprint())
	if err != nil {
		return Ingested{}, err
	}
	defer func() { err = errors.Join(err, batch.Close()) }()
	if result, err = s.stage(ctx, reading, files, source, batch); err != nil {
		return Ingested{}, err
	}
	outcome, err := batch.Commit()
	result.Added, result.Repeated, result.Amended, result.Unmatched = outcome.Added, outcome.Repeated, outcome.Amended, outcome.Unmatched
	result.Total = records.Len()
	return result, err
}

func (s *Set) stage(ctx context.Context, reading logReading, files []string, source *corpus.Source, batch *corpus.Batch) (result Ingested, err error) {
	var known map[string]bool
	result.LogReport, err = reading.read(ctx, files, func(read logged) (err error) {
		if len(read.caseIDs) > 0 && known == nil {
			known, err = s.knownCaseIDs()
		}
		for i := 0; i < len(read.records) && err == nil; i++ {
			switch clean := &read.records[i]; {
			case known[read.caseIDs[i]]:
				result.Cases++
			case clean.Record().Input == "":
				batch.AddFeedback(*clean, read.keys[i])
			default:
				err = batch.Add(*clean, read.keys[i])
			}
		}
		return err
	})
	if err != nil || result.Skipped > 0 || known != nil { // another run may be strict, or find other cases in the set
		return result, err
	}
	report := result.LogReport
	report.Files = slices.Clone(report.Files)
	for i := range report.Files {
		report.Files[i].Path = "" // a file's name is not redacted
	}
	return result, batch.Remember(source, report)
}

// knownCaseIDs returns the ids of the set's cases and of those it has rejected.
func (s *Set) knownCaseIDs() (map[string]bool, error) {
	known, err := s.ws.Settled()
	if err != nil {
		return nil, err
	}
	items, err := s.ws.Items()
	for _, item := range items {
		known[item.ID] = true
	}
	return known, err
}

// ignoreLogs keeps "git add -A" from committing unredacted logs. A log that could
// not be read holds personal data all the same, but of the files that were only
// found in a folder, it is not known then which are logs.
func (s *Set) ignoreLogs(named, found []string, read []LogFile) error {
	var raw []string
	for i, file := range found {
		if read == nil && slices.Contains(named, file) || read != nil && !slices.Equal(read[i].Shapes, []string{logs.OwnExport}) {
			raw = append(raw, file)
		}
	}
	ignored, tracked, err := s.ws.Repo.Ignore(raw...)
	if ignored != nil {
		s.opts.Notice("Logs are not redacted, so git now ignores " + someOf(ignored) + " (in .git/info/exclude).")
	}
	if tracked != nil {
		s.opts.Notice("warning: git tracks " + someOf(tracked) + ", with any personal data in it; `git rm --cached` stops that.")
	}
	return err
}

func someOf(files []string) string {
	if len(files) == 1 {
		return files[0]
	}
	return fmt.Sprintf("%s and %d more", files[0], len(files)-1)
}

// Preview is what [Set.PreviewIngest] found.
type Preview struct {
	Records int      `json:"records"`
	Sample  []Record `json:"sample"` // the first few, redacted
	LogReport
}

// PreviewIngest reads logs as [Set.Ingest] would, and changes nothing.
func (s *Set) PreviewIngest(ctx context.Context, paths []string, opts LogOptions) (preview Preview, err error) {
	const shown = 3
	preview.Sample = []Record{}
	preview.LogReport, err = s.readLogs(ctx, paths, opts, func(clean redact.Clean) error {
		if preview.Records++; preview.Records <= shown {
			preview.Sample = append(preview.Sample, clean.Record())
		}
		return nil
	})
	return preview, err
}
