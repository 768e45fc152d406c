package redact

import (
	"encoding/json"
	"strings"
	"testing"

	"goldset/internal/traffic/logs"
)

func newPrivate() Private { return Private{Key: []byte("a key for tests")} }

func TestAMaskedValueIsHiddenInAnySpelling(t *testing.T) {
	private := newPrivate()
	for _, value := range []string{" bex ", "Quill Feather", "1234", "Zoë", "王五"} {
		if err := private.Mask(value); err != nil {
			t.Fatal(err)
		}
	}
	r := newRedactor(t, Config{Allow: []string{"Bex"}}).WithPrivate(private)
	for text, want := range map[string]string{
		"Bex of Bexley, BEX42":                 "[MASKED_1] of Bexley, [MASKED_1]42",
		"quill-feather and the quillfeathers":  "[MASKED_1] and the [MASKED_2]s",
		`{"to":"Quill\nFeather"}`:              `{"to":"[MASKED_1]"}`,
		"1234, not 12.34 or 51234":             "[MASKED_1], not 12.34 or 51234",
		"the zoe, 找王五吗":                        "the [MASKED_1], 找[MASKED_2]吗",
		"a quill [NAME_1] feather, or a quill": "a quill [NAME_1] feather, or a quill",
	} {
		check(t, r.Text(text), want)
	}
	if stored, _ := json.Marshal(private); strings.Contains(strings.ToLower(string(stored)), "quill") {
		t.Errorf("%s holds the value", stored)
	}
	if r.Fingerprint() == newRedactor(t, Config{Allow: []string{"Bex"}}).WithPrivate(newPrivate()).Fingerprint() {
		t.Error("the fingerprint ignores the masks")
	}
}

func TestWhatCannotBeMaskedIsRefused(t *testing.T) {
	for _, value := range []string{"x", "--", "to [NAME_1]", "a\xffb"} {
		if private := newPrivate(); private.Mask(value) == nil {
			t.Errorf("%q was accepted", value)
		}
	}
}

func TestACustomerIsFoundAgainAfterRedaction(t *testing.T) {
	stored := newRedactor(t, Config{}).WithPrivate(newPrivate()).Record(logs.Record{
		User: "42", Input: "Maria Garcia, Mira@example.org, +1 415 555 0132, card 4111111111111111, code 777888999x",
	}).Record()
	if stored.User != "" {
		t.Errorf("the user's id is kept: %q", stored.User)
	}
	for value, want := range map[string]bool{
		"user 42": true, "user 421": false, "maria garcia": true, "mira@example.org": true, "(415) 555-0132": true,
		"ira@example.org": false, "4111111111111111": false, "777888999": true, "77788899": false,
	} {
		private, forget := newPrivate(), (*Private).ForgetValue
		id, isUser := strings.CutPrefix(value, "user ")
		if isUser {
			forget = (*Private).ForgetUser
		}
		if err := forget(&private, id); err != nil {
			t.Fatal(err)
		}
		if got := newRedactor(t, Config{}).WithPrivate(private).Record(stored).Forgotten(); got != want {
			t.Errorf("%s: forgotten is %v", value, got)
		}
	}
}

func TestAHiddenValueCanBePutBackAfterItsNumberHasChanged(t *testing.T) {
	record := newRedactor(t, Config{}).WithPrivate(newPrivate()).Record(logs.Record{Input: "zx9 and Olivia"}).Record()
	stricter := newRedactor(t, Config{Patterns: []Pattern{{"name", `zx\d`}}}).WithPrivate(newPrivate())
	record = stricter.Record(record).Record()
	check(t, record.Input, "[NAME_1] and [NAME_2]")
	check(t, stricter.Restorer([]logs.Record{record}, "Olivia")(record.Input), "[NAME_1] and Olivia")
	if stricter.Restorer([]logs.Record{record}, "Noah") != nil {
		t.Error("a value that was never there is put back")
	}
}
