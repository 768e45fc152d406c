//go:build linux

package main

import (
	"os"

	"goldset/internal/model/hub"
)

// redactionRows sets rules against patterns, and a model against a model.
func redactionRows(b *bench) {
	n := b.size(30_000)
	log := b.log(logSpec{records: n}, jsonl)
	theirs, _ := b.selfTimed(b.peerJob(presidio, "patterns", log))
	work := "`redact` with no model, " + thousands(n) + " records"
	b.compare(work, b.redact(b.scratch, log), "Presidio's patterns alone", theirs, target{faster: 100})

	n = b.size(300)
	log = b.log(logSpec{records: n}, jsonl)
	var ours cost
	theirs = cost{missing: "model not pulled"}
	if _, err := hub.Cached(hub.DefaultNER); err == nil {
		dir := b.workspace()
		b.goldset(dir, "models", "pull", "ner")
		ours = b.redact(dir, log)
		theirs, _ = b.selfTimed(b.peerJob(presidio, "model", log))
	}
	// The models differ in size and in what they find, so this row has no target.
	cells := target{}.judge(ours, theirs)
	work = "`redact` with BERT-base, " + thousands(n) + " records"
	b.add(b.group, work, "Presidio with `en_core_web_lg`", cells[0], cells[1], cells[2], cells[3], "none", "")
}

func (b *bench) redact(dir, log string) cost {
	return b.best(func() cost {
		f := must(os.Open(log))
		defer f.Close()
		return b.run(job{dir: dir, args: []string{b.program, "redact"}, stdin: f})
	})
}
