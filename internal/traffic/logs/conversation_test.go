package logs

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"goldset/casefile"
	"goldset/report"
)

type messages = []map[string]any

// dialogue makes messages of lines such as "u hello", "a hi", "c find" (a call) and "t 3" (its result).
func dialogue(lines ...string) (all messages) {
	id := ""
	for i, line := range lines {
		switch text := line[2:]; line[0] {
		case 'u':
			all = append(all, map[string]any{"role": "user", "content": text})
		case 'a':
			all = append(all, map[string]any{"role": "assistant", "content": text})
		case 'c':
			id = fmt.Sprint("call_", i)
			calls := messages{{"id": id, "function": map[string]any{"name": text, "arguments": `{"n": 1}`}}}
			all = append(all, map[string]any{"role": "assistant", "tool_calls": calls})
		case 't':
			all = append(all, map[string]any{"role": "tool", "tool_call_id": id, "content": text})
		}
	}
	return all
}

func line(pairs ...any) string {
	row := map[string]any{}
	for pair := range slices.Chunk(pairs, 2) {
		row[fmt.Sprint(pair[0])] = pair[1]
	}
	return string(must(json.Marshal(row))) + "\n"
}

// spellings are the ways in which logs hold a conversation. Each returns its rows.
var spellings = map[string]func(id string, all messages) []string{
	"whole": func(id string, all messages) []string { return []string{line("id", id, "messages", all)} },
	"saved after every message": func(id string, all messages) (rows []string) {
		for i := range all {
			rows = append(rows, line("id", id, "messages", all[:i+1]))
		}
		return rows
	},
	"a row for each call of the model": func(id string, all messages) (rows []string) {
		for i, m := range all {
			if m["role"] == "assistant" {
				response := map[string]any{"choices": messages{{"message": m}}}
				request := map[string]any{"messages": all[:i]}
				rows = append(rows, line("id", id, "request", request, "response", response))
			}
		}
		return rows
	},
	"a message a row": func(id string, all messages) (rows []string) {
		for _, m := range all {
			rows = append(rows, line("conversation_id", id, "role", m["role"], "content", m["content"],
				"tool_calls", m["tool_calls"], "tool_call_id", m["tool_call_id"]))
		}
		return rows
	},
}

func TestEverySpellingOfConversationsGivesEachTurnOnce(t *testing.T) {
	first := dialogue("u hi", "a Hello!", "u Renew my loan", "c find", `t {"due": "May"}`, "c renew", "t done",
		"a Renewed.", "u Thanks", "a Bye.")
	second := dialogue("u hi", "a Hello!", "u Any fines?", "a None.")
	const (
		greeting = `{"role":"user","content":"hi"},{"role":"assistant","content":"Hello!"}`
		calls    = `[{"name":"find","args":{"n":1},"result":{"due":"May"}},` +
			`{"name":"renew","args":{"n":1},"result":"done"}]`
		want = `{"id":"k","input":"hi","output":"Hello!"}
{"id":"k","turn":2,"input":"Renew my loan","output":"Renewed.","history":[` + greeting + `],"tool_calls":` + calls + `}
{"id":"k","turn":3,"input":"Thanks","output":"Bye.","history":[` + greeting +
			`,{"role":"user","content":"Renew my loan"},{"role":"assistant","content":"Renewed.","tool_calls":` +
			calls + `}]}
{"id":"k","input":"hi","output":"Hello!"}
{"id":"k","turn":2,"input":"Any fines?","output":"None.","history":[` + greeting + `]}
`
	)
	for name, spell := range spellings {
		var log strings.Builder
		one, other := spell("k1", first), spell("k2", second)
		for i := range one { // interleaved, as two users at once are
			log.WriteString(one[i] + strings.Join(other[min(i, len(other)):min(i+1, len(other))], ""))
		}
		entries, _, err := read(log.String(), Options{})
		var continues []bool
		for i := range entries {
			continues = append(continues, entries[i].Continues)
			entries[i].ID = "k"
		}
		got := brief(entries)
		if err != nil || got != want || !slices.Equal(continues, []bool{false, true, true, false, true}) {
			t.Errorf("%s: %v, %v\n%s", name, err, continues, got)
		}
	}
}

func TestConversationsThatOpenAlikeStayApart(t *testing.T) {
	log := line("id", 1, "messages", dialogue("u hi", "a Hello!")) +
		line("id", 2, "messages", dialogue("u hi", "a Hello!", "u Any fines?", "a None.")) +
		line("id", 3, "messages", dialogue("u hi", "a Hello!", "u Any fines?", "a None."))
	if entries, _, err := read(log, Options{}); err != nil || len(entries) != 5 {
		t.Errorf("%v\n%s", err, brief(entries))
	}
}

func TestRowsOfTurnsAreChainedByTheirConversation(t *testing.T) {
	const log = "session_id,input,output\na,Any fines?,One.\nb,Hi,Hello!\na,How much?,$2\n"
	for turn, mapped := range map[int]map[string]string{1: nil, 2: {"conversation": "session_id"}} {
		entries, _, err := read(log, Options{Map: mapped})
		last := entries[slices.Index(inputs(entries), "How much?")]
		if err != nil || last.Turn != turn || len(last.History) != 2*(turn-1) {
			t.Errorf("with %v: %v\n%s", mapped, err, brief(entries))
		}
	}
}

