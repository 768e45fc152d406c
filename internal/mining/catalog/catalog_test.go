package catalog

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"
)

func TestRenameAndMergeRefuse(t *testing.T) {
	c := &Catalog{Intents: []Intent{{Name: "a"}, {Name: "b"}}}
	if err := c.Rename("c", "d"); !errors.Is(err, ErrUnknownIntent) {
		t.Errorf("an unknown intent: %v", err)
	}
	for what, err := range map[string]error{
		"a taken name": c.Rename("a", "b"), "an empty name": c.Rename("a", ""),
		"two lines": c.Rename("a", "x\ny"), "one intent": c.Merge("a", "a"),
	} {
		if err == nil {
			t.Errorf("%s was accepted", what)
		}
	}
}

func TestParallelRenamesOfOneIntentBothHold(t *testing.T) {
	s := shared{decisions: []decision{
		{Intent: Intent{Name: "churn", Formerly: []string{"cancel"}, Chosen: true, Description: "Leaving"}},
		{Intent: Intent{Name: "leave", Formerly: []string{"cancel"}, Chosen: true}},
	}}
	c := s.decide(&Catalog{Intents: []Intent{{Name: "cancel", Share: 0.5}}})
	got := c.Intents[0]
	if len(c.Intents) != 1 || !slices.Equal(got.Names(), []string{"leave", "cancel", "churn"}) ||
		got.Share != 0.5 || got.Description != "Leaving" {
		t.Errorf("got %+v", c.Intents)
	}
}

func TestOnlyShownWordsAreKept(t *testing.T) {
	c := New()
	c.Tools = map[string]int{"lookup": 1, "zorvath_tool": 2}
	c.Intents = []Intent{
		{Name: "track-order", Share: 0.7, Keywords: []string{"order", "zorvath", "late"}, Formerly: []string{"zorvath"}},
		{Name: "zorvath-refill", Share: 0.3, Keywords: []string{"zorvath", "late"}},
	}
	seen := shown{}
	seen.add("track-order", "late", "lookup")
	file := string(seen.only(c).Marshal())
	for _, want := range []string{"name: lookup", "keywords: [order, late]", "name: unnamed\n    share: 0.3"} {
		if !strings.Contains(file, want) || strings.Contains(file, "zorvath") {
			t.Errorf("want %q in\n%s", want, file)
		}
	}
}

func TestFaultsHaveALine(t *testing.T) {
	for file, want := range map[string]string{
		"intents:\n  - name: a\n  - name: a\n":    "intents.yaml:3: two intents",
		"intents:\n  - name: a\n    share: 12%\n": "intents.yaml:3: expected a number",
		"intents:\n  - keywords: [a]\n":           "intents.yaml:2:",
		"method: kmeans\n":                        "intents.yaml:1: the method",
	} {
		if _, err := Parse("intents.yaml", []byte(file)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: %v", file, err)
		}
	}
}

func FuzzCatalog(f *testing.F) {
	f.Add(`granularity: 2
records: 3
replaces: ["000000000123", 1e5]
tools: [{name: "a, b", calls: 2}]
intents:
  # note
  - name: 'no'
    description: |
      a
      b
    share: 0.5
    keywords: [null, 取消]
    formerly: [x]
    origin: merged
`)
	f.Fuzz(func(t *testing.T, file string) {
		c, err := Parse("intents.yaml", []byte(file))
		if err != nil {
			return
		}
		once := c.Marshal()
		again, err := Parse("intents.yaml", once)
		if err != nil || !bytes.Equal(once, again.Marshal()) {
			t.Fatalf("%q does not come back: %v", once, err)
		}
		for _, intent := range c.Intents {
			back, err := parseDecision("a.yaml", intent.marshal())
			if err != nil || back.Name != intent.Name || back.Description != intent.Description {
				t.Errorf("%q does not come back: %v", intent.marshal(), err)
			}
		}
	})
}
