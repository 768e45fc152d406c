package logs

import (
	"errors"
	"fmt"

	"goldset/report"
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

// RowError says where a log is broken.
type RowError = report.LogError
