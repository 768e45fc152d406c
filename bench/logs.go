//go:build linux

package main

import (
	"bufio"
	"compress/gzip"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"os"

	"github.com/klauspost/compress/zstd"
	"github.com/parquet-go/parquet-go"

	"goldset/bench/internal/traffic"
	"goldset/internal/base/files"
)

type (
	records = iter.Seq[traffic.Record]
	object  = map[string]any
)

// format writes records as one kind of log.
type format struct {
	name, file string
	packed     bool // so its bytes are counted as those of the same records in JSONL
	write      func(io.Writer, records)
}

var (
	jsonl   = format{"JSONL", "jsonl", false, writeJSONL}
	formats = []format{
		{"a JSON array", "json", false, writeArray},
		{"CSV", "csv", false, writeCSV},
		{"gzip", "jsonl.gz", true, func(w io.Writer, all records) { pack(gzip.NewWriter(w), all) }},
		{"zstd", "jsonl.zst", true, func(w io.Writer, all records) { pack(must(zstd.NewWriter(w)), all) }},
		{"Parquet", "parquet", true, writeParquet},
		{"OpenAI chat", "openai.jsonl", false, lines(openAIChat)},
		{"Langfuse traces and scores", "langfuse.jsonl", false, lines(langfuse)},
		{"OpenTelemetry", "otlp.jsonl", false, lines(otlp)},
	}
)

// logSpec names a generated log. Logs with different seeds share no record.
type logSpec struct{ records, turns, seed int }

func (l logSpec) all(yield func(traffic.Record) bool) {
	source := traffic.New(uint64(l.seed))
	source.Turns = l.turns
	for n := 0; n < l.records && yield(source.Next()); {
		n++
	}
}

// log returns the file that holds a log in a format.
func (b *bench) log(l logSpec, f format) string {
	return b.fixture(fmt.Sprintf("log-%d-%d-%d.%s", l.records, l.turns, l.seed, f.file), func(path string) {
		create(path, func(w io.Writer) { f.write(w, l.all) })
	})
}

func create(path string, write func(io.Writer)) string {
	check(files.WriteWith(path, func(w io.Writer) error {
		buffered := bufio.NewWriter(w)
		write(buffered)
		return buffered.Flush()
	}))
	return path
}

func fileSize(path string) int64 { return must(os.Stat(path)).Size() }

func jsonText(v any) string { return string(must(json.Marshal(v))) }

// lines writes the rows of each record, one a line.
func lines(rows func(traffic.Record) []any) func(io.Writer, records) {
	return func(w io.Writer, all records) {
		for r := range all {
			for _, row := range rows(r) {
				fmt.Fprintln(w, jsonText(row))
			}
		}
	}
}

func writeJSONL(w io.Writer, all records) {
	lines(func(r traffic.Record) []any { return []any{r} })(w, all)
}

func pack(w io.WriteCloser, all records) {
	writeJSONL(w, all)
	check(w.Close())
}

func writeArray(w io.Writer, all records) {
	separator := "["
	for r := range all {
		fmt.Fprint(w, separator, jsonText(r))
		separator = ","
	}
	fmt.Fprint(w, "]")
}

func writeCSV(w io.Writer, all records) {
	table := csv.NewWriter(w)
	check(table.Write([]string{"id", "timestamp", "input", "output", "thumbs_down", "escalated", "cost"}))
	for r := range all {
		check(table.Write([]string{r.ID, r.Timestamp, r.Input, r.Output,
			fmt.Sprint(r.ThumbsDown), fmt.Sprint(r.Escalated), fmt.Sprint(r.Cost)}))
	}
	table.Flush()
}

func writeParquet(w io.Writer, all records) {
	table := parquet.NewGenericWriter[traffic.Record](w, parquet.Compression(&parquet.Snappy))
	for r := range all {
		must(table.Write([]traffic.Record{r}))
	}
	check(table.Close())
}

func openAIChat(r traffic.Record) []any {
	return []any{object{
		"request": object{"model": "chat", "messages": []object{
			{"role": "system", "content": "You answer for a shop."}, {"role": "user", "content": r.Input},
		}},
		"response": object{"id": "chatcmpl-" + r.ID, "object": "chat.completion", "choices": []object{
			{"index": 0, "finish_reason": "stop", "message": object{"role": "assistant", "content": r.Output}},
		}},
	}}
}

func langfuse(r traffic.Record) []any {
	rows := []any{object{
		"id": r.ID, "timestamp": r.Timestamp, "name": "support", "project_id": "shop", "session_id": r.ID,
		"environment": "default", "bookmarked": false, "public": false, "tags": []string{},
		"input": r.Input, "output": r.Output,
	}}
	if r.ThumbsDown {
		rows = append(rows, object{
			"id": "score-" + r.ID, "trace_id": r.ID, "name": "user-feedback", "value": 0,
			"source": "API", "data_type": "BOOLEAN",
		})
	}
	return rows
}

func otlp(r traffic.Record) []any {
	attribute := func(key, value string) object { return object{"key": key, "value": object{"stringValue": value}} }
	messages := func(role, text string) string {
		return jsonText([]object{{"role": role, "parts": []object{{"type": "text", "content": text}}}})
	}
	attributes := []object{
		attribute("gen_ai.operation.name", "chat"),
		attribute("gen_ai.input.messages", messages("user", r.Input)),
		attribute("gen_ai.output.messages", messages("assistant", r.Output)),
	}
	span := object{
		"traceId": fmt.Sprintf("%032x", r.ID), "spanId": "0000000000000001", "name": "chat", "attributes": attributes,
	}
	return []any{object{"resourceSpans": []object{{"scopeSpans": []object{{"spans": []object{span}}}}}}}
}
