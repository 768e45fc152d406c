package goldset

import (
	"errors"
	"io"
	"slices"

	"goldset/casefile"
	"goldset/internal/base/files"
	"goldset/internal/suite/check"
	"goldset/internal/suite/export"
	"goldset/internal/trust/gate"
	"goldset/internal/trust/ledger"
	"goldset/internal/workspace"
	"goldset/report"
)

// Only narrows a suite to its cases or its scenarios.
type Only string

// The values of [Only]. The zero value keeps both.
const (
	OnlyCases     Only = "cases"
	OnlyScenarios Only = "scenarios"
)

// SuiteOptions choose what [Set.Export] writes, [Set.Check] expects and [Set.Run]
// plays. The zero value is all that is golden at HEAD, with a locked holdout kept hidden.
type SuiteOptions struct {
	VerifyOptions
	Role casefile.Role
	Only Only
	// IncludeCandidates takes unconfirmed cases too. Nothing is then marked golden.
	IncludeCandidates bool
	// Reason opens the locked holdout, and is recorded as an inspection in a signed commit.
	Reason string
}

func (s *Set) suite(opts SuiteOptions, withHoldout bool) (*gate.Suite, error) {
	role, err := casefile.ParseRole(string(opts.Role))
	if err := errors.Join(err, check.Only(opts.Only).Validate()); err != nil {
		return nil, err
	}
	return s.ledger.Suite(ledger.SuiteOptions{
		Options: opts.VerifyOptions, Role: role, IncludeCandidates: opts.IncludeCandidates, Holdout: withHoldout,
	})
}

// inspect records that the holdout's part of items is about to be shown. It is
// the last step before that, so that a slip in the options costs no inspection.
func (s *Set) inspect(suite *gate.Suite, items []*workspace.Item, reason string) error {
	hidden := slices.DeleteFunc(slices.Clone(items), func(item *workspace.Item) bool { return !suite.Hides(item) })
	if len(hidden) == 0 {
		return nil
	}
	_, err := s.ledger.Inspect(hidden, reason)
	return err
}

// Format names a kind of export file. docs/export.md describes each.
type Format = report.Format

// The formats.
const (
	FormatPromptfoo Format = "promptfoo"
	FormatJSONL     Format = "jsonl"
	FormatDeepEval  Format = "deepeval"
	FormatInspect   Format = "inspect"
	FormatOpenAI    Format = "openai"
	FormatLangfuse  Format = "langfuse"
	FormatLangSmith Format = "langsmith"
	FormatCSV       Format = "csv"
)

// FormatNames lists the formats, for a help text.
func FormatNames() string { return export.Names() }

// ErrUnknownFormat is the error for a [Format] that is none of those.
var ErrUnknownFormat = export.ErrUnknownFormat

// ExportOptions say what to export, and how. The default format is promptfoo.
type ExportOptions struct {
	SuiteOptions
	Format Format
}

// Exported says what an export holds, what it leaves out, and what its runner will not enforce.
type Exported = report.Exported

// Export runs the gate on a commit and writes its golden cases. It writes
// nothing if the gate fails ([ErrGateFailed]) or there are none ([ErrNothingGolden]).
func (s *Set) Export(w io.Writer, opts ExportOptions) (*Exported, error) {
	format, err := export.ParseFormat(opts.Format)
	if err != nil {
		return nil, err
	}
	suite, err := s.suite(opts.SuiteOptions, opts.Reason != "")
	if err != nil {
		return nil, err
	}
	file, err := export.Prepare(suite, format, check.Only(opts.Only))
	if err != nil {
		return nil, err
	}
	if err := s.inspect(suite, file.Items(), opts.Reason); err != nil {
		return nil, err
	}
	return &file.Summary, file.Write(w)
}

// ExportFile is [Set.Export] to a file. If it fails, an existing file stays as it was.
func (s *Set) ExportFile(path string, opts ExportOptions) (exported *Exported, err error) {
	err = files.Output(path, func(w io.Writer) (err error) {
		exported, err = s.Export(w, opts)
		return err
	})
	return exported, err
}
