package logs

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"

	"goldset/internal/base/hint"
	"goldset/internal/traffic/rows"
	"goldset/internal/traffic/tree"
	"goldset/report"
)

// batchBytes is how much of a file makes a batch of rows.
const batchBytes = 128 << 10

func gzipped(s string) string {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	must(w.Write([]byte(s)))
	must(0, w.Close())
	return b.String()
}

func zstandard(s string) string { return string(must(zstd.NewWriter(nil)).EncodeAll([]byte(s), nil)) }

func utf16With(order unicode.Endianness, s string) string {
	return must(unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(s))
}

func TestReadingCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	batches := 0
	options := Options{Stdin: strings.NewReader(strings.Repeat(`{"input":"hi"}`+"\n", batchBytes)), Redact: strings.Clone}
	_, err := Read(ctx, []string{rows.Stdin}, options, func([]Entry) error { batches++; cancel(); return nil })
	if !errors.Is(err, context.Canceled) || batches != 1 {
		t.Errorf("%v, after %d batches", err, batches)
	}
}

func TestOneScaleHoldsForAWholeLog(t *testing.T) {
	four := `{"input":"hi","rating":4,"output":"` + strings.Repeat("x", batchBytes) + `"}` + "\n"
	const count = waitingBatches + 20
	log := strings.Repeat(four, count) + `{"input":"hi","rating":10}`
	path := filepath.Join(t.TempDir(), "log")
	must(0, os.WriteFile(path, []byte(log), 0o600))
	for _, path := range []string{path, rows.Stdin} {
		entries, read, err := readPaths(Options{Stdin: strings.NewReader(log)}, path)
		if got := thumbs(entries); err != nil || got != strings.Repeat("x", count)+"-" || read.Scales[0].High != 10 {
			t.Errorf("%s: %s on %v, %v", path, got, read.Scales, err)
		}
	}
}

// thumbs has an x for each entry with a thumbs down.
func thumbs(entries []Entry) (marks string) {
	for _, e := range entries {
		marks += map[bool]string{true: "x", false: "-"}[e.Signals.ThumbsDown]
	}
	return marks
}

func TestBatchesAreLargeUnlessThePipeIsSlow(t *testing.T) {
	const line, lines = `{"input":"cancel my order"}` + "\n", 20_000
	batches := 0
	options := Options{Stdin: strings.NewReader(strings.Repeat(line, lines)), Redact: strings.Clone}
	must(Read(t.Context(), []string{rows.Stdin}, options, func([]Entry) error { batches++; return nil }))
	if most := 6 * len(line) * lines / batchBytes; batches > most {
		t.Errorf("%d batches, want at most %d", batches, most)
	}

	r, w := io.Pipe()
	go func() { must(io.WriteString(w, line)) }()
	options.Stdin = r
	must(Read(t.Context(), []string{rows.Stdin}, options, func([]Entry) error { return w.Close() }))
}

func TestEverySpellingOfALogGivesTheSameRecords(t *testing.T) {
	const (
		one, two = `{"input":"a 5\" screen, please","output":"007"}`, `{"input":"Zoë\nsaid so","output":"N/A"}`
		jsonl    = one + "\n" + two + "\n"
		body     = "\"a 5\"\" screen, please\",007\n\"Zoë\nsaid so\",N/A\n"
		csv      = "input,output\n" + body
	)
	for name, log := range map[string]string{
		"JSONL":               jsonl,
		"no last newline":     one + "\n" + two,
		"blank lines, CRLF":   "\r\n" + one + "\r\n\r\n" + two + "\r\n \r\n",
		"BOM on each part":    "\ufeff" + one + "\n\ufeff" + two,
		"UTF-16LE":            utf16With(unicode.LittleEndian, jsonl),
		"one line":            one + two,
		"array":               "[" + one + "," + two + "]",
		"array, a row a line": "[\n" + one + ",\n" + two + "\n]\n",
		"two arrays":          "[" + one + "]\n[" + two + "]",
		"spread over lines":   strings.NewReplacer("{", "{\n  ", `","`, "\",\n  \"", "}", "\n}").Replace(jsonl),
		"wrapped":             `{"page":1,"data":[` + "\n" + one + ",\n" + two + "\n" + `],"next":null}`,
		"gzip in two parts":   gzipped(one+"\n") + gzipped(two),
		"zstd":                zstandard(jsonl),
		"CSV":                 csv,
		"CSV, BOM and CRLF":   "\ufeff" + strings.ReplaceAll(csv, "\n", "\r\n"),
		"CSV, UTF-16BE":       utf16With(unicode.BigEndian, csv),
		"CSV, gzip":           gzipped(csv),
		"title and blanks":    "Support log, May\n\n,\n Prompt , RESPONSE\n,\n" + body + "\n\n",
		"header again":        strings.Replace(csv, "007\n", "007\ninput,output\n", 1),
		"semicolons":          "sep=;\ninput;output;\na 5\" screen, please;007;\n\"Zoë\nsaid so\";N/A;\n",
		"spaces after commas": "id, input, output\n, \"a 5\"\" screen, please\", 007\n, \"Zoë\nsaid so\", N/A\n",
		"tabs":                "input\toutput\na 5\" screen, please\t007\n\"Zoë\nsaid so\"\tN/A",
	} {
		for _, options := range []Options{
			{Stdin: strings.NewReader(log)}, {Stdin: iotest.OneByteReader(strings.NewReader(log))},
		} {
			if entries, _, err := readPaths(options, rows.Stdin); err != nil || brief(entries) != jsonl {
				t.Errorf("%s: %v\n%s", name, err, brief(entries))
			}
		}
	}
}

