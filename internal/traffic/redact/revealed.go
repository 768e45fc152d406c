package redact

import (
	"slices"
	"strings"

	"goldset/internal/traffic/logs"
)

// Value is something that was hidden. It must never be stored.
type Value struct {
	kind Kind
	text string
}

// Knowing returns a redactor that also hides these values, as if each scope had given them away.
func (r *Redactor) Knowing(values []Value) *Redactor {
	with := *r
	with.known = values
	return &with
}

// Revealed is what was hidden in the conversations of a new log. Their earlier turns may have been
// stored already, when nothing yet showed that a word in them was a name.
type Revealed struct {
	conversations []revealing

	// The index is made when it is first needed.
	valueWords map[uint64]bool
	byID       map[string][]Value
	byThread   map[uint64][]Value
}

type revealing struct {
	id       string
	messages []string // the user's
	values   []Value
}

// Add notes a conversation, given its last turn.
func (v *Revealed) Add(last Clean) {
	if len(last.values) == 0 {
		return
	}
	c := revealing{id: strings.Clone(last.record.ID)} // copies let go of the log's buffers
	for _, message := range userMessages(&last.record) {
		c.messages = append(c.messages, strings.Clone(message))
	}
	for _, value := range last.values {
		c.values = append(c.values, Value{value.kind, strings.Clone(value.text)})
	}
	v.conversations = append(v.conversations, c)
}

// Empty reports whether nothing was revealed.
func (v *Revealed) Empty() bool { return len(v.conversations) == 0 }

// Standing returns the values that stand in a stored conversation, though they were hidden in
// one that goes on from it. That one has its id, or opens with the same messages.
func (r *Redactor) Standing(v *Revealed, stored []logs.Record) []Value {
	if len(stored) == 0 {
		return nil
	}
	if v.byID == nil {
		v.index()
	}
	last := &stored[len(stored)-1]
	var thread uint64
	for _, message := range userMessages(last) {
		thread = v.extendThread(thread, message)
	}
	values := slices.Concat(v.byID[last.ID], v.byThread[thread])
	if len(values) == 0 {
		return nil
	}
	return r.Knowing(values).Revise(stored)[0].values
}

func (v *Revealed) index() {
	v.valueWords, v.byID, v.byThread = map[uint64]bool{}, map[string][]Value{}, map[uint64][]Value{}
	for _, c := range v.conversations {
		for _, value := range c.values {
			for t := range tokensOf(value.text) {
				v.valueWords[t.hash] = true
			}
		}
	}
	for _, c := range v.conversations {
		if c.id != "" {
			v.byID[c.id] = append(v.byID[c.id], c.values...)
		}
		var thread uint64
		for _, message := range c.messages {
			thread = v.extendThread(thread, message)
			v.byThread[thread] = append(v.byThread[thread], c.values...)
		}
	}
}

// extendThread adds a message to the hash of those before it. It leaves out placeholders, numbers
// and the words of the values, so that a message has one hash before and after they are hidden.
func (v *Revealed) extendThread(thread uint64, message string) uint64 {
	for t := range tokensOf(fold(message)) {
		if !t.has(digit) && !v.valueWords[t.hash] {
			thread = extend(thread, t.hash)
		}
	}
	return extend(thread, 1)
}

func userMessages(last *logs.Record) (messages []string) {
	for _, turn := range last.History {
		if turn.Role == "user" {
			messages = append(messages, turn.Content)
		}
	}
	return append(messages, last.Input)
}
