package report

import (
	"errors"
	"fmt"
)

// Ingested says what ingesting logs did.
type Ingested struct {
	Added     int `json:"added"`     // new records
	Repeated  int `json:"repeated"`  // records that were stored already
	Amended   int `json:"amended"`   // stored records that gained a signal, an output or a count
	Cases     int `json:"cases"`     // lines of an export of cases that the set has
	Unmatched int `json:"unmatched"` // scores and answers for no known record
	Total     int `json:"total"`     // records now in the cache
	LogReport
}

// LogReport says how logs were read, and what was passed over.
type LogReport struct {
	Files   []LogFile `json:"files"`
	Skipped int       `json:"skipped"`          // invalid rows, under SkipInvalid
	Errors  []string  `json:"errors,omitempty"` // of the first few of them
	// NoInput counts the exchanges with no text from a user.
	NoInput int `json:"no_input"`
	// Unusable lists those of them that had something else in place of that text.
	Unusable []UnusableRows `json:"unusable,omitempty"`
	// Unread counts the values that were left out: a "timestamp" or a "cost" that was
	// not understood, an "ambiguous_date" such as 01/02/2026, a "tool_result" of no call,
	// a "message" with an unknown role.
	Unread map[string]int `json:"unread,omitempty"`
	Scales []RatingScale  `json:"scales,omitempty"`
	// Forgotten counts the records of customers who have been forgotten.
	Forgotten int `json:"forgotten,omitempty"`
}

// LogFile describes a log that was read.
type LogFile struct {
	Path    string            `json:"path"`
	Shapes  []string          `json:"shapes"`            // such as "plain" or "Langfuse traces"
	Mapping map[string]string `json:"mapping,omitempty"` // a record's field, and the log's
	Unused  []string          `json:"unused,omitempty"`  // the columns that most rows fill, and that were not read
	Tests   bool              `json:"tests,omitempty"`   // it looks like a file of tests, which Import would keep whole
}

// The reasons for which a row's input is not taken.
const (
	InputUnrecognised = "unrecognised" // it is a structure in which no text of a user's was found
	InputMasked       = "masked"       // it is a vendor's marker for a text that was not logged
	InputUnknownRole  = "unknown_role" // it is a message of neither a user nor the product
)

// UnusableRows are the rows of one file that gave no record for one reason.
type UnusableRows struct {
	File   string `json:"file"`
	Reason string `json:"reason"`
	Rows   int    `json:"rows"`
	Lines  []int  `json:"lines"`          // of the first few
	Flag   string `json:"flag,omitempty"` // one that would read them, if there is any
}

// RatingScale is the range that the ratings of one name were taken to have.
type RatingScale struct {
	Name     string  `json:"name"`
	Low      float64 `json:"low"`
	High     float64 `json:"high"`
	BadBelow float64 `json:"bad_below"` // a lower rating is a thumbs down
}

var (
	// ErrInvalidLog matches every [LogError].
	ErrInvalidLog = errors.New("invalid log")
	// ErrInvalidRow matches a [LogError] whose damage is confined to a row, which can be skipped.
	ErrInvalidRow = errors.New("invalid row")
	// ErrNoInput means that no field of a row could be the user's input.
	ErrNoInput = errors.New("no field holds the input")
	// ErrLogLimit means that a log is past a limit on size, nesting or compression.
	ErrLogLimit = errors.New("past the limit")
)

// LogError says on which line of which file a log is broken. It quotes nothing unredacted.
type LogError struct {
	File  string
	Line  int // of a Parquet file or a workbook, the row
	Err   error
	Fatal bool // the rest of the file cannot be read either
}

func (e *LogError) Error() string { return fmt.Sprintf("%s:%d: %v", e.File, e.Line, e.Err) }

// Unwrap returns the cause, and the sentinels that the error matches.
func (e *LogError) Unwrap() []error {
	if e.Fatal {
		return []error{e.Err, ErrInvalidLog}
	}
	return []error{e.Err, ErrInvalidLog, ErrInvalidRow}
}
