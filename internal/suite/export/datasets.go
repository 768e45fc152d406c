package export

import (
	"slices"
	"strconv"

	"goldset/casefile"
)

// The formats here are data sets, one JSON line a case, whose runners leave
// grading to the user's scorers. Each row carries the whole contract, and lists
// the clauses that nothing in the runner checks.

// metadata writes the object that names the case and holds its contract. It leaves the object open.
func (e *encoder) metadata(key string, it *item) {
	e.raw(key)
	e.text(`{"goldset_id":`, it.ID)
	e.raw(`,"goldset_digest":"`, DigestPrefix, it.Digest, `","golden":`, strconv.FormatBool(e.golden))
	e.text(`,"trust_tier":`, string(it.Tier))
	e.nullable(`,"set_role":`, string(it.Role))
	e.optional(`,"intent":`, it.Case.Intent)
	e.assertions(`,"assertions":`, it.Case)
	var kinds []casefile.Kind
	for n, a := range it.Case.Assertions {
		if !e.codec.enforces(it.Case, n) && !slices.Contains(kinds, a.Kind) {
			kinds = append(kinds, a.Kind)
		}
	}
	e.b = appendList(append(e.b, `,"not_enforced":`...), kinds, func(b []byte, kind casefile.Kind) []byte {
		return appendString(b, string(kind))
	})
}

func first(c *casefile.Case, kind casefile.Kind) int {
	return slices.IndexFunc(c.Assertions, func(a casefile.Assertion) bool { return a.Kind == kind })
}

// isTarget reports whether the nth assertion is the one that a scorer of the
// "includes" kind checks. Such scorers accept any one of several targets, so
// they are given only one.
func isTarget(c *casefile.Case, n int) bool { return n == first(c, casefile.MustMention) }

// target writes text that every right answer holds. With no such text it writes
// an empty list, which no answer meets; an empty string would pass them all.
func (e *encoder) target(key string, c *casefile.Case) {
	for _, kind := range []casefile.Kind{casefile.MustMention, casefile.Equals} {
		if n := first(c, kind); n >= 0 {
			e.text(key, c.Assertions[n].Value)
			return
		}
	}
	e.raw(key, "[]")
}

// chat writes the conversation in the three roles that every chat API accepts.
// A tool's turn becomes the user's: APIs refuse one without the call that it answers.
func (e *encoder) chat(key string, c *casefile.Case) {
	e.b = appendList(append(e.b, key...), messages(c), func(b []byte, turn casefile.Turn) []byte {
		switch turn.Role {
		case "system", "user", "assistant":
		case "developer":
			turn.Role = "system"
		case "ai", "agent", "bot", "model":
			turn.Role = "assistant"
		default:
			turn.Role = "user"
		}
		return appendTurn(b, turn)
	})
}

// variables writes the same two variables that a promptfoo test has.
func (e *encoder) variables(key string, c *casefile.Case) {
	e.raw(key)
	e.text(`{"input":`, c.Input)
	e.b = append(appendList(append(e.b, `,"messages":`...), messages(c), appendTurn), '}')
}

// expected writes the contract where an evaluator looks for the reference output.
func (e *encoder) expected(key string, c *casefile.Case) {
	e.raw(key)
	e.assertions(`{"assertions":`, c)
	e.raw("}")
}

func (e *encoder) deepEval(it *item) {
	c := it.Case
	e.text(`{"name":`, it.ID)
	e.text(`,"input":`, c.Input)
	if n := first(c, casefile.Equals); n >= 0 {
		e.text(`,"expected_output":`, c.Assertions[n].Value)
	}
	if first(c, casefile.ToolCalled) >= 0 {
		calls := slices.DeleteFunc(slices.Clone(c.Assertions), func(a casefile.Assertion) bool { return a.Kind != casefile.ToolCalled })
		e.b = appendList(append(e.b, `,"expected_tools":`...), calls, func(b []byte, a casefile.Assertion) []byte {
			call := a.Call()
			if b = appendString(append(b, `{"name":`...), call.Name); call.Args != nil {
				b = appendJSON(append(b, `,"input_parameters":`...), string(call.Args))
			}
			return append(b, '}')
		})
	}
	e.metadata(`,"additional_metadata":`, it)
	if len(c.History) > 0 {
		e.b = appendList(append(e.b, `,"history":`...), c.History, appendTurn)
	}
	e.raw("}}\n")
}

func (e *encoder) inspect(it *item) {
	e.text(`{"id":`, it.ID)
	if len(it.Case.History) == 0 {
		e.text(`,"input":`, it.Case.Input)
	} else {
		e.chat(`,"input":`, it.Case)
	}
	e.target(`,"target":`, it.Case)
	e.metadata(`,"metadata":`, it)
	e.raw("}}\n")
}

func (e *encoder) openAI(it *item) {
	e.chat(`{"input":`, it.Case)
	e.target(`,"ideal":`, it.Case)
	e.metadata(`,"metadata":`, it)
	e.raw("}}\n")
}

// langfuse writes the body of POST /api/public/dataset-items. Item ids are
// shared by a project's data sets, so the set's name is part of each.
func (e *encoder) langfuse(it *item) {
	e.text(`{"datasetName":`, e.name)
	e.text(`,"id":`, e.name+"-"+it.ID)
	e.variables(`,"input":`, it.Case)
	e.expected(`,"expectedOutput":`, it.Case)
	e.metadata(`,"metadata":`, it)
	e.raw("}}\n")
}

func (e *encoder) langSmith(it *item) {
	e.variables(`{"inputs":`, it.Case)
	e.expected(`,"outputs":`, it.Case)
	e.optional(`,"split":`, string(it.Role))
	e.metadata(`,"metadata":`, it)
	e.raw("}}\n")
}
