package goldset

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"iter"
	"slices"
	"time"

	"goldset/casefile"
	"goldset/internal/base/display"
	"goldset/internal/suite/importer"
	"goldset/internal/traffic"
	"goldset/internal/traffic/ingest"
	"goldset/internal/traffic/logs"
	"goldset/internal/trust/holdout"
	"goldset/internal/workspace"
	"goldset/report"
)

// Record is one turn of a logged conversation: what a user wrote, and what the product did.
// The records of one conversation share the memory of their histories; copy one to change it.
type Record struct {
	ID        string              `json:"id,omitempty"`   // the log's own
	Turn      int                 `json:"turn,omitempty"` // which of the user's messages, counting from 1
	Input     string              `json:"input"`
	Output    string              `json:"output"` // a structured one is whole, as JSON text
	History   []casefile.Turn     `json:"history,omitempty"`
	ToolCalls []casefile.ToolCall `json:"tool_calls,omitempty"` // with their results
	Context   []casefile.Document `json:"context,omitempty"`    // retrieved documents
	Vars      json.RawMessage     `json:"vars,omitempty"`       // an object: the application's other inputs
	Time      time.Time           `json:"timestamp,omitzero"`
	Signals   Signals             `json:"signals"`
	Note      string              `json:"note,omitempty"` // an error message, or a user's comment
	Count     int                 `json:"count"`          // how many exchanges it stands for; at least 1
}

// Signals are what a log says about how an exchange went.
type Signals struct {
	ThumbsDown bool    `json:"thumbs_down"`
	Escalated  bool    `json:"escalated"`
	Error      bool    `json:"error"`
	Safety     bool    `json:"safety"`
	Cost       float64 `json:"cost"`
}

func publicRecord(r *logs.Record) Record {
	return Record{
		ID: r.ID, Turn: r.Turn, Input: r.Input, Output: r.Output, History: r.History, ToolCalls: r.ToolCalls,
		Context: r.Context, Vars: r.Vars, Time: r.Time, Signals: Signals(r.Signals), Note: r.Note, Count: r.Count,
	}
}

type (
	// Ingested says what [Set.Ingest] did.
	Ingested = report.Ingested
	// LogReport says how logs were read, and what was passed over.
	LogReport = report.LogReport
	// LogFile describes a log that was read: its shapes, and where it has each field.
	LogFile = report.LogFile
	// LogError says on which line of which file a log is broken.
	LogError = report.LogError
)

