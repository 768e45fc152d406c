//go:build linux

package main

import (
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"strings"

	"goldset/bench/internal/traffic"
)

// conversationRows takes as many turns as there are one-line records from a log to candidates.
func conversationRows(b *bench) {
	l := logSpec{records: b.size(100_000)}
	oneLine := b.firstRun(b.log(l, jsonl))
	for _, turns := range []int{10, 100} {
		for _, f := range []format{conversationARow(turns), messageARow(turns)} {
			log := b.log(l, f)
			var set string
			ours := b.best(func() cost {
				set = b.workspace()
				return b.pipeline(set, log)
			})
			cache := folderSize(filepath.Join(set, ".goldset", "cache"))
			work := fmt.Sprintf("%s%s turns, %s (the cache is %.1f times the log)",
				firstRun, thousands(l.records), f.name, float64(cache)/float64(fileSize(log)))
			b.compare(work, ours, "as many one-line records", oneLine, target{within: 3, memory: 500 * mb})
		}
	}
}

func folderSize(dir string) (size int64) {
	check(filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			size += fileSize(path)
		}
		return err
	}))
	return size
}

func conversationARow(turns int) format {
	name, file := fmt.Sprintf("a conversation of %d a row", turns), fmt.Sprintf("conversations-%d.jsonl", turns)
	return format{name, file, false, conversations(turns, func(w io.Writer, id string, messages []object) {
		fmt.Fprintln(w, jsonText(object{"id": id, "messages": messages}))
	})}
}

func messageARow(turns int) format {
	name, file := fmt.Sprintf("a message a row, %d turns each", turns), fmt.Sprintf("messages-%d.jsonl", turns)
	return format{name, file, false, conversations(turns, func(w io.Writer, id string, messages []object) {
		for _, message := range messages {
			message["conversation_id"] = id
			fmt.Fprintln(w, jsonText(message))
		}
	})}
}

// conversations makes a turn of each record, and writes them so many at a time. Every third turn calls a tool.
func conversations(turns int, write func(w io.Writer, id string, messages []object)) func(io.Writer, records) {
	return func(w io.Writer, all records) {
		var messages []object
		n := 0
		for r := range all {
			n++
			messages = append(messages, object{"role": "user", "content": r.Input})
			if n%3 == 0 {
				messages = append(messages, toolMessages(r)...)
			}
			messages = append(messages, object{"role": "assistant", "content": r.Output})
			if n%turns == 0 {
				write(w, r.ID, messages)
				messages = nil
			}
		}
	}
}

func toolMessages(r traffic.Record) []object {
	function := object{"name": strings.ReplaceAll(r.Intent, "-", "_"), "arguments": jsonText(object{"item": r.Subject})}
	return []object{
		{"role": "assistant", "tool_calls": []object{{"id": r.ID, "type": "function", "function": function}}},
		{"role": "tool", "tool_call_id": r.ID, "content": jsonText(object{"status": "done", "item": r.Subject})},
	}
}
