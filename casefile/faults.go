package casefile

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"goldset/internal/base/display"
	"goldset/internal/meaning"
)

// FindingKind names what is wrong with a contract.
type FindingKind string

// The first three keep a contract from being signed; the last two are advice.
const (
	Contradictory FindingKind = "contradictory" // no answer could meet it
	FailsGood     FindingKind = "fails_good"
	PassesBad     FindingKind = "passes_bad"
	Weak          FindingKind = "weak"    // it passes answers that are plainly wrong
	Brittle       FindingKind = "brittle" // it fails answers that are probably right
)

// Blocks reports whether a finding of this kind keeps a contract from being signed.
func (k FindingKind) Blocks() bool { return k != Weak && k != Brittle }

// Finding is one thing that is wrong with a contract.
type Finding struct {
	Kind   FindingKind `json:"kind"`
	Detail string      `json:"detail"` // it may quote the case
}

// Faults returns the findings that keep the contract from being signed: it
// contradicts itself, or gets one of its examples wrong.
func (c *Case) Faults() (faults []Finding) {
	if len(c.Assertions) == 0 {
		return nil
	}
	for _, conflict := range c.contradictions() {
		faults = append(faults, Finding{Contradictory, conflict})
	}
	for i, example := range c.Examples {
		name := fmt.Sprintf("example %d, %q,", i+1, display.Line(example.Output, 60))
		failure, decided := c.Try(example.Result)
		switch {
		case example.Good && failure != nil:
			detail := fmt.Sprintf("good %s fails %s: %s", name, failure.Assertion, failure.Reason)
			faults = append(faults, Finding{FailsGood, detail})
		case !example.Good && failure == nil && decided:
			faults = append(faults, Finding{PassesBad, "bad " + name + " meets every assertion"})
		}
	}
	return faults
}

// Try judges a sample answer, and returns the first assertion that it fails, or
// nil. Unlike a run, a sample need not give its seconds and cost. Decided is
// false if it fails nothing, but a rubric would still have to be asked.
func (c *Case) Try(sample Result) (failure *Failure, decided bool) {
	sample.Seconds = cmp.Or(sample.Seconds, new(0.0))
	sample.Cost = cmp.Or(sample.Cost, new(0.0))
	decided = true
	t := &trial{of: c, Result: sample}
	for _, a := range c.Assertions {
		verdict := t.judge(a)
		if verdict.Status == Failed {
			return &Failure{a, verdict.Reason}, true
		}
		decided = decided && verdict.Status == Passed
	}
	return nil, decided
}

func (c *Case) contradictions() (found []string) {
	for i, a := range c.Assertions {
		if why := a.impossible(); why != "" {
			found = append(found, fmt.Sprintf("%s cannot work: %s", a, why))
		}
		for _, b := range c.Assertions[i+1:] {
			if c.excludes(a, b) || c.excludes(b, a) {
				found = append(found, fmt.Sprintf("no answer can meet both %s and %s", a, b))
			}
		}
	}
	return found
}

// Conflicts reports whether no answer could meet both an assertion and the contract.
func (c *Case) Conflicts(a Assertion) bool {
	return slices.ContainsFunc(c.Assertions, func(b Assertion) bool { return c.excludes(a, b) || c.excludes(b, a) })
}

// impossible says why an assertion cannot be met even alone, or returns "".
func (a Assertion) impossible() string {
	switch {
	case a.Kind.Spec().namesCall && strings.ContainsAny(a.Call().Name, "()="):
		return `a tool's name holds no brackets; give the arguments apart, as in {name: refund, args: {order: 7}}`
	case (a.Kind == Regex || a.Kind == NotRegex) && hasFlagsAfterSlash(a.Value):
		return "leave out the slashes, and write a flag at the start, as in (?i)refund"
	case !a.Kind.Textual() && foreignRange.MatchString(a.Value):
		return "a range is {$min: 1, $max: 5}, with numbers"
	case a.Kind == NotRegex && matchesAnywhere(a.Value, ""):
		return "the pattern matches every answer"
	case !a.Kind.Textual() && hasEmptyRange(gjson.Parse(a.Value)):
		return "$min is above $max"
	}
	return ""
}

var foreignRange = regexp.MustCompile(`"\$(?:gte?|lte?)":|"\$(?:min|max)":[^-\d]`)