// Errors about a log. Each comes within a [LogError].
var (
	ErrInvalidLog = report.ErrInvalidLog // any that has a file and a line
	ErrInvalidRow = report.ErrInvalidRow // one that SkipInvalid passes over
	ErrNoInput    = report.ErrNoInput
	ErrLogLimit   = report.ErrLogLimit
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
func LogFields() []string { return slices.Clone(logs.Fields) }

// Ingest redacts the logs at paths, which are files, folders or "-", and adds a
// record for each turn to the cache. Files are joined, as traces with their scores,
// and what is stored already is not counted again. On an error nothing is stored.
// Git is made to ignore an untracked log that lies in the working tree.
func (s *Set) Ingest(ctx context.Context, paths []string, opts LogOptions) (result Ingested, err error) {
	unlock, err := s.traffic.Lock()
	if err != nil {
		return Ingested{}, err
	}
	defer unlock()
	err = s.openLogs(paths, opts, func(reading ingest.Reading) (err error) {
		result, err = reading.Store(ctx, s.traffic, BuildVersion())
		return err
	})
	return result, err
}

// Preview is what [Set.PreviewIngest] found.
type Preview struct {
	Records int      `json:"records"`
	Sample  []Record `json:"sample"` // the first few, redacted
	LogReport
}

// PreviewIngest is [Set.PreviewIngest] with the default rules of redaction. It needs no workspace and no git.
func PreviewIngest(ctx context.Context, paths []string, opts LogOptions) (Preview, error) {
	return (&Set{ws: &workspace.Workspace{}}).PreviewIngest(ctx, paths, opts)
}

// PreviewIngest reads logs as [Set.Ingest] would, and stores nothing.
func (s *Set) PreviewIngest(ctx context.Context, paths []string, opts LogOptions) (preview Preview, err error) {
	const shown = 3
	preview.Sample = []Record{}
	preview.LogReport, err = s.readRecords(ctx, paths, opts, func(records []logs.Record) error {
		preview.Records += len(records)
		for i := 0; i < len(records) && len(preview.Sample) < shown; i++ {
			preview.Sample = append(preview.Sample, publicRecord(&records[i]))
		}
		return nil
	})
	return preview, err
}

// Entry is a stored record, redacted, and the intent that [Set.Cluster] gave it.
type Entry struct {
	Record
	Intent string `json:"intent"`
}

// Entries yields the stored records in log order, with the turns of a conversation together.
// Those that would give a locked holdout away are left out. An error ends them.
func (s *Set) Entries() iter.Seq2[Entry, error] {
	stopped := errors.New("stopped")
	return func(yield func(Entry, error) bool) {
		err := s.eachEntry(func(e Entry) error {
			if !yield(e, nil) {
				return stopped
			}
			return nil
		})
		if err != nil && !errors.Is(err, stopped) {
			yield(Entry{}, err)
		}
	}
}

func (s *Set) eachEntry(visit func(Entry) error) error {
	records, err := s.traffic.Records()
	if err != nil {
		return err
	}
	intents, err := s.miner().Stored()
	if err != nil {
		return err
	}
	view, err := holdout.Open(s.ws.Place)
	if err != nil {
		return err
	}
	hidden := 0
	err = records.Records(func(i int, r logs.Record) error {
		if view.HidesInput(r.Input, r.History) {
			hidden++
			return nil
		}
		return visit(Entry{publicRecord(&r), intents.OfRecord(i)})
	})
	if hidden > 0 {
		s.opts.Notice("Left out " + display.Count(hidden, "record") + " that would give the locked holdout away.")
	}
	return err
}

// rawFiles is the one way to files of unredacted text. It keeps git from adding them.
func (s *Set) rawFiles() ingest.Guard { return ingest.Guard{Repo: s.ws.Repo, Notice: s.opts.Notice} }

func (s *Set) openLogs(paths []string, opts LogOptions, read func(ingest.Reading) error) error {
	return s.rawFiles().Read(paths, opts.Stdin, func(files []string) error {
		redactor, err := traffic.Redactor(s.ws)
		if err != nil {
			return err
		}
		options := logs.Options{Map: opts.Map, SkipInvalid: opts.SkipInvalid, Stdin: opts.Stdin}
		if s.opts.Progress != nil {
			options.Progress = func(done, total int64) { s.opts.Progress("Reading", done, total) }
		}
		return read(ingest.Reading{Files: files, Options: options, Redactor: redactor})
	})
}

// readRecords gives visit the redacted records of the logs at paths, some conversations at a time.
func (s *Set) readRecords(
	ctx context.Context, paths []string, opts LogOptions, visit func([]logs.Record) error,
) (read LogReport, err error) {
	err = s.openLogs(paths, opts, func(reading ingest.Reading) (err error) {
		read, err = reading.Records(ctx, visit)
		return err
	})
	return read, err
}

// ImportOptions steer [Set.Import].
type ImportOptions struct {
	Stdin io.Reader // what the path "-" stands for
	Input string    // the field that holds the question, if it has no usual name
}

// Imported says what [Set.Import] did.
type Imported struct {
	Tests     int      `json:"tests"`     // that the files hold
	Added     int      `json:"added"`     // new candidates in the inbox
	IDs       []string `json:"ids"`       // of those
	Extended  []string `json:"extended"`  // candidates in the inbox that gained checks or examples
	Known     int      `json:"known"`     // tests that the set has already, or has rejected
	Differing []string `json:"differing"` // cases outside the inbox that lack a check which a test has
	Suggested int      `json:"suggested"` // new candidates whose claim was drawn from a reference answer
	Scenarios int      `json:"scenarios"` // rows of scenarios, which are not imported
	Forgotten int      `json:"forgotten"` // tests of forgotten customers, which are left out
	// Noted counts, by name, the fields and checks that have no place in a case, and are kept in its note.
	Noted map[string]int `json:"noted"`
}

// Import redacts a team's existing tests, and writes them to the inbox as unconfirmed
// candidates, whatever the files claim. If a file cannot be read, nothing is stored.
func (s *Set) Import(paths []string, opts ImportOptions) (*Imported, error) {
	reader := importer.Reader{Stdin: opts.Stdin, Input: opts.Input}
	for _, path := range paths {
		if err := reader.Read(path); err != nil {
			return nil, err
		}
	}
	unlock, err := s.traffic.Lock()
	if err != nil {
		return nil, err
	}
	defer unlock()
	redactor, err := s.traffic.Redactor()
	if err != nil {
		return nil, err
	}
	stored, err := importer.Store(s.ws, redactor, reader.Tests)
	if err == nil && stored.Redacted { // then the files are as unfit for a commit as a log is
		err = s.rawFiles().Read(reader.Files, opts.Stdin, func([]string) error { return nil })
	}
	if err != nil {
		return nil, err
	}
	imported := &Imported{
		Tests: len(reader.Tests), Added: len(stored.Added), IDs: stored.Added, Extended: stored.Extended,
		Known: stored.Known, Differing: stored.Differing, Suggested: stored.Suggested, Scenarios: reader.Scenarios,
		Forgotten: stored.Forgotten, Noted: map[string]int{},
	}
	noted := map[string]int{}
	for _, test := range reader.Tests {
		for _, name := range test.Noted {
			noted[name]++
		}
	}
	for name, count := range noted {
		imported.Noted[redactor.Text(name)] += count
	}
	return imported, nil
}
