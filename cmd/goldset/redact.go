package main

import (
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"goldset"
)

type redactOptions struct {
	goldset.LogOptions
	records bool
	config  string
}

func newRedactCommand(a *app) *cobra.Command {
	var opts redactOptions
	cmd := &cobra.Command{
		Use:   "redact",
		Short: "Redact JSONL from standard input to standard output",
		Long: `Copy JSONL from standard input to standard output, a record for a record, with
every string redacted as ingest would. It needs no workspace; in one, it uses that
workspace's patterns, allow-list and model.`,
		Example: `  goldset redact < raw.jsonl > clean.jsonl`,
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			report, err := runRedact(a, opts)
			a.noteLogReport(report)
			return logHint(err, opts.LogOptions)
		},
	}
	a.logFlags(cmd, &opts.LogOptions)
	cmd.Flags().BoolVar(&opts.records, "records", false, "read any log that ingest can, and write it as entries does")
	cmd.Flags().StringVar(&opts.config, "config", "", "take the rules from this `FILE`, a copy of a set's config.yaml")
	return cmd
}

func runRedact(a *app, opts redactOptions) (goldset.LogReport, error) {
	how := goldset.RedactOptions{Records: opts.records, Map: opts.Map, SkipInvalid: opts.SkipInvalid, Config: opts.config}
	if opts.config == "" {
		set, found, err := a.openIfAny()
		if err != nil { // going on without rules that a workspace has would leak what they hide
			return goldset.LogReport{}, err
		}
		if found {
			return set.Redact(a.rawStdout, a.stdin, how)
		}
	}
	return goldset.Redact(a.rawStdout, a.stdin, how)
}

// belowWorkspace looks for a set's folder without the help of git.
func belowWorkspace() bool {
	dir, _ := os.Getwd()
	for ; ; dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, ".goldset")); err == nil {
			return true
		} else if dir == filepath.Dir(dir) {
			return false
		}
	}
}
