package logs

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"goldset/report"
)

// loggedMessage is a message that had a row of its own.
type loggedMessage struct {
	*message
	id, user, note string
	at             time.Time
	place          float64
	signals        Signals
	log, row, line int
}

// newLoggedMessage copies its strings, so that they do not keep the text of their file in memory.
func newLoggedMessage(p *part) loggedMessage {
	p.message.text = strings.Clone(p.message.text)
	for i, c := range p.message.calls {
		p.message.calls[i].id, p.message.calls[i].Name = strings.Clone(c.id), strings.Clone(c.Name)
	}
	for i, r := range p.message.results {
		p.message.results[i].id, p.message.results[i].name = strings.Clone(r.id), strings.Clone(r.name)
	}
	return loggedMessage{
		message: p.message, id: strings.Clone(p.span), user: strings.Clone(p.User), note: strings.Clone(p.Note),
		at: p.Time, place: p.place, signals: p.Signals, log: p.Log, row: p.Row, line: p.line,
	}
}

// rateMessage gives a message the feedback that another row has on it.
func (t *trace) rateMessage(score *Record) {
	for i := range t.messages {
		if m := &t.messages[i]; m.id == score.ID {
			rated := Record{Signals: m.signals, Note: m.note}
			rated.Complete(score)
			m.signals, m.note = rated.Signals, rated.Note
		}
	}
}

// sortMessages orders messages by their times, if all have one, and then by their numbers.
func (t *trace) sortMessages() {
	timed := !slices.ContainsFunc(t.messages, func(m loggedMessage) bool { return m.at.IsZero() })
	slices.SortStableFunc(t.messages, func(a, b loggedMessage) int {
		if timed && !a.at.Equal(b.at) {
			return a.at.Compare(b.at)
		}
		if a.place == b.place && a.place != 0 && (a.role == user) != (b.role == user) { // the two halves of one turn
			if a.role == user {
				return -1
			}
			return 1
		}
		return cmp.Compare(a.place, b.place)
	})
}

func (t *trace) sortedMessages() []message {
	t.sortMessages()
	messages := make([]message, len(t.messages))
	for i, m := range t.messages {
		messages[i] = *m.message
	}
	return messages
}

// conversation returns a turn for each of the user's messages.
func (t *trace) conversation(summary *summary) ([]exchange, error) {
	t.sortMessages()
	t.liftCommonSignals()
	var turns []exchange
	for _, m := range t.messages {
		turns = appendMessage(turns, m.message)
		if len(turns) == 0 {
			continue
		}
		turn := &turns[len(turns)-1]
		if m.role == user && turn.Row == 0 && turn.Input != "" {
			turn.ID, turn.Time, turn.Log, turn.Row = cmp.Or(m.id, t.ID), m.at, m.log, m.row
			turn.Party, turn.Count = t.ID, 1
			if masked(m.text) {
				summary.passOver(&unusable{reason: report.InputMasked}, m.log, m.line)
			}
		}
		cost := turn.Signals.Cost + m.signals.Cost
		turn.Complete(&Record{Signals: m.signals, Note: m.note, User: m.user})
		turn.Signals.Cost = cost
	}
	size := 0
	for i := range turns {
		summary.leaveOut(strayResult, len(turns[i].strays))
		size += turns[i].textBytes()
	}
	turns = askedTurns(turns)
	switch {
	case len(turns) > maxTurns:
		return nil, errTooManyTurns
	case size > maxText:
		return nil, errTooLong
	case len(turns) > 0:
		Attribute(recordsOf(turns), &t.Record)
	}
	return turns, nil
}

// liftCommonSignals makes a signal that every row has the conversation's: an export has copied it to each.
func (t *trace) liftCommonSignals() {
	for _, flag := range []func(*Signals) *bool{
		func(s *Signals) *bool { return &s.ThumbsDown },
		func(s *Signals) *bool { return &s.Escalated },
		func(s *Signals) *bool { return &s.Error },
		func(s *Signals) *bool { return &s.Safety },
	} {
		if slices.ContainsFunc(t.messages, func(m loggedMessage) bool { return !*flag(&m.signals) }) {
			continue
		}
		*flag(&t.Signals) = true
		for i := range t.messages {
			*flag(&t.messages[i].signals) = false
		}
	}
}

func recordsOf(turns []exchange) []*Record {
	records := make([]*Record, len(turns))
	for i := range turns {
		records[i] = &turns[i].Record
	}
	return records
}
