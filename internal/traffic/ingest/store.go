package ingest

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"goldset/internal/traffic"
	"goldset/internal/traffic/corpus"
	"goldset/internal/workspace"
	"goldset/report"
)

// Store adds the records to a set's cache, less those that it holds already. On an error it stores nothing.
// The caller holds the lock. version is goldset's, since another may read the same files otherwise.
func (r Reading) Store(ctx context.Context, to *traffic.Store, version string) (result report.Ingested, err error) {
	records, err := to.Records()
	if err != nil {
		return report.Ingested{}, err
	}
	key, err := to.RecordKey()
	if err != nil {
		return report.Ingested{}, err
	}
	secret := corpus.NewSecret(key)
	source := secret.Source(r.Files, fmt.Sprintf("%q %q", version, r.Options.Map))
	if repeated, ok := records.Recall(source, &result.LogReport); ok {
		for i := range result.Files {
			result.Files[i].Path = r.Files[i]
		}
		result.Repeated, result.Total = repeated, records.Len()
		return result, nil
	}
	added, err := records.Append(r.Redactor.Fingerprint())
	if err != nil {
		return report.Ingested{}, err
	}
	defer func() { err = errors.Join(err, added.Close()) }()

	s := staging{workspace: to.Workspace, batch: added, intake: to.Intake(records)}
	read, err := r.batches(ctx, secret, s.stage)
	// Another run may be strict or find other cases in the set, and should name the rows that were passed over.
	if err == nil && read.Skipped == 0 && read.Unusable == nil && s.knownCases == nil {
		err = added.Remember(source, withoutPaths(read))
	}
	if err != nil {
		return report.Ingested{}, err
	}
	outcome, err := added.Commit()
	if err == nil {
		err = s.intake.Finish()
	}
	read.Forgotten = outcome.Forgotten
	return report.Ingested{
		Added: outcome.Added, Repeated: outcome.Repeated, Amended: outcome.Amended, Unmatched: outcome.Unmatched,
		Cases: s.cases, Total: records.Len(), LogReport: read,
	}, err
}

// withoutPaths leaves out the names of files, which are not redacted.
func withoutPaths(read report.LogReport) report.LogReport {
	read.Files = slices.Clone(read.Files)
	for i := range read.Files {
		read.Files[i].Path = ""
	}
	return read
}

// staging puts records into a batch of the corpus.
type staging struct {
	workspace  *workspace.Workspace
	batch      *corpus.Batch
	knownCases map[string]bool // nil until a line of an export comes
	cases      int
	intake     *traffic.Intake
}

func (s *staging) stage(b batch) error {
	if len(b.caseIDs) > 0 && s.knownCases == nil {
		if err := s.loadCases(); err != nil {
			return err
		}
	}
	for i, clean := range b.records {
		s.intake.Note(clean, b.threaded[i])
		switch {
		case s.knownCases[b.caseIDs[i]]:
			s.cases++
		case clean.Record().Input != "":
			if err := s.batch.Add(clean, b.keys[i]); err != nil {
				return err
			}
		case !clean.Forgotten():
			s.batch.AddFeedback(clean, b.keys[i])
		}
	}
	return nil
}

// loadCases notes the ids of the set's cases and of those it has rejected.
func (s *staging) loadCases() (err error) {
	s.knownCases, err = s.workspace.Settled()
	if err != nil {
		return err
	}
	items, err := s.workspace.Items()
	for _, item := range items {
		s.knownCases[item.ID] = true
	}
	return err
}
