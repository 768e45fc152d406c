package export

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"gopkg.in/yaml.v3"

	"goldset/casefile"
	"goldset/internal/workspace"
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
	for i, text := range awkward {
		agent := agentCase(t, text).Case
		agent.ID = fmt.Sprint("agent", i)
		items = append(items, itemOf(agent))
	}
	earlier := sample
	earlier.commit, earlier.version = "0ld", ""
	for _, c := range codecs {
		file := written(t, c.format, earlier, items[1:]...)
		utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
		wide, _ := utf16.Bytes(bytes.TrimPrefix(file, []byte("\ufeff")))
		for name, saved := range map[string][]byte{
			"as written": file, "UTF-16": wide, "blank line": append(file, '\n'),
			"CRLF": regexp.MustCompile(`\r?\n`).ReplaceAll(file, []byte("\r\n")),
		} {
			if err := verify("suite", saved, sample, goldenAre(items...)); err != nil || !Recognize(saved) {
				t.Errorf("%s, %s: %v", c.format, name, err)
			}
		}
	}
}

func TestVerifyRefuses(t *testing.T) {
	one, two := everyKind(t, "cancel my plan"), everyKind(t, "where is my order")
	revised := *one
	revised.Digest = two.Digest
	movedCase := *one.Case
	movedCase.Role = casefile.Holdout
	moved := *itemOf(&movedCase)
	draft := sample
	draft.golden = false
	for _, c := range codecs {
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
			err := verify("suite", tc.file, sample, goldenAre(tc.golden...))
			if !errors.Is(err, ErrMismatch) || !strings.Contains(err.Error(), tc.want) {
				t.Errorf("%s: got %v, want %q", c.format, err, tc.want)
			}
		}
	}
}

func TestVerifyReadsPromptfooAsYAML(t *testing.T) {
	one := everyKind(t, "cancel")
	memory := scenarioItem(scenarios.Freshness(scenarios.Fact{User: "u1", Field: "plan", Value: "Basic"}, "Pro"))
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
		{"was edited", replaced(file, "pass: false,", "pass: true,")},
		{"golden: false", replaced(body, "golden: true", "golden: false")},
	} {
		err := verify("suite", tc.file, sample, goldenAre(one, memory))
		if (err == nil) != (tc.want == "") || err != nil && !strings.Contains(err.Error(), tc.want) {
			t.Errorf("got %v, want %q", err, tc.want)
		}
	}
}

// The files in testdata/format1 were exported by commit 2f452d2.
func TestExportsOfFormat1StayValid(t *testing.T) {
	place := workspace.Place{Dir: workspace.Folder}
	var items []*item
	for name, folder := range map[string]string{"order.yaml": "cases", "plain.yaml": "cases", "plan.yaml": "scenarios"} {
		it, err := place.ParseItem(place.Path(folder, name), testdata(t, "format1/"+name))
		if err != nil {
			t.Fatal(err)
		}
		items = append(items, it)
	}
	for _, c := range codecs {
		packed, err := gzip.NewReader(bytes.NewReader(testdata(t, "format1/"+string(c.format)+".gz")))
		if err != nil {
			t.Fatal(err)
		}
		file, _ := io.ReadAll(packed)
		if err := verify("suite", file, sample, goldenAre(items...)); err != nil {
			t.Errorf("%s: %v", c.format, err)
		}
		for _, text := range []string{"tracking", "notes.txt", "Order Number", "9007199254740993", "new String", "return {"} {
			edited := replaced(file, text, text+"0")
			if err := verify("suite", edited, sample, goldenAre(items...)); err == nil && !bytes.Equal(edited, file) {
				t.Errorf("%s: an edit of %q passed", c.format, text)
			}
		}
	}
}

func TestOtherFilesAreNotExports(t *testing.T) {
	suite := string(written(t, Promptfoo, sample, everyKind(t, "x")))
	row := string(written(t, JSONL, sample, everyKind(t, "x")))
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
		if Recognize([]byte(file)) || !errors.Is(verify("suite", []byte(file), sample, goldenAre()), ErrNotAnExport) {
			t.Errorf("took for an export: %.100q", file)
		}
	}
}

// FuzzVerify checks that no file is accepted while nothing is golden.
func FuzzVerify(f *testing.F) {
	it := everyKind(f, "cancel")
	it.Case.Assertions = it.Case.Assertions[:2]
	for _, c := range codecs {
		f.Add(written(f, c.format, sample, it))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		if verify("suite", file, sample, goldenAre()) == nil {
			t.Error("accepted")
		}
		if verify("suite", file, sample, goldenAre(it)) == nil && !Recognize(file) {
			t.Error("verified but not recognised")
		}
	})
}
