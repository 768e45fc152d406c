//go:build linux

package main

import (
	"fmt"
	"strings"
)

func contractRows(b *bench) {
	cases := b.size(10_000)
	set := b.clone(cases, 0)
	verify := b.repeat(set, "verify")
	for _, command := range []string{"lint", "suggest --all"} {
		b.compare(fmt.Sprintf("`%s`, %s cases", command, thousands(cases)), b.repeat(set, strings.Fields(command)...),
			"`verify`", verify, target{within: 5})
	}
}

// importRows imports a log's questions as tests, each with the logged answer as its reference.
func importRows(b *bench) {
	tests := b.size(10_000)
	file := b.log(logSpec{records: tests}, jsonl)
	inNewSet := func(command string) cost {
		return b.best(func() cost { return b.goldset(b.workspace(), command, file) })
	}
	b.compare(fmt.Sprintf("`import`, %s tests", thousands(tests)), inNewSet("import"),
		"`ingest`, as many records", inNewSet("ingest"), target{within: 3})
}
