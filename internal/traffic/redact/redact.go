// Package redact finds personal data and secrets in text and replaces each
// value with a typed placeholder, such as [EMAIL_1].
//
// The texts that are redacted together, such as those of one record, form a
// scope. A scope is redacted in rounds, until one finds nothing:
//
//  1. Each text is cut into pieces: itself, or the keys and values of the JSON that it holds.
//  2. Each piece is folded to one spelling and read once by the scanner, by the
//     team's patterns and by the model, if there is one.
//  3. Whatever was found is looked for in every other piece, too.
//  4. The findings are numbered and replaced. No other byte changes.
//
// Redacted text therefore holds no finding, and redacting it again changes nothing.
package redact

import (
	"slices"

	"goldset/internal/traffic/logs"
)

// Form is how a field's text is to be read.
type Form uint8

// The forms of a field.
const (
	Prose      Form = iota // or a JSON object or array
	JSON                   // a value of any type
	Identifier             // a role, a tool's name, a record's id: only hard kinds count, and a bare number is no phone
	Typed                  // by a person on purpose, as an assertion is: only hard kinds count
	Invented               // as a scenario is, whose users have PINs and accounts: only what is likely to be real counts
)

func (f Form) counts(kind Kind) bool {
	switch f {
	case Identifier, Typed:
		return kind.Hard()
	case Invented:
		return kind.Hard() && !slices.Contains([]Kind{Password, Account, Passport, Licence, TaxID}, kind)
	}
	return true
}

// Field is a text to redact.
type Field struct {
	Text *string
	Form Form
}

// Find returns what [Redactor.Text] would hide first, in order and without
// overlaps. It is empty exactly when the text would stay as it is.
func (r *Redactor) Find(text string) []Finding { return r.FindAll([]Field{{Text: &text}})[0] }

// FindAll is [Redactor.Find] for many fields, each taken by itself. A model reads
// them faster together.
func (r *Redactor) FindAll(fields []Field) [][]Finding {
	scopes := make([]*scope, len(fields))
	for i := range fields {
		scopes[i] = &scope{fields: []field{{Field: fields[i]}}}
	}
	r.detect(scopes)
	found := make([][]Finding, len(fields))
	for i, s := range scopes {
		for _, h := range s.hits {
			found[i] = append(found[i], h.Finding)
		}
	}
	return found
}

// Text returns text with every finding replaced by a placeholder. Text that is
// a JSON object or array stays valid JSON.
func (r *Redactor) Text(text string) string {
	r.Together(Field{Text: &text})
	return text
}

// Together redacts fields in place, as parts of one record: a value found in one
// is hidden in all, and placeholders are numbered in the order given.
func (r *Redactor) Together(fields ...Field) { r.Each([][]Field{fields}) }

// JSON redacts every key, string and number of a JSON value, and JSON inside its
// strings. A key is context for its value. A hidden number becomes a string.
func (r *Redactor) JSON(raw []byte) []byte {
	text := string(raw)
	r.Together(Field{&text, JSON})
	return []byte(text)
}

// Lines is [Redactor.JSON] for the lines of a log, in place. Each must be valid
// JSON. Its placeholders are numbered as those of a record are: the history's
// first, then the input's, then the rest.
func (r *Redactor) Lines(lines []string) {
	fields, scopes, open := make([]field, len(lines)), make([]scope, len(lines)), make([]*scope, len(lines))
	for i := range lines {
		fields[i].Field = Field{&lines[i], JSON}
		scopes[i], open[i] = scope{fields: fields[i : i+1], line: true}, &scopes[i]
	}
	r.settle(open)
}

// Clean is a record that has been redacted. Only a [Redactor] makes one.
type Clean struct{ record logs.Record }

// Record returns the redacted record.
func (c Clean) Record() logs.Record { return c.record }

// Record redacts every string of a record, and leaves its argument as it was.
// The history and the input are numbered first, so that nothing else in the
// record moves their numbers.
func (r *Redactor) Record(record logs.Record) Clean { return r.Records([]logs.Record{record})[0] }

// Records redacts a batch. Prefer it to [Redactor.Record] for a whole log, since
// a model reads many texts at once much faster than one at a time.
func (r *Redactor) Records(records []logs.Record) []Clean {
	fieldCount, callCount := 0, 0
	for i := range records {
		fieldCount += 4 + 2*len(records[i].History) + 2*len(records[i].ToolCalls)
		callCount += len(records[i].ToolCalls)
	}
	var (
		clean  = make([]Clean, len(records))
		scopes = make([]scope, len(records))
		open   = make([]*scope, len(records))
		fields = make([]field, 0, fieldCount)
		args   = make([]string, 0, callCount)
	)
	add := func(text *string, form Form) { fields = append(fields, field{Field: Field{text, form}}) }
	for i := range records {
		rec, first := &clean[i].record, len(fields)
		*rec = records[i]
		rec.History, rec.ToolCalls = slices.Clone(rec.History), slices.Clone(rec.ToolCalls)
		for j := range rec.History {
			add(&rec.History[j].Content, Prose)
			add(&rec.History[j].Role, Identifier)
		}
		add(&rec.Input, Prose)
		add(&rec.Output, Prose)
		for j := range rec.ToolCalls {
			args = append(args, string(rec.ToolCalls[j].Args))
			add(&rec.ToolCalls[j].Name, Identifier)
			add(&args[len(args)-1], JSON)
		}
		add(&rec.Note, Prose)
		add(&rec.ID, Identifier)
		scopes[i].fields, open[i] = fields[first:], &scopes[i]
	}
	r.settle(open)
	for i := range clean {
		for j := range clean[i].record.ToolCalls {
			if call := &clean[i].record.ToolCalls[j]; args[0] != string(call.Args) {
				call.Args = []byte(args[0])
			}
			args = args[1:]
		}
	}
	return clean
}
