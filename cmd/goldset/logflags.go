package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"goldset"
	"goldset/internal/base/display"
	"goldset/internal/base/hint"
	"goldset/report"
)

// logFlags gives a command the flags that say how to read a log.
func (a *app) logFlags(cmd *cobra.Command, opts *goldset.LogOptions) {
	opts.Stdin, opts.Map = a.stdin, map[string]string{}
	usage := "read a field from a dotted path, as `FIELD=PATH`, or turn it off with no path; the fields are " +
		strings.Join(goldset.LogFields(), ", ")
	cmd.Flags().Func("map", usage, func(pair string) error {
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

// noteLogReport tells how a reading judged ratings, and what it passed over.
func (a *app) noteLogReport(read goldset.LogReport) {
	for _, scale := range read.Scales {
		a.note("Read %s on a scale of %g to %g: below %g is a thumbs down.",
			scale.Name, scale.Low, scale.High, scale.BadBelow)
	}
	if read.Skipped > 0 {
		a.note("warning: skipped %s.", display.Count(read.Skipped, "invalid row"))
	}
	for _, message := range read.Errors {
		a.note("  %s", message)
	}
	if read.NoInput > 0 {
		a.note("Left out %s with no text from a user.", display.Count(read.NoInput, "exchange"))
	}
	for _, rows := range read.Unusable {
		a.note("warning: %s", describeUnusable(rows))
	}
	if read.Forgotten > 0 {
		a.note("Left out %s of forgotten customers.", display.Count(read.Forgotten, "record"))
	}
	for _, what := range slices.Sorted(maps.Keys(read.Unread)) {
		a.note("warning: %s", describeUnread(what, read.Unread[what]))
	}
}

func describeUnusable(rows report.UnusableRows) string {
	lines := strings.ReplaceAll(strings.Trim(fmt.Sprint(rows.Lines), "[]"), " ", ", ")
	if rows.Rows > len(rows.Lines) && len(rows.Lines) > 1 {
		lines += ", …"
	}
	where := fmt.Sprintf("%s:%s: in %s, ", rows.File, lines, display.Count(rows.Rows, "row"))
	switch rows.Reason {
	case report.InputMasked:
		return where + "the input is a marker for a text that was redacted or masked before it was logged. " +
			"Turn on the logging of messages, or name a field that has the text with --map input=PATH."
	case report.InputUnknownRole:
		return where + "the role is none of user, assistant, tool and system."
	}
	return where + "the input is a structure that goldset does not recognise. " +
		"Say where the user's text is, as in " + rows.Flag
}

func describeUnread(what string, count int) string {
	rows := display.Count(count, "row")
	switch what {
	case "ambiguous_date":
		return "left out the timestamp of " + rows + ", since its day and month are ambiguous, as in 01/02/2026, " +
			"and no other row tells which comes first. Write dates as 2026-02-01."
	case "tool_result":
		return "left out " + display.Count(count, "tool result") + " with no call."
	case "message":
		return "left out " + display.Count(count, "message") + " whose role is none of user, assistant, tool and system."
	case "timestamp":
		return "left out the timestamp of " + rows + ", since it is not a date, ISO 8601 or Unix time."
	}
	return "left out the " + what + " of " + rows + ", since it is not a number."
}
