//go:build linux

package main

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"time"
)

// ingest times the reading of a log into an empty set, and makes sure that every record came in.
func (b *bench) ingest(l logSpec, f format) cost {
	log := b.log(l, f)
	return b.best(func() cost {
		var result struct{ Added int }
		out, c := b.output(b.workspace(), b.program, "ingest", "--json", log)
		check(json.Unmarshal(out, &result))
		if result.Added != l.records {
			check(fmt.Errorf("%s: %d of %d records were added", log, result.Added, l.records))
		}
		return c
	})
}

func ingestRows(b *bench) {
	l := logSpec{records: b.size(100_000)}
	plain, log := b.ingest(l, jsonl), b.log(l, jsonl)
	jq := notInstalled
	if _, err := exec.LookPath("jq"); err == nil {
		jq = b.best(func() cost { return b.command("", "jq", "-c", ".", log) })
	}
	work := fmt.Sprintf("`ingest` with redaction, %s records (%s)", thousands(l.records), bytesText(fileSize(log)))
	b.compare(work, plain, "`jq -c .`", jq, target{faster: 2})
	for _, f := range formats {
		same, beside := plain, "the same records in JSONL"
		if !f.packed {
			same.wall = time.Duration(float64(plain.wall) * float64(fileSize(b.log(l, f))) / float64(fileSize(log)))
			beside = "as many bytes of JSONL"
		}
		b.compare("`ingest`, "+f.name, b.ingest(l, f), beside, same, target{within: 2, memory: 500 * mb})
	}
}
