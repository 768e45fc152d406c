package rows

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"goldset/report"
)

func parquetOf(t *testing.T, input string, count int) []byte {
	type row struct {
		Input string `parquet:"input,dict,zstd"`
	}
	var file bytes.Buffer
	if err := parquet.Write(&file, slices.Repeat([]row{{input}}, count)); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestParquetThatClaimsTooMuch(t *testing.T) {
	check := func(file []byte) error { return checkParquet(bytes.NewReader(file), int64(len(file)), maxRowBytes) }
	sound := parquetOf(t, "hello", 3)
	if err := check(sound); err != nil {
		t.Fatal(err)
	}
	// A length of 2 GiB, in a page's header and in the footer's list of fields.
	footer := len(sound) - 8 - int(binary.LittleEndian.Uint32(sound[len(sound)-8:]))
	for at, claim := range map[int]string{7: "\xfe\xff\xff\xff\x07", footer + 3: "\xfc\xfe\xff\xff\xff\x07"} {
		damaged := bytes.Clone(sound)
		copy(damaged[at:], claim)
		if check(damaged) == nil {
			t.Errorf("damage at %d passed", at)
		}
	}
}

func TestParquetBombsAreRefused(t *testing.T) {
	for name, file := range map[string][]byte{
		"long rows":    parquetOf(t, strings.Repeat("a", 2000), 40_000),
		"endless rows": parquetOf(t, "", freeLines+1),
	} {
		reader := Reader{Stdin: bytes.NewReader(file)}
		if err := reader.Split(Stdin, func(Batch) error { return nil }); !errors.Is(err, report.ErrLogLimit) {
			t.Errorf("%s, in %d bytes: %v", name, len(file), err)
		}
	}
}
