package main

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"goldset/internal/base/files"
)

type row struct{ Input, Intent, Category string }

// readRows returns the corpus's distinct requests, shuffled the same way each time.
func readRows(path string) ([]row, error) {
	data, err := files.ReadText(path)
	if err != nil {
		return nil, err
	}
	records, err := parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	var rows []row
	seen := map[string]bool{}
	for i, r := range records {
		next := row{cmp.Or(r["input"], r["utterance"], r["instruction"]), r["intent"], r["category"]}
		if next.Input == "" || next.Intent == "" || next.Category == "" {
			return nil, fmt.Errorf("%s: row %d needs an input, utterance or instruction, an intent and a category", path, i+1)
		}
		if key := strings.ToLower(next.Input); !seen[key] {
			seen[key] = true
			rows = append(rows, next)
		}
	}
	if !slices.ContainsFunc(rows, func(r row) bool { return r.Category != rows[0].Category }) {
		return nil, fmt.Errorf("%s: it takes two categories to hold one out", path)
	}
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	return rows, nil
}

func parse(data []byte) (records []map[string]string, err error) {
	if bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) {
		for decoder := json.NewDecoder(bytes.NewReader(data)); decoder.More() && err == nil; {
			records = append(records, nil)
			err = decoder.Decode(&records[len(records)-1])
		}
		return records, err
	}
	table, err := csv.NewReader(bytes.NewReader(data)).ReadAll()
	for _, cells := range table[min(1, len(table)):] {
		record := map[string]string{}
		for i, name := range table[0] {
			record[name] = cells[i]
		}
		records = append(records, record)
	}
	return records, err
}

// writeLog writes texts as a log in which each record's id is its index, and returns its path.
func writeLog(dir string, texts []string) string {
	var b bytes.Buffer
	for i, text := range texts {
		check(json.NewEncoder(&b).Encode(map[string]string{"id": strconv.Itoa(i), "input": text}))
	}
	path := filepath.Join(dir, "log.jsonl")
	check(files.Write(path, b.Bytes()))
	return path
}
