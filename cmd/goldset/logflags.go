package main

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"goldset"
	"goldset/internal/base/display"
	"goldset/internal/base/hint"
)

// logFlags gives a command the flags that say how to read a log.
func (a *app) logFlags(cmd *cobra.Command, opts *goldset.LogOptions) {
	opts.Stdin, opts.Map = a.stdin, map[string]string{}
	cmd.Flags().Func("map", "read a field from a dotted path, as `FIELD=PATH`, or turn it off with no path; the fields are "+
		strings.Join(goldset.LogFields(), ", "), func(pair string) error {
		field, path, ok := strings.Cut(pair, "=")
		if !ok {
			return errors.New("want FIELD=PATH, such as input=ticket.body")
		}
		opts.Map[field] = path
		return nil
	})
	cmd.Flags().BoolVar(&opts.SkipInvalid, "skip-invalid", false, "pass over rows that cannot be read, and count them")
}

// logHint says how to go on after a broken row, unless the error says so itself.
func logHint(err error, opts goldset.LogOptions) error {
	if errors.Is(err, goldset.ErrInvalidRow) && !opts.SkipInvalid && hint.Of(err) == "" {
		return hint.With(err, "mend the line, or pass over such lines with --skip-invalid")
	}
	return err
}

// noteLogReport tells what a reading passed over.
func (a *app) noteLogReport(report goldset.LogReport) {
	if report.Skipped > 0 {
		a.note("warning: skipped %s.", display.Count(report.Skipped, "invalid row"))
	}
	for _, message := range report.Errors {
		a.note("  %s", message)
	}
	if report.NoInput > 0 {
		a.note("Left out %s with no text from a user.", display.Count(report.NoInput, "exchange"))
	}
	for _, field := range slices.Sorted(maps.Keys(report.Unread)) {
		want := map[string]string{"timestamp": "ISO 8601 or Unix time", "cost": "a number"}[field]
		a.note("warning: left out the %s of %s, since it is not %s.", field, display.Count(report.Unread[field], "row"), want)
	}
}
