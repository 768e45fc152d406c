package goldset

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"strings"

	"goldset/internal/base/display"
	"goldset/internal/base/files"
	"goldset/internal/base/hint"
	"goldset/internal/reviewing"
	"goldset/internal/traffic"
	"goldset/internal/traffic/logs"
	"goldset/internal/traffic/rows"
	"goldset/internal/workspace"
	"goldset/report"
)

// Masked is what masking did.
type Masked = report.Masked

// Allowed is what allowing a value did.
type Allowed = report.Allowed

// Forgotten is what forgetting did.
type Forgotten = report.Forgotten

// Mask redacts the files of cases and scenarios in place, comments and assertions
// too. One that was staged is staged again, and nothing is committed.
//
// If value is not empty, it is hidden as well: in every file of the set, the cache
// included, and in the logs that this clone ingests later. Only a keyed digest of it is kept.
func (s *Set) Mask(value string, ids ...string) (Masked, error) {
	return s.traffic.Mask(value, ids...)
}

// Allow stops hiding a value that is not personal, and puts it back into the cache
// and the inbox. It lists the value in config.yaml, and commits that. For a value
// that was masked or forgotten, it only ends that.
func (s *Set) Allow(value string) (Allowed, error) { return s.traffic.Allow(value) }

// Customer names someone to forget, by one field or both.
type Customer struct {
	User  string // their id, as the logs give it
	Value string // a text that only their conversations hold, such as an email address or a name
}

// Forget erases a customer's conversations from the cache, and whatever was made from
// them from the inbox, the decks and the drafts. Their cases are revoked and removed
// in one signed commit. This clone drops their conversations from later logs too.
//
// Git's history keeps what was committed. If the commit fails, a second call makes it.
func (s *Set) Forget(who Customer) (Forgotten, error) {
	forgotten, err := s.traffic.Forget(who.User, who.Value)
	if err != nil || len(forgotten.Cases) == 0 {
		return forgotten, err
	}
	outcome, err := s.ledger.Erase(forgotten.Cases, "erased at a customer's request")
	if err != nil {
		return forgotten, err
	}
	forgotten.Commit = outcome.Commit
	return forgotten, s.ledger.ForgetPending(holdsAny(forgotten.Cases))
}

func holdsAny(ids []string) func(text string) bool {
	return func(text string) bool {
		return slices.ContainsFunc(ids, func(id string) bool { return strings.Contains(text, id) })
	}
}

func (s *Set) newStore() *traffic.Store {
	return &traffic.Store{
		Workspace: s.ws, Notice: s.opts.Notice, Progress: s.opts.Progress, Changed: s.trafficChanged,
		Commit: func(message, path string) error {
			_, err := s.ledger.Commit(message, nil, path)
			return err
		},
	}
}

// trafficChanged has all that was made from the records follow them.
func (s *Set) trafficChanged(c traffic.Change) error {
	if len(c.Values) > 0 {
		saved := func(text string) bool { return c.Redactor.Masks(text) || holdsAny(c.Erased)(text) }
		if err := s.ledger.ForgetPending(saved); err != nil {
			return err
		}
	}
	if c.NewRules {
		if err := files.Remove(s.ws.File(workspace.Cache, "interrupted-run.jsonl")); err != nil {
			return err
		}
		if err := s.intentsChanged(c); err != nil {
			return err
		}
	}
	return errors.Join(reviewing.Follow(s.ws, c), s.decksChanged(c.Redactor, c.Forgets))
}

// RedactOptions say how [Redact] treats a stream.
type RedactOptions struct {
	// Records writes each exchange as a [Record], whatever the log's format and
	// shape. By default each line keeps its own fields.
	Records bool
	// Map and SkipInvalid are as in [LogOptions]. Map needs Records.
	Map         map[string]string
	SkipInvalid bool
	// Config names a copy of a set's config.yaml, whose rules the function
	// [Redact] then applies. A [Set] always applies its own.
	Config string
}

// Redact copies JSONL from r to w, a record for a record, with every string
// redacted. It needs no workspace and no git.
func Redact(w io.Writer, r io.Reader, opts RedactOptions) (LogReport, error) {
	set := &Set{ws: &workspace.Workspace{}}
	if opts.Config != "" {
		data, err := os.ReadFile(opts.Config)
		if err == nil {
			set.ws.Config, err = workspace.ParseConfig(opts.Config, data)
		}
		if err != nil {
			return LogReport{}, err
		}
	}
	return set.Redact(w, r, opts)
}

// Redact is [Redact] with the set's own patterns, allow-list and model.
func (s *Set) Redact(w io.Writer, r io.Reader, opts RedactOptions) (LogReport, error) {
	if opts.Records {
		return s.redactRecords(w, LogOptions{Map: opts.Map, SkipInvalid: opts.SkipInvalid, Stdin: r})
	}
	if len(opts.Map) > 0 {
		return LogReport{}, hint.With(errors.New("a mapping does nothing when every field is kept"), "add --records")
	}
	redactor, err := traffic.Redactor(s.ws)
	if err != nil {
		return LogReport{}, err
	}
	var read LogReport
	err = s.rawFiles().Read([]string{rows.Stdin}, r, func([]string) (err error) {
		read.Skipped, err = rows.Filter(r, w, opts.SkipInvalid, func(lines []string) error {
			redactor.Lines(lines)
			return redactor.Err()
		})
		return err
	})
	return read, err
}

func (s *Set) redactRecords(w io.Writer, opts LogOptions) (LogReport, error) {
	out := bufio.NewWriter(w)
	return s.readRecords(context.Background(), []string{rows.Stdin}, opts, func(records []logs.Record) error {
		for _, record := range records {
			if err := display.WriteJSON(out, record, ""); err != nil {
				return err
			}
		}
		return out.Flush()
	})
}
