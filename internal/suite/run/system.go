package run

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"goldset/casefile"
)

// Request is what a system is given. The library's Request has the same fields, and describes them.
type Request struct {
	ID          string
	Input       string
	History     []casefile.Turn
	Context     []casefile.Document
	Vars        json.RawMessage
	ToolResults []casefile.ToolCall

	ScenarioID string
	Step       int
	SessionID  string
	UserID     string
}

// System is the system under test.
type System func(context.Context, Request) (casefile.Result, error)

var errTimeout = errors.New("the system gave no answer")

// limited returns the system with a time limit, and with a panic as an error.
func (s System) limited(timeout time.Duration) System {
	type reply struct {
		result casefile.Result
		err    error
	}
	return func(ctx context.Context, request Request) (casefile.Result, error) {
		ctx, cancel := context.WithTimeoutCause(ctx, timeout, fmt.Errorf("%w in %s, the time limit", errTimeout, timeout))
		defer cancel()
		replied := make(chan reply, 1)
		go func() {
			defer func() {
				if cause := recover(); cause != nil {
					replied <- reply{err: fmt.Errorf("the system panicked: %v", cause)}
				}
			}()
			result, err := s(ctx, request)
			replied <- reply{result, err}
		}()
		select {
		case r := <-replied:
			if ctx.Err() == nil {
				return r.result, r.err
			}
		case <-ctx.Done():
		}
		return casefile.Result{}, context.Cause(ctx)
	}
}

func failing(err error) System {
	return func(context.Context, Request) (casefile.Result, error) { return casefile.Result{}, err }
}
