package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"goldset/casefile"
	"goldset/internal/base/display"
	"goldset/internal/suite/contract"
)

// Trial is how a contract fares on the answers that are known for its input.
type Trial struct {
	Outputs  []Output           `json:"outputs"`  // a run's failures first, and then the card's own suggestion
	Findings []casefile.Finding `json:"findings"` // as `goldset lint` gives them
	Warnings []string           `json:"warnings"` // each finding as a sentence, and other advice

	Personal []Personal `json:"personal"` // what the assertions hold that may identify someone
	Hidden   []Clause   `json:"hidden"`   // the contract with placeholders for those values; nil if there are none
	// Malformed says why the clause that is being typed is no assertion yet. The rest is then about the others.
	Malformed string `json:"malformed,omitempty"`
}

// Blocked reports whether a finding keeps the contract from being signed.
func (t Trial) Blocked() bool {
	return slices.ContainsFunc(t.Findings, func(f casefile.Finding) bool { return f.Kind.Blocks() })
}

// Origin is where an answer comes from.
type Origin string

// The origins.
const (
	FromCase    Origin = "case"    // the logged answer that the case was mined with
	FromRun     Origin = "run"     // an answer that failed in a run
	FromLog     Origin = "log"     // another logged answer to the same request
	FromExample Origin = "example" // known only as one of the case's examples
)

// Grade is what a person says of an answer.
type Grade string

// The grades. An answer with a grade is one of its case's examples.
const (
	Ungraded Grade = ""
	Good     Grade = "good"
	Bad      Grade = "bad"
)

// Output is an answer, and the contract's verdict on it.
type Output struct {
	Key       string `json:"key"` // names it for [Session.Mark]
	Origin    Origin `json:"origin"`
	Text      string `json:"text"`
	Actions   []Part `json:"actions"`   // its tool calls, their results and its final state
	Note      string `json:"note"`      // the log's error message, or the user's comment
	Complaint bool   `json:"complaint"` // it was escalated, voted down, flagged or an error
	Grade     Grade  `json:"grade"`
	Saved     bool   `json:"saved"` // it is in the case's file, and so will be committed

	Passes bool   `json:"passes"`
	Why    string `json:"why"` // the first assertion that it fails, and the reason
	// Clauses has a verdict for each clause: "pass", "fail", or "unknown" for what this answer cannot show.
	Clauses []string `json:"clauses"`

	result casefile.Result
}

// Mark grades one of a card's answers, which makes it an example that the contract
// must get right. [Ungraded] takes the example away. The card must then be decided again.
func (s *Session) Mark(ref Ref, key string, grade Grade) (*Card, error) {
	return s.editOne(ref, func(e *entry, c *casefile.Case) error {
		outputs := outputsOf(e, s.evidence(c))
		at := slices.IndexFunc(outputs, func(o Output) bool { return o.Key == key })
		switch {
		case at < 0:
			return fmt.Errorf("the card has no answer %q", key)
		case grade != Good && grade != Bad && grade != Ungraded:
			return fmt.Errorf("unknown grade %q; want good, bad or none", grade)
		case grade == outputs[at].Grade:
			return nil
		}
		e.offered = nil // a grade changes which are best
		c.Examples = slices.DeleteFunc(c.Examples, func(x casefile.Example) bool { return keyOf(x.Result) == key })
		if grade != Ungraded {
			c.Examples = append(c.Examples, casefile.Example{Good: grade == Good, Result: outputs[at].result})
		}
		return nil
	})
}

// keyOf is the same for an answer however its JSON is spelled, as from a log, a run or a case file.
func keyOf(r casefile.Result) string {
	answer := casefile.Case{Input: r.Output, ToolResults: r.ToolCalls, Vars: r.FinalState}
	return answer.Digest()[:16]
}

