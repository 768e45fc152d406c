package logs

import (
	"bytes"
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parquet-go/parquet-go"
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
	for _, path := range []string{path, Stdin} {
		entries, summary, err := readPaths(Options{Stdin: bytes.NewReader(parquetLog())}, path)
		if got := brief(entries); err != nil || got != want || summary.NoInput != 1 {
			t.Errorf("%s: %v, %d without input\n%s", path, err, summary.NoInput, got)
		}
	}
}

func TestParquetThatClaimsTooMuch(t *testing.T) {
	// A length of 2 GiB, in a page's header and in the footer's list of fields.
	sound := parquetLog()
	footer := len(sound) - 8 - int(binary.LittleEndian.Uint32(sound[len(sound)-8:]))
	for at, claim := range map[int]string{7: "\xfe\xff\xff\xff\x07", footer + 3: "\xfc\xfe\xff\xff\xff\x07"} {
		damaged := bytes.Clone(sound)
		copy(damaged[at:], claim)
		if err := checkParquet(bytes.NewReader(damaged), int64(len(damaged)), maxRowBytes); err == nil {
			t.Errorf("damage at %d passed", at)
		}
	}
	type row struct {
		Input string `parquet:"input,dict,zstd"`
	}
	var bomb bytes.Buffer
	must(0, parquet.Write(&bomb, slices.Repeat([]row{{strings.Repeat("a", 2000)}}, 40_000)))
	if _, _, err := read(bomb.String(), Options{}); !errors.Is(err, ErrLimit) {
		t.Errorf("a bomb of %d bytes: %v", bomb.Len(), err)
	}
}

func TestParquetOfEndlessRowsIsRefused(t *testing.T) {
	type row struct {
		Input string `parquet:"input,dict"`
	}
	var file bytes.Buffer
	must(0, parquet.Write(&file, make([]row, freeLines+1)))
	if _, _, err := read(file.String(), Options{}); !errors.Is(err, ErrLimit) {
		t.Errorf("%d bytes: %v", file.Len(), err)
	}
}
