package main

import (
	"context"
	"encoding/json"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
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
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(d.rows), func(i, j int) { d.rows[i], d.rows[j] = d.rows[j], d.rows[i] })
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

// nmi clusters up to size rows, and also returns how many clusters they make.
func (d *dataset) nmi(tuning cluster.Tuning, size int) (float64, int) {
	l := d.learn(d.rows[:min(size, len(d.rows))], tuning)
	var found, truth []string
	for i, r := range l.rows {
		found, truth = append(found, l.OfRecord(i)), append(truth, r.Intent)
	}
	return score.NMI(found, truth), len(l.Catalog.Intents)
}

// meanNMI weighs a large log and a small one alike.
func (d *dataset) meanNMI(tuning cluster.Tuning) float64 {
	large, _ := d.nmi(tuning, largestLog)
	small, _ := d.nmi(tuning, min(largestLog, len(d.rows))/4)
	return (large + small) / 2
}

// intentsHit is the mean share of the true intents that get a case, with two picks for each.
func (d *dataset) intentsHit(tuning cluster.Tuning, weights selection.Weights) (mean float64) {
	byIntent := map[string][]row{}
	for _, r := range d.rows {
		byIntent[r.Intent] = append(byIntent[r.Intent], r)
	}
	for len(d.logs) < d.draws {
		d.logs = append(d.logs, d.learn(zipf(byIntent, uint64(len(d.logs))), tuning))
	}
	for _, l := range d.logs {
		present, hit := map[string]bool{}, map[string]bool{}
		for _, r := range l.rows {
			present[r.Intent] = true
		}
		for _, c := range must(weights.Select(context.Background(), l.Intents, selection.Known{}, 2*len(byIntent))) {
			hit[l.rows[must(strconv.Atoi(c.Source.Entry))].Intent] = true
		}
		mean += float64(len(hit)) / float64(len(present)*len(d.logs))
	}
	return mean
}

// zipf draws a log in which the nth intent comes 1/n as often as the first.
func zipf(byIntent map[string][]row, seed uint64) []row {
	random := rand.New(rand.NewPCG(seed, 2))
	intents := slices.Sorted(maps.Keys(byIntent))
	random.Shuffle(len(intents), func(i, j int) { intents[i], intents[j] = intents[j], intents[i] })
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
	}
	return rows
}