// outputsOf lists the distinct answers that are known for a card.
func outputsOf(e *entry, evidence contract.Evidence) []Output {
	c := e.item.Case
	outputs := []Output{}
	add := func(origin Origin, answer contract.Logged) *Output {
		key := keyOf(answer.Result)
		if at := slices.IndexFunc(outputs, func(o Output) bool { return o.Key == key }); at >= 0 {
			return &outputs[at]
		}
		outputs = append(outputs, Output{
			Key: key, Origin: origin, Text: answer.Output, Actions: actionsOf(answer.Result),
			Note: answer.Note, Complaint: answer.Complaint, result: answer.Result,
		})
		return &outputs[len(outputs)-1]
	}
	for _, failure := range e.failures {
		add(FromRun, contract.Logged{Result: failure})
	}
	others := evidence.Logged
	if own := c.Logged(); own.Output != "" || len(own.ToolCalls) > 0 {
		first := others[0] // the same answer, with what the log says of it
		first.Result = own
		others = others[1:]
		add(FromCase, first).Saved = true
	}
	for _, logged := range others {
		add(FromLog, logged)
	}
	for _, example := range c.Examples {
		output := add(FromExample, contract.Logged{Result: example.Result})
		output.Saved = true
		output.Grade = Bad
		if example.Good {
			output.Grade = Good
		}
	}
	return outputs
}

func actionsOf(r casefile.Result) []Part {
	actions := []Part{}
	for _, call := range r.ToolCalls {
		expect := &Clause{casefile.ToolCalled, call.String()}
		actions = append(actions, Part{Kind: CallPart, Title: "Called", Text: expect.Value, Expect: expect})
		if len(call.Result) > 0 {
			actions = append(actions, resultPart(call.Name, call.Result))
		}
	}
	if len(r.FinalState) > 0 {
		actions = append(actions, Part{Kind: DataPart, Title: "Final state", Text: string(r.FinalState)})
	}
	return actions
}

func emptyTrial() Trial {
	return Trial{Outputs: []Output{}, Findings: []casefile.Finding{}, Warnings: []string{}, Personal: []Personal{}}
}

// try tests c, which is an entry's case, or that with the contract that is being typed.
func (q *queue) try(e *entry, c *casefile.Case, evidence contract.Evidence) Trial {
	t := emptyTrial()
	t.Outputs = outputsOf(e, evidence)
	for i := range t.Outputs {
		t.Outputs[i].judge(c)
	}
	for _, finding := range contract.Lint(c, evidence) {
		t.Findings = append(t.Findings, finding)
		t.Warnings = append(t.Warnings, warning(finding))
	}
	for _, a := range c.Assertions {
		if meant := likelyKind(a); meant != "" {
			const advice = "%q is taken as plain words. If you mean what it looks like, choose the kind %q."
			t.Warnings = append(t.Warnings, fmt.Sprintf(advice, a.Value, meant.Spec().Label))
		}
	}
	t.Personal, t.Hidden = q.personalIn(c)
	return t
}

// likelyKind returns the kind that was probably meant by a phrase that looks like a call or a pattern, or "".
func likelyKind(a casefile.Assertion) casefile.Kind {
	for _, kind := range casefile.Kinds {
		if a.Kind.Spec().Phrase && kind.Spec().Resembles(a.Value) {
			return kind
		}
	}
	return ""
}

// warning puts a finding in a reviewer's words.
func warning(f casefile.Finding) string {
	label := cmp.Or(findingLabels[f.Kind], "Cannot be signed")
	if strings.HasSuffix(f.Detail, `"`) { // a quoted answer brings its own full stop
		return label + ": " + f.Detail
	}
	return label + ": " + f.Detail + "."
}

var findingLabels = map[casefile.FindingKind]string{casefile.Weak: "Too loose", casefile.Brittle: "Too strict"}

func (o *Output) judge(c *casefile.Case) {
	o.Passes = len(c.Assertions) > 0
	o.Clauses = []string{}
	for _, verdict := range c.Verdicts(o.result) {
		switch {
		case verdict.Status == casefile.Passed:
			o.Clauses = append(o.Clauses, "pass")
		case verdict.Status == casefile.Error || !o.shows(verdict.Assertion.Kind.Spec().Reads):
			o.Clauses = append(o.Clauses, "unknown")
		default:
			o.Clauses = append(o.Clauses, "fail")
			if o.Passes {
				o.Why = fmt.Sprintf("“%s”: %s", display.Line(verdict.Assertion.String(), titleWidth), verdict.Reason)
			}
			o.Passes = false
		}
	}
}

// shows reports whether the answer can tell about a part of a result. A log holds no state, seconds or cost.
func (o *Output) shows(part casefile.Part) bool {
	return o.Origin == FromRun || o.Grade != Ungraded || part == casefile.Answer || part == casefile.Calls
}
