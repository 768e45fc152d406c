package logs

import (
	"bytes"
	"iter"
	"slices"

	"goldset/casefile"
)

// Conversations cuts records where one does not continue the one before it.
func Conversations(records []Record) iter.Seq[[]Record] {
	return func(yield func([]Record) bool) {
		start := 0
		for end := 1; end <= len(records); end++ {
			if end < len(records) && records[end].Continues {
				continue
			}
			if !yield(records[start:end:end]) {
				return
			}
			start = end
		}
	}
}

// Link is a record's history, less what the record before it tells. A
// conversation is stored and redacted as links, so that each text comes once.
type Link struct {
	// Repeats means that the previous record's own turns follow its history.
	// They do not where an application leaves tool calls out of later requests.
	Repeats bool
	// Turns come last. Of a conversation's first record, they are the whole history.
	Turns []casefile.Turn
}

// LinkTo returns r's link to the record that it continues, or to none if that is nil.
func (r *Record) LinkTo(previous *Record) Link {
	if previous == nil {
		return Link{Turns: r.History}
	}
	var room [4]casefile.Turn
	said := previous.appendTurns(room[:0])
	added := r.History[len(previous.History):]
	if beginsWith(added, said) {
		return Link{Repeats: true, Turns: added[len(said):]}
	}
	return Link{Turns: added}
}

// SharesSetting reports whether r has a context or vars, and both are those of the record that it continues.
func (r *Record) SharesSetting(previous *Record) bool {
	return previous != nil && len(r.Context)+len(r.Vars) > 0 &&
		slices.Equal(r.Context, previous.Context) && bytes.Equal(r.Vars, previous.Vars)
}

// Thread gives the records of one conversation their histories, from their links.
// All share one list of turns, so the work is linear in the conversation's length.
type Thread struct {
	turns []casefile.Turn
	users int
}

// Attach sets r's History, Turn and Continues. previous is the record that was
// attached last, or nil to start a conversation.
func (t *Thread) Attach(r, previous *Record, link Link) {
	if previous == nil {
		*t = Thread{}
	} else if link.Repeats {
		t.turns = previous.appendTurns(t.turns)
		t.users++
	}
	t.turns = append(t.turns, link.Turns...)
	for _, turn := range link.Turns {
		if turn.Role == user {
			t.users++
		}
	}
	r.History = slices.Clip(t.turns)
	r.Turn = t.users + 1
	r.Continues = previous != nil
}
