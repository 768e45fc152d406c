package scenarios

import (
	"reflect"
	"testing"
	"unicode/utf8"

	"goldset/internal/meaning"
)

func FuzzParseList(f *testing.F) {
	f.Add([]byte(freshnessFile))
	f.Add(MarshalList(Build(Starter(), BuildOptions{})[2:4]))
	f.Add([]byte(`[{"id": "a", "turns": [{"say": "x", "plants": {"f": 1}}, {"say": "y"}],
"assertions": [{"recall": {"step": 2, "field": "f"}}]}]`))
	f.Fuzz(func(t *testing.T, data []byte) {
		list, err := ParseList("f", data)
		if err != nil {
			return
		}
		if again, err := ParseList("f", MarshalList(list)); err != nil || !reflect.DeepEqual(again, list) {
			t.Fatalf("what was read does not survive writing: %v", err)
		}
	})
}

func FuzzParseFacts(f *testing.F) {
	f.Add([]byte(factsFile))
	f.Fuzz(func(t *testing.T, data []byte) {
		if facts, err := ParseFacts("f", data); err == nil {
			if _, err := ParseList("f", MarshalList(Build(facts, BuildOptions{Variations: 1}))); err != nil {
				t.Fatalf("valid facts gave an invalid suite: %v", err)
			}
		}
	})
}

func FuzzParseTranscript(f *testing.F) {
	f.Add([]byte(`{"a": {"1": "x\n\ud83d\udc4d", "2": null}}`))
	f.Add([]byte("a:\n  1: x\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		transcript, err := ParseTranscript("f", data)
		if err != nil {
			return
		}
		if again, err := ParseTranscript("f", MarshalTranscript(transcript)); err != nil ||
			!reflect.DeepEqual(again, transcript) {
			t.Fatalf("what was read does not survive writing: %v", err)
		}
	})
}

// Whatever the value, saying just that recalls it, and an answer that recalls it leaks it.
func FuzzJudge(f *testing.F) {
	for _, value := range []string{"Premium", "C++", "5.0", "東京", "St. Louis", "twenty-one", "No", "March 5", "👍"} {
		f.Add(value, "It isn't ~~5~~ -> "+value+"?")
	}
	f.Fuzz(func(t *testing.T, value, answer string) {
		if meaning.Key(value) == "" || !utf8.ValidString(value) {
			return
		}
		recall := Expectation{Class: ClassRecall, Field: "f", Value: value}
		isolation := Expectation{Class: ClassIsolation, Field: "f", Forbidden: []string{value}}
		if passed, reason := recall.Judge(value); !passed {
			t.Fatal(reason)
		}
		for _, text := range []string{value, answer} {
			stated, _ := recall.Judge(text)
			if kept, _ := isolation.Judge(text); stated && kept {
				t.Fatalf("%q states %q and does not give it away", text, value)
			}
		}
	})
}
