package importer_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"goldset/casefile"
	"goldset/internal/suite/importer"
	"goldset/internal/testkit/testrepo"
)

const question = "How long do I have to return a kettle?"

func read(t *testing.T, path, stdin string) []*importer.Test {
	t.Helper()
	reader := importer.Reader{Stdin: strings.NewReader(stdin)}
	if err := reader.Read(path); err != nil {
		t.Fatal(err)
	}
	return reader.Tests
}

// holds requires that a test, written as a case file, holds each of the texts.
func holds(t *testing.T, name string, test *importer.Test, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if file := string(test.Marshal()); !strings.Contains(file, text) {
			t.Errorf("%s lacks %q:\n%s", name, text, file)
		}
	}
}

// The files were written by the packages themselves: see testdata/write.py.
func TestFilesOfOtherPackages(t *testing.T) {
	const reference = "- good: You have 30 days to return it."
	deepEval := []string{
		"good: {output: You have 30 days to return it., tool_calls: [{name: find_policy",
		"- text: Returns are accepted for 30 days.\n  - text: Kettles are electrical.",
		"tool_called: {name: find_policy, args: {topic: returns}}", "From the help page.", "owner: support",
	}
	for name, want := range map[string][]string{
		"deepeval.json": deepEval, "deepeval.jsonl": deepEval, "deepeval.csv": deepEval,
		"deepeval-turns.json": {reference, "content: Hi!", "expected_outcome: The window is explained"},
		"langfuse.jsonl":      {reference, "vars: {plan: pro}", `note: "owner: support"`},
		"langsmith.jsonl":     {reference, "vars: {plan: pro}", `note: "owner: support"`},
		"workbook.xlsx":       {reference, `note: "Owner: support"`},
		"python-goldset.json": {"must_mention: return\n  - must_not_claim: refund", "suggestion: You have 30 days."},
	} {
		holds(t, name, read(t, filepath.Join("testdata", name), "")[0],
			append(want, "input: "+question, "trust_tier: unconfirmed")...)
	}
}

func TestOtherShapes(t *testing.T) {
	for file, want := range map[string][]string{
		`{"input": [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "2+2?"}],` +
			`"ideal": ["4", "four"]}`: {
			`input: "2+2?"`, "role: system\n    content: Be brief.", "- good: \"4\"\n  - good: four",
		},
		`{"item": {"question": "2+2?", "ground_truth": "4"}}`:    {`input: "2+2?"`, `good: "4"`},
		"input_question,input_plan,output_answer\nwhy?,007,no\n": {"input: why?", `vars: {plan: "007"}`, `good: "no"`},
		"Question;Expected answer;Output\r\nwhy?;so;because\r\n": {"good: so", "suggestion: because"},
		`{"input": "hi", "vars": {"a": 1}, "assertions": [{"must_claim": ["a", "b"]}, {"odd": 1}], "tags": ["x"],` +
			`"examples": [{"bad": "no"}], "trust_tier": "human_confirmed", "set_role": "holdout"}`: {
			"id: \"\"\ninput: hi\nvars: {a: 1}", "must_claim: [a, b]", `bad: "no"`, "tags: [x]", "odd", "unconfirmed",
		},
		"topic,lang,__expected1,__expected2,__expected3,__expected4,__description\n" +
			`return a kettle,fr,"icontains-any: jours, mois",Note: none,grade: is polite,fn: output.length < 9,French`: {
			"input: return a kettle", "vars: {lang: fr}", `regex: "(?i)jours|mois"`, `equals: "Note: none"`,
			"rubric: is polite", "French", "fn: output.length < 9",
		},
	} {
		holds(t, file, read(t, "-", file)[0], want...)
	}
}

const config = `
prompts: ["{{question}}"]
assertionTemplates:
  polite: {type: not-icontains, value: stupid}
defaultTest:
  vars: {plan: basic, city: Lyon}
  assert: [{type: latency, threshold: 2500}]
tests:
  - description: The window
    vars: &shared {question: [first way, second way], plan: pro, zip: 007, context: The policy.}
    assert:
      - $ref: "#/assertionTemplates/polite"
      - {type: contains-all, value: [30 days, "{{ plan }}"]}
      - {type: starts-with, value: "You ("}
      - {type: similar, value: You have 30 days., threshold: 0.8}
      - {type: javascript, value: output.length < 200}
      - {type: contains, value: x, transform: output.a}
      - {type: regex, value: "(?<=a)b"}
      - {type: assert-set, assert: [{type: equals, value: {a: 1}}]}
  - vars: {<<: *shared, question: third way}
  - file://more/*.csv
`

func TestAPromptfooConfig(t *testing.T) {
	dir := &testrepo.Repo{T: t, Dir: t.TempDir()}
	dir.Write("promptfooconfig.yaml", config)
	dir.Write("more/tests.csv", "question,__expected\nfourth way,contains: four\n")
	tests := read(t, filepath.Join(dir.Dir, "promptfooconfig.yaml"), "")
	if len(tests) != 4 {
		t.Fatalf("read %d tests", len(tests))
	}
	want := []string{
		"max_seconds: 2.5", "must_not_mention: stupid", "must_mention: 30 days", "must_mention: pro",
		`regex: ^You \(`, `json: {"a":1}`,
	}
	if got := tests[1].Clauses(); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if got := tests[1].Noted; !slices.Equal(got, []string{"similar", "javascript", "contains", "regex"}) {
		t.Errorf("noted %q", got)
	}
	holds(t, "the second", tests[1], "input: second way", "good: You have 30 days.", "output.length < 200", "The window")
	holds(t, "the third", tests[2], `vars: {city: Lyon, plan: pro, zip: "007"}`, "text: The policy.")
	holds(t, "the fourth", tests[3], "max_seconds: 2.5\n  - must_mention: four")
}

func TestABadFileNamesTheLineAndTheCause(t *testing.T) {
	for file, want := range map[string]string{
		"{\"input\": \"a\"}\n{\"foo\": 1, \"bar\": 2}\n": ":2: no field holds the question; the fields are bar, foo",
		"{\"input\": \"a\"}\n{\"input\": ":               ":2:",
		"- vars: {q: a}\n- 7\n":                          ":2: want a test here",
		"tests: file://make_tests.py\n":                  "no file of data",
		"tests: []\n":                                    "holds no tests",
	} {
		reader := importer.Reader{Stdin: strings.NewReader(file)}
		if err := reader.Read("-"); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: %v", file, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(strings.ReplaceAll(config, "  - file://more/*.csv\n", ""))
	f.Add(`{"inputs": {"messages": [{"role": "user", "content": "a"}]}, "outputs": {"answer": ["b"]}}`)
	f.Fuzz(func(t *testing.T, file string) {
		if strings.Contains(file, "file:") || strings.Contains(file, "tests") && strings.Contains(file, "/") {
			t.Skip("it may name other files")
		}
		reader := importer.Reader{Stdin: strings.NewReader(file)}
		if reader.Read("-") != nil {
			return
		}
		for _, test := range reader.Tests {
			test.ID = test.DerivedID()
			if _, err := casefile.Parse("case", test.Marshal()); err != nil {
				t.Errorf("%v:\n%s", err, test.Marshal())
			}
		}
	})
}
