package redact

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"goldset/casefile"
	"goldset/internal/testkit/property"
	"goldset/internal/traffic/logs"
)

type failer interface{ Fatalf(string, ...any) }

// checkInvariants holds for any text at all.
func checkInvariants(t failer, r *Redactor, text string) {
	found, hidden := r.Find(text), r.Text(text)
	if again := r.Find(hidden); len(again) > 0 {
		t.Fatalf("%q became %q, which holds %v", text, hidden, again)
	}
	if (len(found) == 0) != (hidden == text) {
		t.Fatalf("%q became %q, with the findings %v", text, hidden, found)
	}
	if utf8.ValidString(text) && !utf8.ValidString(hidden) {
		t.Fatalf("%q became %q, which is not UTF-8", text, hidden)
	}
	end := 0
	for _, f := range found {
		if f.Start < end || f.End <= f.Start || f.End > len(text) {
			t.Fatalf("%q has the findings %v", text, found)
		}
		end = f.End
	}
	if raw := redactJSON(r, text); json.Valid([]byte(text)) && !json.Valid([]byte(raw)) {
		t.Fatalf("%s became %s, which is not JSON", text, raw)
	}
}

// jumble draws texts made of the examples' words, which meet in new ways.
func jumble(t testing.TB) *rapid.Generator[string] {
	text := markup.ReplaceAllString(strings.Join(append(examples(t, "hidden.txt"), examples(t, "kept.txt")...), " "), "")
	words := strings.Fields(text)
	phrase := rapid.Custom(func(t *rapid.T) string {
		i := rapid.IntRange(0, len(words)-4).Draw(t, "word")
		return strings.Join(words[i:i+rapid.IntRange(1, 4).Draw(t, "words")], " ") +
			rapid.SampledFrom([]string{" ", " ", "", ", ", "\n", ": ", "-"}).Draw(t, "gap")
	})
	return rapid.Map(rapid.SliceOfN(phrase, 1, 12), func(parts []string) string { return strings.Join(parts, "") })
}

func TestRedactionIsIdempotent(t *testing.T) {
	r, texts := newRedactor(t, Config{}), jumble(t)
	property.Check(t, func(t *rapid.T) {
		text := texts.Draw(t, "text")
		checkInvariants(t, r, text)
		raw, _ := json.Marshal(map[string]any{texts.Draw(t, "key"): []string{text}})
		checkInvariants(t, r, string(raw))
	})
}

func TestIdentifiersAreHiddenAmidAnyWords(t *testing.T) {
	r, texts := newRedactor(t, Config{}), jumble(t)
	values := []string{
		"quillon.v@example.net", "5105105105105100", "5105 1051 0510 5100", "+81 3 9876 1111",
		"NO93 8601 1117 947", "sk-" + "Zq8Lm3Xv7Tn2Rw5Yb9Kd",
	}
	property.Check(t, func(t *rapid.T) {
		value := rapid.SampledFrom(values).Draw(t, "value")
		text := fmt.Sprintf("%s %s and %s", texts.Draw(t, "before"), value, texts.Draw(t, "after"))
		if hidden := r.Text(text); strings.Contains(hidden, value[:6]) || strings.Contains(hidden, value[len(value)-6:]) {
			t.Fatalf("%q became %q", text, hidden)
		}
	})
}

func TestTheCaseIDDoesNotDependOnOtherValuesInTheRecord(t *testing.T) {
	r, texts := newRedactor(t, Config{}), jumble(t)
	property.Check(t, func(t *rapid.T) {
		input, turn := texts.Draw(t, "input"), texts.Draw(t, "turn")
		bare := logs.Record{Input: input, History: []casefile.Turn{{Role: "user", Content: turn}}}
		if strings.Contains(input+turn, "_1]") || strings.Contains(input+turn, "_2]") {
			t.Skip("placeholders from elsewhere are numbered afresh")
		}
		full := bare
		full.ID, full.Output, full.Note = "zed@unseen.test", "Mr. Xq wrote to yan@unseen.test", "call +81 3 9876 2222"
		a, b := r.Record(bare).Record(), r.Record(full).Record()
		if casefile.NewID(a.Input, a.History) != casefile.NewID(b.Input, b.History) {
			t.Fatalf("%v and %v", a, b)
		}
	})
}

func FuzzText(f *testing.F) {
	for _, line := range append(examples(f, "hidden.txt"), examples(f, "kept.txt")...) {
		f.Add(markup.ReplaceAllString(line, ""))
	}
	r := newRedactor(f, Config{Patterns: []Pattern{{"ticket", `T-\S+`}}, Allow: []string{"help@example.org"}})
	f.Fuzz(func(t *testing.T, text string) { checkInvariants(t, r, text) })
}
