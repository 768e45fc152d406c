package logs

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"goldset/internal/base/display"
	"goldset/internal/base/hint"
	"goldset/report"
)

// reported is how many rows of a kind are named.
const reported = 5

// The keys of [report.LogReport.Unread] that are not a field's name.
const (
	ambiguousDate = "ambiguous_date"
	strayResult   = "tool_result"
	unknownRole   = "message"
)

// summary is a report that is being gathered.
type summary struct {
	report.LogReport
	reader  *reader
	columns []columns // by file
}

// columns counts how many of a file's rows fill each column that nothing reads.
type columns struct {
	rows   int
	filled map[string]int
}

// unusable is why a row's input is not taken.
type unusable struct {
	reason string
	path   []string // where the input probably is
}

func newSummary(r *reader, paths []string) *summary {
	s := &summary{reader: r}
	s.Unread = map[string]int{}
	for _, path := range paths {
		s.Files = append(s.Files, report.LogFile{Path: path, Shapes: []string{}, Mapping: map[string]string{}})
		s.columns = append(s.columns, columns{filled: map[string]int{}})
	}
	return s
}

func (s *summary) skip(rows int, err error) {
	s.Skipped += rows
	if len(s.Errors) < reported {
		s.Errors = append(s.Errors, err.Error())
	}
}

func (s *summary) add(x *extracted) {
	for _, err := range x.invalid {
		s.skip(1, err)
	}
	for f, name := range Fields {
		s.leaveOut(name, x.unread[f])
	}
	file, columns := &s.Files[x.index], &s.columns[x.index]
	file.Tests = file.Tests || x.tests
	columns.rows += len(x.parts)
	for _, name := range x.shapes {
		if !slices.Contains(file.Shapes, name) {
			file.Shapes = append(file.Shapes, name)
		}
	}
	for name, path := range x.paths {
		if file.Mapping[name] == "" {
			file.Mapping[name] = s.reader.options.Redact(path)
		}
	}
	for key, rows := range x.unused {
		if columns.filled[key] > 0 || len(columns.filled) < maxRemembered {
			columns.filled[strings.Clone(key)] += rows
		}
	}
}

func (s *summary) leaveOut(what string, count int) {
	if count > 0 {
		s.Unread[what] += count
	}
}

// passOver counts an exchange that gives no record. why is nil if the user simply wrote nothing.
func (s *summary) passOver(why *unusable, log, line int) {
	s.NoInput++
	if why == nil {
		return
	}
	name := nameOf(s.Files[log].Path)
	at := slices.IndexFunc(s.Unusable, func(rows report.UnusableRows) bool {
		return rows.File == name && rows.Reason == why.reason
	})
	if at < 0 {
		at = len(s.Unusable)
		s.Unusable = append(s.Unusable, report.UnusableRows{File: name, Reason: why.reason})
	}
	rows := &s.Unusable[at]
	rows.Rows++
	if rows.Flag == "" && why.path != nil {
		rows.Flag = "--map " + display.Shell("input="+s.reader.showPath(why.path))
	}
	if len(rows.Lines) < reported && !slices.Contains(rows.Lines, line) {
		rows.Lines = append(rows.Lines, line)
	}
}

// listUnused names the columns that at least half of a file's rows fill.
func (s *summary) listUnused() {
	for i, columns := range s.columns {
		for _, key := range slices.Sorted(maps.Keys(columns.filled)) {
			if 2*columns.filled[key] >= columns.rows && key != "" {
				s.Files[i].Unused = append(s.Files[i].Unused, s.reader.showKey(key))
			}
		}
	}
}

// nothingRecognised returns an error if some input was a structure that is not known.
func (s *summary) nothingRecognised() error {
	for _, rows := range s.Unusable {
		if rows.Reason == report.InputUnrecognised {
			cause := fmt.Errorf("%w as text: it is a structure that goldset does not recognise, in %s",
				ErrNoInput, display.Count(rows.Rows, "row"))
			advice := "say where the user's text is, as in " + rows.Flag
			if slices.ContainsFunc(s.Files, func(file report.LogFile) bool { return file.Tests }) {
				advice = importAdvice
			}
			return &RowError{File: rows.File, Line: rows.Lines[0], Err: hint.With(cause, "%s", advice), Fatal: true}
		}
	}
	return nil
}
