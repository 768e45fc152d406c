package cluster_test

import (
	"regexp"
	"slices"
	"testing"

	"goldset/internal/mining/cluster"
	ct "goldset/internal/mining/cluster/clustertest"
	"goldset/internal/traffic/logs"
)

func TestNamesLastWhenNewLogsArrive(t *testing.T) {
	for _, cached := range []bool{true, false} {
		in := ct.Learn(t, ct.Invented(12, 1, 2, 3, 4), nil)
		automatic := in.OfRecord(3)
		ct.Must(0, in.Catalog.Rename(in.OfRecord(0), "billing"))(t)
		ct.Must(0, in.Catalog.Merge("shipping", in.OfRecord(1), in.OfRecord(2)))(t)
		ct.Append(in.Records, ct.Invented(14, 5, 1, 2, 3, 4)[40:])
		if !cached {
			in.Traffic = nil
		}
		in = ct.Relearn(t, in, nil)
		got := []string{in.OfRecord(0), in.OfRecord(1), in.OfRecord(2), in.OfRecord(3)}
		want := []string{"billing", "shipping", "shipping", automatic}
		if !slices.Equal(got, want) || len(in.Catalog.Intents) != 4 {
			t.Errorf("cached %v: got %v, want %v, in\n%s", cached, got, want, in.Catalog.Marshal())
		}
	}
}

func TestChosenNameOutlivesItsTraffic(t *testing.T) {
	in := ct.Learn(t, ct.Invented(12, 1, 2), nil)
	ct.Must(0, in.Catalog.Rename(in.OfRecord(0), "billing"))(t)
	in = ct.Relearn(t, &cluster.Intents{Records: ct.NewRecords(ct.Invented(12, 3)), Catalog: in.Catalog}, nil)
	if i, ok := in.Catalog.Numbers()["billing"]; !ok || in.Catalog.Intents[i].Share != 0 || len(in.Catalog.Intents) != 2 {
		t.Errorf("got\n%s", in.Catalog.Marshal())
	}
}

func TestNamesHaveNoFiller(t *testing.T) {
	var records []logs.Record
	for _, text := range []string{
		"my parcel has not arrived", "the box was not delivered", "shipment still not here",
		"help me reset my password", "I need help to reset a password", "help, password reset please",
	} {
		records = append(records, logs.Record{Input: text})
	}
	in := ct.Learn(t, records, nil)
	for _, intent := range in.Catalog.Intents {
		if regexp.MustCompile(`\b(not|help|still|need|parcel)\b`).MatchString(intent.Name) {
			t.Errorf("an intent is called %s", intent.Name)
		}
	}
	if name := in.OfRecord(3); name != "reset-password" {
		t.Errorf("got %q", name)
	}
}
