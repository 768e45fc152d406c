package cluster_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"goldset/examples"
	"goldset/internal/mining/catalog"
	"goldset/internal/mining/cluster"
	ct "goldset/internal/mining/cluster/clustertest"
	"goldset/internal/model/bert"
	"goldset/internal/model/hub"
	"goldset/internal/traffic/logs"
)

// agreement returns the share of the records that have their intent's commonest topic.
func agreement(in *cluster.Intents, topics []string) float64 {
	counts, best := map[[2]string]int{}, map[string]int{}
	for i, topic := range topics {
		key := [2]string{in.OfRecord(i), topic}
		counts[key]++
		best[key[0]] = max(best[key[0]], counts[key])
	}
	total := 0
	for _, n := range best {
		total += n
	}
	return float64(total) / float64(len(topics))
}

func TestFindsTheIntents(t *testing.T) {
	records, topics := ct.Sample(t, examples.SupportBot)
	instructions := strings.Repeat("You are the assistant of a coffee shop. "+
		"Be brief, and never promise a refund or a delivery date. ", 3)
	for name, wrap := range map[string]func(i int, s string) string{
		"plain":        func(_ int, s string) string { return s },
		"one template": func(_ int, s string) string { return instructions + "Question: " + s + "\nAnswer:" },
		"two templates": func(i int, s string) string {
			if i%2 == 0 {
				return s + strings.Repeat(" -- Sent from the help widget; "+
					"please reply within a day to the address that is on file.", 2)
			}
			return instructions + s
		},
	} {
		wrapped := slices.Clone(records)
		for i := range wrapped {
			wrapped[i].Input = wrap(i, wrapped[i].Input)
		}
		in := ct.Learn(t, wrapped, nil)
		if n, share := len(in.Catalog.Intents), agreement(in, topics); n < 10 || n > 18 || share < 0.85 {
			t.Errorf("%s: %d intents, which agree with the topics on %.2f", name, n, share)
		}
	}
}

func TestLongPopularRequestIsNoTemplate(t *testing.T) {
	var records []logs.Record
	var topics []string
	for _, request := range []string{
		"I was charged twice for the same order last week and I would like the second charge back on my card",
		"the grinder that came yesterday makes a loud noise and will not turn whatever setting I choose on the dial",
		"we are moving house next month so all of our future deliveries have to go to a different address from then",
	} {
		for _, opening := range []string{"good morning to you,", "sorry to bother you but", "one quick question here:",
			"this is rather urgent:", "as I said before"} {
			records, topics = append(records, logs.Record{Input: opening + " " + request}), append(topics, request)
		}
	}
	if in := ct.Learn(t, records, nil); len(in.Catalog.Intents) != 3 || agreement(in, topics) != 1 {
		t.Errorf("got %v", in.Catalog.Intents)
	}
}

func TestSameIntentsOnAnyNumberOfCores(t *testing.T) {
	records := ct.Invented(150, 1, 2, 3, 4)
	sample, _ := ct.Sample(t, examples.SupportBot)
	records = append(records, sample...)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := ct.Learn(t, records, nil).Catalog.Intents
	runtime.GOMAXPROCS(7)
	if got := ct.Learn(t, records, nil).Catalog.Intents; !reflect.DeepEqual(got, want) {
		t.Errorf("on seven cores:\n%v\non one:\n%v", got, want)
	}
}

func TestOrderNumbersMakeOneRequest(t *testing.T) {
	var records []logs.Record
	for i := range 10 {
		records = append(records, logs.Record{Input: fmt.Sprintf("track parcel %d", 48200+i)})
		records = append(records, logs.Record{Input: fmt.Sprintf("取消订单 %d", 48200+i)})
	}
	in := ct.Learn(t, records, nil)
	if in.OfRecord(0) != "track-parcel" || !strings.HasPrefix(in.OfRecord(1), "取消") || len(in.Requests) != 2 {
		t.Errorf("got %v", in.Catalog.Intents)
	}
}

