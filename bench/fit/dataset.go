package main

import (
	"context"
	"encoding/json"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"goldset/bench/internal/score"
	"goldset/internal/mining/catalog"
	"goldset/internal/mining/cluster"
	"goldset/internal/mining/cluster/clustertest"
	"goldset/internal/mining/selection"
	"goldset/internal/mining/vectors"
	"goldset/internal/traffic/logs"
)

const (
	largestLog = 8000
	drawnLog   = 3000
	junkShare  = 0.02
	outOfScope = "oos" // CLINC150's label for requests that have no intent
)

type row struct{ Input, Intent string }

type dataset struct {
	name  string
	rows  []row // shuffled
	model vectors.Model
	draws int
	logs  []labelledLog // drawn once, for selection
}

type labelledLog struct {
	*cluster.Intents
	rows []row
}

func readDataset(path string, model vectors.Model, draws int) *dataset {
	d := &dataset{name: filepath.Base(path), model: model, draws: draws}
	for line := range strings.Lines(string(must(os.ReadFile(path)))) {
		var r row
		must(0, json.Unmarshal([]byte(line), &r))
		if r.Intent != outOfScope {
			d.rows = append(d.rows, r)
		}
	}
	shuffle(d.rows, 1)
	return d
}

func (d *dataset) learn(rows []row, tuning cluster.Tuning) labelledLog {
	inputs := make([]logs.Record, len(rows))
	for i, r := range rows {
		inputs[i].Input = r.Input
	}
	records, c := clustertest.NewRecords(inputs), catalog.New()
	settings := cluster.Settings{Settings: c.Settings, Tuning: tuning}
	t := must(cluster.Learn(context.Background(), records, settings, d.model))
	t.Name(c, nil)
	t.Measure(c)
	return labelledLog{cluster.NewIntents(t, records, c), rows}
}

// nmi clusters rows, and also returns how many clusters they make.
func (d *dataset) nmi(tuning cluster.Tuning, rows []row) (float64, int) {
	l := d.learn(rows, tuning)
	found, truth := make([]string, len(rows)), make([]string, len(rows))
	for i, r := range rows {
		found[i], truth[i] = l.OfRecord(i), r.Intent
	}
	return score.NMI(found, truth), len(l.Catalog.Intents)
}

// largeNMI is the mean NMI, and number of clusters, of a few large logs. One log's NMI varies by about 0.01.
func (d *dataset) largeNMI(tuning cluster.Tuning) (nmi, clusters float64) {
	const logCount = 4
	rows := slices.Clone(d.rows)
	for n := range uint64(logCount) {
		shuffle(rows, n)
		score, count := d.nmi(tuning, rows[:min(largestLog, len(rows)*9/10)])
		nmi += score / logCount
		clusters += float64(count) / logCount
	}
	return nmi, clusters
}

func shuffle[T any](all []T, seed uint64) {
	rand.New(rand.NewPCG(seed, 1)).Shuffle(len(all), reflect.Swapper(all))
}

// meanNMI counts large logs for half, small logs for a quarter, and logs of a few intents for the rest.
func (d *dataset) meanNMI(tuning cluster.Tuning) float64 {
	const parts = 4
	large, _ := d.largeNMI(tuning)
	mean := large / 2
	size := min(largestLog, len(d.rows)) / parts
	for n := range parts {
		small, _ := d.nmi(tuning, d.rows[n*size:][:size])
		narrow, _ := d.nmi(tuning, fewIntents(d.rows[n*size:], 3+n))
		mean += (small + narrow) / 4 / parts
	}
	return mean
}

// fewIntents keeps the rows of the first n intents to appear.
func fewIntents(rows []row, n int) (kept []row) {
	chosen := map[string]bool{}
	for _, r := range rows {
		if len(chosen) < n || chosen[r.Intent] {
			chosen[r.Intent] = true
			kept = append(kept, r)
		}
	}
	return kept
}

// intentsHit is the mean share of the true intents that get a case, with two picks for each.
// chance is the same for random picks.
func (d *dataset) intentsHit(tuning cluster.Tuning, weights selection.Weights) (mean, chance float64) {
	byIntent := map[string][]row{}
	for _, r := range d.rows {
		byIntent[r.Intent] = append(byIntent[r.Intent], r)
	}
	for len(d.logs) < d.draws {
		d.logs = append(d.logs, d.learn(zipf(byIntent, uint64(len(d.logs))), tuning))
	}
	for _, l := range d.logs {
		budget := 2 * len(byIntent)
		var picked []row
		for _, c := range must(selection.Select(context.Background(), l.Intents, selection.Known{}, budget, weights)) {
			picked = append(picked, l.rows[must(strconv.Atoi(c.Source.Entry))])
		}
		all := intentsAmong(l.rows) * float64(len(d.logs))
		mean += intentsAmong(picked) / all
		chance += intentsAmong(l.rows[:budget]) / all
	}
	return mean, chance
}

func intentsAmong(rows []row) float64 {
	intents := map[string]bool{}
	for _, r := range rows {
		intents[r.Intent] = true
	}
	delete(intents, "") // junk
	return float64(len(intents))
}

// zipf draws a log in which the nth intent comes 1/n as often as the first. Every other log holds junk.
func zipf(byIntent map[string][]row, seed uint64) []row {
	random := rand.New(rand.NewPCG(seed, 2))
	intents := slices.Sorted(maps.Keys(byIntent))
	shuffle(intents, seed)
	var cumulative []float64
	total := 0.0
	for rank := range intents {
		total += 1 / float64(rank+1)
		cumulative = append(cumulative, total)
	}
	rows := make([]row, drawnLog)
	for i := range rows {
		rank, _ := slices.BinarySearch(cumulative, random.Float64()*total)
		own := byIntent[intents[rank]]
		rows[i] = own[random.IntN(len(own))]
		if seed%2 == 1 && random.Float64() < junkShare {
			rows[i] = row{Input: garble(rows[i].Input, random)}
		}
	}
	return rows
}

// garble keeps a third of the words of text, and puts random letters in the place of the others.
func garble(text string, random *rand.Rand) string {
	words := strings.Fields(text)
	for i, word := range words {
		if random.IntN(3) > 0 {
			words[i] = strings.Map(func(rune) rune { return 'a' + random.Int32N(26) }, word)
		}
	}
	return strings.Join(words, " ")
}
