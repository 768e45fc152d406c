package logs

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"goldset/internal/traffic/tree"
	"goldset/report"
)

func TestLargeRecordsAndWrappersAreRead(t *testing.T) {
	long := strings.Repeat("many words ", 1<<20)
	for _, log := range []string{`{"input":"` + long + `"}`, "input,id\n\"" + long + "\",1\n"} {
		if entries, _, err := read(log, Options{}); err != nil || len(entries) != 1 || entries[0].Input != long {
			t.Errorf("an 11 MB record gave %d entries, %v", len(entries), err)
		}
	}
	// The wrapper has more values than one record may, so it must be streamed.
	row := `{"input":"a","vector":[` + strings.Repeat("0,", 999) + `0]}`
	list := "[" + strings.Repeat(row+",\n", 2200) + row + "]"
	entries, _, err := read(`{"page":{"n":1},"items":[{"data":`+list+`,"rows":[`+row+`]}],"next":"}"}`+row, Options{})
	if err != nil || len(entries) != 2203 {
		t.Errorf("a large wrapper gave %d entries, %v", len(entries), err)
	}
}

func TestPastALimit(t *testing.T) {
	megabyte := func(unit string) string { return strings.Repeat(unit, 1<<20/len(unit)) }
	for name, log := range map[string]string{
		"nesting":        `{"input":` + megabyte("["),
		"nested objects": megabyte(`{"data":`),
		"nested lists":   strings.Repeat("[", 300) + `{"input":"a"}`,
		"values":         `{"input":[` + strings.Repeat("0,", tree.MaxValues) + "0]}",
		"size":           zstandard(`{"input":"`) + strings.Repeat(zstandard(megabyte("a")), 100),
		"text":           `{"input":"` + strings.Repeat("a", maxText+1) + `"}`,
		"tiny rows":      gzipped("input\n" + megabyte("a\n")),
		"gzip bomb":      gzipped(`{"input":"a"}`) + strings.Repeat(gzipped(megabyte(" ")), 1000),
		"zstd bomb":      strings.Repeat(zstandard(megabyte(" ")+"\n"), 1000),
	} {
		if _, _, err := read(log, Options{}); !errors.Is(err, report.ErrLogLimit) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestDeepInputsTakeLinearWork(t *testing.T) {
	nested := strings.Repeat(`{"input":`, 150) + `{"a":1,"b":2}` + strings.Repeat("}", 150)
	dotted := `{"input` + strings.Repeat(".input", 1<<20) + `":"a"}`
	entries, summary, err := read(nested+dotted+`{"input":"a"}`, Options{})
	if err != nil || len(entries) != 1 || summary.NoInput != 2 {
		t.Errorf("%d entries, %v", len(entries), err)
	}
}

func BenchmarkRead(b *testing.B) {
	for name, extra := range map[string]func(i int) string{
		"same keys":     func(int) string { return "model" },
		"changing keys": func(i int) string { return "user" + strconv.Itoa(i) },
	} {
		var log strings.Builder
		for i := range 10_000 {
			fmt.Fprintf(&log, `{"id":%d,"ts":1780000000,"input":"where is my parcel?","output":"It is on its way.",%q:1}`+"\n",
				i, extra(i))
		}
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(log.Len()))
			for b.Loop() {
				if _, _, err := read(log.String(), Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
