package scenarios

import (
	"os"
	"strconv"
	"strings"
	"testing"
)

// labelled is an answer from a table in testdata, with the scenario that it answers.
type labelled struct {
	where    string
	scenario *Scenario
	answer   string
	want     bool
}

func (l labelled) check() Result {
	return l.scenario.Check(Answers{len(l.scenario.Turns): l.answer})
}

func readLabelled(t testing.TB, path string) (rows []labelled) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	unescape := strings.NewReplacer(`\n`, "\n", `\u00a0`, "\u00a0", `\u200b`, "\u200b")
	var s *Scenario
	for i, line := range strings.Split(string(data), "\n") {
		line = strings.TrimSpace(line)
		if heading, ok := strings.CutPrefix(line, "== "); ok {
			s = scenarioFor(heading)
		} else if line != "" && line[0] != '#' {
			rows = append(rows, labelled{path + ":" + strconv.Itoa(i+1), s,
				unescape.Replace(strings.TrimSpace(line[1:])), line[0] == '+'})
		}
	}
	return rows
}

func scenarioFor(heading string) *Scenario {
	class, rest, _ := strings.Cut(heading, " ")
	field, list, _ := strings.Cut(rest, ": ")
	s, last := newScript(Class(class), Topic{Field: field}), Assertion{}
	for i, value := range strings.Split(list, " | ") {
		if s.class == ClassAttribution && i > 0 || s.class == ClassIsolation && i == 0 {
			s.tell("u2", value)
		} else {
			s.tell("u1", value)
		}
	}
	if s.class == ClassIsolation {
		last.UserID = "u2"
	}
	s.ask("u1", last)
	return s.Scenario
}

func TestVerdicts(t *testing.T) {
	for _, row := range readLabelled(t, "testdata/answers.txt") {
		if result := row.check(); result.Passed != row.want {
			t.Errorf("%s: %q: passed is %v: %s", row.where, row.answer, result.Passed, result.Verdicts[0].Reason)
		}
	}
}
