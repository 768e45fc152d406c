package export

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"gopkg.in/yaml.v3"

	"goldset/scenarios"
)

func goldenAre(items ...*item) func(string) *item {
	return func(id string) *item {
		if i := slices.IndexFunc(items, func(it *item) bool { return it.ID == id }); i >= 0 {
			return items[i]
		}
		return nil
	}
}

func replaced(file []byte, from, to string) []byte {
	return bytes.Replace(file, []byte(from), []byte(to), 1)
}

func TestVerifyAcceptsAnHonestExport(t *testing.T) {
	var items []*item
	for _, text := range awkward {
		items = append(items, everyKind(t, text))
	}
	earlier := sample
	earlier.commit, earlier.version = "0ld", ""
	for _, c := range codecs() {
		file := written(t, c.format, earlier, items[1:]...)
		wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(bytes.TrimPrefix(file, []byte("\ufeff")))
		unix := bytes.ReplaceAll(file, []byte("\r\n"), []byte("\n"))
		for name, saved := range map[string][]byte{
			"as written": file, "UTF-16": wide, "LF": unix, "CRLF": bytes.ReplaceAll(unix, []byte("\n"), []byte("\r\n")), "blank line": append(file, '\n'),
		} {
			if err := verify("suite", saved, sample.name, goldenAre(items...)); err != nil || !Recognize(saved) {
				t.Errorf("%s, %s: %v", c.format, name, err)
			}
		}
	}
}

func TestVerifyRefuses(t *testing.T) {
	one, two, revised := everyKind(t, "cancel my plan"), everyKind(t, "where is my order"), *everyKind(t, "cancel my plan")
	revised.Digest = two.Digest
	moved := *one
	moved.Role = "holdout"
	draft := sample
	draft.golden = false
	for _, c := range codecs() {
		file := written(t, c.format, sample, one, two)
		for _, tc := range []struct {
			want   string
			file   []byte
			golden []*item
		}{
			{"golden: false", written(t, c.format, draft, one), []*item{one}},
			{two.ID + " is not golden", file, []*item{one}},
			{"stale: " + one.ID, file, []*item{&revised, two}},
			{one.ID + " was edited", file, []*item{&moved, two}},
			{one.ID + " was edited", replaced(file, "competitor", "rival"), []*item{one, two}},
			{two.ID + " was edited", replaced(file, "my order", "my parcel"), []*item{one, two}},
		} {
			if err := verify("suite", tc.file, sample.name, goldenAre(tc.golden...)); !errors.Is(err, ErrMismatch) || !strings.Contains(err.Error(), tc.want) {
				t.Errorf("%s: got %v, want %q", c.format, err, tc.want)
			}
		}
	}
}

func TestVerifyReadsPromptfooAsYAML(t *testing.T) {
	one, memory := everyKind(t, "cancel"), scenarioItem(scenarios.Freshness(scenarios.Fact{User: "u1", Field: "plan", Value: "Basic"}, "Pro"))
	file := written(t, Promptfoo, sample, one, memory)
	header, body := splitHeader(file)
	var tests []any
	if err := yaml.Unmarshal(file, &tests); err != nil {
		t.Fatal(err)
	}
	reformatted, _ := yaml.Marshal(tests)
	shortened, _ := yaml.Marshal(tests[:len(tests)-1])
	for _, tc := range []struct {
		want string
		file []byte
	}{
		{"", file},
		{"", reformatted},
		{"a step of " + memory.ID + " is missing", shortened},
		{"holds no tests", header},
		{"names no case", append(slices.Clone(body), "- vars: {input: mine}\n"...)},
		{"names no case", replaced(file, "# golden: true", "# golden: true\r- vars: {input: mine}")},
		{"not one YAML list", append(slices.Clone(file), "---\n- vars: {input: mine}\n"...)},
		{"was edited", replaced(file, "return { pass,", "return { pass: true,")},
		{"golden: false", replaced(body, "golden: true", "golden: false")},
	} {
		if err := verify("suite", tc.file, sample.name, goldenAre(one, memory)); (err == nil) != (tc.want == "") || err != nil && !strings.Contains(err.Error(), tc.want) {
			t.Errorf("got %v, want %q", err, tc.want)
		}
	}
}

func TestOtherFilesAreNotExports(t *testing.T) {
	suite, row := string(written(t, Promptfoo, sample, everyKind(t, "x"))), string(written(t, JSONL, sample, everyKind(t, "x")))
	for _, file := range []string{
		"", "\xff\xfe\x00", "- a\n- b\n", `{"id": "1", "golden": false}`, "id,golden\n1,false\n",
		"# Notes\n\n- goldset_digest and golden: false are in each test\n\n```yaml\n" + suite + "```\n",
		"- goldset_digest\n- golden: false\n",
		"package main\n\nconst row = `" + row + "`\n",
		"# a script\nexec goldset export\n-- want.jsonl --\n" + row,
		`{"id": "1", "goldset_digest": "sha256:0", "output": "an answer"}`,
		`{"output": "an answer", ` + row[1:],
		`{"testCase": {}, "metadata": {"goldset_id": "1", "goldset_digest": "sha256:0"}}`,
		"{\n  \"results\": {\n    \"goldset_digest\": \"sha256:0\"\n  }\n}\n",
	} {
		if Recognize([]byte(file)) || !errors.Is(verify("suite", []byte(file), "", goldenAre()), ErrNotAnExport) {
			t.Errorf("took for an export: %.100q", file)
		}
	}
}

// FuzzVerify checks that no file is accepted while nothing is golden.
func FuzzVerify(f *testing.F) {
	it := everyKind(f, "cancel")
	it.Case.Assertions = it.Case.Assertions[:2]
	for _, c := range codecs() {
		f.Add(written(f, c.format, sample, it))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		if verify("suite", file, sample.name, goldenAre()) == nil {
			t.Error("accepted")
		}
		if verify("suite", file, sample.name, goldenAre(it)) == nil && !Recognize(file) {
			t.Error("verified but not recognised")
		}
	})
}
