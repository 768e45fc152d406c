package coverage_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"goldset/casefile"
	"goldset/examples"
	ct "goldset/internal/mining/cluster/clustertest"
	"goldset/internal/mining/coverage"
	"goldset/internal/mining/selection"
	"goldset/internal/traffic/logs"
)

func drift(t *testing.T, reference *coverage.Reference, records []logs.Record, cases ...coverage.Case) (*coverage.Arrivals, *coverage.Drift) {
	t.Helper()
	arrivals := reference.Arrivals(true)
	for _, r := range records {
		arrivals.Add(r)
	}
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
		if d.Basis != basis || d.Total != len(records) || right < 13 || d.Novel-right > 3 || !strings.Contains(d.Intents[0].Name, "app") {
			t.Errorf("%s: %d are right in %+v", basis, right, d)
		}
	}
}

func TestOneStrangerAmongKnownTraffic(t *testing.T) {
	_, all := references(t)
	for basis, reference := range all {
		_, d := drift(t, reference, []logs.Record{
			{ID: "a", Input: "I want to cancel the subscription today"}, {ID: "b", Input: "translate Hamlet into Klingon"}, {ID: "c", Input: "👽"},
		})
		if !slices.Equal(d.NovelIDs, []string{"b", "c"}) || d.Intents[0].Name != coverage.Scattered {
			t.Errorf("%s: %+v", basis, d)
		}
	}
}

func TestSurgeIsAShiftAndNotNovel(t *testing.T) {
	in := ct.Learn(t, ct.Invented(81, 1, 2, 3, 4), nil)
	_, d := drift(t, coverage.NewReference(in, nil, ""), slices.Concat(ct.Invented(81, 1, 1, 1, 1, 1), ct.Invented(40, 2, 3, 4)))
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
	planted := slices.DeleteFunc(slices.Clone(d.NovelIDs), func(id string) bool { return ct.Must(strconv.Atoi(id))(t) <= len(rest) })
	if len(planted) != 600 || d.Novel-600 > len(rest)/20 {
		t.Errorf("%d of the 600 new requests are among the %d novel ones", len(planted), d.Novel)
	}
}

func TestCandidatesAreNew(t *testing.T) {
	records, _ := ct.Sample(t, examples.NextWeek)
	_, all := references(t)
	arrivals, d := drift(t, all[coverage.Records], records)
	first := arrivals.Candidates(d, selection.Known{}, 3)
	if len(first) != 3 || first[0].Intent != d.Intents[0].Name || first[0].Source.Reasons[0] != selection.Drift {
		t.Fatalf("got %+v", first)
	}
	known := selection.Known{Cases: []*casefile.Case{&first[0]}, Rejected: map[string]bool{first[1].ID: true}}
	if second := arrivals.Candidates(d, known, 1); len(second) != 1 || second[0].ID != first[2].ID {
		t.Errorf("got %+v", second)
	}
	if _, after := drift(t, all[coverage.Records], records, coverage.Case{Text: first[0].Input}); after.Novel >= d.Novel {
		t.Errorf("with a case for it, %d are still novel", after.Novel)
	}
}
