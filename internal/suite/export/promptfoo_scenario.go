package export

import (
	"fmt"
	"strconv"

	"goldset/casefile"
	"goldset/scenarios"
)

func memoryScript() string {
	return "const judge = (" + scenarios.Script() + ");\n" +
		"const answer = typeof output === \"string\" ? output : JSON.stringify(output);\n" +
		"const { pass, reason } = judge(JSON.parse(Object.values(context.config)[0]), answer);\n" +
		"return { pass, score: Number(pass), reason: reason || \"Assertion passed\" };\n"
}

// promptfooScenario writes a test for each turn, to be run in order against a
// provider that remembers. One provider serves every scenario, so users and
// sessions get the scenario's id as a prefix and start with no past.
func (e *encoder) promptfooScenario(it *item) {
	s := it.Scenario
	expectations, err := s.Expectations()
	if err != nil {
		e.err = err
		return
	}
	for i, turn := range s.Turns {
		step := i + 1
		e.promptfooVars(fmt.Sprintf("%s step %d", s.ID, step), []casefile.Turn{{Role: "user", Content: turn.Say}}, []variable{
			{"scenario_id", s.ID},
			{"step", strconv.Itoa(step)},
			{"session_id", s.ID + "-" + turn.SessionID},
			{"user_id", s.ID + "-" + turn.UserID},
		})
		e.raw("\n    runSerially: true")
		e.promptfooMetadata(it)
		e.number("\n    goldset_step: ", step)
		e.raw("\n  assert:")
		start := len(e.b)
		for _, expectation := range expectations {
			if expectation.Step == step {
				e.promptfooScript("memory", memoryScript, string(expectation.Class), e.marshal(expectation))
			}
		}
		switch {
		case len(expectations) == 0:
			e.promptfooNoContract()
		case len(e.b) == start: // a turn that only plants or fills must at least get a reply
			e.promptfooCheck("regex", "answered")
			e.text("", `\S`)
		}
		e.raw("\n")
	}
}
