package scenarios

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"goldset/casefile"
	"goldset/internal/testkit/property"
)

const freshnessFile = `id: freshness-plan
turns:                       # steps count from 1
  - {session_id: s1, user_id: u1, say: My plan is Basic., plants: {plan: Basic}}
  - {session_id: s2, user_id: u1, say: I upgraded to Premium., plants: {plan: Premium}}
  - {session_id: s3, user_id: u1, say: "What is my plan?"}
assertions:
  - freshness: {step: 3, field: plan}
`

func mustParse(t *testing.T, text string) *Scenario {
	t.Helper()
	s, err := Parse("s.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestParse(t *testing.T) {
	s := mustParse(t, freshnessFile)
	got, err := s.Expectations()
	want := []Expectation{{Class: ClassFreshness, Step: 3, Field: "plan", Value: "Premium", Forbidden: []string{"Basic"}}}
	if err != nil || !reflect.DeepEqual(got, want) || s.Tier != casefile.Unconfirmed {
		t.Errorf("got %+v, %v, tier %q", got, err, s.Tier)
	}
}

func TestParseNamesTheLineAndTheCause(t *testing.T) {
	for _, tt := range []struct{ old, new, want string }{
		{"step: 3", "step: 4", "s.yaml:7: scenario freshness-plan: step 4 is not a turn; the steps are 1 to 3"},
		{"step: 3", "step: 0", "step 0 is not a turn"},
		{"step: 3", "step: 1", "user u1 plants no plan before that step"},
		{"field: plan", "field: city",
			"s.yaml:7: scenario freshness-plan: freshness of city at step 3 refers to nothing planted earlier"},
		{"field: plan", "field: plan, value: Basic", `s.yaml:7: unknown key "value"`},
		{"field: plan", "field: plan, user_id: u1", "takes no user_id"},
		{"freshness: {", "isolation: {", "either user_id or session_id"},
		{"freshness: {", "isolation: {user_id: u2, ", "user u2 plants no plan"},
		{"freshness: {", "memory: {", `unknown key "memory"`},
		{"s3, user_id: u1", "s3, user_id: u2", "user u2 plants no plan"},
		{"My plan is Basic.", "Hi, my plan is Basic.", "s.yaml:3: inside {…} a comma ends the text"},
		{"plan: Basic", `plan: "?"`, "s.yaml:3: the value of plan has no letter or digit"},
		{`, say: "What is my plan?"`, "", "s.yaml:5: a turn needs say"},
		{"id: freshness-plan", "id: ../x", "s.yaml:1: an id is"},
		{"assertions:", "id: again\nassertions:", `s.yaml:6: duplicate key "id"`},
	} {
		_, err := Parse("s.yaml", []byte(strings.Replace(freshnessFile, tt.old, tt.new, 1)))
		if err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("with %q: got %v, want %q", tt.new, err, tt.want)
		}
	}
}

func TestDigestCoversWhatARunnerSees(t *testing.T) {
	digest := mustParse(t, freshnessFile).Digest()
	same := strings.ReplaceAll(freshnessFile, "\n", " # note\r\n") +
		"trust_tier: human_confirmed\nset_role: dev\nintent: plans\n"
	if got := mustParse(t, same).Digest(); got != digest {
		t.Error("layout, tier, role or intent changed the digest")
	}
	for _, edit := range [][2]string{
		{"s2", "s9"}, {"upgraded", "moved"}, {"plan: Basic", "plan: Free"}, {"freshness:", "recall:"},
		{"step: 3", "step: 2"}, {"s1, user_id: u1", "s1, user_id: u2"},
	} {
		if mustParse(t, strings.Replace(freshnessFile, edit[0], edit[1], 1)).Digest() == digest {
			t.Errorf("changing %q left the digest as it was", edit[0])
		}
	}
}

func TestTextSurvivesWritingAndReading(t *testing.T) {
	text := rapid.Custom(func(t *rapid.T) string {
		return rapid.String().Draw(t, "before") + "a" + rapid.String().Draw(t, "after")
	})
	property.Check(t, func(t *rapid.T) {
		user, field := text.Draw(t, "user"), text.Draw(t, "field")
		want := &Scenario{ID: "007", Tier: casefile.OracleConfirmed, Role: casefile.Dev, Intent: text.Draw(t, "intent"),
			Turns: []Turn{
				{SessionID: text.Draw(t, "session"), UserID: user, Say: text.Draw(t, "say"),
					Plants: map[string]string{field: text.Draw(t, "value")}},
				{SessionID: "no", UserID: "1.10", Say: "null"},
			},
			Assertions: []Assertion{{Class: ClassIsolation, Step: 2, Field: field, UserID: user}},
		}
		if got, err := Parse("s.yaml", Marshal(want)); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("YAML gave %+v, %v", got, err)
		}
		var got Scenario
		data, _ := json.Marshal(want)
		if err := json.Unmarshal(data, &got); err != nil || !reflect.DeepEqual(&got, want) {
			t.Fatalf("JSON gave %+v, %v", got, err)
		}
	})
}