func hasFlagsAfterSlash(pattern string) bool {
	parts := slashed.FindStringSubmatch(pattern)
	return parts != nil && parts[2] != ""
}

// excludes reports whether every result that meets a fails b.
func (c *Case) excludes(a, b Assertion) bool {
	switch {
	case a.Kind == Equals && b.Kind.Spec().Reads == Answer && b.Kind != Grounded:
		return c.Verdict(b, Result{Output: a.Value}).Status == Failed
	case a.Kind == MustMention && (b.Kind == MustNotMention || b.Kind == MustNotClaim):
		return slices.ContainsFunc(b.Texts(), func(forbidden string) bool { return mentions(a.Value, forbidden) })
	case a.Kind == MustMention && b.Kind == NotRegex:
		return matchesAnywhere(b.Value, strings.ToLower(a.Value)) && matchesAnywhere(b.Value, strings.ToUpper(a.Value))
	case a.Kind == MustClaim && b.Kind == MustNotClaim:
		return !slices.ContainsFunc(a.Texts(), func(claim string) bool { return !implies(claim, b.Texts()) })
	case a.Kind == Regex && b.Kind == NotRegex:
		return a.Value == b.Value
	case a.Kind == Regex && (b.Kind == MustNotMention || b.Kind == MustNotClaim):
		pattern, err := regexp.Compile(a.Value)
		if err != nil {
			return false
		}
		start, _ := pattern.LiteralPrefix()
		return c.excludes(Assertion{Kind: MustMention, Value: start}, b)
	case a.Kind == ToolCalled && b.Kind == ToolNotCalled:
		return a.Call().fits(b.Call())
	case a.Kind == ToolCalled && b.Kind == ToolCalled:
		return b.Times() > 0 && a.Times() > b.Times() && a.Call().fits(b.Call())
	case a.Kind == ToolOrder && b.Kind == ToolNotCalled:
		return slices.ContainsFunc(a.Texts(), func(name string) bool { return ToolCall{Name: name}.fits(b.Call()) })
	case a.Kind == ToolOrder && b.Kind == NoOtherCalls:
		return slices.ContainsFunc(a.Texts(), func(name string) bool {
			return b.watches(name) && countCalls(c.expectedCalls(), ToolCall{Name: name}) == 0
		})
	case a.Kind == b.Kind && (a.Kind == JSON || a.Kind == FinalState):
		return clash(gjson.Parse(a.Value), gjson.Parse(b.Value))
	}
	return false
}

// implies reports whether whoever makes a claim also makes one of the others.
func implies(claim string, others []string) bool {
	return slices.ContainsFunc(others, func(other string) bool {
		return strings.EqualFold(claim, other) || meaning.Find(other, claim, "").Asserted
	})
}

// matchesAnywhere reports whether a pattern matches text, both alone and among other words.
func matchesAnywhere(pattern, text string) bool {
	alone, _ := regexp.MatchString(pattern, text)
	among, _ := regexp.MatchString(pattern, "~ "+text+" ~")
	return alone && among
}

// clash reports whether no value can hold both subsets.
func clash(a, b gjson.Result) bool {
	switch {
	case isRange(a) && isRange(b):
		return above(a, b) || above(b, a)
	case isRange(a):
		return clash(b, a)
	case a.IsObject() && b.IsObject() && !isRange(b):
		members := b.Map()
		for key, value := range a.ForEach {
			if members[key.Str].Exists() && clash(value, members[key.Str]) {
				return true
			}
		}
		return false
	case a.IsArray() && b.IsArray():
		return !slices.EqualFunc(a.Array(), b.Array(), func(x, y gjson.Result) bool { return !clash(x, y) })
	}
	return differenceAt("$", a, b) != ""
}

// above reports whether range a starts after range b ends.
func above(a, b gjson.Result) bool {
	low, high := a.Get("$min"), b.Get("$max")
	return low.Exists() && high.Exists() && compareNumbers(low, high) > 0
}

func hasEmptyRange(value gjson.Result) bool {
	if isRange(value) {
		return above(value, value)
	}
	if value.Type == gjson.JSON {
		for _, member := range value.ForEach {
			if hasEmptyRange(member) {
				return true
			}
		}
	}
	return false
}
