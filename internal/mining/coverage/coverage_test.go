package coverage_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"goldset/examples"
	"goldset/internal/mining/catalog"
	"goldset/internal/mining/cluster"
	ct "goldset/internal/mining/cluster/clustertest"
	"goldset/internal/mining/coverage"
	"goldset/report"
)

// references returns the sample log's intents as a machine with the cache sees them, and as a new clone does.
func references(t *testing.T) (*cluster.Intents, map[string]*coverage.Reference) {
	t.Helper()
	records, _ := ct.Sample(t, examples.SupportBot)
	in := ct.Learn(t, records, nil)
	return in, map[string]*coverage.Reference{
		report.BasisRecords:   coverage.NewReference(in, nil, ""),
		report.BasisCommitted: coverage.NewReference(cluster.NewIntents(nil, nil, in.Catalog), nil, ""),
	}
}

func TestOnlyGoldenCasesCover(t *testing.T) {
	in, all := references(t)
	subscription := in.OfRecord(1)
	cases := []coverage.Case{
		{Text: "anything", Intent: in.OfRecord(0), Golden: true},
		{Text: "I would like to cancel the subscription", Golden: true},
		{Text: "anything", Intent: in.OfRecord(2)},
		{Text: "quantum chromodynamics lecture", Golden: true},
	}
	for basis, reference := range all {
		r := ct.Must(reference.Observed(t.Context(), cases))(t)
		share := in.Catalog.Intents[in.Catalog.Numbers()[subscription]].Share +
			in.Catalog.Intents[in.Catalog.Numbers()[in.OfRecord(0)]].Share
		if r.Covered != 2 || r.Golden != 3 || r.Unplaced != 1 || slices.Contains(r.Gaps, subscription) ||
			!slices.Contains(r.Gaps, in.OfRecord(2)) ||
			math.Abs(r.Weighted-share) > 0.01 || r.Gaps[0] != r.Intents[0].Name {
			t.Errorf("%s: %+v", basis, r)
		}
	}
}

const spec = `
- name: CancelSubscription
- name: reset_password
  description: A customer cannot log in
- name: invoices
  examples: [I need an invoice for last month]
- name: gift-vouchers
  description: Buying or redeeming a gift voucher
- legal
`

func TestTaxonomy(t *testing.T) {
	_, all := references(t)
	entries := ct.Must(coverage.ParseTaxonomy("spec.yaml", []byte(spec)))(t)
	cases := []coverage.Case{
		{Text: "please cancel my coffee subscription", Golden: true},
		{Text: "who owns the recipes", Intent: "Legal", Golden: true},
		{Text: "where is my order", Golden: true},
	}
	for basis, reference := range all {
		r := ct.Must(reference.Against(t.Context(), entries, cases))(t)
		slices.Sort(r.Gaps)
		if r.Basis != report.BasisTaxonomy || r.Unplaced != 1 ||
			!slices.Equal(r.Gaps, []string{"gift-vouchers", "invoices", "reset_password"}) ||
			!slices.Equal(r.NoTraffic, []string{"gift-vouchers", "legal"}) || len(r.Unlisted) < 6 {
			t.Errorf("%s: %+v", basis, r)
		}
	}
}

func TestTaxonomyFaultsHaveALine(t *testing.T) {
	for file, want := range map[string]string{
		"- a\n- name: A\n":           "spec.yaml:2: the intent \"A\" is listed twice",
		"- description: no name\n":   "spec.yaml:1: an intent needs a name",
		"- name: a\n  example: b\n":  "spec.yaml:2:",
		"intents: []\n":              "spec.yaml:1: the taxonomy lists no intents",
		"":                           "spec.yaml:1:",
		"version: 2\nintents: [a\n]": "",
	} {
		_, err := coverage.ParseTaxonomy("spec.yaml", []byte(file))
		if (err == nil) != (want == "") || err != nil && !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: %v", file, err)
		}
	}
}

func FuzzTaxonomy(f *testing.F) {
	f.Add(spec)
	f.Add(`{"intents": [{"name": "a", "examples": ["b"]}]}`)
	f.Fuzz(func(t *testing.T, file string) {
		entries, err := coverage.ParseTaxonomy("spec.yaml", []byte(file))
		if err != nil {
			return
		}
		reference := coverage.NewReference(cluster.NewIntents(nil, nil, catalog.New()), nil, "")
		r := ct.Must(reference.Against(t.Context(), entries, []coverage.Case{{Text: file, Golden: true}}))(t)
		if r.Total != len(entries) {
			t.Errorf("%d of %d entries are reported", r.Total, len(entries))
		}
	})
}

func TestToolsWithNoGoldenCaseAreListed(t *testing.T) {
	records, _ := ct.Tasks(9, true)
	cases := []coverage.Case{
		{Text: "a table", Golden: true, Tools: []string{"book_table", "get_guest"}},
		{Text: "a taxi", Tools: []string{"order_taxi", "pay_fare"}},
	}
	r := ct.Must(coverage.NewReference(ct.Learn(t, records, nil), nil, "").Observed(t.Context(), cases))(t)
	if r.Tools != 5 || !slices.Equal(r.ToolGaps, []string{"cancel_room", "order_taxi", "pay_fare"}) {
		t.Errorf("got %+v", r)
	}
}
