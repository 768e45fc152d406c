// Package clustertest gives tests clustered traffic.
package clustertest

import (
	"encoding/json"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"goldset/internal/mining/cluster"
	"goldset/internal/mining/vectors"
	"goldset/internal/traffic/corpus"
	"goldset/internal/traffic/logs"
	"goldset/internal/traffic/redact"
)

// Settings are the defaults.
var Settings = cluster.Settings{Granularity: 1, Method: cluster.Leiden}

// Must fails the test on an error.
func Must[T any](v T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
}

// Sample returns the inputs of one of the sample logs as records, and their true intents.
func Sample(t testing.TB, log string) (records []logs.Record, topics []string) {
	t.Helper()
	for line := range strings.Lines(log) {
		var r struct{ Input, Topic string }
		Must(0, json.Unmarshal([]byte(line), &r))(t)
		records, topics = append(records, logs.Record{Input: r.Input}), append(topics, r.Topic)
	}
	return records, topics
}

// Corpus returns a new corpus that holds records.
func Corpus(t testing.TB, records []logs.Record) *corpus.Corpus {
	t.Helper()
	c := Must(corpus.Open(t.TempDir()))(t)
	Append(t, c, records)
	return c
}

// Append stores records, each with its number in the corpus as its id.
func Append(t testing.TB, c *corpus.Corpus, records []logs.Record) {
	t.Helper()
	redactor := Must(redact.New(redact.Config{}))(t)
	secret := Must(corpus.LoadSecret(filepath.Join(t.TempDir(), "secret")))(t)
	batch := Must(c.Append(redactor.Fingerprint()))(t)
	for i, r := range records {
		r.ID = strconv.Itoa(c.Len() + i)
		Must(0, batch.Add(redactor.Record(r), secret.Keys([]logs.Entry{{Record: r}})[0]))(t)
	}
	Must(batch.Commit())(t)
	Must(0, batch.Close())(t)
}

// Learn clusters records and names the intents. model may be nil.
func Learn(t testing.TB, records []logs.Record, model vectors.Model) *cluster.Intents {
	t.Helper()
	return Relearn(t, &cluster.Intents{Records: Corpus(t, records), Catalog: cluster.NewCatalog()}, model)
}

// Relearn clusters in's records again, and carries its names over.
func Relearn(t testing.TB, in *cluster.Intents, model vectors.Model) *cluster.Intents {
	t.Helper()
	traffic := Must(cluster.Learn(t.Context(), in.Records, Settings, model))(t)
	traffic.Name(in.Catalog, in.Traffic)
	traffic.Measure(in.Catalog)
	return cluster.NewIntents(traffic, in.Records, in.Catalog)
}

// Invented returns n distinct requests about each of the topics, in made-up
// words. Topics are numbers, and share no word but "my".
func Invented(n int, topics ...int) (records []logs.Record) {
	spell := func(x int) string {
		letters := make([]byte, 7)
		for i := range letters {
			x = (x*7919 + 104729) % 1000003
			letters[i] = 'a' + byte(x%26)
		}
		return string(letters)
	}
	for i := range n {
		for _, topic := range topics {
			word := func(k int) string { return spell(topic*100 + k) }
			words := []string{"my", word(0), word(1 + i%9), word(10 + i/9%9), word(20 + i/81%9), word(30 + i/729%9)}
			records = append(records, logs.Record{Input: strings.Join(words, " ")})
		}
	}
	return records
}