func inputs(entries []Entry) (texts []string) {
	for _, e := range entries {
		texts = append(texts, e.Input)
	}
	return texts
}

func TestTextStaysAsTyped(t *testing.T) {
	for log, want := range map[string][]string{
		"input\n007\nN/A\nnull\nno\nyes, please\n=1+1\n":              {"007", "N/A", "null", "no", "yes, please", "=1+1"},
		"prompt\nhi\nquestion, about billing\n":                       {"hi", "question, about billing"},
		"Conversations\nid,input\n1,hi\n":                             {"hi"},
		"input\tid\n\"Stop\" I said\t1\n\"never closed\t2\n":          {`"Stop" I said`, `"never closed`},
		"input,id\n\"a\r\nb\",1\n  spaced  ,2\n\"\"\"quoted\"\"\"":    {"a\r\nb", "  spaced  ", `"quoted"`},
		`{"input":"\tfix this\nloop"}{"input":"\n  pasted\n text\n"}`: {"\tfix this\nloop", "\n  pasted\n text\n"},
		`{"input":"a\r\nb"}{"input":"我想修改收货地址 \ud83d\udc4d"}`:         {"a\r\nb", "我想修改收货地址 👍"},
		`{"input":"cut \ud83d\u00e9"}{"input":"[1, 2]"}{"input":42}`:  {"cut \ufffdé", "[1, 2]", "42"},
	} {
		if entries, _, err := read(log, Options{}); err != nil || !slices.Equal(inputs(entries), want) {
			t.Errorf("%q gave %q, %v", log, inputs(entries), err)
		}
	}
}

func TestACutLineIsReportedOrSkipped(t *testing.T) {
	const line = `{"id":1,"input":"a \"b\" \u00e9",` +
		`"history":[{"role":"user","content":"c"},{"role":"user","content":"d"}],"cost":0.5}`
	before := strings.Repeat(line+"\n", 4000)
	for cut := 1; cut < len(line); cut++ {
		lines, log := 2, line+"\n"+line+"\n"
		if cut == 20 {
			lines, log = 4000, before
		}
		log += line[:cut] + "\n" + line + "\n"
		_, _, err := read(log, Options{})
		if !errors.Is(err, report.ErrInvalidLog) || !strings.HasPrefix(err.Error(), fmt.Sprintf("stdin:%d: ", lines+1)) {
			t.Errorf("cut at %d: %v", cut, err)
		}
		entries, summary, err := read(log, Options{SkipInvalid: true})
		if err != nil || len(entries) != lines+1 || summary.Skipped != 1 {
			t.Errorf("cut at %d, skipping: %d entries, %d invalid, %v", cut, len(entries), summary.Skipped, err)
		}
	}
}

func TestBadLogsNameTheLineAndTheCause(t *testing.T) {
	const good = `{"input":"a"}` + "\n"
	for _, test := range [][2]string{
		{"# exported on Monday\n" + good, "stdin:1: not a JSON object"},
		{good + "mira@example.org\n", "stdin:2: not a JSON object"},
		{good + `{"input": mira@example.org}`, "stdin:2: not valid JSON at byte 11"},
		{good + `{"input":"C:\mira"}`, "stdin:2: not valid JSON at byte 13"},
		{good + "{\"input\":\"caf\xe9\"}", "stdin:2: the text is not UTF-8"},
		{good + `{"output":"b","id":3}`, "stdin:2: no field holds the input; the fields found are output, id"},
		{good + `{"input":"a","count":-2}`, "stdin:2: count is not a whole number"},
		{`{"conversation":"c7","said":"hi"}`, "stdin:1: no field holds the input"},
		{"{\"data\":[\n  {\"input\":\"a\"},\n  {\"said\":\"b\"}]}", "stdin:3: no field holds the input"},
		{"[\n" + good, "stdin:3: the list of records is cut off"},
		{"input,id\na,1\nb, c,2\n", "stdin:3: 3 cells under a header of 2"},
		{"input,id\n\"a\nb\",1\n\"open,2\nc,3\n", "stdin:4: a quoted cell is cut off"},
		{"kind,text\nbug,a\nquestion,b\nbug,c\n", "stdin:1: no field holds the input; the fields found are kind, text"},
		{"input\ncaf\xe9\n", "stdin:2: the text is not UTF-8"},
		{"mira@example.org,hello\n", "stdin:1: no field holds the input; the fields found are [EMAIL], hello"},
		{gzipped(strings.Repeat(good, 99))[:30], "the compressed file is damaged or cut off"},
		{"{\x00\"\x00i\x00", "UTF-16 without a byte order mark"},
		{"PK\x03\x04", "save it as CSV"},
		{"PAR1 and no more", "the Parquet file is damaged"},
	} {
		_, _, err := read(test[0], Options{Redact: strings.NewReplacer("mira@example.org", "[EMAIL]").Replace})
		if !errors.Is(err, report.ErrInvalidLog) || !strings.Contains(err.Error(), test[1]) ||
			strings.Contains(err.Error(), "mira") {
			t.Errorf("%q: %v", test[0], err)
		}
	}
}

