package traffic

import (
	"maps"
	"slices"
	"strings"

	"goldset/internal/base/display"
	"goldset/internal/traffic/corpus"
	"goldset/internal/traffic/logs"
	"goldset/internal/traffic/redact"
)

// Intake gathers what a new log says of the texts that were stored before it. Its user holds the lock.
type Intake struct {
	store     *Store
	first     bool          // nothing was stored before
	forgotten []logs.Record // of forgotten customers
	revealed  redact.Revealed
	last      *redact.Clean // the latest turn of a conversation that may have begun in an earlier log
}

// Intake starts an intake into the records.
func (s *Store) Intake(records *corpus.Corpus) *Intake {
	return &Intake{store: s, first: records.Len() == 0}
}

// Note takes each new record, in order. threaded means that its id is that of its conversation.
func (in *Intake) Note(clean redact.Clean, threaded bool) {
	record := clean.Record()
	if !record.Continues {
		in.endConversation()
	}
	switch {
	case clean.Forgotten():
		in.forgotten = append(in.forgotten, record)
	case !in.first && (threaded || len(record.History) > 0):
		in.last = new(clean)
	}
}

func (in *Intake) endConversation() {
	if in.last != nil {
		in.revealed.Add(*in.last)
		in.last = nil
	}
}

// Finish is called once the new records are stored. It hides in earlier turns what later ones
// gave away, and notes the cases of forgotten customers for the next [Store.Forget] to erase.
func (in *Intake) Finish() error {
	in.endConversation()
	if err := in.store.hideRevealed(&in.revealed); err != nil {
		return err
	}
	return in.store.noteDropped(in.forgotten)
}

// lateValues is a stored conversation, and the values that its later turns showed to be personal.
type lateValues struct {
	turns  []logs.Record
	values []redact.Value
}

func (s *Store) hideRevealed(revealed *redact.Revealed) error {
	if revealed.Empty() {
		return nil
	}
	redactor, err := s.Redactor()
	if err != nil {
		return err
	}
	late, err := s.findLateValues(redactor, revealed)
	if err != nil || len(late) == 0 {
		return err
	}
	p, err := s.redactAgain(redactor, request{late: late, settled: redactor.Fingerprint()})
	if err != nil {
		return err
	}
	s.noticef("The log showed more to be personal, so %s and %s were redacted again.",
		display.Count(p.Redacted.Records, "cached record"), display.Count(p.Candidates, "inbox candidate"))
	ids := slices.DeleteFunc(slices.Sorted(maps.Keys(p.knownIn)), func(id string) bool { return !p.isCase(id) })
	if len(ids) > 0 {
		s.noticef("warning: %s may hold it too: %s\n`goldset mask --value TEXT` hides it there.",
			display.Count(len(ids), "case"), strings.Join(ids, " "))
	}
	return nil
}

// findLateValues returns the stored conversations that hold a revealed value, by the index of their first turn.
func (s *Store) findLateValues(redactor *redact.Redactor, revealed *redact.Revealed) (map[int]lateValues, error) {
	records, err := s.openRecords()
	if err != nil {
		return nil, err
	}
	late := map[int]lateValues{}
	var turns []logs.Record
	check := func(end int) {
		if values := redactor.Standing(revealed, turns); len(values) > 0 {
			late[end-len(turns)] = lateValues{turns, values}
		}
		turns = nil
	}
	err = records.Records(func(i int, r logs.Record) error {
		if !r.Continues {
			check(i)
		}
		turns = append(turns, r)
		return nil
	})
	check(records.Len())
	return late, err
}
