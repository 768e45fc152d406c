//go:build linux

package main

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"goldset/internal/mining/cluster"
)

const (
	firstRun      = "`ingest`, `cluster` and `select`, "
	pythonPackage = "the Python package `goldset`"
)

// pipeline takes a log to candidates.
func (b *bench) pipeline(set, log string) cost {
	return b.goldset(set, "ingest", log).then(b.goldset(set, "cluster")).then(b.goldset(set, "select"))
}

func (b *bench) firstRun(log string) cost {
	return b.best(func() cost { return b.pipeline(b.workspace(), log) })
}

func bankingRows(b *bench) {
	work, t := firstRun+"Banking77", target{faster: 5, memory: 300 * mb}
	log := must(filepath.Abs(filepath.Join(b.data, "banking77.jsonl")))
	if _, err := os.Stat(log); err != nil {
		b.compare(work, cost{}, pythonPackage, cost{missing: "no data"}, t)
		return
	}
	b.race(work, b.firstRun(log), pythonPackage, t, pythonGoldset, log, b.folder())
}

// pipelineRows lets the peers learn from as large a sample as goldset does. The Python
// package cannot place records that it did not cluster, so it is spared the rest.
func pipelineRows(b *bench) {
	n := b.size(100_000)
	sample := min(n, cluster.SampleSize)
	log := b.log(logSpec{records: n}, jsonl)
	work := firstRun + thousands(n) + " records, learning from " + thousands(sample)
	ours := b.firstRun(log)
	b.race(work, ours, pythonPackage+", given only "+thousands(sample), target{faster: 10, memory: 500 * mb},
		pythonGoldset, b.log(logSpec{records: sample}, jsonl), b.folder())
	b.race(work, ours, "TF-IDF, neighbours and Leiden from scikit-learn and igraph, learning from as many",
		target{faster: 5}, leiden, log, strconv.Itoa(sample))
}

func upkeepRows(b *bench) {
	n := b.size(100_000)
	log := b.log(logSpec{records: n}, jsonl)
	var set string
	var clusterings []time.Duration
	first := b.best(func() cost {
		set = b.clone(200, 0)
		ingest, clustering := b.goldset(set, "ingest", log), b.goldset(set, "cluster")
		clusterings = append(clusterings, clustering.wall)
		return ingest.then(clustering).then(b.goldset(set, "select"))
	})
	clustering := cost{wall: slices.Min(clusterings)}
	t, records := target{within: 1, memory: 500 * mb}, thousands(n)+" records"
	b.compare("`coverage`, "+records, b.repeat(set, "coverage"), "`cluster`", clustering, t)
	next := b.log(logSpec{records: n, seed: 2}, jsonl)
	b.compare("`drift`, "+records, b.repeat(set, "drift", next), "`cluster`", clustering, t)
	seed := 2
	more := b.best(func() cost {
		seed++
		return b.pipeline(set, b.log(logSpec{records: n / 100, seed: seed}, jsonl))
	})
	b.compare(firstRun+"1% more records", more, "the first run, on "+records, first, target{within: 0.1})
}

func millionRows(b *bench) {
	n := b.size(100_000)
	b.compare(firstRun+thousands(10*n)+" records", b.firstRun(b.log(logSpec{records: 10 * n}, jsonl)),
		thousands(n)+" records", b.firstRun(b.log(logSpec{records: n}, jsonl)), target{within: 12, memory: 2 * gib})
}