func TestLargeLogIsSampledAndThenExtended(t *testing.T) {
	var first, more []logs.Record
	for i, r := range ct.Invented(5050, 1, 2, 3, 4, 5) {
		if i/5%101 == 0 {
			more = append(more, r)
		} else {
			first = append(first, r)
		}
	}
	in := ct.Learn(t, first, nil)
	topics := slices.Repeat([]string{"a", "b", "c", "d", "e"}, 5000)
	if share := agreement(in, topics); share != 1 {
		t.Errorf("the intents agree with the topics on %.3f", share)
	}
	if len(in.Examples) >= len(in.Requests) {
		t.Fatal("the log is too small to be sampled")
	}
	ct.Append(in.Records, more)
	if in.Current(in.Records) || !ct.Must(in.Extend(t.Context(), in.Records))(t) || !in.Current(in.Records) ||
		in.OfRecord(25199) == "" {
		t.Error("more of the same traffic was not placed")
	}
	ct.Append(in.Records, ct.Invented(100, 6))
	if ct.Must(in.Extend(t.Context(), in.Records))(t) {
		t.Error("a new intent was squeezed into the old ones")
	}
}

func TestStoredTrafficComesBackOrIsDropped(t *testing.T) {
	records, _ := ct.Sample(t, examples.SupportBot)
	records[3].Signals = logs.Signals{Escalated: true, Cost: 0.25}
	in, path := ct.Learn(t, records, nil), filepath.Join(t.TempDir(), "traffic")
	ct.Must(0, in.Save(path))(t)
	got := ct.Must(cluster.Load(path))(t)
	if !sameIndex(got, in.Traffic) || !reflect.DeepEqual(got.Examples, in.Examples) || !got.Current(in.Records) {
		t.Error("the traffic changed")
	}
	data := ct.Must(os.ReadFile(path))(t)
	data[len(data)/2]++
	for _, damaged := range [][]byte{data, data[:len(data)/3], nil} {
		ct.Must(0, os.WriteFile(path, damaged, 0o600))(t)
		if ct.Must(cluster.Load(path))(t) != nil {
			t.Errorf("%d damaged bytes were read", len(damaged))
		}
	}
}

func TestAddedRecordsAreStoredApart(t *testing.T) {
	records := ct.Invented(5200, 1, 2, 3, 4, 5)
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(records), reflect.Swapper(records))
	in, path := ct.Learn(t, records[200:], nil), filepath.Join(t.TempDir(), "traffic")
	ct.Must(0, in.Save(path))(t)
	first := ct.Must(os.ReadFile(path))(t)
	for i, more := range [][]logs.Record{records[100:300], records[:150], records[1000:3400]} { // some are repeats
		ct.Append(in.Records, more)
		traffic := ct.Must(cluster.Load(path))(t)
		if !ct.Must(traffic.Extend(t.Context(), in.Records))(t) {
			t.Fatalf("batch %d was not placed", i)
		}
		ct.Must(0, traffic.Save(path))(t)
		if got := ct.Must(cluster.Load(path))(t); !sameIndex(got, traffic) || !got.Current(in.Records) {
			t.Errorf("batch %d did not come back", i)
		}
		if rewritten := !bytes.Equal(first, ct.Must(os.ReadFile(path))(t)); rewritten != (i == 2) {
			t.Errorf("after batch %d, the first file was written again: %v", i, rewritten)
		}
	}
}

func sameIndex(a, b *cluster.Traffic) bool {
	return slices.Equal(a.Requests, b.Requests) && slices.Equal(a.RequestOf, b.RequestOf) &&
		slices.Equal(a.CaseOf, b.CaseOf)
}

func realModel(t *testing.T) *bert.Embedder {
	t.Helper()
	dir, err := hub.Cached(hub.DefaultEmbed)
	if err != nil && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	return ct.Must(bert.OpenEmbedder(ct.Must(dir, err)(t), bert.Int8))(t)
}

func TestWithTheRealModel(t *testing.T) {
	model := realModel(t)
	records, topics := ct.Sample(t, examples.SupportBot)
	for _, method := range []string{catalog.Leiden, catalog.HDBSCAN} {
		c := catalog.New()
		c.Method = method
		in := ct.Relearn(t, &cluster.Intents{Records: ct.NewRecords(records), Catalog: c}, model)
		if n, share := len(c.Intents), agreement(in, topics); n > 30 || share < 0.95 {
			t.Errorf("%s: %d intents, which agree with the topics on %.2f", method, n, share)
		}
	}
}
