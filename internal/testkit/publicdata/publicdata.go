// Package publicdata gives tests the public data sets, which are not part of the project, and a small one that is.
package publicdata

import (
	_ "embed" // for the product answers
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Path returns where a data set is. It skips the test unless GOLDSET_DATA names their folder.
func Path(t testing.TB, name string) string {
	t.Helper()
	folder := os.Getenv("GOLDSET_DATA")
	if folder == "" {
		t.Skip("GOLDSET_DATA does not name the folder of public data sets")
	}
	return filepath.Join(folder, name)
}

// Products returns requests to support agents, RAG and assistants, each with a claim, four right answers
// and four wrong ones. They are model-written and model-labelled. Nothing may be tuned on them.
func Products(t testing.TB) []Question { return decode[Question](t, "products.jsonl", products) }

//go:embed products.jsonl
var products string

// Rows decodes each line of a data set.
func Rows[Row any](t testing.TB, name string) []Row {
	t.Helper()
	data, err := os.ReadFile(Path(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return decode[Row](t, name, string(data))
}

func decode[Row any](t testing.TB, name, lines string) (rows []Row) {
	t.Helper()
	for line := range strings.Lines(lines) {
		var row Row
		if err := json.Unmarshal([]byte(line), &row); err != nil {
			t.Fatalf("%s:%d: %v", name, len(rows)+1, err)
		}
		rows = append(rows, row)
	}
	return rows
}

// Question is a row of the sets of judged answers.
type Question struct {
	Input   string
	Claim   []string
	Answers []struct {
		Output string
		Right  bool
	}
}
