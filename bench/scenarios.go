//go:build linux

package main

import (
	"os"
	"path/filepath"

	"goldset/scenarios"
)

func scenarioRows(b *bench) {
	n := b.size(10_000)
	list, transcript := b.scenarios(n)
	ours := b.repeat(b.scratch, "scenarios", "check", list, "--transcript", transcript)
	b.race("`scenarios check`, "+thousands(n)+" scenarios", ours,
		pythonPackage+" has no checker, so: PyYAML's C loader only reading the files",
		target{faster: 10, memory: 300 * mb}, yamlLoader, list, transcript)
}

// scenarios writes n scenarios, and a transcript that passes them.
func (b *bench) scenarios(n int) (list, transcript string) {
	var all []*scenarios.Scenario
	for variations := 1; len(all) < n; variations *= 2 {
		all = scenarios.Build(scenarios.Starter(), scenarios.BuildOptions{Variations: variations})
	}
	all = all[:n]
	answers := map[string]map[int]string{}
	for _, s := range all {
		answers[s.ID] = map[int]string{}
		for i := range s.Turns {
			answers[s.ID][i+1] = "Thank you. Is there anything else that I can help you with?"
		}
		for _, a := range s.Assertions {
			for _, turn := range s.Turns[:a.Step] {
				value, own := turn.Plants[a.Field], turn.UserID == s.Turns[a.Step-1].UserID
				if value != "" && own && a.Class != scenarios.ClassIsolation {
					answers[s.ID][a.Step] = "I have looked at what you told me, and it is " + value + ". Is there anything else?"
				}
			}
		}
	}
	dir := b.folder()
	list, transcript = filepath.Join(dir, "scenarios.yaml"), filepath.Join(dir, "transcript.json")
	check(os.WriteFile(list, scenarios.MarshalList(all), 0o600))
	check(os.WriteFile(transcript, []byte(jsonText(answers)), 0o600))
	return list, transcript
}
