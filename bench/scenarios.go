//go:build linux

package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"

	"goldset/bench/internal/traffic"
	"goldset/casefile"
	"goldset/scenarios"
)

func scenarioRows(b *bench) {
	n := b.size(10_000)
	list, transcript := b.scenarios(n)
	ours := b.repeat(b.scratch, "scenarios", "check", list, "--transcript", transcript)
	b.race("`scenarios check`, "+thousands(n)+" scenarios", ours,
		pythonPackage+" has no checker, so: PyYAML's C loader only reading the files",
		target{faster: 10, memory: 300 * mb}, yamlLoader, list, transcript)
	b.compare("`check`, "+thousands(n)+" answers with claims", b.checkWith(n, casefile.MustClaim, casefile.MustNotClaim),
		"the same with mentions", b.checkWith(n, casefile.MustMention, casefile.MustNotMention), target{within: 2})
}

// checkWith times check on n answers of three sentences. Each case wants one thing and forbids another.
func (b *bench) checkWith(n int, wants, forbids casefile.Kind) cost {
	dir, source := b.workspace(), traffic.New(1)
	ids := []string{"confirm"}
	answers := create(filepath.Join(b.folder(), "answers.jsonl"), func(w io.Writer) {
		for i := range n {
			r := source.Next()
			c := casefile.New(fmt.Sprint("please update my ", r.Subject, ", request ", i), nil)
			c.Assertions = []casefile.Assertion{
				{Kind: wants, Value: "your " + r.Subject + " has been updated"},
				{Kind: forbids, Value: "the refund has been issued"},
			}
			path := filepath.Join(dir, ".goldset", "cases", c.ID[:2], c.ID+".yaml")
			check(os.MkdirAll(filepath.Dir(path), 0o755))
			check(os.WriteFile(path, casefile.Marshal(&c), 0o600))
			ids = append(ids, c.ID)
			output := "Thanks for waiting! Your " + r.Subject + " has been updated, and a refund of $40.50 will be issued " +
				"within five business days. Is there anything else that I can help you with?"
			fmt.Fprintln(w, jsonText(object{"id": c.ID, "output": output}))
		}
	})
	b.goldset(dir, ids...)
	return b.repeat(dir, "check", answers)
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
