package logs

import (
	"encoding/json"
	"slices"
	"strings"

	"goldset/casefile"
)

// TextKind says what a [Text] holds.
type TextKind uint8

// The kinds of text.
const (
	ProseText TextKind = iota // or a structured input or output
	JSONText                  // a value of any type
	NameText                  // a role, a tool's name, or the id of a record or a document
)

// Text is a string of a record, to be changed in place.
type Text struct {
	Value *string
	Kind  TextKind
}

// EditTexts returns a copy of records with their strings as edit leaves them.
//
// edit gets a list for each conversation. It holds each text once, however many
// histories repeat it, and no empty one. The order is that of the dialogue, with
// notes and ids last, so that nothing that follows a turn precedes its texts.
func EditTexts(records []Record, edit func(conversations [][]Text)) []Record {
	edited := slices.Clone(records)
	links := make([]Link, len(records))
	list := textList{texts: make([]Text, 0, 3*len(records))}
	conversations := make([][]Text, 0, len(records))
	first := 0
	for conversation := range Conversations(edited) {
		start := len(list.texts)
		list.addConversation(conversation, links[first:])
		conversations = append(conversations, slices.Clip(list.texts[start:]))
		first += len(conversation)
	}
	edit(conversations)
	for _, value := range list.values {
		*value.raw = json.RawMessage(*value.text)
	}
	for _, share := range list.shares {
		share()
	}
	var thread Thread
	for i := range edited {
		var previous *Record
		if i > 0 && edited[i].Continues {
			previous = &edited[i-1]
		}
		thread.Attach(&edited[i], previous, links[i])
	}
	return edited
}

// textList gathers texts. It copies each slice that it points into.
type textList struct {
	texts  []Text
	values []jsonValue
	shares []func() // each gives a turn the edited context and vars of the turn before it
}

// jsonValue is JSON that is being edited as a string.
type jsonValue struct {
	raw  *json.RawMessage
	text *string
}

func (l *textList) addConversation(records []Record, links []Link) {
	var previous *Record
	for i := range records {
		r := &records[i]
		links[i] = r.LinkTo(previous)
		links[i].Turns = slices.Clone(links[i].Turns)
		for n := range links[i].Turns {
			turn := &links[i].Turns[n]
			l.addCalls(&turn.ToolCalls)
			l.add(&turn.Content, ProseText)
			l.add(&turn.Role, NameText)
		}
		l.add(&r.Input, ProseText)
		if before := previous; r.SharesSetting(before) {
			l.shares = append(l.shares, func() { r.Context, r.Vars = before.Context, before.Vars })
		} else {
			l.addSetting(r)
		}
		l.addAnswer(r)
		previous = r
	}
	for i := range records {
		l.add(&records[i].Note, ProseText)
		l.add(&records[i].ID, NameText)
	}
}

func (l *textList) addSetting(r *Record) {
	r.Context = slices.Clone(r.Context)
	for i := range r.Context {
		l.add(&r.Context[i].Text, ProseText)
		if strings.Contains(r.Context[i].ID, " ") { // a title
			l.add(&r.Context[i].ID, ProseText)
		} else {
			l.add(&r.Context[i].ID, NameText)
		}
	}
	l.addJSON(&r.Vars)
}

func (l *textList) addAnswer(r *Record) {
	r.Remarks = slices.Clone(r.Remarks)
	for i := range r.Remarks {
		l.add(&r.Remarks[i].Text, ProseText)
	}
	l.addCalls(&r.ToolCalls)
	l.add(&r.Output, ProseText)
}

func (l *textList) addCalls(calls *[]casefile.ToolCall) {
	*calls = slices.Clone(*calls)
	for i := range *calls {
		call := &(*calls)[i]
		l.add(&call.Name, NameText)
		l.addJSON(&call.Args)
		l.addJSON(&call.Result)
	}
}

func (l *textList) add(text *string, kind TextKind) {
	if *text != "" {
		l.texts = append(l.texts, Text{text, kind})
	}
}

func (l *textList) addJSON(raw *json.RawMessage) {
	if len(*raw) > 0 {
		text := string(*raw)
		l.values = append(l.values, jsonValue{raw, &text})
		l.add(&text, JSONText)
	}
}