func TestASignalGoesToTheTurnsThatWentWrong(t *testing.T) {
	for want, middle := range map[string][]string{
		"-x--":  {"u Find it", "c find", "t Error: no such loan", "a Sorry.", "u Cancel it", "c cancel", "t ok"},
		"--x-":  {"u Find it", "c get_order", "t ok", "a Here.", "u Cancel it", "c cancelOrder", "t ok"},
		"-xx-":  {"u Book Friday", "a Monday it is.", "u No, I said Friday"},
		"-x-":   {"u Get me a person", "c transfer_to_human_agents", "t ok"},
		"--x--": {"u Any fines?", "a Do you mean old ones?", "u No, new ones", "a None.", "u ok"},
	} {
		all := dialogue(slices.Concat([]string{"u hi", "a Hello!"}, middle, []string{"a Done.", "u Thanks, bye"})...)
		var copied strings.Builder
		for _, row := range spellings["a message a row"]("k", all) {
			copied.WriteString(`{"rating":1,` + row[1:])
		}
		for _, log := range []string{line("messages", all, "thumbs_down", true), copied.String()} {
			entries, _, err := read(log, Options{})
			if got := thumbs(entries); err != nil || got != want {
				t.Errorf("%q: %s, %v", middle, got, err)
			}
		}
	}
}

func TestAResultWithNoCallAndAnUnknownRoleAreCounted(t *testing.T) {
	all := append(dialogue("u Any fines?", "t none", "a None."), map[string]any{"role": "Kunde", "content": "Danke"})
	entries, read, err := read(line("messages", all), Options{})
	if err != nil || brief(entries) != `{"input":"Any fines?","output":"None."}`+"\n" ||
		read.Unread[orphanResult] != 1 || read.Unread[unknownRole] != 1 {
		t.Errorf("%v, %v\n%s", err, read.Unread, brief(entries))
	}
}

func TestLongConversationsAreReadUpToTheLimit(t *testing.T) {
	for _, name := range []string{"whole", "a message a row"} {
		turn := dialogue("u And then?", "a It went on.")
		entries, _, err := read(strings.Join(spellings[name]("k", slices.Repeat(turn, maxTurns)), ""), Options{})
		if err != nil || len(entries) != maxTurns || len(entries[maxTurns-1].History) != 2*(maxTurns-1) {
			t.Errorf("%s: %d entries, %v", name, len(entries), err)
		}
		_, _, err = read(strings.Join(spellings[name]("k", slices.Repeat(turn, maxTurns+1)), ""), Options{})
		if !errors.Is(err, report.ErrLogLimit) || !errors.Is(err, report.ErrInvalidRow) {
			t.Errorf("%s, past the limit: %v", name, err)
		}
	}
}

func TestEachTextIsEditedOnceAndReachesEveryHistory(t *testing.T) {
	all := dialogue("a welcome", "u one", "a wait", "c find", "t found", "a two", "u three", "a four", "u five")
	entries, _, _ := read(line("messages", all, "context", "policy"), Options{})
	var records []Record
	for _, e := range entries {
		records = append(records, e.Record)
	}
	before := brief(entries)
	var seen []string
	edited := EditTexts(records, func(conversations [][]Text) {
		for _, text := range conversations[0] {
			seen = append(seen, *text.Value)
			if text.Kind != NameText {
				*text.Value = strings.ToUpper(*text.Value)
			}
		}
	})
	const once = `welcome assistant one policy wait find {"n":1} "found" two three four five`
	if got := strings.Join(seen, " "); got != once || brief(entries) != before {
		t.Errorf("edited %s, leaving\n%s", got, brief(entries))
	}
	call := casefile.ToolCall{Name: "find", Args: []byte(`{"N":1}`), Result: []byte(`"FOUND"`)}
	want := []casefile.Turn{
		{Role: assistant, Content: "WELCOME"}, {Role: user, Content: "ONE"}, {Role: assistant, Content: "WAIT"},
		{Role: assistant, Content: "TWO", ToolCalls: []casefile.ToolCall{call}},
		{Role: user, Content: "THREE"}, {Role: assistant, Content: "FOUR"},
	}
	if last := edited[2]; !reflect.DeepEqual(last.History, want) || last.Context[0].Text != "POLICY" {
		t.Errorf("the last turn is %+v", last)
	}
}

func TestTurnsExportedNewestFirstAreLinkedInOrder(t *testing.T) {
	const log = `{"conversation_id":"c","turn":2,"input":"order 5521","output":"Cancelled."}
{"conversation_id":"c","turn":1,"input":"I want to cancel","output":"Which order?"}
`
	entries, _, err := read(log, Options{})
	if err != nil || !slices.Equal(inputs(entries), []string{"I want to cancel", "order 5521"}) ||
		len(entries[1].History) != 2 {
		t.Errorf("%v\n%s", err, brief(entries))
	}
}
