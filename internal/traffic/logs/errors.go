package logs

import (
	"errors"
	"fmt"
)

// The limits, each far above what real logs hold.
const (
	maxRowBytes = 64 << 20
	maxText     = 24 << 20 // kept of one row; redacting it can take fifty times as much
	maxValues   = 1 << 21  // in one row
	maxDepth    = 200
	maxTurns    = 5000 // the user's messages in one conversation
)

var (
	// ErrInvalid means that a log, or a row of it, cannot be read.
	ErrInvalid = errors.New("invalid log")
	// ErrInvalidRow means that the damage is confined to a row, which can be skipped.
	ErrInvalidRow = errors.New("invalid row")
	// ErrNoInput means that no field of a row could be the user's input.
	ErrNoInput = errors.New("no field holds the input")
	// ErrLimit means that a log is past a limit on size, nesting or compression.
	ErrLimit = errors.New("past the limit")
)

var (
	errTooLarge     = fmt.Errorf("%w of %d MiB for one record", ErrLimit, maxRowBytes>>20)
	errTooLong      = fmt.Errorf("%w of %d MiB for the text of one record", ErrLimit, maxText>>20)
	errTooManyTurns = fmt.Errorf("%w of %d turns in one conversation", ErrLimit, maxTurns)
	errTooMany      = fmt.Errorf("%w of %d values in one record", ErrLimit, maxValues)
	errTooDeep      = fmt.Errorf("%w of %d levels of nesting", ErrLimit, maxDepth)
	errCutOff       = errors.New("the JSON is cut off")
	errNoObject     = errors.New("not a JSON object")
	errEncoding     = errors.New("the text is not UTF-8; save the file as UTF-8")
)

// RowError says where a log is broken. It matches [ErrInvalid] and its cause,
// and quotes nothing unredacted.
type RowError struct {
	File  string
	Line  int // of a Parquet file, the row
	Err   error
	fatal bool // the rest of the file cannot be read either
}

func (e *RowError) Error() string { return fmt.Sprintf("%s:%d: %v", e.File, e.Line, e.Err) }

// Unwrap returns the cause, and the sentinels that the error matches.
func (e *RowError) Unwrap() []error {
	if e.fatal {
		return []error{e.Err, ErrInvalid}
	}
	return []error{e.Err, ErrInvalid, ErrInvalidRow}
}
