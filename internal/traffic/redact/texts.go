package redact

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"sync"

	"goldset/casefile"
	"goldset/internal/base/placeholder"
)

// Texts lists every text of a case or a result, each in the form in
// which it is read. It is the one place that knows their fields.
//
// Listing a value copies its slices, so its fields can be edited in place without
// changing the value that it was copied from. [Texts.Store] completes the edits.
type Texts struct {
	Fields []Field
	stores []func()
}

// Store writes back the fields that are not plain strings in their value.
func (t *Texts) Store() {
	for _, store := range t.stores {
		store()
	}
}

// Edit replaces each text by what edit returns for it, and stores them.
func (t *Texts) Edit(edit func(text string) string) {
	for _, field := range t.Fields {
		*field.Text = edit(*field.Text)
	}
	t.Store()
}

// Add lists a string.
func (t *Texts) Add(text *string, form Form) {
	if *text != "" {
		t.Fields = append(t.Fields, Field{text, form})
	}
}

// AddCopy lists a text that is no string of its own. If it is edited, store gets the new text.
func (t *Texts) AddCopy(text string, form Form, store func(edited string)) {
	original := text
	t.Add(&text, form)
	t.stores = append(t.stores, func() {
		if text != original {
			store(text)
		}
	})
}

func (t *Texts) addJSON(raw *json.RawMessage) {
	if len(*raw) > 0 {
		t.AddCopy(string(*raw), JSON, func(edited string) { *raw = []byte(edited) })
	}
}

func (t *Texts) addCalls(calls *[]casefile.ToolCall) {
	*calls = slices.Clone(*calls)
	for i := range *calls {
		call := &(*calls)[i]
		t.Add(&call.Name, Identifier)
		t.addJSON(&call.Args)
		t.addJSON(&call.Result)
	}
}

// addQuestion lists what a case's id is made of. It comes first, so that nothing else moves its numbers.
func (t *Texts) addQuestion(c *casefile.Case) {
	c.History, c.Context = slices.Clone(c.History), slices.Clone(c.Context)
	for i := range c.History {
		turn := &c.History[i]
		t.addCalls(&turn.ToolCalls)
		t.Add(&turn.Content, Prose)
		t.Add(&turn.Role, Identifier)
	}
	t.Add(&c.Input, Prose)
	for i := range c.Context {
		t.Add(&c.Context[i].Text, Prose)
		t.Add(&c.Context[i].ID, Identifier)
	}
	t.addJSON(&c.Vars)
}

// AddResult lists the texts of what a system answered.
func (t *Texts) AddResult(r *casefile.Result) {
	t.addCalls(&r.ToolCalls)
	t.Add(&r.Output, Prose)
	t.addJSON(&r.FinalState)
}

// AddCase lists the texts of a case, all but its id.
func (t *Texts) AddCase(c *casefile.Case) {
	t.addQuestion(c)
	t.addCalls(&c.ToolResults)
	t.addCalls(&c.Source.ToolCalls)
	t.Add(&c.Suggestion, Prose)
	c.Assertions, c.Examples = slices.Clone(c.Assertions), slices.Clone(c.Examples)
	for i := range c.Assertions {
		t.addAssertion(&c.Assertions[i], Typed)
	}
	for i := range c.Examples {
		t.AddResult(&c.Examples[i].Result)
	}
	t.Add(&c.Note, Prose)
	t.Add(&c.Intent, Identifier)
	t.Add(&c.Source.Entry, Identifier)
	for _, labels := range []*[]string{&c.Tags, &c.Source.Reasons} {
		*labels = slices.Clone(*labels)
		for i := range *labels {
			t.Add(&(*labels)[i], Identifier)
		}
	}
}

var (
	placeholders       = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(placeholder.Pattern) })
	quotedPlaceholders = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\\` + strings.TrimSuffix(placeholder.Pattern, `\]`) + `\\?\]`)
	})
)

// IsPattern reports whether an assertion's value is a regular expression.
func IsPattern(a casefile.Assertion) bool {
	return a.Kind == casefile.Regex || a.Kind == casefile.NotRegex
}

// UnquotePlaceholders turns \[EMAIL_1\] in a regular expression into [EMAIL_1].
func UnquotePlaceholders(pattern string) string {
	return quotedPlaceholders().ReplaceAllStringFunc(pattern, func(quoted string) string {
		return strings.ReplaceAll(quoted, `\`, "")
	})
}

func (t *Texts) addAssertion(a *casefile.Assertion, form Form) {
	switch {
	case IsPattern(*a):
		t.AddCopy(UnquotePlaceholders(a.Value), form, func(edited string) {
			a.Value = placeholders().ReplaceAllStringFunc(edited, regexp.QuoteMeta)
		})
	case a.Kind.Textual() && !a.List:
		t.Add(&a.Value, form)
	case bracketed(a.Value) && json.Valid([]byte(a.Value)): // any other value is a limit or a switch
		t.AddCopy(a.Value, form, func(edited string) {
			a.Value = edited
			var canonical casefile.Assertion // an edited key may sort elsewhere
			if canonical.UnmarshalJSON(a.AppendJSON(nil)) == nil {
				*a = canonical
			}
		})
	}
}
