package deck

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"math/big"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"goldset/internal/testkit/property"
	"goldset/internal/traffic/redact"
)

func TestReviewFaults(t *testing.T) {
	for text, want := range map[string]string{
		"":                                       `r.yaml:1: `,
		"model: m\n":                             `r.yaml:1: a review needs "tasks"`,
		"tasks: [t, t]\n":                        "listed twice",
		"tasks: [t]\nbase_url: x\n":              "r.yaml:2: ",
		"tasks: [t]\nlabels: [one]\n":            "r.yaml:2: a choice needs",
		"tasks: [t]\nsample_size: -1\n":          "r.yaml:2: want 0 or more",
		"tasks: [t]\nprovider: other\n":          "r.yaml:2: the only provider",
		"tasks: [t]\ntrust_reviewer: probably\n": "r.yaml:2: want true or false",
	} {
		if _, err := parseReview("r.yaml", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

// Ids are in users' histories, so they must never change.
func TestIDsAreStable(t *testing.T) {
	for text, want := range map[string]string{
		`{"task":"t","kind":"relationship","items":["b",{"y":1,"x":2}],"output":"same"}`: "993cfcd811a0c1f0ae11015a",
		`{"task":"t","kind":"keep_drop","input":"é","output":"keep"}`:                    "563c0ed0c04fb19bcf05d9ed",
		`{"task":"t","kind":"transformation","input":"é","output":[1.50,null]}`:          "f77fd09990d23efe42ea5599",
	} {
		if row, _, err := parseRow([]byte(text)); err != nil || row.id() != want {
			t.Errorf("%s: got %s, %v; want %s", text, row.id(), err, want)
		}
	}
}

func TestNumbersAreTheSameExactlyWhenEqual(t *testing.T) {
	number := rapid.StringMatching(`-?(0|[12][01]{0,2})(\.[01]{1,3})?([eE][+-]?[0-3])?`)
	property.Check(t, func(t *rapid.T) {
		numbers := rapid.SliceOfN(number, 20, 20).Draw(t, "numbers")
		for _, a := range numbers {
			for _, b := range numbers {
				x, _ := new(big.Rat).SetString(a)
				y, _ := new(big.Rat).SetString(b)
				if same := bytes.Equal(appendNumber(nil, a), appendNumber(nil, b)); same != (x.Cmp(y) == 0) {
					t.Fatalf("%s and %s: same is %v", a, b, same)
				}
			}
		}
	})
}

func FuzzRow(f *testing.F) {
	f.Add(`{"task":"t","kind":"relationship","items":["mira@example.org",{"b":-1.0e2,"a":"\"\u2028<"}],"output":"same"}`)
	f.Add(`{"task":"t","kind":"transformation","history":[{"role":"user"}],"input":[],"output":{"phone":4155550132,"a":[{},null]}}`)
	redactor, _ := redact.New(redact.Config{})
	f.Fuzz(func(t *testing.T, text string) {
		if !json.Valid([]byte(text)) || !utf8.ValidString(text) {
			return // the reader of files turns these away
		}
		row, _, err := parseRow([]byte(text))
		if err != nil || redactRows(redactor, []*Row{&row}) != nil {
			return
		}
		cached, err := parseCached("cache", row.appendJSON(nil))
		if err != nil || cached.id() != row.id() {
			t.Fatalf("the cache changed %s: %v", row.appendJSON(nil), err)
		}
		card := Card{ID: row.id(), Row: row, Labels: new(Review).labels(row.Kind)}
		card.Seal = card.seal()
		sent, _ := json.MarshalIndent(card.Label(card.Labels[0], ""), "", " ")
		var entry Entry
		if err = entry.parse(sent); err == nil {
			_, err = entry.draft()
		}
		if err != nil {
			t.Fatalf("an untouched card was refused: %v\n%s", err, sent)
		}
		for _, field := range row.Fields() {
			if err := row.checkFields(Bad, []string{field.Path}); err != nil {
				t.Fatalf("%q: %v", field.Path, err)
			}
		}
	})
}

func FuzzEntry(f *testing.F) {
	f.Add(`{"claim":{"id":"0123456789abcdef01234567","task":"t","kind":"keep_drop","input":1,"output":"keep","labels":["keep"]},"labels":{"keep":true}}`)
	f.Fuzz(func(t *testing.T, text string) {
		var entry Entry
		if !json.Valid([]byte(text)) || entry.parse([]byte(text)) != nil {
			return
		}
		if _, err := entry.draft(); err == nil && !strings.Contains(text, entry.Claim.seal()) {
			t.Fatal("a card without its seal was accepted")
		}
	})
}

func FuzzReview(f *testing.F) {
	f.Add("tasks: [a, b]\nlabels: [x, y]\ncuration_sample_size: 3\ntrust_reviewer: true\nexamples: 0\n")
	f.Fuzz(func(t *testing.T, text string) {
		if r, err := parseReview("r.yaml", []byte(text)); err == nil && (len(r.Tasks) == 0 || len(r.labels(Relationship)) < 2 || r.SampleSize < 0) {
			t.Fatalf("accepted %+v", r)
		}
	})
}

func FuzzManifest(f *testing.F) {
	f.Add("0123456789abcdef01234567\tt\tkeep\n")
	f.Fuzz(func(t *testing.T, body string) {
		v := Version{Name: "v", Tasks: []string{"t"}, content: digest([]byte(body))}
		data := append(v.header(), body...)
		outputs, ok := parseManifest(data, parseHeader(bufio.NewScanner(bytes.NewReader(data))).content)
		if ok && len(manifestBody(outputs)) != len(body) {
			t.Fatalf("read %q from %q", outputs, body)
		}
	})
}

func FuzzVerdict(f *testing.F) {
	f.Add(fmt.Sprintf(`{"card":"%024d","task":"t","label":"bad","claim":{"task":"t","kind":"transformation","input":"a","output":{"b":[1]}}}`, 1))
	f.Fuzz(func(t *testing.T, text string) {
		if v, ok := parseVerdict(text, true); ok && (v.By != "" || !json.Valid([]byte(v.Claim.message().Content))) {
			t.Fatalf("accepted %+v", v)
		}
	})
}
