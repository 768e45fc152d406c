package casefile

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// Kind names a kind of assertion. It is the assertion's key in a case file.
type Kind string

// The kinds of assertion. [Kind.Spec] describes each.
const (
	MustClaim      Kind = "must_claim"
	MustNotClaim   Kind = "must_not_claim"
	MustMention    Kind = "must_mention"
	MustNotMention Kind = "must_not_mention"
	Regex          Kind = "regex"
	NotRegex       Kind = "not_regex"
	Equals         Kind = "equals"
	ToolCalled     Kind = "tool_called"
	ToolNotCalled  Kind = "tool_not_called"
	ToolOrder      Kind = "tool_order"
	NoOtherCalls   Kind = "no_other_calls"
	JSON           Kind = "json"
	FinalState     Kind = "final_state"
	Grounded       Kind = "grounded"
	MaxSeconds     Kind = "max_seconds"
	MaxCost        Kind = "max_cost"
	Rubric         Kind = "rubric"
)

// Part is the part of a [Result] that a kind of assertion reads.
type Part string

// The parts of a result.
const (
	Answer   Part = "answer"
	Calls    Part = "calls"
	State    Part = "state"
	Measures Part = "measures" // seconds and cost
)

// Spec is all that is known of a kind of assertion. The parser, the flags, the
// judge, the exporters and the review's screens read it, so a new kind is one more Spec.
type Spec struct {
	Kind    Kind   `json:"kind"`
	Label   string `json:"label"`   // for a screen
	Help    string `json:"help"`    // what the value is; its name stands in backquotes
	Example string `json:"example"` // a value, as typed
	Reads   Part   `json:"reads"`
	Forbids bool   `json:"forbids"` // a result that says and does nothing meets it
	// Key starts an assertion of this kind on a screen. Most kinds have none.
	Key string `json:"key,omitempty"`
	// Phrase says that the value is words to look for in the answer, which a screen marks.
	Phrase bool `json:"phrase"`
	// Multiline says that a line end in the value is meant.
	Multiline bool `json:"-"`
	// Promptfoo is the type of promptfoo's own assertion that checks the value as
	// it stands, or "". Exact says that this is the whole of the check.
	Promptfoo string `json:"-"`
	Exact     bool   `json:"-"`

	takesList bool // of texts, any of which counts
	namesCall bool
	looksLike string // a pattern for [Spec.Resembles]
	// understand rewrites a value as people type it, before it is checked. A file's values are not rewritten.
	understand func(typed string) (string, error)
	// checkText checks a value that is text. A kind whose value is JSON has toJSON in its place.
	checkText func(text string) error
	toJSON    func(value string) (canonical string, err error)
	judge     func(a Assertion, t *trial) Verdict
}

// Resembles reports whether a phrase, such as refund(order=7), was probably meant as this kind.
func (s Spec) Resembles(phrase string) bool {
	return s.looksLike != "" && regexp.MustCompile(s.looksLike).MatchString(phrase)
}

var specs []Spec

// Kinds lists every kind of assertion, in the order in which screens offer them.
var Kinds []Kind

