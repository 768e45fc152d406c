package redact

import (
	"goldset/internal/traffic/logs"
)

// Clean is a record that has been redacted. Only a [Redactor] makes one.
type Clean struct {
	record    logs.Record
	forgotten bool
	values    []Value // what this redaction hid in its conversation
}

// Record returns the redacted record.
func (c Clean) Record() logs.Record { return c.record }

// Forgotten reports whether the record is a forgotten customer's, and so must not be kept.
func (c Clean) Forgotten() bool { return c.forgotten }

// Record redacts a record that is a conversation by itself.
func (r *Redactor) Record(record logs.Record) Clean { return r.Records([]logs.Record{record})[0] }

// Records redacts whole conversations, and leaves its argument as it was. The turns
// of one are redacted together, so that a value has one placeholder in all of them,
// and each text is read once.
func (r *Redactor) Records(records []logs.Record) []Clean { return r.records(records, false) }

// Revise is [Redactor.Records] for stored records that have been through the same rules and model.
// It looks only for masked and known values, and reads again only the texts that hold one.
func (r *Redactor) Revise(stored []logs.Record) []Clean { return r.records(stored, true) }

func (r *Redactor) records(records []logs.Record, settled bool) []Clean {
	var scopes []scope
	edited := logs.EditTexts(records, func(conversations [][]logs.Text) {
		scopes = scopesOf(conversations)
		digester, next := r.private.digester(), 0
		for turns := range logs.Conversations(records) {
			scopes[next].digester, scopes[next].settled = digester, settled
			scopes[next].takeTraces(turns)
			next++
		}
		r.settle(scopes)
	})
	clean := make([]Clean, 0, len(records))
	for turns := range logs.Conversations(edited) {
		s := &scopes[0]
		scopes = scopes[1:]
		hidden, forgotten := encodeTraces(s.traces), s.forgotten || r.private.forgets(s.traces)
		for _, record := range turns {
			record.User, record.Hidden = "", hidden
			clean = append(clean, Clean{record, forgotten, s.values})
			hidden = nil // the first turn keeps it for all
		}
	}
	return clean
}

var textForms = [...]Form{logs.ProseText: Prose, logs.JSONText: JSON, logs.NameText: loggedID}

func scopesOf(conversations [][]logs.Text) []scope {
	scopes := make([]scope, len(conversations))
	fields := make([]Field, 0, 3*len(conversations))
	for i, texts := range conversations {
		first := len(fields)
		for _, text := range texts {
			fields = append(fields, Field{text.Value, textForms[text.Kind]})
		}
		scopes[i].fields = fields[first:]
	}
	return scopes
}
