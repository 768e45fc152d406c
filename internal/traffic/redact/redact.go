// Package redact finds personal data and secrets in text and replaces each
// value with a typed placeholder, such as [EMAIL_1].
//
// The texts that are redacted together, such as those of one conversation, form
// a scope. A scope is redacted in rounds, until one finds nothing:
//
//  1. Each text is cut into pieces: itself, or the keys and values of the JSON that it holds.
//  2. Each piece is folded to one spelling and read once by the scanner, by the
//     team's patterns and masks, and by the model, if there is one.
//  3. Whatever was found is looked for in every other piece, too.
//  4. The findings are numbered and replaced. No other byte changes.
//
// Redacted text therefore holds no finding, and redacting it again changes nothing.
//
// scope.go has the rounds. scan.go has the scanner and its table of detectors, each of
// which has a file. They know words by the lists in words/, and testdata/ shows what they do.
package redact

import "slices"

// Form is how a field's text is to be read.
type Form uint8

// The forms of a field.
const (
	// Prose is what someone said, or a JSON object or array.
	Prose Form = iota
	// JSON is a value of any type.
	JSON
	// Identifier is a role, a tool's name or a record's id. Only hard kinds count, and a bare number is no phone.
	Identifier
	// Typed is what a person wrote on purpose, such as an assertion. Only hard kinds count.
	Typed
	// Invented is a scenario, whose users have PINs and accounts. Only what is likely to be real counts.
	Invented
	// loggedID is an Identifier that a log gave. A user name counts too, as in a document's path.
	loggedID
)

func (f Form) counts(kind Kind) bool {
	switch f {
	case Identifier, Typed:
		return kind.Hard()
	case loggedID:
		return kind.Hard() || kind == User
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

// FindAll is [Redactor.Find] for many fields. Each is taken by itself, but may
// answer the one before it. A model reads them faster together.
func (r *Redactor) FindAll(fields []Field) [][]Finding {
	scopes := make([]scope, len(fields))
	said := ""
	for i, field := range fields {
		scopes[i] = scope{fields: fields[i : i+1], follows: said}
		if field.Form == Prose {
			said = *field.Text
		}
	}
	f := r.newFinder()
	defer f.close()
	f.find(pointersTo(scopes))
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
func (r *Redactor) Together(fields ...Field) { r.settle([]scope{{fields: fields}}) }

// Traced is [Redactor.Together] for each of many groups that are kept, and may have to be forgotten.
// It updates each group's traces, as [Redactor.Records] does a record's Hidden, and
// reports which groups are a forgotten customer's.
func (r *Redactor) Traced(groups [][]Field, hidden [][]byte) (forgotten []bool) {
	scopes, digester := make([]scope, len(groups)), r.private.digester()
	for i, group := range groups {
		scopes[i] = scope{fields: group, digester: digester, traces: decodeTraces(hidden[i])}
	}
	r.settle(scopes)
	for i, s := range scopes {
		hidden[i] = encodeTraces(s.traces)
		forgotten = append(forgotten, s.forgotten || r.private.forgets(s.traces))
	}
	return forgotten
}

// Forgotten reports whether traces are those of a forgotten customer.
func (r *Redactor) Forgotten(hidden []byte) bool { return r.private.forgets(decodeTraces(hidden)) }

// Lines redacts every key, string and number in the lines of a log, in place. Each must be
// valid JSON. A hidden number becomes a string. A line's placeholders are numbered
// as those of a record are: the history's first, then the input's, then the rest.
func (r *Redactor) Lines(lines []string) {
	scopes := make([]scope, len(lines))
	for i := range lines {
		scopes[i] = scope{fields: []Field{{&lines[i], JSON}}, line: true}
	}
	r.settle(scopes)
}
