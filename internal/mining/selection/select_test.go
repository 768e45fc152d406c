package selection_test

import (
	"slices"
	"strconv"
	"testing"

	"goldset/casefile"
	"goldset/examples"
	"goldset/internal/mining/cluster"
	ct "goldset/internal/mining/cluster/clustertest"
	"goldset/internal/mining/selection"
	"goldset/internal/mining/vectors"
	"goldset/internal/traffic/logs"
)

func pick(t *testing.T, in *cluster.Intents, known selection.Known, budget int) []casefile.Case {
	t.Helper()
	return ct.Must(selection.Select(t.Context(), in, known, budget, selection.DefaultWeights(false)))(t)
}

func reasons(cases []casefile.Case) (all []string) {
	for _, c := range cases {
		all = append(all, c.Source.Reasons...)
	}
	return all
}

func TestDuplicatesMergeWithTheirCountAndSignals(t *testing.T) {
	in := ct.Learn(t, []logs.Record{
		{Input: "cancel my order", Output: "Done."},
		{Input: "Cancel my order!", Output: "No.", Signals: logs.Signals{Escalated: true}},
		{Input: "cancle my order", Count: 5, Signals: logs.Signals{ThumbsDown: true}},
		{Input: "don't cancel my order"},
		{Input: "cancel my order", History: []casefile.Turn{{Role: "assistant", Content: "Which one?"}}},
	}, nil)
	cases := pick(t, in, selection.Known{}, 20)
	if c := cases[0]; len(cases) != 3 || c.Source.Entry != "1" || c.Suggestion != "No." || c.Source.Count != 7 ||
		!slices.Equal(c.Source.Reasons, []string{"escalated", "thumbs_down"}) || c.Tier != casefile.Unconfirmed ||
		len(c.Assertions) > 0 {
		t.Errorf("got %+v", cases)
	}
}

func TestEveryTopicAndEveryReasonIsPicked(t *testing.T) {
	records, topics := ct.Sample(t, examples.SupportBot)
	cases, hit := pick(t, ct.Learn(t, records, nil), selection.Known{}, 24), map[string]bool{}
	for _, c := range cases {
		hit[topics[ct.Must(strconv.Atoi(c.Source.Entry))(t)]] = true
	}
	if len(cases) != 24 || len(hit) != 12 {
		t.Errorf("%d cases hit %v", len(cases), hit)
	}
	for _, reason := range []string{selection.Medoid, selection.Boundary, selection.Diverse} {
		if !slices.Contains(reasons(cases), reason) {
			t.Errorf("no case is a %s one", reason)
		}
	}
}

func TestRareSignalsSurviveASmallBudget(t *testing.T) {
	records := ct.Invented(3500, 1, 2, 3, 4) // more than are sampled
	for i := range records {
		records[i].Signals = logs.Signals{ThumbsDown: i%3 == 0, Cost: 0.01}
	}
	for n, signals := range []logs.Signals{{Escalated: true}, {Safety: true}, {Error: true}, {Cost: 2}} {
		records[1+3000*n].Signals = signals
	}
	in := ct.Learn(t, records, nil)
	got := reasons(pick(t, in, selection.Known{}, 5))
	if !slices.Equal(got, []string{"safety", "escalated", "error", "thumbs_down", "high_cost"}) {
		t.Errorf("got %v", got)
	}
}

func TestNothingSettledComesBack(t *testing.T) {
	records, _ := ct.Sample(t, examples.SupportBot)
	in := ct.Learn(t, records, nil)
	first := pick(t, in, selection.Known{}, 30)
	known := selection.Known{Rejected: map[string]bool{}}
	for i, c := range first {
		switch i % 3 {
		case 0:
			known.Rejected[c.ID] = true
			continue
		case 1:
			c.Input = "rewritten by a reviewer " + strconv.Itoa(i)
		}
		known.Cases = append(known.Cases, &c)
	}
	second := pick(t, in, known, len(records))
	all, total := slices.Concat(first, second), 0
	for i, c := range all {
		total += c.Source.Count
		for _, earlier := range all[:i] {
			if vectors.NewWording(c.Input).Alike(vectors.NewWording(earlier.Input)) {
				t.Errorf("%q repeats %q", c.Input, earlier.Input)
			}
		}
	}
	if total != len(records) {
		t.Errorf("the cases count %d of %d records", total, len(records))
	}
}

