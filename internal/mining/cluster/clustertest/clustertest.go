// Package clustertest gives tests clustered traffic.
package clustertest

import (
	"encoding/json"
	"strings"
	"testing"

	"goldset/casefile"
	"goldset/internal/mining/catalog"
	"goldset/internal/mining/cluster"
	"goldset/internal/mining/vectors"
	"goldset/internal/traffic/logs"
)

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
		records = append(records, logs.Record{Input: r.Input})
		topics = append(topics, r.Topic)
	}
	return records, topics
}

// Conversation returns a record for each turn, which is written "input | reply | tool tool".
func Conversation(turns ...string) []logs.Record {
	records := make([]logs.Record, len(turns))
	var thread logs.Thread
	var previous *logs.Record
	for i, turn := range turns {
		parts := strings.Split(turn+" |  | ", " | ")
		r := &records[i]
		r.Input, r.Output = parts[0], parts[1]
		for tool := range strings.FieldsSeq(parts[2]) {
			r.ToolCalls = append(r.ToolCalls, casefile.ToolCall{Name: tool})
		}
		thread.Attach(r, previous, logs.Link{Repeats: true})
		previous = r
	}
	return records
}

// Learn clusters records and names the intents. model may be nil.
func Learn(t testing.TB, records []logs.Record, model vectors.Model) *cluster.Intents {
	t.Helper()
	return Relearn(t, &cluster.Intents{Records: NewRecords(records), Catalog: catalog.New()}, model)
}

// Relearn clusters in's records again, and carries its names over.
func Relearn(t testing.TB, in *cluster.Intents, model vectors.Model) *cluster.Intents {
	t.Helper()
	settings := cluster.Settings{Settings: in.Catalog.Settings, Tuning: cluster.DefaultTuning(model != nil)}
	traffic := Must(cluster.Learn(t.Context(), in.Records, settings, model))(t)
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
