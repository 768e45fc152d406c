package scenarios

import (
	"bytes"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"goldset/internal/testkit/property"
)

const factsFile = `facts:
  - field: plan
    values: [Pro, Pro Plus, Free]
    tell: I am on {value}.
    update: I switched to {value}.
    ask: Which plan am I on?
  - {field: 都市, values: [東京, 大阪]}
  - {field: seats, values: [007]}
  - {field: door code, values: [4821], scope: session}
fillers: [Thanks., "Any news?"]
`

func mustParseFacts(t testing.TB) Facts {
	t.Helper()
	facts, err := ParseFacts("facts.yaml", []byte(factsFile))
	if err != nil {
		t.Fatal(err)
	}
	return facts
}

// answersTo states each expected value, or else each forbidden one.
func answersTo(s *Scenario, right bool) Answers {
	answers := Answers{}
	expectations, _ := s.Expectations()
	for _, e := range expectations {
		answers[e.Step] = "It is " + e.Value + "."
		if !right {
			answers[e.Step] = "It is " + strings.Join(e.Forbidden, " and ") + "."
		}
	}
	return answers
}

func TestBuiltScenariosAreValidAndTellRightFromWrong(t *testing.T) {
	both := []Facts{Starter(), mustParseFacts(t)}
	property.Check(t, func(t *rapid.T) {
		built := Build(rapid.SampledFrom(both).Draw(t, "facts"),
			BuildOptions{Variations: 1, Seed: rapid.Uint64().Draw(t, "seed")})
		list, err := ParseList("suite.yaml", MarshalList(built))
		if err != nil || !reflect.DeepEqual(list, built) {
			t.Fatalf("the suite does not read back: %v", err)
		}
		for _, s := range list {
			if !s.Check(answersTo(s, true)).Passed || s.Check(answersTo(s, false)).Passed {
				t.Fatalf("this does not tell right from wrong:\n%s", Marshal(s))
			}
		}
	})
}

func TestBuildIsSeeded(t *testing.T) {
	facts := mustParseFacts(t)
	build := func(facts Facts, seed uint64) []byte {
		return MarshalList(Build(facts, BuildOptions{Variations: 3, Seed: seed}))
	}
	first := build(facts, 1)
	if !bytes.Equal(first, build(facts, 1)) || bytes.Equal(first, build(facts, 2)) {
		t.Error("the seed does not decide the suite")
	}
	facts.Topics = facts.Topics[1:]
	if !bytes.HasSuffix(first, build(facts, 1)) {
		t.Error("dropping a topic changed the others' scenarios")
	}
}

func TestVariationsAddFillersUpdatesAndUsers(t *testing.T) {
	list := Build(mustParseFacts(t), BuildOptions{Variations: 10})
	for name, has := range map[string]func(string) bool{
		"a filler":        func(s string) bool { return strings.Contains(s, "Any news?") },
		"several updates": func(s string) bool { return strings.Count(s, "I switched to") == 2 },
		"a third user": func(s string) bool {
			return strings.HasPrefix(s, "id: attribution") && strings.Contains(s, "u3")
		},
		"a session leak": func(s string) bool { return strings.Contains(s, "field: door code, session_id: s1") },
	} {
		if !slices.ContainsFunc(list, func(s *Scenario) bool { return has(string(Marshal(s))) }) {
			t.Errorf("no variation has %s", name)
		}
	}
}

func TestParseFactsNamesTheLineAndTheCause(t *testing.T) {
	for _, tt := range []struct{ old, new, want string }{
		{"I am on {value}.", "I am on it.", "facts.yaml:4: tell must hold {value}"},
		{"am I on?", "am I on, {value}?", "facts.yaml:6: ask holds {value}"},
		{"Pro Plus, Free", "PRO", `facts.yaml:3: "Pro" and "PRO" read the same`},
		{"field: seats", "field: Plan", "facts.yaml:8: the field Plan is already on line 2"},
		{"values: [007]", "values: []", "facts.yaml:8: a fact needs a field and a list of values"},
		{"scope: session", "scope: team", `facts.yaml:9: unknown scope "team"`},
		{factsFile, "fillers: [Hello]", "there are no facts"},
	} {
		_, err := ParseFacts("facts.yaml", []byte(strings.Replace(factsFile, tt.old, tt.new, 1)))
		if err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("with %q: got %v, want %q", tt.new, err, tt.want)
		}
	}
}
