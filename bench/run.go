//go:build linux

package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"goldset/bench/internal/traffic"
	"goldset/casefile"
	"goldset/internal/traffic/redact"
)

// runRows times playing a suite, and judging its answers.
func runRows(b *bench) {
	b.runBesidePromptfoo(b.size(1000))
	b.claimsBesideMentions(b.size(10_000))
}

// confirmed returns a set of n golden cases with the contract that assertions gives, and their logged answers.
func (b *bench) confirmed(n int, assertions func(traffic.Record) []casefile.Assertion) (set, answers string) {
	set = b.workspace()
	source, ids := traffic.New(1), []string{}
	source.Personal = 0
	redactor := must(redact.New(redact.Config{}))
	folder := filepath.Join(set, ".goldset", "cases")
	check(os.MkdirAll(folder, 0o755))
	answers = create(filepath.Join(b.folder(), "answers.jsonl"), func(w io.Writer) {
		for i := range n {
			r := source.Next()
			for len(redactor.Find(r.Input)) > 0 { // a made-up word can look like a name, and confirm would refuse it
				r = source.Next()
			}
			c := casefile.Case{ID: fmt.Sprint("c", i), Input: r.Input, Assertions: assertions(r), Tier: casefile.Unconfirmed}
			check(os.WriteFile(filepath.Join(folder, c.ID+".yaml"), casefile.Marshal(&c), 0o600))
			fmt.Fprintln(w, jsonText(object{"id": c.ID, "output": r.Output + " It is about your " + r.Subject + "."}))
			ids = append(ids, c.ID)
		}
	})
	b.goldset(set, append([]string{"confirm"}, ids...)...)
	return set, answers
}

func (b *bench) runBesidePromptfoo(n int) {
	set, _ := b.confirmed(n, func(r traffic.Record) []casefile.Assertion {
		return []casefile.Assertion{{Kind: casefile.MustMention, Value: strings.Fields(r.Input)[0]}}
	})
	const echo = `exec jq --unbuffered --compact-output .input`
	ours, theirs := b.repeat(set, "run", "--exec", echo), cost{missing: "promptfoo is not installed"}
	if _, err := exec.LookPath("promptfoo"); err == nil {
		dir := b.folder()
		b.goldset(set, "export", "--out", filepath.Join(dir, "suite.yaml"))
		env := []string{"PROMPTFOO_CONFIG_DIR=" + dir}
		for _, feature := range []string{"TELEMETRY", "UPDATE", "SHARING", "REMOTE_GENERATION"} {
			env = append(env, "PROMPTFOO_DISABLE_"+feature+"=1")
		}
		args := strings.Fields("promptfoo eval --no-cache --no-table -p {{input}} -r echo -t suite.yaml")
		theirs = b.best(func() cost { return b.run(job{dir: dir, args: args, env: env}) })
	}
	b.compare("`run`, "+thousands(n)+" cases through `jq` as an echo program", ours,
		"promptfoo with its echo provider", theirs, target{faster: 20, memory: 200 * mb})
}

func (b *bench) claimsBesideMentions(n int) {
	timeCheck := func(must, mustNot casefile.Kind) cost {
		set, answers := b.confirmed(n, func(r traffic.Record) []casefile.Assertion {
			return []casefile.Assertion{{Kind: must, Value: r.Subject}, {Kind: mustNot, Value: "the invoice was shredded"}}
		})
		// A run that fails is timed too, so that the row does not rest on what the matcher finds.
		script := `"$0" check "$1" || [ $? = 2 ]`
		return b.best(func() cost { return b.command(set, "sh", "-c", script, b.program, answers) })
	}
	b.compare("`check`, "+thousands(n)+" answers with claims", timeCheck(casefile.MustClaim, casefile.MustNotClaim),
		"with mentions", timeCheck(casefile.MustMention, casefile.MustNotMention), target{within: 2})
}
