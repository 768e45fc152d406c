package outputs

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"

	"goldset/internal/traffic/redact"
	"goldset/review/deck"
)

// Ids are in users' histories, so they must never change.
func TestIDsAreStable(t *testing.T) {
	for text, want := range map[string]string{
		`{"task":"t","kind":"relationship","items":["b",{"y":1,"x":2}],"output":"same"}`: "993cfcd811a0c1f0ae11015a",
		`{"task":"t","kind":"keep_drop","input":"é","output":"keep"}`:                    "563c0ed0c04fb19bcf05d9ed",
		`{"task":"t","kind":"transformation","input":"é","output":[1.50,null]}`:          "f77fd09990d23efe42ea5599",
	} {
		row, _, err := parseRow([]byte(text))
		if err != nil || row.ID() != want {
			t.Errorf("%s: got %s, %v; want %s", text, row.ID(), err, want)
		}
	}
}

func FuzzRow(f *testing.F) {
	f.Add(`{"task":"t","kind":"relationship","items":["mira@example.org",{"b":-1.0e2,"a":"\"\u2028<"}],"output":"same"}`)
	f.Add(`{"task":"t","kind":"transformation","history":[{"role":"user"}],"input":[],"output":{"phone":4155550132}}`)
	redactor, _ := redact.New(redact.Config{})
	f.Fuzz(func(t *testing.T, text string) {
		if !json.Valid([]byte(text)) || !utf8.ValidString(text) {
			return // the reader of files turns these away
		}
		row, _, err := parseRow([]byte(text))
		if err != nil || Redact(redactor, &row) != nil {
			return
		}
		var cached deck.Row
		if err := json.Unmarshal([]byte(Line(row)), &cached); err != nil || cached.ID() != row.ID() {
			t.Fatalf("the cache changed %s: %v", Line(row), err)
		}
		card := deck.Card{ID: row.ID(), Row: row, Labels: new(deck.Review).LabelsOf(row.Kind)}
		card.Seal = card.Checksum()
		sent, _ := json.MarshalIndent(card.Label(card.Labels[0], ""), "", " ")
		var entry deck.Entry
		err = json.Unmarshal(sent, &entry)
		if err == nil {
			_, err = entry.Draft()
		}
		if err != nil {
			t.Fatalf("an untouched card was refused: %v\n%s", err, sent)
		}
	})
}

func FuzzManifest(f *testing.F) {
	f.Add("0123456789abcdef01234567\tt\tkeep\n0123456789abcdef01234567\trun\tpassed\t3f9a\n")
	f.Fuzz(func(t *testing.T, body string) {
		v := Version{content: digest([]byte(body))}
		outputs, ok := parseManifest(append(v.header(), body...), v.content)
		if ok && len(outputs) != strings.Count(body, "\n") {
			t.Fatalf("read %q from %q", outputs, body)
		}
	})
}
