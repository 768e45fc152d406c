package logs

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"goldset/internal/base/display"
	"goldset/internal/base/hint"
)

// reported is how many rows of a kind are named.
const reported = 5

// Summary says how logs were read, and what became of the rows that gave no entry.
type Summary struct {
	Files    []File
	Invalid  int            // rows passed over under SkipInvalid
	Errors   []error        // of the first few of them
	NoInput  int            // exchanges in which the user wrote nothing, or whose text was not logged or found
	Unusable []Unusable     // those of them that had something in place of an input
	Unread   map[string]int // by field, values that were left out because they were not understood
	Scales   []Scale
}

// The keys of [Summary.Unread] that are not a field's name.
const (
	AmbiguousDate = "ambiguous_date"
	StrayResult   = "tool_result"
)

// File describes a log that was read.
type File struct {
	Path    string
	Shapes  []string
	Mapping map[string]string // a record's field, and the log's
	Unused  []string          // the columns that most rows fill, and that nothing reads
	Tests   bool              // it looks like a file of tests

	rows   int
	filled map[string]int
}

// The reasons for which an input is not taken.
const (
	Unrecognised = "unrecognised" // it is a structure in which no text of a user's was found
	Masked       = "masked"       // it is a vendor's marker for a text that was not logged
	UnknownRole  = "unknown_role" // it is a message of neither a user nor the product
)

// Unusable is the rows of one file that gave no record for one reason.
type Unusable struct {
	File   string
	Reason string
	Rows   int
	Lines  []int  // of the first few
	Flag   string // one that would read them, if there is any

	path []string // where the input probably is
}

func (s *Summary) add(x *extracted, redact func(string) string) {
	s.Invalid += len(x.invalid)
	s.Errors = append(s.Errors, x.invalid[:min(len(x.invalid), reported-len(s.Errors))]...)
	for f, name := range Fields {
		s.leaveOut(name, x.unread[f])
	}
	file := &s.Files[x.index]
	file.Tests, file.rows = file.Tests || x.tests, file.rows+len(x.parts)
	for _, name := range x.shapes {
		if !slices.Contains(file.Shapes, name) {
			file.Shapes = append(file.Shapes, name)
		}
	}
	for name, path := range x.paths {
		if file.Mapping[name] == "" {
			file.Mapping[name] = redact(path)
		}
	}
	for key, rows := range x.unused {
		if file.filled[key] > 0 || len(file.filled) < maxRemembered {
			file.filled[strings.Clone(key)] += rows
		}
	}
}

func (s *Summary) leaveOut(what string, count int) {
	if count > 0 {
		s.Unread[what] += count
	}
}

// passOver counts an exchange that gives no record. why is nil if the user simply wrote nothing.
func (s *Summary) passOver(why *Unusable, log, line int) {
	s.NoInput++
	if why == nil {
		return
	}
	name := nameOf(s.Files[log].Path)
	at := slices.IndexFunc(s.Unusable, func(u Unusable) bool { return u.File == name && u.Reason == why.Reason })
	if at < 0 {
		at = len(s.Unusable)
		s.Unusable = append(s.Unusable, Unusable{File: name, Reason: why.Reason, path: why.path})
	}
	rows := &s.Unusable[at]
	rows.Rows++
	if len(rows.Lines) < reported && !slices.Contains(rows.Lines, line) {
		rows.Lines = append(rows.Lines, line)
	}
}

// finish works out what needs every row.
func (s *Summary) finish(r *reader) {
	for i := range s.Files {
		file := &s.Files[i]
		for _, key := range slices.Sorted(maps.Keys(file.filled)) {
			if 2*file.filled[key] >= file.rows && key != "" {
				file.Unused = append(file.Unused, r.showKey(key))
			}
		}
	}
	for i, rows := range s.Unusable {
		if rows.path != nil {
			s.Unusable[i].Flag = "--map " + display.Shell("input="+r.showPath(rows.path))
		}
	}
}

// nothingRecognised returns an error if some input was a structure that is not known.
func (s *Summary) nothingRecognised() error {
	for _, rows := range s.Unusable {
		if rows.Reason == Unrecognised {
			cause := fmt.Errorf("%w as text: it is a structure that goldset does not recognise, in %s",
				ErrNoInput, display.Count(rows.Rows, "row"))
			return &RowError{File: rows.File, Line: rows.Lines[0], fatal: true,
				Err: hint.With(cause, "say where the user's text is, as in %s", rows.Flag)}
		}
	}
	return nil
}
