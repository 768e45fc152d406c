package logs

import (
	"cmp"
	"slices"
	"time"

	"goldset/report"
)

// loggedMessage is a message that had a row of its own. It is a fraction of the size of its part.
type loggedMessage struct {
	*message
	id, user, note string
	at             time.Time
	place          float64
	signals        Signals
	log, row, line int
}

func newLoggedMessage(p *part) loggedMessage {
	return loggedMessage{
		message: p.message, id: p.span, user: p.User, note: p.Note,
		at: p.Time, place: p.place, signals: p.Signals, log: p.Log, row: p.Row, line: p.line,
	}
}

// rateMessage gives a message the feedback that another row has on it.
func (t *trace) rateMessage(score *Record) {
	for i := range t.messages {
		if m := &t.messages[i]; m.id == score.ID {
			m.signals.add(score.Signals)
			m.note = cmp.Or(m.note, score.Note)
		}
	}
}

// sortMessages orders messages by their times, if all have one, and then by their numbers.
func (t *trace) sortMessages() {
	timed := every(t.messages, func(m loggedMessage) bool { return !m.at.IsZero() })
	slices.SortStableFunc(t.messages, func(a, b loggedMessage) int {
		sameTurn := a.place == b.place && a.place != 0
		switch {
		case timed && !a.at.Equal(b.at):
			return a.at.Compare(b.at)
		case sameTurn && a.role == user && b.role != user:
			return -1
		case sameTurn && a.role != user && b.role == user:
			return 1
		}
		return cmp.Compare(a.place, b.place)
	})
}

// conversation returns a turn for each of the user's messages.
func (t *trace) conversation(summary *summary) ([]exchange, error) {
	t.sortMessages()
	t.liftCommonSignals()
	var turns []exchange
	for _, m := range t.messages {
		turns = appendMessage(turns, *m.message)
		if len(turns) == 0 {
			continue
		}
		turn := &turns[len(turns)-1]
		if m.role == user && turn.Row == 0 && turn.Input != "" {
			turn.Origin = Origin{Log: m.log, Row: m.row, Party: t.ID}
			turn.ID = cmp.Or(m.id, t.ID)
			turn.Time = m.at
			if masked(m.text) {
				summary.passOver(&unusable{reason: report.InputMasked}, m.log, m.line)
			}
		}
		turn.Signals.Cost += m.signals.Cost
		turn.Complete(&Record{Signals: m.signals, Note: m.note, User: m.user, Count: 1})
	}
	for i := range turns {
		summary.leaveOut(orphanResult, len(turns[i].orphans))
	}
	size := turnsBytes(turns)
	turns = askedTurns(turns)
	if err := checkSize(len(turns), size); err != nil || turns == nil {
		return nil, err
	}
	Attribute(recordsOf(turns), &t.Record)
	return turns, nil
}

// liftCommonSignals makes a signal that every row has the conversation's: an export has copied it to each.
func (t *trace) liftCommonSignals() {
	for i, common := range t.Signals.flags() {
		if !every(t.messages, func(m loggedMessage) bool { return *m.signals.flags()[i] }) {
			continue
		}
		*common = true
		for n := range t.messages {
			*t.messages[n].signals.flags()[i] = false
		}
	}
}
