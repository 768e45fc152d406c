package stats

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"goldset/internal/testkit/publicdata"
)

func near(a, b float64) bool { return math.Abs(a-b) < 1e-9 }

func TestLossTestOnSmallTables(t *testing.T) {
	broke, steady := Pair{Count{3, 3}, Count{3, 0}}, Pair{Count{3, 3}, Count{3, 3}}
	brokeOnce, mended := Pair{Count{1, 1}, Count{1, 0}}, Pair{Count{3, 0}, Count{3, 3}}
	for name, tc := range map[string]struct {
		pairs []Pair
		midP  float64
		alarm bool
	}{
		"nothing changed":           {[]Pair{steady, steady}, 0.5, false},
		"one steady case broke":     {[]Pair{steady, broke}, 1.0 / 40, true},
		"one slip in three":         {[]Pair{{Count{3, 3}, Count{3, 2}}}, 0.25, false},
		"McNemar, four to none":     {slices.Repeat([]Pair{brokeOnce}, 4), 1.0 / 32, false},
		"McNemar, five to none":     {slices.Repeat([]Pair{brokeOnce}, 5), 1.0 / 64, true},
		"a baseline of ten repeats": {[]Pair{{Count{10, 10}, Count{2, 0}}}, 1.0 / 132, true},
	} {
		if got := LossTest(tc.pairs); !near(got, tc.midP) || Significant(got) != tc.alarm {
			t.Errorf("%s: got %v, want %v", name, got, tc.midP)
		}
	}
	if got := LossTest(slices.Repeat([]Pair{broke, mended}, 3)); !Significant(got) {
		t.Errorf("three mended cases hid three broken ones: %v", got)
	}
}

// alarmRate simulates 100 cases in 3 repeats, a third of them flaky, and breaks some at random.
func alarmRate(broken int, flakiness func(*rand.Rand) float64) float64 {
	const simulations, cases, repeats = 2000, 100, 3
	random := rand.New(rand.NewPCG(1, 2))
	play := func(chance float64) Count {
		count := Count{Runs: repeats}
		for range repeats {
			if random.Float64() < chance {
				count.Passes++
			}
		}
		return count
	}
	alarms := 0
	for range simulations {
		pairs := make([]Pair, cases)
		for i := range pairs {
			chance := 1.0
			if i < cases/3 {
				chance = flakiness(random)
			}
			pairs[i] = Pair{play(chance), play(chance)}
		}
		for _, i := range random.Perm(cases)[:broken] {
			pairs[i].Now.Passes = 0
		}
		if Significant(LossTest(pairs)) {
			alarms++
		}
	}
	return float64(alarms) / simulations
}

func TestNoiseSeldomAlarmsAndBrokenCasesDo(t *testing.T) {
	for name, flakiness := range map[string]func(*rand.Rand) float64{
		"half the time": func(*rand.Rand) float64 { return 0.5 },
		"four in five":  func(*rand.Rand) float64 { return 0.8 },
		"any rate":      (*rand.Rand).Float64,
	} {
		falseAlarms, five, ten := alarmRate(0, flakiness), alarmRate(5, flakiness), alarmRate(10, flakiness)
		t.Logf("flaky cases pass %s: false alarms %.3f; 5 broken caught %.3f; 10 caught %.3f", name, falseAlarms, five, ten)
		if falseAlarms > 0.05 || ten < 0.95 {
			t.Errorf("%s: the targets are 0.05 and 0.95", name)
		}
	}
}

func TestTrialsOfOneRealAgentDoNotAlarm(t *testing.T) {
	runs := publicdata.Rows[struct {
		ID    string
		Right bool
	}](t, "agent_runs.jsonl")
	for _, baseline := range []string{"01", "23", "02", "13", "03", "12"} {
		byTask := map[string]*Pair{}
		var pairs []Pair
		for _, run := range runs {
			task, trial, _ := strings.Cut(run.ID, "-")
			if byTask[task] == nil {
				byTask[task] = &Pair{}
			}
			count := &byTask[task].Now
			if strings.Contains(baseline, trial) {
				count = &byTask[task].Before
			}
			count.Runs++
			if run.Right {
				count.Passes++
			}
		}
		for _, pair := range byTask {
			pairs = append(pairs, *pair)
		}
		if p := LossTest(pairs); Significant(p) || len(pairs) != 25 {
			t.Errorf("trials %s as the baseline: p is %v over %d tasks", baseline, p, len(pairs))
		}
	}
}

func TestRatesOfRepeats(t *testing.T) {
	counts := []Count{{4, 4}, {4, 2}, {4, 0}}
	for k, want := range map[int]float64{1: 0.5, 2: (1 + 1.0/6) / 3, 4: 1.0 / 3} {
		if got := PassK(counts, k); !near(got, want) {
			t.Errorf("pass^%d is %v, want %v", k, got, want)
		}
	}
	// Repeating cases that always give the same verdict tells nothing new.
	rate, interval := MeanRate(slices.Repeat([]Count{{10, 10}, {10, 0}}, 5))
	if rate != 0.5 || interval != Wilson(0.5, 10) {
		t.Errorf("got %v in %v", rate, interval)
	}
}
