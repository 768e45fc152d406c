package cluster_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"goldset/internal/mining/cluster"
	ct "goldset/internal/mining/cluster/clustertest"
)

func reread(t testing.TB, data []byte) *cluster.Catalog {
	t.Helper()
	return ct.Must(cluster.ParseCatalog("intents.yaml", data))(t)
}

func TestNamesLastWhenNewLogsArrive(t *testing.T) {
	for _, cached := range []bool{true, false} {
		in := ct.Learn(t, ct.Invented(12, 1, 2, 3, 4), nil)
		automatic := in.OfRecord(3)
		ct.Must(0, in.Catalog.Rename(in.OfRecord(0), "billing"))(t)
		ct.Must(0, in.Catalog.Merge("shipping", in.OfRecord(1), in.OfRecord(2)))(t)
		in.Catalog = reread(t, in.Catalog.Marshal())
		if ct.Append(t, in.Records, ct.Invented(14, 5, 1, 2, 3, 4)[40:]); !cached {
			in.Traffic = nil
		}
		in = ct.Relearn(t, in, nil)
		got := []string{in.OfRecord(0), in.OfRecord(1), in.OfRecord(2), in.OfRecord(3)}
		if want := []string{"billing", "shipping", "shipping", automatic}; !slices.Equal(got, want) || len(in.Catalog.Intents) != 4 {
			t.Errorf("cached %v: got %v, want %v, in\n%s", cached, got, want, in.Catalog.Marshal())
		}
	}
}

func TestEditsByHandLast(t *testing.T) {
	in := ct.Learn(t, ct.Invented(12, 1, 2), nil)
	old := in.OfRecord(0)
	edited := strings.Replace(string(in.Catalog.Marshal()), "  - name: "+old, "  # Ask finance.\n  - name: billing\n    description: About money", 1)
	in.Catalog = reread(t, []byte(edited))
	in = ct.Relearn(t, in, nil)
	if file := string(in.Catalog.Marshal()); in.OfRecord(0) != "billing" || in.Catalog.Numbers()[old] != in.Catalog.Numbers()["billing"] ||
		!strings.Contains(file, "  # Ask finance.\n  - name: billing\n    description: About money\n") {
		t.Errorf("got\n%s", file)
	}
}

func TestChosenNameOutlivesItsTraffic(t *testing.T) {
	in := ct.Learn(t, ct.Invented(12, 1, 2), nil)
	ct.Must(0, in.Catalog.Rename(in.OfRecord(0), "billing"))(t)
	in = ct.Relearn(t, &cluster.Intents{Records: ct.Corpus(t, ct.Invented(12, 3)), Catalog: in.Catalog}, nil)
	if i, ok := in.Catalog.Numbers()["billing"]; !ok || in.Catalog.Intents[i].Share != 0 || len(in.Catalog.Intents) != 2 {
		t.Errorf("got\n%s", in.Catalog.Marshal())
	}
}

func TestRenameAndMergeRefuse(t *testing.T) {
	c := &cluster.Catalog{Intents: []cluster.Intent{{Name: "a"}, {Name: "b"}}}
	if err := c.Rename("c", "d"); !errors.Is(err, cluster.ErrUnknownIntent) {
		t.Errorf("an unknown intent: %v", err)
	}
	for what, err := range map[string]error{
		"a taken name": c.Rename("a", "b"), "an empty name": c.Rename("a", ""), "two lines": c.Rename("a", "x\ny"), "one intent": c.Merge("a", "a"),
	} {
		if err == nil {
			t.Errorf("%s was accepted", what)
		}
	}
}

func TestForgetsWhatIsNowMasked(t *testing.T) {
	in := ct.Learn(t, ct.Invented(12, 1, 2), nil)
	old := in.OfRecord(0)
	word := in.Catalog.Intents[in.Catalog.Numbers()[old]].Keywords[0]
	renamed := in.Catalog.Forget(in.Traffic, strings.NewReplacer("my "+word, "my [NAME_1]").Replace)
	if file := in.Catalog.Marshal(); bytes.Contains(file, []byte(word)) || len(renamed) != 1 || renamed[old] == "" {
		t.Errorf("%q is in %v or\n%s", word, renamed, file)
	}
}

func TestCatalogFaultsHaveALine(t *testing.T) {
	for file, want := range map[string]string{
		"intents:\n  - name: a\n  - name: a\n":    "intents.yaml:3: two intents",
		"intents:\n  - name: a\n    share: 12%\n": "intents.yaml:3: expected a number",
		"intents:\n  - keywords: [a]\n":           "intents.yaml:2:",
		"method: kmeans\n":                        "intents.yaml:1: the method",
	} {
		if _, err := cluster.ParseCatalog("intents.yaml", []byte(file)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: %v", file, err)
		}
	}
}

func FuzzCatalog(f *testing.F) {
	f.Add("granularity: 2\nrecords: 3\nintents:\n  # note\n  - name: 'no'\n    description: |\n      a\n      b\n    share: 0.5\n    keywords: [null, 取消]\n    formerly: [x]\n    origin: merged\n")
	f.Fuzz(func(t *testing.T, file string) {
		c, err := cluster.ParseCatalog("intents.yaml", []byte(file))
		if err != nil {
			return
		}
		once := c.Marshal()
		if twice := reread(t, once).Marshal(); !bytes.Equal(once, twice) {
			t.Errorf("%q became %q", once, twice)
		}
	})
}
