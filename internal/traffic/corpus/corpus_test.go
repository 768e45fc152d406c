package corpus

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"time"

	"goldset/casefile"
	"goldset/internal/traffic/logs"
	"goldset/internal/traffic/redact"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

var (
	redactor = must(redact.New(redact.Config{}))
	secret   = NewSecret(nil)
)

func stage(c *Corpus, files ...[]logs.Record) *Batch {
	b := must(c.Append(redactor.Fingerprint()))
	for n, records := range files {
		entries := make([]logs.Entry, len(records))
		for i, r := range records {
			entries[i] = logs.Entry{Record: r, Origin: logs.Origin{Log: n}}
		}
		keys := secret.Keys(entries)
		for i, clean := range redactor.Records(records) {
			must(0, b.Add(clean, keys[i]))
		}
	}
	return b
}

func ingest(c *Corpus, files ...[]logs.Record) Outcome {
	b := stage(c, files...)
	defer func() { must(0, b.Close()) }()
	return must(b.Commit())
}

func all(c *Corpus) (records []logs.Record) {
	must(0, must(Open(c.dir)).Records(func(_ int, r logs.Record) error { records = append(records, r); return nil }))
	return records
}

func onDisk(c *Corpus) (data []byte) {
	for _, path := range must(filepath.Glob(filepath.Join(c.dir, "*"))) {
		data = append(data, must(os.ReadFile(path))...)
	}
	return data
}

var sample = []logs.Record{
	{Input: "hello", Turn: 1, Count: 1},
	{
		ID: "7", Turn: 2, Input: "\tfix this\nloop", Output: "我想修改收货地址 👍", Note: "timeout", Count: 1 << 30,
		History:   []casefile.Turn{{Role: "user", Content: "hi"}, {Role: "assistant"}},
		ToolCalls: []casefile.ToolCall{{Name: "find", Args: []byte(`{"n":9007199254740993}`)}, {Name: "ping"}},
		Time:      time.Date(1969, 5, 28, 1, 2, 3, 4, time.UTC),
		Signals:   logs.Signals{ThumbsDown: true, Error: true, Cost: 0.25},
	},
	{Input: "bye", Turn: 1, Count: 1, Signals: logs.Signals{Escalated: true, Safety: true}},
}

func TestRecordsComeBackAsStored(t *testing.T) {
	c := must(Open(t.TempDir()))
	ingest(c, sample)
	if got := all(c); !reflect.DeepEqual(got, sample) {
		t.Errorf("Records = %+v", got)
	}
	must(0, c.Heads(0, func(i int, h Head) error {
		want := sample[i]
		if h.Input != want.Input || h.Signals != want.Signals || h.Count != want.Count ||
			(h.History != 0) != (want.History != nil) {
			t.Errorf("head %d = %+v", i, h)
		}
		if got := must(c.At(i)); !reflect.DeepEqual(got, want) {
			t.Errorf("At(%d) = %+v", i, got)
		}
		return nil
	}))
	if _, err := c.At(3); err == nil {
		t.Error("At past the end gave a record")
	}
}

func numbered(from, to int) (records []logs.Record) {
	for i := from; i < to; i++ {
		records = append(records, logs.Record{ID: strconv.Itoa(i), Input: "q" + strconv.Itoa(i), Count: 1})
	}
	return records
}

func TestIndexesRunAcrossSegments(t *testing.T) {
	c := must(Open(t.TempDir()))
	ingest(c, numbered(0, 10))
	id, revision := c.ID(), c.Revision()
	if got := ingest(c, numbered(5, segmentRecords+20)); got != (Outcome{Added: segmentRecords + 10, Repeated: 5}) {
		t.Errorf("outcome = %+v", got)
	}
	next := segmentRecords
	must(0, c.Heads(next, func(i int, h Head) error {
		if i != next || h.Input != "q"+strconv.Itoa(i) || must(c.At(i)).Input != h.Input {
			t.Errorf("record %d is %d, %q", next, i, h.Input)
		}
		next++
		return nil
	}))
	if next != c.Len() || c.ID() != id || c.Revision() != revision {
		t.Errorf("stopped at %d of %d, or the corpus lost its identity", next, c.Len())
	}
}

func TestUncommittedBatchStoresNothing(t *testing.T) {
	c := must(Open(t.TempDir()))
	ingest(c, sample)
	before := onDisk(c)
	killed := stage(c, numbered(0, segmentRecords+1))
	if got := all(c); len(got) != len(sample) {
		t.Errorf("%d records after a kill", len(got))
	}
	must(0, killed.Close())
	if !bytes.Equal(onDisk(c), before) {
		t.Error("the batch left files behind")
	}
}

func TestRewrite(t *testing.T) {
	c := must(Open(t.TempDir()))
	log := []logs.Record{{ID: "1", Input: "ticket ZX-41"}, {Input: "and ZX-42"}, {Input: "thanks"}}
	ingest(c, log)
	id, revision := c.ID(), c.Revision()
	stricter := must(redact.New(redact.Config{Patterns: []redact.Pattern{{Name: "ticket", Regex: `ZX-\d+`}}}))
	if _, err := c.Append(stricter.Fingerprint()); !errors.Is(err, ErrStale) {
		t.Errorf("Append with other rules: %v", err)
	}
	clean := func(batch []logs.Record) ([]redact.Clean, error) { return stricter.Records(batch), nil }
	changed := must(c.Rewrite(redactor.Fingerprint(), clean))
	if changed != 2 || bytes.Contains(onDisk(c), []byte("ZX-")) {
		t.Errorf("changed %d, leaving %+v", changed, all(c))
	}
	if c.ID() != id || c.Revision() == revision {
		t.Error("want the same ID and a new revision")
	}
	if got := ingest(c, log); got.Added != 0 {
		t.Errorf("the same log added %d after a rewrite", got.Added)
	}
}

func TestTheSecretMatters(t *testing.T) {
	first, again, other := NewSecret([]byte("a")), NewSecret([]byte("a")), NewSecret([]byte("b"))
	e := []logs.Entry{{Record: logs.Record{ID: "1", Input: "my pin is 4821"}}}
	if a, b := first.Keys(e)[0], other.Keys(e)[0]; a != again.Keys(e)[0] || a.record == b.record || a.id == b.id {
		t.Error("a key must depend on the secret, and on nothing else that varies")
	}
}

func FuzzDamagedSegment(f *testing.F) {
	c := must(Open(f.TempDir()))
	ingest(c, sample)
	path := c.path(c.m.Segments[0].File)
	sound := must(os.ReadFile(path))
	f.Add(sound[:len(sound)-1])
	f.Add([]byte(strings.Repeat("\xff", len(sound))))
	f.Add(sound)
	f.Fuzz(func(t *testing.T, data []byte) {
		must(0, os.WriteFile(path, data, 0o600))
		_, atErr := c.At(1)
		for _, err := range []error{atErr, c.Records(func(int, logs.Record) error { return nil })} {
			if !errors.Is(err, ErrDamaged) && (err != nil || len(data) != len(sound)) {
				t.Errorf("got %v", err)
			}
		}
	})
}
