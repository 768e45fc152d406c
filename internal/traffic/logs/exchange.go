package logs

import (
	"cmp"
	"strings"

	"goldset/casefile"
)

// exchange is an entry that is being put together from messages.
type exchange struct {
	Entry
	callIDs  []string // beside ToolCalls
	answered int      // the calls before this one all have a result
	spokeAt  int      // how many calls came before the output
	strays   []result // results of no call that is known

	sharesContext bool // with an earlier turn of its row
}

// exchangesOf cuts a conversation at each of the user's messages. An exchange has
// no input if the product spoke first, or if the user sent only a picture.
func exchangesOf(messages []message) []exchange {
	asked := 0
	for i := range messages {
		if messages[i].role == user {
			asked++
		}
	}
	exchanges := make([]exchange, 0, max(asked, 1))
	for i := range messages {
		exchanges = appendMessage(exchanges, &messages[i])
	}
	return exchanges
}

func appendMessage(exchanges []exchange, m *message) []exchange {
	if m.role == system {
		return exchanges // it is the thing under test
	}
	if len(exchanges) == 0 {
		exchanges = append(exchanges, exchange{})
	}
	current := &exchanges[len(exchanges)-1]
	if m.role != user {
		current.hear(m)
		return exchanges
	}
	current.addResults(m.results)
	written := strings.TrimSpace(m.text) != ""
	if written && current.Input != "" || current.hasAnswer() && (written || m.results == nil) {
		exchanges = append(exchanges, exchange{})
		current = &exchanges[len(exchanges)-1]
	}
	if written {
		current.Input = m.text
	}
	current.Context = append(current.Context, m.documents...)
	return exchanges
}

// historyOf returns exchanges as the history of what follows them.
func historyOf(exchanges []exchange) (history []casefile.Turn) {
	for i := range exchanges {
		if exchanges[i].Input == "" {
			history = exchanges[i].appendAnswer(history)
		} else {
			history = exchanges[i].appendTurns(history)
		}
	}
	return history
}

func (e *exchange) hasAnswer() bool { return e.Output != "" || e.ToolCalls != nil }

// waiting reports whether the model's last word was a call, so that the turn is not over.
func (e *exchange) waiting() bool {
	return len(e.ToolCalls) > e.spokeAt && e.ToolCalls[len(e.ToolCalls)-1].Result == nil
}

// hear adds a message of the product's or of a tool's.
func (e *exchange) hear(m *message) {
	// A message that has its calls' results was written after them.
	finished := m.results != nil || len(m.calls) > 0 && m.calls[0].Result != nil
	if !finished {
		e.say(m.text)
	}
	e.addCalls(m.calls)
	e.addResults(m.results)
	if finished {
		e.say(m.text)
	}
	e.Context = append(e.Context, m.documents...)
	e.Signals.Safety = e.Signals.Safety || m.refused
	e.Signals.ThumbsDown = e.Signals.ThumbsDown || m.disliked
}

// say makes s the output. What was said before the last call becomes a remark.
func (e *exchange) say(s string) {
	if s == "" || masked(s) {
		return
	}
	if e.Output != "" && e.spokeAt == len(e.ToolCalls) { // one answer in several messages
		s = e.Output + "\n\n" + s
	} else if e.Output != "" {
		e.Remarks = append(e.Remarks, Remark{e.Output, e.spokeAt})
	}
	e.Output, e.spokeAt = s, len(e.ToolCalls)
}

func (e *exchange) addCalls(calls []call) {
	for _, c := range calls {
		e.ToolCalls, e.callIDs = append(e.ToolCalls, c.ToolCall), append(e.callIDs, c.id)
		e.Signals.Escalated = e.Signals.Escalated || HandsOff(c.ToolCall)
		e.note(c.failure)
	}
}

func (e *exchange) addResults(results []result) {
	for _, r := range results {
		at := e.callOf(r)
		switch {
		case at >= 0:
			e.ToolCalls[at].Result = r.value
		case r.name != "": // the log has lost the call, and with it only the arguments
			e.addCalls([]call{{ToolCall: casefile.ToolCall{Name: r.name, Result: r.value}, id: r.id}})
		default:
			e.strays = append(e.strays, r)
		}
		e.note(r.failure)
	}
}

// callOf finds the call that r answers: by its id, or else the first that could be it.
func (e *exchange) callOf(r result) int {
	const mostAtOnce = 256 // bounds the search
	for e.answered < len(e.ToolCalls) && e.ToolCalls[e.answered].Result != nil {
		e.answered++
	}
	possible := -1
	for i := max(e.answered, len(e.ToolCalls)-mostAtOnce); i < len(e.ToolCalls); i++ {
		switch id := e.callIDs[i]; {
		case e.ToolCalls[i].Result != nil:
		case id != "" && id == r.id:
			return i
		case possible < 0 && (id == "" || r.id == "") && (r.name == "" || r.name == e.ToolCalls[i].Name):
			possible = i
		}
	}
	return possible
}

func (e *exchange) note(f *failure) {
	if f != nil {
		e.Signals.Error = true
		e.Note = cmp.Or(e.Note, f.note)
	}
}

// takeAnswer makes other's answer e's, and adds what else other knows.
func (e *exchange) takeAnswer(other *exchange) {
	e.Output, e.ToolCalls, e.Remarks = other.Output, other.ToolCalls, other.Remarks
	e.callIDs, e.answered, e.spokeAt, e.strays = other.callIDs, other.answered, other.spokeAt, other.strays
	e.Complete(&other.Record)
}

// askedTurns gives exchanges their histories, and leaves out those in which the user wrote nothing.
func askedTurns(exchanges []exchange) []exchange {
	var thread Thread
	var previous *Record
	var unasked []casefile.Turn
	asked := exchanges[:0]
	for _, e := range exchanges {
		if e.Input == "" || masked(e.Input) {
			unasked = e.appendAnswer(unasked)
			continue
		}
		asked = append(asked, e)
		r := &asked[len(asked)-1].Record
		thread.Attach(r, previous, Link{Repeats: true, Turns: unasked})
		previous, unasked = r, nil
	}
	return asked
}

// detach copies the strings of e and of its new history, so that they do not
// keep the text of their file in memory. It returns about how much they take.
func (e *exchange) detach(history []casefile.Turn) int {
	const fixedSize = 640
	size := fixedSize
	own := func(texts ...*string) {
		for _, s := range texts {
			*s = strings.Clone(*s)
			size += len(*s)
		}
	}
	ownCalls := func(calls []casefile.ToolCall) {
		for i := range calls {
			own(&calls[i].Name)
			size += len(calls[i].Args) + len(calls[i].Result)
		}
	}
	own(&e.ID, &e.Input, &e.Output, &e.Note, &e.Party, &e.User)
	ownCalls(e.ToolCalls)
	for i := range e.callIDs {
		own(&e.callIDs[i])
	}
	for i := range e.Remarks {
		own(&e.Remarks[i].Text)
	}
	for i := range history {
		own(&history[i].Content)
		ownCalls(history[i].ToolCalls)
	}
	if !e.sharesContext {
		for i := range e.Context {
			own(&e.Context[i].ID, &e.Context[i].Text)
		}
	}
	return size
}
