package export

import (
	"encoding/json"
	"strconv"

	"goldset/casefile"
)

// jsonlCase writes the fields of the case file.
func (e *encoder) jsonlCase(it *item) {
	c := it.Case
	e.text(`{"id":`, c.ID)
	e.text(`,"input":`, c.Input)
	if len(c.History) > 0 {
		e.b = appendList(append(e.b, `,"history":`...), c.History, appendTurn)
	}
	e.assertions(`,"assertions":`, c)
	e.text(`,"trust_tier":`, string(it.Tier))
	e.optional(`,"set_role":`, string(it.Role))
	e.optional(`,"intent":`, c.Intent)
	e.optional(`,"suggestion":`, c.Suggestion)
	e.source(c.Source)
	e.jsonlEnd(it)
}

func (e *encoder) source(s casefile.Source) {
	const key = `,"source":`
	start := len(e.b)
	e.raw(key)
	e.optional(`,"entry":`, s.Entry)
	if s.Count != 0 {
		e.number(`,"count":`, s.Count)
	}
	if len(s.Reasons) > 0 {
		e.b = appendList(append(e.b, `,"reasons":`...), s.Reasons, appendString)
	}
	if len(s.ToolCalls) > 0 {
		e.raw(`,"tool_calls":`, e.marshal(s.ToolCalls))
	}
	if len(e.b) == start+len(key) {
		e.b = e.b[:start]
		return
	}
	e.b[start+len(key)] = '{' // over the first member's comma
	e.raw("}")
}

// jsonlScenario writes the fields of the scenario file. Its turns tell it from a case.
func (e *encoder) jsonlScenario(it *item) {
	if object := e.marshal(it.Scenario); e.err == nil {
		e.raw(object[:len(object)-1])
		e.jsonlEnd(it)
	}
}

func (e *encoder) jsonlEnd(it *item) {
	e.raw(`,"golden":`, strconv.FormatBool(e.golden), `,"goldset_digest":"`, DigestPrefix, it.Digest, "\"}\n")
}

// marshal serves the values that are too rare to need a writer of their own.
func (e *encoder) marshal(v any) string {
	data, err := json.Marshal(v)
	if err != nil {
		e.err = err
	}
	return string(escapeFrom(data, 0))
}
