package coverage_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"goldset/casefile"
	"goldset/examples"
	"goldset/internal/mining/cluster"
	ct "goldset/internal/mining/cluster/clustertest"
	"goldset/internal/mining/coverage"
	"goldset/internal/mining/selection"
	"goldset/internal/traffic/logs"
	"goldset/report"
)

func drift(
	t *testing.T, reference *coverage.Reference, records []logs.Record, cases ...coverage.Case,
) (*coverage.Arrivals, *report.Drift) {
	t.Helper()
	arrivals := reference.Arrivals(true, func(input string,
		_ []casefile.Turn) bool {
		return strings.Contains(input, "held")
	})
	ct.Must(0, arrivals.Add(t.Context(), records))(t)
	return arrivals, ct.Must(arrivals.Drift(t.Context(), cases))(t)
}

func TestNewIntentIsFlaggedAndNamed(t *testing.T) {
	records, topics := ct.Sample(t, examples.NextWeek)
	_, all := references(t)
	for basis, reference := range all {
		_, d := drift(t, reference, records)
		right := 0
		for _, id := range d.NovelIDs {
			if topics[ct.Must(strconv.Atoi(id))(t)-1] == "app-crash" {
				right++
			}
		}
		if d.Basis != basis || d.Total != len(records) || right < 13 || d.Novel-right > 3 ||
			!strings.Contains(d.Intents[0].Name, "app") {
			t.Errorf("%s: %d are right in %+v", basis, right, d)
		}
	}
}

func TestOneStrangerAmongKnownTraffic(t *testing.T) {
	_, all := references(t)
	for basis, reference := range all {
		_, d := drift(t, reference, []logs.Record{
			{ID: "a", Input: "I want to cancel the subscription today"}, {ID: "b", Input: "translate Hamlet into Klingon"},
			{ID: "c", Input: "👽"},
		})
		if !slices.Equal(d.NovelIDs, []string{"b", "c"}) || d.Intents[0].Name != report.Scattered {
			t.Errorf("%s: %+v", basis, d)
		}
	}
}

func TestSurgeIsAShiftAndNotNovel(t *testing.T) {
	in := ct.Learn(t, ct.Invented(81, 1, 2, 3, 4), nil)
	_, d := drift(t, coverage.NewReference(in, nil, ""),
		slices.Concat(ct.Invented(81, 1, 1, 1, 1, 1), ct.Invented(40, 2, 3, 4)))
	if d.Novel != 0 || len(d.Shifts) == 0 || d.Shifts[0].After < 2*d.Shifts[0].Before {
		t.Errorf("got %+v", d)
	}
}

func TestMoreRequestsThanAreJudgedOneByOne(t *testing.T) {
	known := ct.Invented(6000, 1, 2)
	var sample, rest []logs.Record
	for i, r := range known {
		if i/2%13 == 0 {
			sample = append(sample, r)
		} else {
			rest = append(rest, r)
		}
	}
	_, d := drift(t, coverage.NewReference(ct.Learn(t, sample, nil), nil, ""), append(rest, ct.Invented(600, 3)...))
	planted := slices.DeleteFunc(slices.Clone(d.NovelIDs),
		func(id string) bool { return ct.Must(strconv.Atoi(id))(t) <= len(rest) })
	if len(planted) != 600 || d.Novel-600 > len(rest)/20 {
		t.Errorf("%d of the 600 new requests are among the %d novel ones", len(planted), d.Novel)
	}
}

func TestCandidatesAreNew(t *testing.T) {
	records, _ := ct.Sample(t, examples.NextWeek)
	_, all := references(t)
	arrivals, d := drift(t, all[report.BasisRecords], records)
	first := arrivals.Candidates(selection.Known{}, 3)
	if len(first) != 3 || first[0].Intent != d.Intents[0].Name || first[0].Source.Reasons[0] != selection.Drift {
		t.Fatalf("got %+v", first)
	}
	known := selection.Known{Cases: []*casefile.Case{&first[0]}, Rejected: map[string]bool{first[1].ID: true}}
	if second := arrivals.Candidates(known, 1); len(second) != 1 || second[0].ID != first[2].ID {
		t.Errorf("got %+v", second)
	}
	_, after := drift(t, all[report.BasisRecords], records, coverage.Case{Text: first[0].Input})
	if after.Novel >= d.Novel {
		t.Errorf("with a case for it, %d are still novel", after.Novel)
	}
}

func TestAConversationIsNovelByItsOpening(t *testing.T) {
	all, _ := ct.Tasks(90, true)
	in := ct.Learn(t, all, nil)
	records, _ := ct.Tasks(30, true)
	for _, pet := range []string{"dog", "cat", "parrot", "rabbit", "hamster"} {
		records = append(records, ct.Conversation("hello", "is pet sitting offered, "+pet+" sitting", "yes please", "bye")...)
	}
	for _, known := range []*cluster.Intents{in, cluster.NewIntents(nil, nil, in.Catalog)} {
		_, d := drift(t, coverage.NewReference(known, nil, ""), records)
		if d.Novel != 10 || len(d.Intents) != 1 || !strings.Contains(d.Intents[0].Name, "sitting") || len(d.Shifts) > 0 {
			t.Errorf("got %+v", d)
		}
	}
}

func TestHiddenRequestsAreCountedButNotShown(t *testing.T) {
	_, all := references(t)
	records := []logs.Record{{Input: "zebra held quietly", Count: 5}, {Input: "translate Hamlet into Klingon"}}
	arrivals, d := drift(t, all[report.BasisRecords], records)
	known := selection.Known{Hidden: func(input string, _ []casefile.Turn) bool { return input == records[0].Input }}
	if text := fmt.Sprint(d, arrivals.Candidates(known, 9)); d.Novel != 2 || strings.Contains(text, "zebra") {
		t.Errorf("got %s", text)
	}
}
