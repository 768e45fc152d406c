package logs

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"goldset/report"

	"github.com/rogpeppe/go-internal/txtar"
)

func checkRead(t *testing.T, log string) {
	entries, _, err := read(log, Options{SkipInvalid: true})
	if err != nil && !errors.Is(err, report.ErrInvalidLog) {
		t.Errorf("an error without file and line: %v", err)
	}
	for _, e := range entries {
		if _, err := json.Marshal(e.Record); err != nil || e.Count < 1 || !utf8.ValidString(e.ID+e.Input+e.Output+e.Note) {
			t.Errorf("%+v: %v", e, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, name := range must(filepath.Glob("testdata/shapes/*.txtar")) {
		for _, file := range must(txtar.ParseFile(name)).Files {
			f.Add(string(file.Data))
		}
	}
	f.Add(gzipped("input\tid\r\n\"a\"\"\r\n\"\t1"))
	f.Fuzz(checkRead)
}

func FuzzParquet(f *testing.F) {
	f.Add(string(parquetLog()))
	f.Fuzz(checkRead)
}

// FuzzFromPython holds a string to what Python would print of it.
func FuzzFromPython(f *testing.F) {
	f.Add("it's \"None\" (\\\n\u00a0👍")
	f.Fuzz(func(t *testing.T, s string) {
		fromPython("['" + s)
		printed := strings.NewReplacer(`\`, `\\`, `'`, `\'`, "\n", `\n`, "\u00a0", `\xa0`).Replace(s)
		var got []any
		err := json.Unmarshal([]byte(fromPython("['"+printed+"', None]")), &got)
		if utf8.ValidString(s) && (err != nil || !slices.Equal(got, []any{s, nil})) {
			t.Errorf("got %q, %v", got, err)
		}
	})
}

// FuzzParse holds the parser to the standard library's reading.
func FuzzParse(f *testing.F) {
	f.Add(`{"a":[1,-0.5e+3,true,null,{"\u00e9":"\ud83d\udc4d\n\/\ud83d"}],"":{}}`)
	f.Add("{\"a\":[\n{\"b\":[\n{}\n]},\n{}]}")
	f.Fuzz(func(t *testing.T, src string) {
		decode := func(s string) (v any) {
			d := json.NewDecoder(strings.NewReader(s))
			d.UseNumber()
			must(0, d.Decode(&v))
			return v
		}
		var p parser
		n, err := p.parseRow(src)
		if err == nil && !json.Valid(n.appendJSON(nil)) {
			t.Fatalf("wrote %s", n.appendJSON(nil))
		}
		if !json.Valid([]byte(src)) || !utf8.ValidString(src) || errors.Is(err, ErrLimit) || n.kind != object && err == nil {
			return
		}
		if err != nil && src[0] == '{' || err == nil && !reflect.DeepEqual(decode(string(n.appendJSON(nil))), decode(src)) {
			t.Fatalf("read %s, %v", n.appendJSON(nil), err)
		}
	})
}

// TestAnyValueAnywhere swaps the values of valid rows for one another, which
// reaches the readers of shapes that random bytes seldom get past the parser to.
func TestAnyValueAnywhere(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var rows []string
	for _, name := range must(filepath.Glob("testdata/shapes/*.txtar")) {
		for _, file := range must(txtar.ParseFile(name)).Files {
			if strings.HasSuffix(file.Name, ".jsonl") {
				rows = slices.AppendSeq(rows, strings.Lines(string(file.Data)))
			}
		}
	}
	var walk func(n *node) []*node
	walk = func(n *node) (below []*node) {
		for i := range n.kids {
			below = append(append(below, &n.kids[i]), walk(&n.kids[i])...)
		}
		return below
	}
	pick := func() (*node, []*node) {
		root := must(new(parser).parse(rows[rng.IntN(len(rows))]))
		return &root, walk(&root)
	}
	for range 60 {
		var log []byte
		for range 100 {
			root, values := pick()
			for range 1 + rng.IntN(3) {
				_, donors := pick()
				target, donor := values[rng.IntN(len(values))], *donors[rng.IntN(len(donors))]
				if rng.IntN(4) > 0 {
					donor.key = target.key
				}
				*target = donor
			}
			log = append(root.appendJSON(log), '\n')
		}
		checkRead(t, string(log))
	}
}
