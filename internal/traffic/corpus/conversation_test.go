package corpus

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"goldset/internal/traffic/logs"
	"goldset/internal/traffic/rows"
)

// ingestLog stores a log as the command does, without a workspace.
func ingestLog(c *Corpus, log string) (outcome Outcome, redacted []logs.Record) {
	b := must(c.Append(redactor.Fingerprint()))
	defer func() { must(0, b.Close()) }()
	options := logs.Options{Stdin: strings.NewReader(log), Redact: redactor.Text}
	must(logs.Read(context.Background(), []string{rows.Stdin}, options, func(entries []logs.Entry) error {
		var records []logs.Record
		for _, e := range entries {
			records = append(records, e.Record)
		}
		keys := secret.Keys(entries)
		for i, clean := range redactor.Records(records) {
			if clean.Record().Input == "" {
				b.AddFeedback(clean, keys[i])
				continue
			}
			must(0, b.Add(clean, keys[i]))
			redacted = append(redacted, clean.Record())
		}
		return nil
	}))
	return must(b.Commit()), redacted
}

// conversation returns a row of that many turns. Each has a remark and a call, and the second call cancels.
func conversation(turns int) string {
	var messages []string
	for n := range turns {
		name := map[bool]string{true: "cancel", false: "find"}[n == 1]
		messages = append(messages, fmt.Sprintf(`{"role":"user","content":"question %d of mira@example.org"},`+
			`{"role":"assistant","content":"Wait.","tool_calls":[{"name":%q,"args":{"n":%[1]d}}]},`+
			`{"role":"tool","content":"found for omar@example.org"},{"role":"assistant","content":"Done."}`, n, name))
	}
	return `{"id":"k","context":["the policy"],"vars":{"plan":"gold"},"messages":[` + strings.Join(messages, ",") + "]}\n"
}

func TestAConversationIsStoredOnce(t *testing.T) {
	c := must(Open(t.TempDir()))
	log := conversation(200)
	_, want := ingestLog(c, log)
	if got := all(c); len(got) != 200 || !reflect.DeepEqual(got, want) || !reflect.DeepEqual(must(c.At(150)), want[150]) {
		t.Errorf("%d records came back, and not as they were stored", len(got))
	}
	stored := onDisk(c)
	if len(stored) > len(log) || bytes.Count(stored, []byte("the policy")) != 1 ||
		bytes.Contains(stored, []byte("example.org")) {
		t.Errorf("a log of %d bytes takes %d, or is not redacted", len(log), len(stored))
	}
	last := want[199]
	if last.Input != "question 199 of [EMAIL_1]" || string(last.ToolCalls[0].Result) != `"found for [EMAIL_2]"` {
		t.Errorf("the last turn has other placeholders than the first: %q, %s", last.Input, last.ToolCalls[0].Result)
	}
}

func TestAConversationThatHasGrownAddsItsNewTurns(t *testing.T) {
	c := must(Open(t.TempDir()))
	ingestLog(c, conversation(2))
	outcome, want := ingestLog(c, conversation(4))
	got := all(c)
	if outcome != (Outcome{Added: 2, Repeated: 2}) || !reflect.DeepEqual(got[3].History, want[3].History) {
		t.Errorf("%+v, ending with %+v", outcome, got[len(got)-1])
	}
}

func TestInterleavedConversationsWithNoIDsCountOnceWhenTheirLogGrows(t *testing.T) {
	const log = `{"input":"a","output":"A","history":[]}{"input":"b","output":"B","history":[]}`
	c := must(Open(t.TempDir()))
	ingestLog(c, log)
	if got, _ := ingestLog(c, log+`{"input":"c","history":[["a","A"]]}`); got != (Outcome{Added: 1, Repeated: 2}) {
		t.Errorf("outcome = %+v", got)
	}
}

func TestLaterFeedbackOnAConversationGoesToTheTurnThatActed(t *testing.T) {
	c := must(Open(t.TempDir()))
	ingestLog(c, conversation(4))
	ingestLog(c, `{"id":"k","feedback":"down"}`)
	for i, r := range all(c) {
		if r.Signals.ThumbsDown != (i == 1) {
			t.Errorf("turn %d has %+v", r.Turn, r.Signals)
		}
	}
}

// The cache in testdata was written by the first release, from the log beside it.
func TestACacheOfFormat1OpensWhole(t *testing.T) {
	dir := t.TempDir()
	must(0, os.CopyFS(dir, os.DirFS("testdata/format1/records")))
	c := must(Open(dir))
	old := all(c)
	c.m.Fingerprint = redactor.Fingerprint()
	log := string(must(os.ReadFile("testdata/format1/log.jsonl")))
	outcome, want := ingestLog(c, log+`{"input":"new"}`)
	for i := range want {
		want[i].Hidden, want[i].Continues = nil, false
	}
	if !reflect.DeepEqual(old, want[:len(want)-1]) {
		t.Errorf("it holds\n%+v\nwant\n%+v", old, want)
	}
	if outcome.Added != 1 || len(all(c)) != len(want) {
		t.Errorf("its log, with one more row, gave %+v", outcome)
	}
}
