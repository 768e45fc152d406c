package logs

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/parquet-go/parquet-go"

	"goldset/internal/traffic/rows"
)

func parquetLog() []byte {
	type turn struct {
		Role    string   `parquet:"role"`
		Content []string `parquet:"content,list"`
	}
	type row struct {
		ID       int64           `parquet:"id"`
		Messages []turn          `parquet:"messages,list"`
		Output   *string         `parquet:"output,optional,dict"`
		Time     time.Time       `parquet:"ts,timestamp(microsecond)"`
		Cost     int64           `parquet:"cost,decimal(2:10)"`
		Signals  map[string]bool `parquet:"signals"`
		Tags     []string        `parquet:"tags"`
	}
	output, at := "Shelf 4.", time.Unix(1780000000, 0)
	var b bytes.Buffer
	must(0, parquet.Write(&b, []row{
		{9007199254740993,
			[]turn{{"user", []string{"Hi", "there"}}, {"assistant", nil}, {"user", []string{"Find a map"}}},
			&output, at, 25, map[string]bool{"escalated": true, "error": false}, nil},
		{2, nil, nil, at, 0, nil, nil},
		{3, []turn{{"user", []string{"Any fines?"}}}, nil, at, 0, nil, []string{"beta", "flagged"}},
	}, parquet.MaxRowsPerRowGroup(2)))
	return b.Bytes()
}

func TestParquet(t *testing.T) {
	const want = `{"id":"9007199254740993","turn":2,"input":"Find a map","output":"Shelf 4.",` +
		`"history":[{"role":"user","content":"Hi\nthere"}],` +
		`"timestamp":"2026-05-28T20:26:40Z","signals":{"escalated":true,"cost":0.25}}
{"id":"3","input":"Any fines?","timestamp":"2026-05-28T20:26:40Z","signals":{"safety":true}}
`
	path := filepath.Join(t.TempDir(), "log")
	must(0, os.WriteFile(path, parquetLog(), 0o600))
	for _, path := range []string{path, rows.Stdin} {
		entries, summary, err := readPaths(Options{Stdin: bytes.NewReader(parquetLog())}, path)
		if got := brief(entries); err != nil || got != want || summary.NoInput != 1 {
			t.Errorf("%s: %v, %d without input\n%s", path, err, summary.NoInput, got)
		}
	}
}
