package corpus

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"goldset/internal/traffic/logs"
)

// letters makes a log of one-letter inputs, with neither ids nor times.
func letters(s string) (records []logs.Record) {
	for _, letter := range s {
		records = append(records, logs.Record{Input: string(letter)})
	}
	return records
}

func TestAnonymousLogsOverlapOnlyAtTheirEnds(t *testing.T) {
	for given, want := range map[string]string{
		"aaa":                "aaa",
		"aaa aaa":            "aaa",
		"a a":                "a",
		"ab abcd abcde":      "abcde",
		"abcd cdef":          "abcdef",
		"cdef abcd":          "cdefab",
		"abcdef cde":         "abcdef",
		"cd abcdef cd":       "cdabef",
		"abcd cdef bcde":     "abcdef",
		"abcd cdef cdef":     "abcdef",
		"abc axc":            "abcaxc",
		"abc cde":            "abccde",
		"xaby zabw":          "xabyzabw",
		"aaa aaaaa":          "aaaaa",
		"abc b b":            "abcb",
		"abcd abcd abcd cde": "abcde",
	} {
		var files [][]logs.Record
		apart, together := must(Open(t.TempDir())), must(Open(t.TempDir()))
		for log := range strings.FieldsSeq(given) {
			files = append(files, letters(log))
			ingest(apart, letters(log))
		}
		ingest(together, files...)
		for _, c := range []*Corpus{apart, together} {
			got := ""
			for _, r := range all(c) {
				got += r.Input
			}
			if got != want {
				t.Errorf("%s gave %s, want %s", given, got, want)
			}
		}
	}
}

func TestIdentifiedRecords(t *testing.T) {
	noon := time.Date(2026, 5, 28, 12, 0, 0, 0, time.UTC)
	at := func(id string, after time.Duration) logs.Record {
		return logs.Record{ID: id, Input: "a", Time: noon.Add(after)}
	}
	type log = []logs.Record
	one, two := logs.Record{ID: "1", Input: "a"}, logs.Record{ID: "2", Input: "a"}
	for name, test := range map[string]struct {
		first, second log
		want          int
	}{
		"in another order":    {log{one, two}, log{two, one}, 2},
		"identical lines":     {log{one, one}, log{one, one, one}, 3},
		"more copies later":   {log{one, two, one}, log{one, one, two, one, two}, 5},
		"an id used again":    {log{one}, log{{ID: "1", Input: "b"}}, 2},
		"an id, another day":  {log{at("1", 0)}, log{at("1", 24*time.Hour)}, 2},
		"times alone":         {log{at("", 0)}, log{at("", time.Millisecond), at("", 0)}, 2},
		"ids that are emails": {log{{ID: "mira@example.org", Input: "a"}}, log{{ID: "omar@example.org", Input: "a"}}, 2},
	} {
		apart, together := must(Open(t.TempDir())), must(Open(t.TempDir()))
		ingest(apart, test.first)
		ingest(apart, test.second)
		ingest(together, test.first, test.second, test.first)
		if apart.Len() != test.want || together.Len() != test.want || bytes.Contains(onDisk(apart), []byte("example.org")) {
			t.Errorf("%s: %d and %d records, want %d and no address", name, apart.Len(), together.Len(), test.want)
		}
	}
}

func TestLaterExportsAndFeedbackAmend(t *testing.T) {
	c := must(Open(t.TempDir()))
	ingest(c, numbered(0, 3))
	later := numbered(1, 4)
	later[0].Signals.Escalated, later[0].Output = true, "done"
	b := stage(c, later)
	for _, id := range []string{"0", "3", "9"} {
		r := logs.Record{ID: id, Note: "wrong", Signals: logs.Signals{ThumbsDown: true}}
		b.AddFeedback(redactor.Record(r), secret.Keys([]logs.Entry{{Record: r}})[0])
	}
	if got := must(b.Commit()); got != (Outcome{Added: 1, Repeated: 2, Amended: 2, Unmatched: 1}) {
		t.Errorf("outcome = %+v", got)
	}
	got := all(c)
	if got[0].Note != "wrong" || !got[1].Signals.Escalated || got[1].Output != "done" ||
		got[2].Signals != (logs.Signals{}) || !got[3].Signals.ThumbsDown {
		t.Errorf("records = %+v", got)
	}
}
