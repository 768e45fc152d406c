// Bitext validates clustering, selection and drift on a copy of Bitext's
// customer-support corpus, which it does not download:
//
//	go run ./bench/bitext [-model] [-peer PROGRAM] FILE
//
// FILE is the corpus's CSV, or JSONL with input, intent and category. The labels
// score the results and never reach the tools.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"slices"

	"goldset/bench/internal/score"
)

// A tool is what is validated. It works in an empty folder.
type tool interface {
	// curate returns each text's cluster, and which texts became cases by default.
	curate(dir string, texts []string) (clusters []string, picked []int)
	// drift returns how many of each batch are flagged after learning from known.
	drift(dir string, known, ordinary, novel []string) (falseAlarms, flagged int)
}

func main() {
	log.SetFlags(0)
	model := flag.Bool("model", false, "pull the default embedding model and use it")
	peer := flag.String("peer", "", "also run this `program` of the Python package goldset 0.1.0")
	flag.Parse()
	if flag.NArg() != 1 {
		log.Fatal("usage: go run ./bench/bitext [-model] [-peer PROGRAM] FILE")
	}
	rows := must(readRows(flag.Arg(0)))
	fmt.Println("| Tool | Clusters | NMI | Category purity | Cases | Intents covered " +
		"| Held-out category flagged | False alarms |\n|---|--:|--:|--:|--:|--:|--:|--:|")
	validate("goldset", ours{*model}, rows)
	if *peer != "" {
		validate("Python `goldset`", python{*peer}, rows)
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](v T, err error) T {
	check(err)
	return v
}

func validate(name string, t tool, rows []row) {
	dir := must(os.MkdirTemp("", "goldset-bitext"))
	s := measure(t, dir, rows)
	check(os.RemoveAll(dir))
	fmt.Printf("| %s | %d | %.3f | %.3f | %d | %d of %d | %.1f%% | %.1f%% |\n",
		name, s.clusters, s.nmi, s.purity, s.cases, s.covered, s.intents, 100*s.flagged, 100*s.falseAlarms)
}

type scores struct {
	clusters, cases, covered, intents int
	nmi, purity, flagged, falseAlarms float64
}

// heldOut is the most requests of a held-out category that join the new traffic.
const heldOut = 300

func measure(t tool, dir string, rows []row) (s scores) {
	intents := column(rows, func(r row) string { return r.Intent })
	categories := column(rows, func(r row) string { return r.Category })
	clusters, picked := t.curate(dir+"/all", inputs(rows))
	s.clusters = len(score.Count(clusters))
	s.nmi, s.purity = score.NMI(clusters, intents), score.Purity(clusters, categories)
	s.cases, s.intents = len(picked), len(score.Count(intents))
	s.covered = len(score.Count(column(picked, func(i int) string { return intents[i] })))

	slices.Sort(categories)
	categories = slices.Compact(categories)
	for n, category := range categories {
		known := slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return r.Category == category })
		novel := slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return r.Category != category })
		known, ordinary, novel := known[:len(known)*4/5], known[len(known)*4/5:], novel[:min(len(novel), heldOut)]
		falseAlarms, flagged := t.drift(fmt.Sprintf("%s/%d", dir, n), inputs(known), inputs(ordinary), inputs(novel))
		s.flagged += float64(flagged) / float64(len(novel)*len(categories))
		s.falseAlarms += float64(falseAlarms) / float64(len(ordinary)*len(categories))
	}
	return s
}

func column[T any](all []T, of func(T) string) []string {
	values := make([]string, len(all))
	for i, x := range all {
		values[i] = of(x)
	}
	return values
}

func inputs(rows []row) []string { return column(rows, func(r row) string { return r.Input }) }