func TestMapping(t *testing.T) {
	const log = `{"ticket":7,"body":{"Said":"it is broken"},"summary":"a long one",` +
		`"response":"no","error":"E1","bad":1,"count":0}`
	_, _, err := read(log, Options{})
	if !errors.Is(err, report.ErrNoInput) || !strings.Contains(hint.Of(err), "--map input=body.Said") {
		t.Errorf("unmapped: %v; %s", err, hint.Of(err))
	}
	entries, summary, err := read(log, Options{Map: map[string]string{
		"input": "body.Said", "id": "ticket", "thumbs_down": "bad", "escalated": "response", "error": "", "count": "",
	}})
	got := brief(entries)
	if err != nil || got != `{"id":"7","input":"it is broken","signals":{"thumbs_down":true}}`+"\n" {
		t.Fatalf("mapped: %s %v", got, err)
	}
	if got := summary.Files[0].Mapping; got["input"] != "body.Said" || got["thumbs_down"] != "bad" {
		t.Errorf("mapping = %v", got)
	}
	if _, _, err := read(log, Options{Map: map[string]string{"colour": "x"}}); err == nil {
		t.Error("an unknown field was mapped")
	}
}

func TestSignalValues(t *testing.T) {
	for want, values := range map[bool][]string{
		true: {`true`, `"TRUE"`, `1`, `"1"`, `"yes"`, `" Y "`, `1.0`, `"not_found"`, `{"flagged":true}`, `["x"]`},
		false: {`false`, `"false"`, `"0"`, `0`, `"0.0"`, `"No"`, `""`, `null`, `"None"`, `"N/A"`,
			`"not escalated"`, `[]`, `{}`, `{"flagged":false,"model":"m"}`},
	} {
		for _, v := range values {
			signals := fmt.Sprintf(`"thumbs_down":%s,"Is Escalated":%s,"toolError":%s,"safety_flag":%s`, v, v, v, v)
			entries, _, err := read(`{"input":"a",`+signals+`}{"input":"a","signals":{`+signals+`}}`, Options{})
			all := Signals{want, want, want, want, 0}
			if err != nil || entries[0].Signals != all || entries[1].Signals != all {
				t.Errorf("%s: %v\n%s", v, err, brief(entries))
			}
		}
	}
}

func TestRatingsAreJudgedOnTheirScale(t *testing.T) {
	for log, want := range map[string]string{
		"feedback 1 0 1":                    "-x-",
		"feedback 1 1":                      "--",
		"rating 1 0 -1":                     "--x",
		"rating 1 2 3 5":                    "xx--",
		"rating 1":                          "x",
		"user_rating 4 6 10":                "x--",
		"helpful TRUE false":                "-x",
		"feedback up down 👎 negative great": "-xxx-",
	} {
		name, values, _ := strings.Cut(log, " ")
		entries, _, err := read("input,"+name+strings.ReplaceAll(" "+values, " ", "\na,"), Options{})
		if got := thumbs(entries); err != nil || got != want {
			t.Errorf("%s: %s, %v", log, got, err)
		}
	}
}

