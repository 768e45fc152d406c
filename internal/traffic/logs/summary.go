package logs

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"goldset/internal/base/display"
	"goldset/internal/base/hint"
	"goldset/internal/traffic/rows"
	"goldset/report"
)

// reported is how many rows of a kind are named.
const reported = 5

// The keys of [report.LogReport.Unread] that are not a field's name.
const (
	ambiguousDate = "ambiguous_date"
	orphanResult  = "tool_result"
	unknownRole   = "message"
)

// summary is a report that is being gathered.
type summary struct {
	report.LogReport
	*settings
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

func newSummary(with *settings, paths []string) *summary {
	s := &summary{settings: with}
	s.Unread = map[string]int{}
	for _, path := range paths {
		s.Files = append(s.Files, report.LogFile{Path: path, Shapes: []string{}, Mapping: map[string]string{}})
		s.columns = append(s.columns, columns{filled: map[string]int{}})
	}
	return s
}

// skip counts invalid rows, or returns their error if they may not be skipped.
func (s *summary) skip(count int, err error) error {
	if !s.SkipInvalid {
		return err
	}
	s.Skipped += count
	if len(s.Errors) < reported {
		s.Errors = append(s.Errors, err.Error())
	}
	return nil
}

func (s *summary) add(found *findings) error {
	for _, invalid := range found.invalid {
		if err := s.skip(1, invalid); err != nil {
			return err
		}
	}
	file, columns := &s.Files[found.log], &s.columns[found.log]
	file.Tests = file.Tests || found.tests
	for f, name := range Fields {
		s.leaveOut(name, found.unread[f])
		if file.Mapping[name] == "" && found.paths[f] != "" {
			file.Mapping[name] = s.Redact(found.paths[f])
		}
	}
	for _, name := range found.shapes {
		if !slices.Contains(file.Shapes, name) {
			file.Shapes = append(file.Shapes, name)
		}
	}
	columns.rows += len(found.parts)
	for key, count := range found.unused {
		if columns.filled[key] > 0 || len(columns.filled) < maxRemembered {
			columns.filled[strings.Clone(key)] += count
		}
	}
	return nil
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
	name := rows.Name(s.Files[log].Path)
	at := slices.IndexFunc(s.Unusable, func(group report.UnusableRows) bool {
		return group.File == name && group.Reason == why.reason
	})
	if at < 0 {
		at = len(s.Unusable)
		s.Unusable = append(s.Unusable, report.UnusableRows{File: name, Reason: why.reason})
	}
	group := &s.Unusable[at]
	group.Rows++
	if group.Flag == "" && why.path != nil {
		group.Flag = s.inputFlag(why.path)
	}
	if len(group.Lines) < reported && !slices.Contains(group.Lines, line) {
		group.Lines = append(group.Lines, line)
	}
}

// listUnused names the columns that at least half of a file's rows fill.
func (s *summary) listUnused() {
	for i, columns := range s.columns {
		for _, key := range slices.Sorted(maps.Keys(columns.filled)) {
			if 2*columns.filled[key] >= columns.rows && key != "" {
				s.Files[i].Unused = append(s.Files[i].Unused, s.showKey(key))
			}
		}
	}
}

// nothingRecognised returns an error if some input was a structure that is not known.
func (s *summary) nothingRecognised() error {
	for _, group := range s.Unusable {
		if group.Reason == report.InputUnrecognised {
			cause := fmt.Errorf("%w as text: it is a structure that goldset does not recognise, in %s",
				report.ErrNoInput, display.Count(group.Rows, "row"))
			advice := "say where the user's text is, as in " + group.Flag
			if slices.ContainsFunc(s.Files, func(file report.LogFile) bool { return file.Tests }) {
				advice = importAdvice
			}
			return &report.LogError{File: group.File, Line: group.Lines[0], Err: hint.With(cause, "%s", advice), Fatal: true}
		}
	}
	return nil
}
