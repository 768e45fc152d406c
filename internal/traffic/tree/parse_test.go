package tree

import (
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"goldset/report"
)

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
			if err := d.Decode(&v); err != nil {
				t.Fatalf("wrote %s: %v", s, err)
			}
			return v
		}
		valid := json.Valid([]byte(src)) && utf8.ValidString(src)
		n, err := Parse(src)
		if err != nil {
			if valid && !errors.Is(err, report.ErrLogLimit) {
				t.Fatal(err)
			}
			return
		}
		if got := decode(string(n.JSON())); valid && !reflect.DeepEqual(got, decode(src)) {
			t.Fatalf("read %s", n.JSON())
		}
	})
}
