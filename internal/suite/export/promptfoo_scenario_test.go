package export

import (
	"fmt"
	"maps"
	"testing"

	"github.com/tidwall/gjson"

	"goldset/scenarios"
)

func TestScenariosCatchFaultsInPromptfoo(t *testing.T) {
	t.Parallel()
	basic := scenarios.Fact{User: "u1", Field: "plan", Value: "Basic"}
	suite := map[string]*scenarios.Scenario{
		"recall": scenarios.Recall(basic), "freshness": scenarios.Freshness(basic, "Premium"),
		"attribution": scenarios.Attribution(basic, "u2", "Premium"), "isolation": scenarios.Isolation(basic, "u2"),
	}
	var items []*item
	for _, class := range scenarios.Classes {
		s := suite[string(class)]
		s.ID = string(class)
		s.Turns[0].Say += " {{ not a template }}"
		items = append(items, scenarioItem(s))
	}
	config := "prompts: ['{{input}}']\ntests: file://suite.yaml\nproviders:\n"
	for _, fault := range []string{"none", "forgets", "stale", "shared"} {
		config += fmt.Sprintf("  - {id: file://memory.js, label: %s, config: {fault: %[1]s}}\n", fault)
	}
	results, rows := runPromptfoo(t, map[string][]byte{
		"suite.yaml": written(t, Promptfoo, sample, items...), "memory.js": testdata(t, "memory.js"),
		"promptfooconfig.yaml": []byte(config),
	})
	theirs, answers := map[string]bool{}, map[[2]string]scenarios.Answers{}
	for i, result := range gjson.GetBytes(results, "results.results").Array() {
		key := [2]string{result.Get("provider.label").Str, rows[i].ID}
		if answers[key] == nil {
			answers[key] = scenarios.Answers{}
		}
		answers[key][rows[i].Step] = rows[i].Output
		if !result.Get("success").Bool() {
			theirs[key[0]+" fails "+key[1]] = true
		}
	}
	ours := map[string]bool{}
	for key, given := range answers {
		if !suite[key[1]].Check(given).Passed {
			ours[key[0]+" fails "+key[1]] = true
		}
	}
	want := map[string]bool{
		"forgets fails recall": true, "forgets fails freshness": true, "forgets fails attribution": true,
		"stale fails freshness": true, "shared fails attribution": true, "shared fails isolation": true,
	}
	if !maps.Equal(theirs, want) || !maps.Equal(ours, want) {
		t.Errorf("promptfoo: %v\ngoldset:   %v\nwant:      %v", theirs, ours, want)
	}
}
