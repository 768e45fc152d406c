package main

import (
	"cmp"
	"context"
	"errors"
	"os/exec"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"goldset"
	"goldset/internal/base/display"
)

type ingestOptions struct {
	goldset.LogOptions
	dryRun bool
}

func newIngestCommand(a *app) *cobra.Command {
	var opts ingestOptions
	cmd := &cobra.Command{
		Use:   "ingest FILE...",
		Short: "Redact logs and add their records to the cache",
		Long: `Read logs, redact them, and add a record for each turn to the cache, which git ignores.

A FILE is JSONL, JSON, CSV, TSV, Parquet or .xlsx, plain or packed with gzip or zstd;
or a folder of these; or - for standard input. Exports of OpenAI, its Agents SDK,
Anthropic, Gemini, Bedrock, Langfuse, LangSmith, Braintrust, MLflow, Opik,
OpenTelemetry, Phoenix, Vercel's AI SDK, LiteLLM and Helicone are recognised, and so
is ShareGPT. Files given together are joined, and records that are stored already are
not counted again.`,
		Example: `  goldset ingest traces.jsonl.gz scores.jsonl.gz
  goldset ingest tickets.csv --map input=Description --map escalated="Tier 2" --dry-run`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, paths []string) error {
			if opts.dryRun {
				return previewIngest(a, paths, opts.LogOptions)
			}
			return runIngest(a, paths, opts.LogOptions)
		},
	}
	a.logFlags(cmd, &opts.LogOptions)
	cmd.Flags().BoolVar(&opts.dryRun, "dry-run", false,
		"show the mapping and a few redacted records, and store nothing; it needs no workspace")
	return a.jsonFlag(cmd)
}

func runIngest(a *app, paths []string, opts goldset.LogOptions) error {
	set, err := a.open()
	if err != nil {
		return err
	}
	result, err := ingest(a, set, paths, opts)
	if err != nil {
		return err
	}
	if result.Added+result.Amended > 0 {
		defer a.note("Next: goldset cluster, then goldset select")
	}
	return a.report(result, func() { a.printf("%s", describeIngested(result)) })
}

// ingest stores logs, and tells what it passed over.
func ingest(a *app, set *goldset.Set, paths []string, opts goldset.LogOptions) (goldset.Ingested, error) {
	result, err := set.Ingest(context.Background(), paths, opts)
	if err != nil {
		return result, logHint(err, opts)
	}
	a.noteLogReport(result.LogReport)
	a.noteLogFiles(result.Files, opts)
	if !slices.ContainsFunc(result.Files, func(file goldset.LogFile) bool { return len(file.Shapes) > 0 }) {
		a.note("warning: there is no record in %s.", strings.Join(paths, ", "))
	}
	if result.Unmatched > 0 {
		a.note("warning: found no record for %s with scores or answers; "+
			"ingest those with, or after, the log that has the inputs.", display.Count(result.Unmatched, "row"))
	}
	return result, nil
}

// noteLogFiles tells of columns that were not read, and of mapped ones that were not found.
func (a *app) noteLogFiles(files []goldset.LogFile, opts goldset.LogOptions) {
	var unused []string
	for _, file := range files {
		unused = append(unused, file.Unused...)
	}
	if unused != nil {
		slices.Sort(unused)
		a.note("Not used: %s. --map FIELD=PATH reads a column, as a signal or as context, vars or user.",
			strings.Join(slices.Compact(unused), ", "))
	}
	if at := slices.IndexFunc(files, func(file goldset.LogFile) bool { return file.Tests }); at >= 0 {
		a.note("warning: %s looks like a file of tests, and ingest keeps no expected answer; "+
			"`goldset import %s` does.", files[at].Path, display.Shell(files[at].Path))
	}
	for _, field := range goldset.LogFields() {
		found := slices.ContainsFunc(files, func(file goldset.LogFile) bool { return file.Mapping[field] != "" })
		if opts.Map[field] != "" && !found {
			a.note("warning: no row has %q, which --map gives as the %s.", opts.Map[field], field)
		}
	}
}

func describeIngested(result goldset.Ingested) string {
	said := "Added " + display.Count(result.Added, "record")
	if result.Amended > 0 {
		said += ", updated " + display.Count(result.Amended, "record")
	}
	if result.Repeated > 0 {
		said += ", passed over " + display.Count(result.Repeated, "record") + " already stored"
	}
	if result.Cases > 0 {
		said += ", recognised " + display.Count(result.Cases, "exported case") + " of this set"
	}
	return said + ". The cache holds " + display.Count(result.Total, "record") + "."
}

// openIfAny opens the workspace, if there is one. One that cannot be
// opened is an error, since going on without its rules would show what they hide.
func (a *app) openIfAny() (set *goldset.Set, found bool, err error) {
	set, err = a.open()
	none := errors.Is(err, goldset.ErrNoWorkspace) || errors.Is(err, exec.ErrNotFound) && !belowWorkspace()
	if none && a.workspace == "" {
		return nil, false, nil
	}
	return set, err == nil, err
}

func previewIngest(a *app, paths []string, opts goldset.LogOptions) error {
	set, found, err := a.openIfAny()
	if err != nil {
		return err
	}
	read := goldset.PreviewIngest
	if found {
		read = set.PreviewIngest
	}
	preview, err := read(context.Background(), paths, opts)
	if err != nil {
		return logHint(err, opts)
	}
	defer a.noteLogFiles(preview.Files, opts)
	defer a.noteLogReport(preview.LogReport)
	return a.report(preview, func() {
		for _, file := range preview.Files {
			shapes := cmp.Or(strings.Join(file.Shapes, ", "), "empty")
			a.printf("%s: %s", a.paint(bold, display.Line(file.Path, 0)), shapes)
			var rows [][]string
			for _, field := range goldset.LogFields() {
				if path := file.Mapping[field]; path != "" {
					rows = append(rows, []string{"", field, "from " + path})
				}
			}
			a.table(rows)
		}
		for i, record := range preview.Sample {
			a.printf("\nRecord %d, redacted:", i+1)
			a.table(recordRows(record))
		}
		a.printf("\n%s in all. Nothing was stored.", display.Count(preview.Records, "record"))
	})
}

func recordRows(r goldset.Record) (rows [][]string) {
	add := func(name, value string) {
		if value != "" {
			rows = append(rows, []string{"", name, display.Line(value, 200)})
		}
	}
	add("id", r.ID)
	if len(r.History) > 0 {
		add("history", display.Count(len(r.History), "message"))
	}
	add("input", r.Input)
	if len(r.Context) > 0 {
		add("context", display.Count(len(r.Context), "document"))
	}
	add("vars", string(r.Vars))
	add("output", r.Output)
	for _, call := range r.ToolCalls {
		add("tool call", call.String())
		add("result", string(call.Result))
	}
	var signals []string
	for i, raised := range []bool{r.Signals.ThumbsDown, r.Signals.Escalated, r.Signals.Error, r.Signals.Safety} {
		if raised {
			signals = append(signals, []string{"thumbs_down", "escalated", "error", "safety"}[i])
		}
	}
	add("signals", strings.Join(signals, ", "))
	add("note", r.Note)
	return rows
}
