package scenarios

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
)

func TestParseListInParts(t *testing.T) {
	built := Build(Starter(), BuildOptions{Variations: 15})
	asYAML := MarshalList(built)
	asJSON, _ := json.MarshalIndent(built, "", " ")
	for name, data := range map[string][]byte{"YAML": asYAML, "JSON": asJSON,
		"a marked document": append([]byte("# a suite\n---\n"), asYAML...)} {
		if len(split(data)) < 3 {
			t.Fatalf("%s is too short to be split", name)
		}
		if list, err := ParseList("suite", data); err != nil || !reflect.DeepEqual(list, built) {
			t.Errorf("%s does not read back: %v", name, err)
		}
		last := []byte(built[len(built)-1].ID)
		before, _, _ := bytes.Cut(data, last)
		line := bytes.Count(before, []byte("\n")) + 1
		_, err := ParseList("suite", bytes.Replace(data, last, []byte("../x"), 1))
		if want := fmt.Sprintf("suite:%d: an id is", line); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", name, err, want)
		}
		_, err = ParseList("suite", bytes.Replace(data, last, []byte("recall-plan"), 1))
		if err == nil || !strings.Contains(err.Error(), "the id recall-plan is already used on line") {
			t.Errorf("%s with a repeated id: got %v", name, err)
		}
	}
}

func TestParseListTakesOneScenarioAndRefusesNone(t *testing.T) {
	if list, err := ParseList("s.yaml", []byte(freshnessFile)); err != nil || len(list) != 1 {
		t.Errorf("got %v, %v", list, err)
	}
	for _, empty := range []string{"", "[]", "# nothing\n", "[[]]", "null"} {
		if _, err := ParseList("s.yaml", []byte(empty)); err == nil {
			t.Errorf("%q is a suite that checks nothing, and was accepted", empty)
		}
	}
}

func TestParseTranscript(t *testing.T) {
	want := Transcript{"a": {1: "007", 3: "👍"}, "b": {}}
	for _, text := range []string{
		`{"a": {"1": "007", "2": null, "3": "\ud83d\udc4d"}, "b": null}`,
		"a:\n  1: 007\n  2:\n  3: 👍\nb: {}\n",
		string(MarshalTranscript(want)),
	} {
		if got, err := ParseTranscript("t", []byte(text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s gave %v, %v", text, got, err)
		}
	}
	for text, want := range map[string]string{
		"{\"a\": {\n\"last\": \"x\"}}":  `t:2: scenario "a": step "last" is not a turn`,
		`{"a": {"1": "x", "01": "y"}}`:  "step 1 is answered twice",
		`{"a": {}, "a": {}}`:            `duplicate key "a"`,
		`{"a": {"1": {"answer": "x"}}}`: "the answer at step 1 is not text",
		`["x"]`:                         "a transcript is",
	} {
		if _, err := ParseTranscript("t", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func TestCheckAll(t *testing.T) {
	fact := Fact{"u1", "plan", "Basic"}
	empty := &Scenario{ID: "empty", Turns: Recall(fact).Turns}
	list := []*Scenario{Recall(fact), Isolation(fact, "u2"), empty}
	results, err := CheckAll(list, Transcript{"recall-plan": {2: "Basic"}, "empty": {2: "Basic"}})
	if err != nil || !results[0].Passed || results[1].Passed || !results[1].Verdicts[0].Missing || results[2].Passed {
		t.Errorf("want a pass, a missing step and a scenario that checks nothing; got %+v, %v", results, err)
	}
	if _, err := CheckAll(list, Transcript{"recal-plan": {}}); !errors.Is(err, ErrUnknownScenario) ||
		!strings.Contains(err.Error(), "recal-plan") {
		t.Errorf("an unknown id gave %v", err)
	}
	if _, err := CheckAll(list, Transcript{"recall-plan": {3: "Basic"}}); !errors.Is(err, ErrNoSuchStep) ||
		!strings.Contains(err.Error(), "recall-plan: step 3") {
		t.Errorf("a step past the end gave %v", err)
	}
}

func BenchmarkCheck10000(b *testing.B) {
	built := Build(Starter(), BuildOptions{Variations: 900})[:10000]
	transcript := Transcript{}
	for _, s := range built {
		transcript[s.ID] = answersTo(s, true)
	}
	suite, answers := MarshalList(built), MarshalTranscript(transcript)
	for b.Loop() {
		list, listErr := ParseList("suite", suite)
		transcript, err := ParseTranscript("transcript", answers)
		if _, checkErr := CheckAll(list, transcript); errors.Join(listErr, err, checkErr) != nil {
			b.Fatal(listErr, err, checkErr)
		}
	}
}