func TestMineListsUncoveredFailuresWorstFirst(t *testing.T) {
	down := logs.Signals{ThumbsDown: true}
	in := ct.Learn(t, []logs.Record{
		{Input: "where is my parcel", Signals: down},
		{Input: "reset my password", Signals: down, Count: 3},
		{Input: "the kettle caught fire", Signals: logs.Signals{Safety: true}},
		{Input: "Cancel my order, please", Signals: logs.Signals{Escalated: true}},
		{Input: "buy cheap watches", Signals: down},
		{Input: "what are your hours"},
	}, nil)
	golden, pending := casefile.New("cancel my order", nil), casefile.New("where is my parcel?", nil)
	settled := selection.Known{Cases: []*casefile.Case{&golden},
		Rejected: map[string]bool{casefile.NewID("buy cheap watches", nil): true}}
	failures, total, err := selection.Mine(t.Context(), in, settled, []*casefile.Case{&pending}, 10)
	var got []string
	for _, f := range failures {
		got = append(got, f.Candidate.Source.Entry+f.Pending)
	}
	if want := []string{"2", "1", "0" + pending.ID}; err != nil || total != 3 || !slices.Equal(got, want) {
		t.Errorf("got %v of %d, %v; want %v", got, total, err, want)
	}
}

func TestRareTopicsAreReachedAmongRepeats(t *testing.T) {
	busy := ct.Invented(300, 1, 2, 3)
	for i := range busy {
		busy[i].Count = 1 + i%4
	}
	rare := ct.Invented(4, 4, 5, 6, 7, 8, 9)
	hit := map[int]bool{}
	for _, c := range pick(t, ct.Learn(t, slices.Concat(rare, busy), nil), selection.Known{}, 20) {
		if n := ct.Must(strconv.Atoi(c.Source.Entry))(t); n < len(rare) {
			hit[n%6] = true
		}
	}
	if len(hit) != 6 {
		t.Errorf("of six rare topics, the cases reach %v", hit)
	}
}

func TestMuchRepeatedRequestsGetCases(t *testing.T) {
	records, _ := ct.Sample(t, examples.SupportBot)
	popular := map[string]bool{}
	for i := 7; len(popular) < 8; i += 29 {
		records[i].Count, popular[strconv.Itoa(i)] = 500, true
	}
	total := 0
	for _, c := range pick(t, ct.Learn(t, records, nil), selection.Known{}, 30) {
		total += c.Source.Count / 500
	}
	if total != len(popular) {
		t.Errorf("the cases stand for %d of %d popular requests", total, len(popular))
	}
}

func TestPicksTheTurnsThatMatter(t *testing.T) {
	records, tasks := ct.Tasks(60, true)
	cases := pick(t, ct.Learn(t, records, nil), selection.Known{}, 12)
	conversations, acted := map[int]bool{}, map[string]bool{}
	for _, c := range cases {
		record := ct.Must(strconv.Atoi(c.Source.Entry))(t)
		conversations[record-c.Source.Turn] = true
		if tasks[record] == "" || len(c.Source.ToolCalls) == 0 {
			t.Fatalf("%q neither opens a task nor decides it", c.Input)
		}
		acted[c.Source.ToolCalls[0].Name] = true
	}
	if len(conversations) != 12 || len(acted) != 4 {
		t.Errorf("the cases come from %d conversations, and call %v", len(conversations), acted)
	}
}

func TestARejectedOrHiddenTurnIsNotProposed(t *testing.T) {
	in := ct.Learn(t, ct.Conversation("book a table", "at seven", "for two", "thanks"), nil)
	second := ct.Must(in.Records.At(1))(t)
	known := selection.Known{
		Rejected: map[string]bool{second.Case().ID: true},
		Hidden:   func(input string, _ []casefile.Turn) bool { return input == "for two" },
	}
	if cases := pick(t, in, known, 20); len(cases) != 1 || cases[0].Input != "book a table" {
		t.Errorf("got %+v", cases)
	}
}

func TestAnotherContextOrNumberIsAnotherCase(t *testing.T) {
	records := []logs.Record{
		{Input: "how long is the window?", Context: []casefile.Document{{Text: "30 days"}}},
		{Input: "how long is the window?", Context: []casefile.Document{{Text: "14 days"}}},
		{Input: "how long is the window?", Vars: []byte(`{"plan":"pro"}`)},
		{Input: "transfer 1000"}, {Input: "transfer 9000"},
	}
	in := ct.Learn(t, records, nil)
	cases := pick(t, in, selection.Known{}, 20)
	var known selection.Known
	for _, c := range cases {
		if r := records[ct.Must(strconv.Atoi(c.Source.Entry))(t)]; c.ID != r.Case().ID {
			t.Errorf("%+v is not the case of %+v", c, r)
		}
		c.ID = "renamed"
		known.Cases = append(known.Cases, &c)
	}
	if again := pick(t, in, known, 20); len(cases) != len(records) || len(again) > 0 {
		t.Errorf("got %d cases, and then %d", len(cases), len(again))
	}
}