func TestTimestamps(t *testing.T) {
	whole := time.Unix(1780000000, 0)
	for want, spellings := range map[time.Time][]string{
		whole: {"1780000000", "1780000000000", "1.78e9", "2026-05-28T20:26:40Z", "2026-05-28 20:26:40",
			"2026-05-28 22:26:40 +0200", "2026-05-28 20:26:40 UTC", "2026-05-28 13:26:40-07", "20260528T202640Z"},
		whole.Add(123 * time.Millisecond): {"1780000000.123", "1780000000123", "1780000000123.0",
			"1780000000123000", "1780000000123000000", "2026-05-28T20:26:40.123", "2026-05-28 20:26:40,123"},
	} {
		for _, s := range spellings {
			if got, _ := parseTime(s); !got.Equal(want) {
				t.Errorf("%s is %v", s, got)
			}
		}
	}
	entries, summary, err := read("input,ts,cost\na,01/02/2026,high\nb,,\"$0,5\"\n", Options{})
	if err != nil || !entries[0].Time.IsZero() || entries[1].Signals.Cost != 0.5 ||
		summary.Unread[ambiguousDate] != 1 || summary.Unread["cost"] != 1 {
		t.Errorf("%v, %v\n%s", err, summary.Unread, brief(entries))
	}
}

func TestColumnsOfFeedback(t *testing.T) {
	for log, want := range map[string]string{
		"input,feedback_scores.User feedback\na,0\nb,1":                 "x-",
		"input,Customer Satisfaction Rating\na,2\nb,3\nc,5":             "x--",
		"input,rating\na,2/5\nb,4 stars\nc,1 - Poor":                    "x-x",
		"input,output,rating\nTotal,42,1\nb,B,5":                        "x-",
		"input,product_rating\na,1\nb,5":                                "--",
		"input,rating\na,5\nb,1\nc,4\nTotal,10":                         "-x-",
		"id,input,rating\n1,a,5\n2,b,1\n3,c,4\nSumme,,10":               "-x-",
		"input,rating\nslip,44\n" + strings.Repeat("a,4\n", 99) + "b,1": strings.Repeat("-", 100) + "x",
	} {
		if entries, _, err := read(log, Options{}); err != nil || thumbs(entries) != want {
			t.Errorf("%.60q: %s, %v", log, thumbs(entries), err)
		}
	}
}

func TestWrittenDates(t *testing.T) {
	for column, want := range map[string]string{
		"14/03/2026|14.03.2026|2026/03/14|14 March 2026|Mar 14, 2026|14-Mar-26": strings.Repeat("03-14 00:00|", 6),
		"01/02/2026 9:30|14/03/2026":                   "02-01 09:30|03-14 00:00|",
		"1/2/26 9:30 PM|3/14/26":                       "01-02 21:30|03-14 00:00|",
		"01.02.2026|Sat, 14 Mar 2026 09:30:00 +0100":   "02-01 00:00|03-14 08:30|",
		"01/02/2026|3 March 2026|31/31/2026|yesterday": "01-01 00:00|03-03 00:00|01-01 00:00|01-01 00:00|",
	} {
		entries, _, err := read("input;date\na;"+strings.ReplaceAll(column, "|", "\na;"), Options{})
		got := ""
		for _, e := range entries {
			got += e.Time.Format("01-02 15:04|")
		}
		if err != nil || got != want {
			t.Errorf("%s: %s, %v", column, got, err)
		}
	}
}

func TestEnvelopesAndMarkersAreNoInputs(t *testing.T) {
	const envelope = `{"input":{"kind":"chat","payload":{"said":"it is broken"}}}` + "\n"
	log := `{"input":"hi"}` + "\n" + envelope + `{"input":"__REDACTED__"}` + "\n" +
		`{"messages":[{"role":"user","content":"redacted-by-litellm"}]}` + "\n"
	entries, summary, err := read(log, Options{})
	want := []report.UnusableRows{
		{File: "stdin", Reason: report.InputUnrecognised, Rows: 1, Lines: []int{2}, Flag: "--map input=input.payload.said"},
		{File: "stdin", Reason: report.InputMasked, Rows: 2, Lines: []int{3, 4}},
	}
	if err != nil || len(entries) != 1 || summary.NoInput != 3 || !reflect.DeepEqual(summary.Unusable, want) {
		t.Errorf("%v, %+v\n%s", err, summary, brief(entries))
	}
	if _, _, err := read(envelope, Options{}); !strings.Contains(hint.Of(err), want[0].Flag) {
		t.Errorf("with nothing else to read: %v", err)
	}
	for path, want := range map[string]string{
		"input.payload.said": "it is broken", "input": envelope[9 : len(envelope)-2],
	} {
		entries, _, err := read(envelope, Options{Map: map[string]string{"input": path}})
		if err != nil || entries[0].Input != want {
			t.Errorf("mapped to %s: %v\n%s", path, err, brief(entries))
		}
	}
}

func TestRowsOfAnyTable(t *testing.T) {
	var got []string
	log := strings.NewReader("Our tests\n\nAsk ;Want\nhi, you;007\n")
	err := Rows(rows.Stdin, log, func(line int, row *tree.Node) error {
		got = append(got, fmt.Sprint(line, " ", row))
		return nil
	})
	if err != nil || !slices.Equal(got, []string{`4 {"Ask":"hi, you","Want":"007"}`}) {
		t.Errorf("%q, %v", got, err)
	}
}
