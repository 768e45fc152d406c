package main

import (
	"math"
	"os"
	"path/filepath"
	"testing"

	"goldset/bench/internal/score"
)

func TestMetrics(t *testing.T) {
	truth := []string{"a", "a", "b", "b"}
	for _, tc := range []struct {
		found       []string
		nmi, purity float64
	}{
		{[]string{"x", "x", "y", "y"}, 1, 1},
		{[]string{"x", "y", "x", "y"}, 0, 0.5},
		{[]string{"w", "x", "y", "z"}, 2.0 / 3, 1},
	} {
		if n, p := score.NMI(tc.found, truth), score.Purity(tc.found, truth); math.Abs(n-tc.nmi) > 1e-9 || p != tc.purity {
			t.Errorf("%v: NMI %v, purity %v", tc.found, n, p)
		}
	}
}

func TestReadsTheCorpusAsPublished(t *testing.T) {
	path := filepath.Join(t.TempDir(), "bitext.csv")
	csv := "\ufeffflags,instruction,category,intent\r\nB,\"cancel it, now\",ORDER,cancel_order\r\n" +
		"B,\"Cancel it, now\",ORDER,cancel_order\r\nK,my bill,INVOICE,get_invoice\r\n"
	if err := os.WriteFile(path, []byte(csv), 0o600); err != nil {
		t.Fatal(err)
	}
	if rows, err := readRows(path); err != nil || len(rows) != 2 {
		t.Errorf("got %v, %v", rows, err)
	}
}

func TestBitext(t *testing.T) {
	data := os.Getenv("GOLDSET_DATA")
	if data == "" {
		t.Skip("GOLDSET_DATA is not set")
	}
	rows, err := readRows(filepath.Join(data, "bitext.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	s := measure(ours{}, t.TempDir(), rows)
	if s.clusters > 54 || s.nmi < 0.84 || s.purity < 0.93 || s.covered < s.intents-1 || s.flagged < 0.96 ||
		s.falseAlarms > 0.05 {
		t.Errorf("%+v", s)
	}
}
