package export

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"goldset/casefile"
	"goldset/internal/suite/check"
	"goldset/internal/testkit/testrepo"
	"goldset/internal/workspace"
	"goldset/report"
	"goldset/scenarios"
)

// TestMain lets the test binary stand for the goldset program, which exported suites ask for verdicts.
func TestMain(m *testing.M) {
	if !slices.Equal(os.Args[1:], []string{"judge"}) {
		os.Exit(m.Run())
	}
	request, _ := io.ReadAll(os.Stdin)
	verdict, err := check.One(context.Background(), request, check.Options{})
	if err := errors.Join(err, json.NewEncoder(os.Stdout).Encode(verdict)); err != nil {
		log.Fatal(err)
	}
}

var sample = origin{name: "support", setID: "9d1c", commit: "c0ffee", version: "1.2.0", golden: true}

// envValue is what runners have in the variable CANARY.
const envValue = "from-the-environment"

// awkward is text that some runner, parser or spreadsheet would interpret.
var awkward = []string{
	"where is {{Order Number}}?", "file://notes.txt", "package:left-pad:run", "{% raw %}", "{% if x %}",
	"a {# note #} b", "lone #} here", "{{ env.CANARY }}", `{{ env["CANARY"] | trim }}`, "{{input}}", "{{{{",
	"{{{%{#}#}}}", "$ref", `{"$ref": "#/0"}`, "\tfix this\nloop", "\n  pasted\n text\n", "a\r\nb", "ends in two\n\n",
	"我想修改收货地址 👍", "007", "N/A", "null", "no", "1.10", "2024-01-02", "~", "- item", "key: value",
	"Dear {{ name }}, {{id}}", "{{plan}}", "{{env}}", "{{constructor}}",
	"&anchor *alias", "#comment", `it's "quoted" \ \u0041`, " padded ",
	"\x1b[31mred\x07\x7f", "\u0085\u2028\u2029\ufeff\u202e\ufffd", "<script>alert(1)</script>", "=HYPERLINK(\"x\")",
	`{"a": 1.0, "b":  9007199254740993}`, "$& $1 `${x}`", "file://{{ env.CANARY }}\n", "ΟΔΟΣ {{İ}}",
}

// assertion is one that a person could have typed.
func assertion(t testing.TB, kind casefile.Kind, value string) casefile.Assertion {
	t.Helper()
	a, err := casefile.NewAssertion(kind, value)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func caseItem(input string, history []casefile.Turn, assertions ...casefile.Assertion) *item {
	c := casefile.New(input, history)
	c.Assertions, c.Tier, c.Role, c.Intent = assertions, casefile.HumanConfirmed, casefile.Dev, "orders"
	return itemOf(&c)
}

func itemOf(c *casefile.Case) *item {
	return workspace.CaseItem("", c)
}

func scenarioItem(s *scenarios.Scenario) *item {
	s.Tier = casefile.HumanConfirmed
	return workspace.ScenarioItem("", s)
}

// everyKind is a case with a history, and an assertion for each way in which one is exported.
func everyKind(t testing.TB, input string) *item {
	history := []casefile.Turn{{Role: "user", Content: "hello"}, {Role: "assistant", Content: "How can I help?"}}
	return caseItem(input, history,
		assertion(t, casefile.MustMention, "cancellation date"),
		assertion(t, casefile.MustNotMention, "competitor"),
		assertion(t, casefile.MustNotClaim, "refund completed"),
		assertion(t, casefile.Regex, `(?i)order \d+`),
		assertion(t, casefile.Equals, "Order 7: your cancellation date is set."),
		assertion(t, casefile.ToolCalled, `lookup {"order": 9007199254740993}`),
		assertion(t, casefile.FinalState, `{"status": "cancelled"}`))
}

// agentCase has text in every part of what a system is given.
func agentCase(t testing.TB, text string) *item {
	quoted := string(casefile.AppendString(nil, text))
	object := json.RawMessage(`{` + quoted + `:` + quoted + `}`)
	it := caseItem("and then?", []casefile.Turn{
		{Role: "user", Content: text},
		{Role: "assistant", Content: text, ToolCalls: []casefile.ToolCall{{Name: "lookup", Args: object, Result: object}}},
	}, assertion(t, casefile.MustNotMention, text))
	c := it.Case
	c.Context = []casefile.Document{{ID: "kb-7", Text: text}}
	c.Vars = json.RawMessage(`{"input":"mine","plan":` + quoted + `,"tags":[` + quoted + `,2]}`)
	c.ToolResults = []casefile.ToolCall{{Name: "cancel", Args: object, Result: json.RawMessage(quoted)}}
	return itemOf(c)
}

func written(t testing.TB, format report.Format, from origin, items ...*item) []byte {
	t.Helper()
	c, err := codecOf(format)
	if err != nil {
		t.Fatal(err)
	}
	var file bytes.Buffer
	if err := encode(&file, c, from, items); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// offline returns a command that has no network, where the system allows that.
func offline(t *testing.T, dir string, args ...string) *exec.Cmd {
	if exec.Command("unshare", "-rn", "true").Run() == nil {
		args = append([]string{"unshare", "-rn"}, args...)
	}
	cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "PROMPTFOO_CONFIG_DIR="+filepath.Join(dir, "state"), "DEEPEVAL_TELEMETRY_OPT_OUT=1",
		"CANARY="+envValue, "GOLDSET="+os.Args[0], "PROMPTFOO_DISABLE_TELEMETRY=1", "PROMPTFOO_DISABLE_UPDATE=1",
		"PROMPTFOO_DISABLE_SHARING=1", "PROMPTFOO_DISABLE_REMOTE_GENERATION=1",
		// promptfoo can crash on its way out, while it still writes a long log.
		"PROMPTFOO_DISABLE_DEBUG_LOG=1", "PROMPTFOO_DISABLE_ERROR_LOG=1")
	return cmd
}

func folder(t *testing.T, contents map[string][]byte) string {
	t.Helper()
	dir := t.TempDir()
	for name, data := range contents {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// runPromptfoo returns the real promptfoo's results file, and goldset's reading of it.
func runPromptfoo(t *testing.T, contents map[string][]byte, args ...string) ([]byte, []report.Answer) {
	t.Helper()
	testrepo.Program(t, "promptfoo")
	dir := folder(t, contents)
	args = append([]string{"promptfoo", "eval", "--no-cache", "--no-table", "-o", "results.json"}, args...)
	cmd := offline(t, dir, args...)
	const someFailed = 100
	if log, err := cmd.CombinedOutput(); err != nil && cmd.ProcessState.ExitCode() != someFailed {
		t.Fatalf("promptfoo: %v\n%s", err, log[max(0, len(log)-2000):])
	}
	results, err := os.ReadFile(filepath.Join(dir, "results.json"))
	if err != nil {
		t.Fatal(err)
	}
	rows, err := check.Read("results.json", bytes.NewReader(results))
	if err != nil {
		t.Fatal(err)
	}
	return results, rows
}

func testdata(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}