// The table is filled here because its functions refer to it.
func init() {
	specs = []Spec{{
		Kind: MustClaim, Label: "Must claim", Reads: Answer, Example: "the order is cancelled",
		Help: "a `CLAIM` that the answer must assert, in any wording",
		Key:  "m", Phrase: true, takesList: true, judge: judgeMustClaim,
	}, {
		Kind: MustNotClaim, Label: "Must not claim", Reads: Answer, Example: "the refund has been paid", Forbids: true,
		Help: "a `CLAIM` that the answer must not make, in any wording",
		Key:  "n", Phrase: true, Promptfoo: "not-icontains", takesList: true, judge: judgeMustNotClaim,
	}, {
		Kind: MustMention, Label: "Must mention", Reads: Answer, Example: "cancellation date",
		Help:   "`TEXT` that the answer must hold, in any letter case",
		Phrase: true, Promptfoo: "icontains", Exact: true, judge: judgeMustMention,
	}, {
		Kind: MustNotMention, Label: "Must not mention", Reads: Answer, Example: "as an AI", Forbids: true,
		Help:   "`TEXT` that the answer must not hold",
		Phrase: true, Promptfoo: "not-icontains", Exact: true, judge: judgeMustNotMention,
	}, {
		Kind: Regex, Label: "Must match", Reads: Answer, Example: `\d+ days`,
		Help:      "a `PATTERN` in Go's syntax that the answer must match",
		Promptfoo: "regex", Exact: true, understand: understandRegex, checkText: checkRegex, judge: judgeRegex,
		looksLike: `^/.+/[a-z]*$|\\[dws][+*{]`, // /\d+ days/i
	}, {
		Kind: NotRegex, Label: "Must not match", Reads: Answer, Example: `(?i)error \d+`, Forbids: true,
		Help:      "a `PATTERN` in Go's syntax that the answer must not match",
		Promptfoo: "not-regex", Exact: true, understand: understandRegex, checkText: checkRegex, judge: judgeNotRegex,
	}, {
		Kind: Equals, Label: "Must equal", Reads: Answer, Example: "billing",
		Help:      "the exact `TEXT` of the answer",
		Multiline: true, Promptfoo: "equals", Exact: true, judge: judgeEquals,
	}, {
		Kind: ToolCalled, Label: "Must call", Reads: Calls, Example: `cancel_order {"order": 5521}`,
		Help:      "a `TOOL` that must be called, optionally followed by JSON arguments",
		namesCall: true, understand: understandCall, toJSON: wantedCall, judge: judgeToolCalled,
		looksLike: `^[\w.]+(\(.*=.*\)|\(\)| ?\{".*\})$`, // refund(order=7)
	}, {
		Kind: ToolNotCalled, Label: "Must not call", Reads: Calls, Example: "refund", Forbids: true,
		Help:      "a `TOOL` that must not be called, optionally followed by JSON arguments",
		namesCall: true, understand: understandCall, toJSON: forbiddenCall, judge: judgeToolNotCalled,
	}, {
		Kind: ToolOrder, Label: "Calls in order", Reads: Calls, Example: "[lookup_order, cancel_order]",
		Help:   "`TOOLS`, with commas between, that must be called in that order",
		toJSON: toolNames, judge: judgeToolOrder,
	}, {
		Kind: NoOtherCalls, Label: "No other calls to", Reads: Calls, Example: "[cancel_order, refund]", Forbids: true,
		Help:   "`TOOLS`, with commas between, or all: only the calls that the case expects may be made to them",
		toJSON: toolNamesOrAll, judge: judgeNoOtherCalls,
	}, {
		Kind: JSON, Label: "JSON holds", Reads: Answer, Example: `{"category": "billing"}`,
		Help:   "a `JSON` object that the answer must hold",
		toJSON: subset, judge: judgeJSON,
	}, {
		Kind: FinalState, Label: "Final state holds", Reads: State, Example: `{"status": "cancelled"}`,
		Help:   "a `JSON` object that the final state must hold",
		toJSON: subset, judge: judgeFinalState,
	}, {
		Kind: Grounded, Label: "Grounded", Reads: Answer, Example: "true", Forbids: true,
		Help:   "the answer's numbers, dates, quotations and cited ids must come from what the system was given",
		toJSON: onlyTrue, judge: judgeGrounded,
	}, {
		Kind: MaxSeconds, Label: "Seconds at most", Reads: Measures, Example: "5", Forbids: true,
		Help:      "the most `SECONDS` that the answer may take",
		Promptfoo: "latency", Exact: true, toJSON: limit, judge: judgeSeconds,
	}, {
		Kind: MaxCost, Label: "Cost at most", Reads: Measures, Example: "0.02", Forbids: true,
		Help:      "the highest `COST` that the answer may have",
		Promptfoo: "cost", Exact: true, toJSON: limit, judge: judgeCost,
	}, {
		Kind: Rubric, Label: "Rubric", Reads: Answer, Example: "apologises once, and offers a next step",
		Help:  "`TEXT` that a model of your choice must find the answer to meet",
		judge: judgeRubric,
	}}
	for _, spec := range specs {
		Kinds = append(Kinds, spec.Kind)
	}
}

// Spec returns the kind's entry in the table, or the zero Spec if there is no such kind.
func (k Kind) Spec() Spec {
	if i := slices.Index(Kinds, k); i >= 0 {
		return specs[i]
	}
	return Spec{}
}

// Textual reports whether the kind's value is text, and not JSON.
func (k Kind) Textual() bool {
	spec := k.Spec()
	return spec.Kind != "" && spec.toJSON == nil
}

// unknown returns the error for a kind that does not exist, which names the nearest that does.
func (k Kind) unknown() error {
	differ := diffmatchpatch.New()
	shared := func(other Kind) (letters int) {
		for _, part := range differ.DiffCleanupSemantic(differ.DiffMain(string(k), string(other), false)) {
			if part.Type == diffmatchpatch.DiffEqual {
				letters += len(part.Text)
			}
		}
		return 100*letters - len(other) // of two that share as much, the shorter
	}
	nearest := slices.MaxFunc(Kinds, func(a, b Kind) int { return shared(a) - shared(b) })
	return fmt.Errorf("unknown assertion %q; the nearest kind is %s, as in `%s: %s`. The kinds are %s",
		k, nearest, nearest, nearest.Spec().Example,
		strings.Join(each(Kinds, func(k Kind) string { return string(k) }), ", "))
}
