package main

import (
	"io"
	"os"
	"text/tabwriter"

	"goldset"
	"goldset/internal/base/display"
)

// style is a terminal's code for a colour or a weight.
type style string

const (
	bold   style = "1"
	dim    style = "2"
	red    style = "31"
	green  style = "32"
	yellow style = "33"
)

func colourful(stream io.Writer) bool {
	return isTerminal(stream) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}

func (s style) on(enabled bool, text string) string {
	if !enabled {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

// paint styles text for stdout, if that is a terminal.
func (a *app) paint(s style, text string) string { return s.on(colourful(a.rawStdout), text) }

func (a *app) paintErr(s style, text string) string { return s.on(colourful(a.stderr), text) }

// table prints rows in aligned columns. Each cell is shown as one line of text.
func (a *app) table(rows [][]string) {
	w := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for i, cell := range row {
			end := "\t"
			if i == len(row)-1 {
				end = "\n"
			}
			_, _ = io.WriteString(w, display.Line(cell, 0)+end) // a failed write shows when stdout is flushed
		}
	}
	_ = w.Flush()
}

// committed reports a change: done says what was done, without a full stop.
func (a *app) committed(result any, outcome goldset.Outcome, done string) error {
	if outcome.Staged {
		defer a.note("A merge or rebase is under way, so the files are staged. Finish it to commit them.")
	}
	return a.report(result, func() {
		switch {
		case outcome.Commit != "":
			a.printf("%s in commit %.12s.", display.Text(done), outcome.Commit)
		case outcome.Staged:
			a.printf("%s.", display.Text(done))
		default:
			a.printf("%s already; nothing to commit.", display.Text(done))
		}
	})
}

// preview prints what a person should read before a change: on stdout, unless that is kept for JSON.
func (a *app) preview(text string) {
	if a.json {
		a.note("%s", text)
	} else {
		a.printf("%s", display.Text(text))
	}
}
