//go:build linux

package main

import (
	"path/filepath"

	"goldset/bench/internal/traffic"
	"goldset/internal/base/files"
)

const deckName = "replies"

func deckRows(b *bench) {
	n := b.size(100_000)
	outputs := b.log(logSpec{records: n}, outputRows)
	var set string
	record := b.best(func() cost {
		set = b.workspace()
		return b.goldset(set, "outputs", "add", outputs, "--version", "1")
	})
	declareDeck(set)
	open := b.best(func() cost {
		defer b.goldset(set, "deck", "finish", deckName) // so that each run draws its cards anew
		return b.goldset(set, "deck", "open", deckName, "--json")
	})
	t, size := target{within: 1, memory: 500 * mb}, thousands(n)+" outputs"
	b.compare("`deck open`, "+size, open, "`outputs add`", record, t)
	b.compare("`deck report`, "+size, b.repeat(set, "deck", "report", deckName), "`outputs add`", record, t)
}

var outputRows = format{file: "outputs.jsonl", write: lines(func(r traffic.Record) []any {
	return []any{object{"task": "reply", "kind": "transformation", "input": r.Input, "output": r.Output}}
})}

func declareDeck(set string) {
	review := filepath.Join(set, ".goldset", "reviews", deckName+".yaml")
	check(files.Write(review, []byte("tasks: [reply]\ncuration_sample_size: 30\n")))
}
