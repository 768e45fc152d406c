package main

import (
	"cmp"
	"context"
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
		Long: `Read logs, redact them, and add their records to the cache, which git ignores.

A FILE is JSONL, JSON, CSV, TSV or Parquet, plain or packed with gzip or zstd; or a
folder of these; or - for standard input. Exports of OpenAI, Anthropic, Langfuse,
LangSmith, OpenTelemetry, Phoenix, LiteLLM and Helicone are recognised. Files given
together are joined, and records that are stored already are not counted again.`,
		Example: `  goldset ingest traces.jsonl.gz scores.jsonl.gz
  goldset ingest tickets.csv --map input=Description --map escalated="Tier 2" --dry-run`,
		Args: cobra.MinimumNArgs(1),
		RunE: a.withSet(func(set *goldset.Set, paths []string) error {
			if opts.dryRun {
				return previewIngest(a, set, paths, opts.LogOptions)
			}
			result, err := ingest(a, set, paths, opts.LogOptions)
			if err != nil {
				return err
			}
			if result.Added+result.Amended > 0 {
				defer a.note("Next: goldset cluster, then goldset select")
			}
			return a.report(result, func() { a.printf("%s", describeIngested(result)) })
		}),
	}
	a.logFlags(cmd, &opts.LogOptions)
	cmd.Flags().BoolVar(&opts.dryRun, "dry-run", false, "show the mapping and a few redacted records, and store nothing")
	return a.jsonFlag(cmd)
}

// ingest stores logs, and tells what it passed over.
func ingest(a *app, set *goldset.Set, paths []string, opts goldset.LogOptions) (goldset.Ingested, error) {
	defer logHeap()()
	result, err := set.Ingest(context.Background(), paths, opts)
	if err != nil {
		return result, logHint(err, opts)
	}
	a.noteLogReport(result.LogReport)
	if !slices.ContainsFunc(result.Files, func(file goldset.LogFile) bool { return len(file.Shapes) > 0 }) {
		a.note("warning: there is no record in %s.", strings.Join(paths, ", "))
	}
	for _, field := range goldset.LogFields() {
		if opts.Map[field] != "" && !slices.ContainsFunc(result.Files, func(file goldset.LogFile) bool { return file.Mapping[field] != "" }) {
			a.note("warning: no row has %q, which --map gives as the %s.", opts.Map[field], field)
		}
	}
	if result.Unmatched > 0 {
		a.note("warning: found no record for %s with scores or answers; ingest those with, or after, the log that has the inputs.", display.Count(result.Unmatched, "row"))
	}
	return result, nil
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

func previewIngest(a *app, set *goldset.Set, paths []string, opts goldset.LogOptions) error {
	preview, err := set.PreviewIngest(context.Background(), paths, opts)
	if err != nil {
		return logHint(err, opts)
	}
	defer a.noteLogReport(preview.LogReport)
	return a.report(preview, func() {
		for _, file := range preview.Files {
			a.printf("%s: %s", a.paint(bold, display.Line(file.Path, 0)), cmp.Or(strings.Join(file.Shapes, ", "), "empty"))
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
		add("history", display.Count(len(r.History), "turn"))
	}
	add("input", r.Input)
	add("output", r.Output)
	for _, call := range r.ToolCalls {
		add("tool call", call.Name+" "+string(call.Args))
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
