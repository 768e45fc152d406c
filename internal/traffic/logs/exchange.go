package logs

import (
	"cmp"
	"strings"

	"goldset/casefile"
)

// exchange is an entry that is being put together from messages.
type exchange struct {
	Entry
	answerState
}

// answerState is what is needed to add more messages to an answer.
type answerState struct {
	callIDs  []string // beside ToolCalls
	answered int      // the calls before this one all have a result
	spokeAt  int      // how many calls came before the output
	orphans  []result // results of no call that is known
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
	exchanges := make([]exchange, 0, asked)
	for _, m := range messages {
		exchanges = appendMessage(exchanges, m)
	}
	return exchanges
}

func appendMessage(exchanges []exchange, m message) []exchange {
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
	hasAnswer := current.Output != "" || current.ToolCalls != nil
	if written && current.Input != "" || hasAnswer && (written || m.results == nil) {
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
		history = exchanges[i].appendTurns(history)
	}
	return history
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
		previous = r
		unasked = nil
	}
	if len(asked) == 0 {
		return nil
	}
	return asked
}

func recordsOf(turns []exchange) []*Record {
	records := make([]*Record, len(turns))
	for i := range turns {
		records[i] = &turns[i].Record
	}
	return records
}

func turnsBytes(turns []exchange) (n int) {
	for i := range turns {
		n += turns[i].textBytes()
	}
	return n
}

// spokeLast reports whether no call has come since the output.
func (e *exchange) spokeLast() bool { return e.spokeAt == len(e.ToolCalls) }

// waiting reports whether the model's last word was a call, so that the turn is not over.
func (e *exchange) waiting() bool {
	return len(e.ToolCalls) > e.spokeAt && e.ToolCalls[len(e.ToolCalls)-1].Result == nil
}

// hear adds a message of the product's or of a tool's.
func (e *exchange) hear(m message) {
	// A message that has its calls' results was written after them.
	afterCalls := m.results != nil || len(m.calls) > 0 && m.calls[0].Result != nil
	if !afterCalls {
		e.say(m.text)
	}
	e.addCalls(m.calls...)
	e.addResults(m.results)
	if afterCalls {
		e.say(m.text)
	}
	e.Context = append(e.Context, m.documents...)
	e.Signals.add(Signals{Safety: m.refused, ThumbsDown: m.disliked})
}

// say makes s the output. What was said before the last call becomes a remark.
func (e *exchange) say(s string) {
	switch {
	case s == "" || masked(s):
		return
	case e.Output != "" && e.spokeLast(): // one answer in several messages
		s = e.Output + "\n\n" + s
	case e.Output != "":
		e.Remarks = append(e.Remarks, Remark{e.Output, e.spokeAt})
	}
	e.Output = s
	e.spokeAt = len(e.ToolCalls)
}

func (e *exchange) addCalls(calls ...call) {
	for _, c := range calls {
		e.ToolCalls = append(e.ToolCalls, c.ToolCall)
		e.callIDs = append(e.callIDs, c.id)
		e.Signals.Escalated = e.Signals.Escalated || HandsOff(c.Name)
		e.fail(c.failure)
	}
}

func (e *exchange) addResults(results []result) {
	for _, r := range results {
		switch at := e.callOf(r); {
		case at >= 0:
			e.ToolCalls[at].Result = r.value
		case r.name != "": // the log has lost the call, and with it only the arguments
			e.addCalls(call{ToolCall: casefile.ToolCall{Name: r.name, Result: r.value}, id: r.id})
		default:
			e.orphans = append(e.orphans, r)
		}
		e.fail(r.failure)
	}
}

// callOf finds the call that r answers: by its id, or else the first that could be it. It is -1 if there is none.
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

// fail notes a failure, if there is one.
func (e *exchange) fail(f *failure) {
	if f != nil {
		e.Signals.Error = true
		e.Note = cmp.Or(e.Note, f.note)
	}
}

// takeAnswer makes other's answer e's, and adds what else other knows.
func (e *exchange) takeAnswer(other *exchange) {
	e.Output = other.Output
	e.ToolCalls = other.ToolCalls
	e.Remarks = other.Remarks
	e.answerState = other.answerState
	e.Complete(&other.Record)
}
