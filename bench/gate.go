//go:build linux

package main

import (
	"fmt"
	"path/filepath"
	"strings"
)

const readTree = "git ls-tree -r --object-only HEAD | git cat-file --batch"

func gateRows(b *bench) {
	cases := b.size(10_000)
	set, name := b.clone(cases, 0), thousands(cases)+" cases"
	floor := b.best(func() cost { return b.command(set, "sh", "-c", readTree) })
	for _, command := range []string{"verify", "export --format jsonl", "export"} {
		row := fmt.Sprintf("`%s`, %s in %s commits", command, name, thousands(min(cases/10, maxCommits)))
		b.compare(row, b.repeat(set, strings.Fields(command)...),
			"`git ls-tree` piped to `git cat-file --batch`", floor, target{within: 10, memory: 300 * mb})
	}
	b.compare("pre-commit hook, one of "+name+" confirmed anew", b.hook(set),
		"the same with 100 cases", b.hook(b.clone(100, 0)), target{within: 2})
}

func exportRows(b *bench) {
	cases := b.size(10_000)
	set := b.clone(cases, 0)
	plain := b.repeat(set, "export", "--format", "jsonl")
	var slowest cost
	var row string
	for _, format := range []string{"promptfoo", "deepeval", "inspect", "openai", "langfuse", "langsmith", "csv"} {
		if c := b.repeat(set, "export", "--format", format); c.wall > slowest.wall {
			slowest, row = c, fmt.Sprintf("`export`, %s cases, in the slowest format (%s)", thousands(cases), format)
		}
	}
	b.compare(row, slowest, "`--format jsonl`", plain, target{within: 2})
}

func largeSetRows(b *bench) {
	cases := b.size(10_000)
	small, large := b.clone(cases, 0), b.clone(10*cases, 0)
	for _, command := range []string{"export", "verify"} {
		b.compare(fmt.Sprintf("`%s`, %s cases", command, thousands(10*cases)), b.repeat(large, command),
			thousands(cases)+" cases", b.repeat(small, command), target{within: 12})
	}
}

// hook times the pre-commit hook on a case that was edited and confirmed again, and so has a new receipt.
func (b *bench) hook(set string) cost {
	b.goldset(set, "confirm", firstID(set, "cases/*"), "--must-mention", "working days")
	b.command(set, "git", "reset", "-q", "--soft", "HEAD~")
	return b.repeat(set, "hooks", "run", "pre-commit")
}

// firstID returns the id of a case in a folder of the set.
func firstID(set, folder string) string {
	files := must(filepath.Glob(filepath.Join(set, ".goldset", folder, "*.yaml")))
	return strings.TrimSuffix(filepath.Base(files[0]), ".yaml")
}
