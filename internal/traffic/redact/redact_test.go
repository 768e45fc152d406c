package redact

import (
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"

	"goldset/casefile"
	"goldset/internal/traffic/logs"
)

func check(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

func redactJSON(r *Redactor, raw string) string {
	r.Together(Field{&raw, JSON})
	return raw
}

func TestOneValueHasOnePlaceholder(t *testing.T) {
	r := newRedactor(t, Config{})
	for text, want := range map[string]string{
		"a@example.org, b@example.org, A@Example.org":        "[EMAIL_1], [EMAIL_2], [EMAIL_1]",
		"4111 1111 1111 1111 or 4111111111111111":            "[CARD_1] or [CARD_1]",
		"+1 415 555 0132 or (415) 555-0132":                  "[PHONE_1] or [PHONE_1]",
		"ssn 078051120; as a reference, 078 051 120":         "ssn [NATIONAL_ID_1]; as a reference, [NATIONAL_ID_1]",
		"1.11.1.1 or 11.1.1.1":                               "[IP_1] or [IP_2]",
		"password: Abc12345, not password: abc12345":         "password: [PASSWORD_1], not password: [PASSWORD_2]",
		"b@example.org wrote to [EMAIL_1], then [EMAIL_1]":   "[EMAIL_1] wrote to [EMAIL_2], then [EMAIL_2]",
		"[NAME_7] wrote to b@example.org":                    "[NAME_7] wrote to [EMAIL_1]",
		"\x1b[31mmira\x1b[0m@exam\u200bple.org is \xff mine": "\x1b[31m[EMAIL_1] is \xff mine",
		"[CARD_4111111111111111]":                            "[CARD_[CARD_1]]",
	} {
		check(t, r.Text(text), want)
	}
}

func TestJSONStaysJSON(t *testing.T) {
	r := newRedactor(t, Config{})
	for raw, want := range map[string]string{
		`{"card": 4111111111111111, "n": 9007199254740993}`: `{"card": "[CARD_1]", "n": 9007199254740993}`,
		`{"phone":14155550132,"pin":4821,"total":48210}`:    `{"phone":"[PHONE_1]","pin":"[PASSWORD_1]","total":48210}`,
		`"{\"a\":\"{\\\"ssn\\\":123456789}\"}"`:             `"{\"a\":\"{\\\"ssn\\\":\\\"[NATIONAL_ID_1]\\\"}\"}"`,
		`["\u006dira@example.org\ud83d\ude00", "\u00e9"]`:   `["[EMAIL_1]\ud83d\ude00", "\u00e9"]`,
		`{"a@example.org":1,"b@example.org":2}`:             `{"[EMAIL_1]":1,"[EMAIL_2]":2}`,
		`4111111111111111`:                                  `"[CARD_1]"`,
		`{"cut off": "mira@example.org`:                     `{"cut off": "[EMAIL_1]`,
	} {
		check(t, redactJSON(r, raw), want)
	}
}

func TestALineIsRedactedAsItsRecordIs(t *testing.T) {
	line := `{"user":"a@example.org","input":"b@example.org 4155550132","history":["c@example.org"],"ref":"4155550199"}`
	want := `{"user":"[EMAIL_3]","input":"[EMAIL_2] [PHONE_1]","history":["[EMAIL_1]"],"ref":"4155550199"}`
	lines := []string{line}
	newRedactor(t, Config{}).Lines(lines)
	check(t, lines[0], want)
}

func sampleRecord() logs.Record {
	return logs.Record{
		ID:      "mira@example.org",
		History: []casefile.Turn{{Role: "user", Content: "my name is Zorvath, at old@example.org"}},
		Input:   "use mira@example.org now",
		Output:  "Done, Zorvath. We told ops@example.org and mira@example.org.",
		ToolCalls: []casefile.ToolCall{
			{Name: "update", Args: json.RawMessage(`"{\"to\":\"mira@example.org\"}"`)}, {Name: "ping"},
		},
		Note:  "zorvath is upset",
		Count: 2,
	}
}

func TestRecord(t *testing.T) {
	record := sampleRecord()
	got := newRedactor(t, Config{}).Record(record).Record()
	want := logs.Record{
		ID:        "[EMAIL_2]",
		Turn:      2,
		History:   []casefile.Turn{{Role: "user", Content: "my name is [NAME_1], at [EMAIL_1]"}},
		Input:     "use [EMAIL_2] now",
		Output:    "Done, [NAME_1]. We told [EMAIL_3] and [EMAIL_2].",
		ToolCalls: []casefile.ToolCall{{Name: "update", Args: json.RawMessage(`"{\"to\":\"[EMAIL_2]\"}"`)}, {Name: "ping"}},
		Note:      "[NAME_1] is upset",
		Count:     2,
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("\n got %+v\nwant %+v", got, want)
	}
	if !reflect.DeepEqual(record, sampleRecord()) {
		t.Error("the argument was changed")
	}
}

func TestRecordIDsStay(t *testing.T) {
	r := newRedactor(t, Config{})
	for _, id := range []string{
		"1042", "alice", "4155550132", "1761234567895", "5b8efff798038103d269b633813fc60c", "req-2024-000123",
	} {
		check(t, r.Record(logs.Record{ID: id, Input: "hi"}).Record().ID, id)
	}
}

func TestUserNamesInIDsAreHidden(t *testing.T) {
	record := logs.Record{ID: "olivia_johnson_22", Context: []casefile.Document{{ID: "cv-anna-berg.docx", Text: "cv"}}}
	got := newRedactor(t, Config{}).Record(record).Record()
	check(t, got.ID+" "+got.Context[0].ID, "[USER_2] cv-[USER_1].docx")
}

func TestFormsDecideWhatCounts(t *testing.T) {
	for form, want := range map[Form]string{
		Prose:    "[NAME_1], pin [PASSWORD_1], [EMAIL_1]",
		Typed:    "Maria Garcia, pin [PASSWORD_1], [EMAIL_1]",
		Invented: "Maria Garcia, pin 4821, [EMAIL_1]",
	} {
		text := "Maria Garcia, pin 4821, mira@example.org"
		newRedactor(t, Config{}).Together(Field{&text, form})
		check(t, text, want)
	}
}

func TestPatternsAndAllowList(t *testing.T) {
	r := newRedactor(t, Config{
		Patterns: []Pattern{{"employee id", `EMP-\d{4}`}, {"member", `会員：(?P<value>\d+)`}, {"shout", `[A-Z]{5}_\d`}},
		Allow:    []string{"Support@Example.org", "@acme.test", "+1 800 555 0199", "Anna", "1 Larkspur Street"},
	})
	for text, want := range map[string]string{
		"EMP-1234 and ＥＭＰ－１２３４":                              "[EMPLOYEE_ID_1] and [EMPLOYEE_ID_1]",
		"会員：42です":                                            "会員：[MEMBER_1]です",
		"support@example.org, not my.support@example.org":    "support@example.org, not [EMAIL_1]",
		"a@acme.test, b@notacme.test, c@acme.test.evil.test": "a@acme.test, [EMAIL_1], [EMAIL_2]",
		"call (800) 555-0199 or (800) 555-0198":              "call (800) 555-0199 or [PHONE_1]",
		"I am Anna, at 1 Larkspur Street":                    "I am Anna, at 1 Larkspur Street",
		"ask Anna Smith":                                     "ask [NAME_1]",
		"[EMAIL_1] stays":                                    "[EMAIL_1] stays",
	} {
		check(t, r.Text(text), want)
	}
}

func TestBadConfig(t *testing.T) {
	for _, config := range []Config{
		{Patterns: []Pattern{{"id", `(`}}},
		{Patterns: []Pattern{{"id", `\d*`}}},
		{Patterns: []Pattern{{"", `\d`}}},
		{Patterns: []Pattern{{"a]b", `\d`}}},
		{Allow: []string{" "}},
	} {
		if _, err := New(config); !errors.Is(err, ErrConfig) {
			t.Errorf("%v: got %v", config, err)
		}
	}
}

func TestFingerprintFollowsTheSettings(t *testing.T) {
	plain := newRedactor(t, Config{})
	check(t, newRedactor(t, Config{Allow: []string{}}).Fingerprint(), plain.Fingerprint())
	seen := map[string]bool{plain.Fingerprint(): true}
	for i, r := range []*Redactor{
		newRedactor(t, Config{Allow: []string{"a b"}}),
		newRedactor(t, Config{Allow: []string{"a", "b"}}),
		newRedactor(t, Config{Patterns: []Pattern{{"a", "b"}}}),
	} {
		if seen[r.Fingerprint()] {
			t.Errorf("redactor %d repeats a fingerprint", i)
		}
		seen[r.Fingerprint()] = true
	}
}

func TestTextBuiltToOutlastTheRoundsIsHiddenWhole(t *testing.T) {
	r := newRedactor(t, Config{Patterns: []Pattern{{"peel", `(?P<value>x)(\[|$)`}}})
	check(t, r.Text("a "+strings.Repeat("x", 50)), "[MASKED_1]")
}

func TestWordListsNameKnownSections(t *testing.T) {
	entries, _ := wordFiles.ReadDir("words")
	for _, file := range entries {
		for _, line := range examples(t, "../words/"+file.Name()) {
			for section := range strings.FieldsSeq(strings.Trim(line, "[]")) {
				if line[0] == '[' && roleNames()[section] == 0 && cueNames()[section] == 0 {
					t.Errorf("%s: unknown section %q", file.Name(), section)
				}
			}
		}
	}
}
