package redact

import (
	"slices"

	"goldset/casefile"
)

// Case redacts every text of a case together, and leaves its argument as it was.
// The id stays, and so do the numbers of the placeholders that the case holds already.
func (r *Redactor) Case(c casefile.Case) casefile.Case { return r.Cases([]casefile.Case{c})[0] }

// Cases is [Redactor.Case] for many, which a model reads faster.
func (r *Redactor) Cases(cases []casefile.Case) []casefile.Case {
	clean := slices.Clone(cases)
	scopes := make([]scope, len(clean))
	var texts Texts
	for i := range clean {
		first := len(texts.Fields)
		texts.AddCase(&clean[i])
		scopes[i] = scope{fields: texts.Fields[first:], keepNumbers: true}
	}
	r.settle(scopes)
	texts.Store()
	return clean
}

// Asserted is personal data in an assertion.
type Asserted struct {
	Assertion int // its index
	Kind      Kind
	Value     string
}

// InAssertions returns the personal data that a person has typed into a case's
// assertions. Names and addresses are among it. They may be the right answer, so
// no check refuses them, and a reviewer should see them before signing.
func (r *Redactor) InAssertions(c *casefile.Case) (all []Asserted) {
	for i, a := range c.Assertions {
		var texts Texts
		texts.addAssertion(&a, Prose)
		for n, found := range r.FindAll(texts.Fields) {
			for _, f := range found {
				all = append(all, Asserted{i, f.Kind, (*texts.Fields[n].Text)[f.Start:f.End]})
			}
		}
	}
	return all
}
