package check

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"goldset/casefile"
	"goldset/internal/workspace"
	"goldset/scenarios"
)

func item(t testing.TB, id string, role casefile.Role, kind casefile.Kind, value string) *workspace.Item {
	a, err := casefile.NewAssertion(kind, value)
	if err != nil {
		t.Fatal(err)
	}
	return &workspace.Item{ID: id, Digest: "0f", Role: role, Intent: "about-" + id, Case: &casefile.Case{Assertions: []casefile.Assertion{a}}}
}

// sample has the cases a and b, the scenario s, and a locked holdout of one case, secret.
func sample(t testing.TB) scope {
	return scope{
		items: []*workspace.Item{
			item(t, "a", casefile.Dev, casefile.MustMention, "refund"),
			item(t, "b", casefile.Regression, casefile.MustNotClaim, "done"),
			{ID: "s", Scenario: scenarios.Recall(scenarios.Fact{User: "u1", Field: "plan", Value: "Pro"})},
			item(t, "secret", casefile.Holdout, casefile.MustMention, "hidden words"),
		},
		known:  func(id string) bool { return id == "candidate" },
		hidden: func(it *workspace.Item) bool { return it.Role == casefile.Holdout },
	}
}

func options() Options {
	return Options{Redact: func(s string) string { return strings.ReplaceAll(s, "mira@example.org", "[EMAIL_1]") }}
}

const (
	goodA = `{"id": "a", "output": "A Refund is due."}`
	goodB = `{"id": "b", "output": "Soon."}`
	goodS = `{"id": "s", "answers": {"2": "You are on Pro."}}`
	badA  = `{"id": "a", "output": "Ask mira@example.org <now>\u001b[0m"}`
	badB  = `{"id": "b", "output": "Done."}`
)

func from(provider, id, output string) string {
	return fmt.Sprintf(`{"testCase": {"metadata": {"goldset_id": %q}}, "provider": {"id": %q}, "response": {"output": %q}}`, id, provider, output)
}

func TestVerdicts(t *testing.T) {
	for _, tc := range []struct{ name, results, want string }{
		{"all good", goodA + goodB + goodS, "passed passed passed"},
		{"nothing came back", "", "missing missing missing"},
		{"a wrong answer", badA + goodB + goodS, "failed passed passed"},
		{"one bad repeat", goodA + badA + goodB + goodS + `{"s": {"2": "No idea."}}`, "failed passed failed"},
		{"no output meets no must_not", goodA + `{"id": "b", "output": null}` + goodS, "passed error passed"},
		{"an error beside an output", goodA + `{"id": "b", "output": "", "error": "timeout"}` + goodS, "passed error passed"},
		{"an earlier version", `{"id": "a", "output": "refund", "goldset_digest": "sha256:aa"}` + goodB + goodS, "changed passed passed"},
		{"this version", `{"id": "a", "output": "refund", "goldset_digest": "sha256:0f"}` + goodB + goodS, "passed passed passed"},
		{"a step that is not a turn", goodA + goodB + goodS + `{"s": {"9": "Pro"}}`, "passed passed error"},
		{"the checked step is missing", goodA + goodB + `{"s": {"1": "Noted."}}`, "passed passed missing"},
		{"one provider skipped a case", from("x", "a", "refund") + from("y", "a", "refund") + from("x", "b", "") + goodS, "passed missing passed"},
		{"one provider is wrong", from("x", "a", "refund") + from("y", "a", "no"), "failed missing missing"},
		{"scenarios had their own provider", from("x", "a", "refund") + from("x", "b", "") +
			strings.Replace(from("y", "s", "Pro"), `"s"`, `"s", "goldset_step": 2`, 1), "passed passed passed"},
		{"tests outside the suite", goodA + goodB + goodS + from("x", "", "mine") + `{"id": "candidate", "output": ""}`, "passed passed passed"},
	} {
		report := sample(t).judge(read(t, tc.results), options())
		got := fmt.Sprint(report.Cases[0].Status, " ", report.Cases[1].Status, " ", report.Cases[2].Status)
		if ok := tc.want == "passed passed passed"; got != tc.want || report.OK != ok || (report.Why() == "") != ok {
			t.Errorf("%s: got %s (%v), want %s", tc.name, got, report.Why(), tc.want)
		}
	}
}

func TestCandidateWithNoContractFails(t *testing.T) {
	s := sample(t)
	s.items[0].Case.Assertions = nil
	if report := s.judge(read(t, goodA+goodB+goodS), options()); report.OK || report.Cases[0].Status != Failed {
		t.Errorf("%+v", report)
	}
}

func TestUnknownIDsAreNamed(t *testing.T) {
	why := sample(t).judge(read(t, goodA+goodB+goodS+`{"gone": {"1": "x"}} {"id": "mira@example.org", "output": ""}`), options()).Why()
	if !strings.HasSuffix(why, "no case or scenario [EMAIL_1], gone") {
		t.Errorf("got %q", why)
	}
}

func TestBaseline(t *testing.T) {
	opts := options()
	opts.Baseline, opts.AllowKnownFailures = read(t, goodA+badB+goodS), true
	for results, want := range map[string]struct {
		Change
		ok bool
	}{
		badA + goodB + goodS: {Change{Regressed: []string{"a"}, Fixed: []string{"b"}}, false},
		goodA + badB + goodS: {Change{Regressed: []string{}, Fixed: []string{}, StillFailing: 1}, true},
		goodA + goodS:        {Change{Regressed: []string{}, Fixed: []string{}}, false},
	} {
		if report := sample(t).judge(read(t, results), opts); !reflect.DeepEqual(*report.Baseline, want.Change) || report.OK != want.ok {
			t.Errorf("%s: got %+v, ok %v", results, report.Baseline, report.OK)
		}
	}
}

func TestReportsHideTheHoldoutAndPersonalData(t *testing.T) {
	opts := options()
	opts.Baseline = read(t, `{"id": "secret", "output": "hidden words"}`)
	report := sample(t).judge(read(t, badA+goodB+goodS+`{"id": "secret", "output": "no secret"}`), opts)
	wantRoles := map[string]Tally{"dev": {1, 0, 1}, "regression": {1, 1, 0}, "unassigned": {1, 1, 0}, "holdout": {1, 0, 1}}
	if report.Tally != (Tally{4, 2, 2}) || *report.Holdout != (Tally{1, 0, 1}) || report.Baseline.HoldoutRegressed != 1 ||
		!reflect.DeepEqual(report.ByRole, wantRoles) || report.ByIntent["about-a"] != (Tally{1, 0, 1}) {
		t.Errorf("%+v", report)
	}
	var junit bytes.Buffer
	var parsed struct {
		Suite junitSuite `xml:"testsuite"`
	}
	if err := errors.Join(report.WriteJUnit(&junit), xml.Unmarshal(junit.Bytes(), &parsed)); err != nil {
		t.Fatal(err)
	}
	const wantText = "must_mention: refund (the output does not mention it)\noutput: Ask [EMAIL_1] <now>\\x1b[0m"
	if s := parsed.Suite; s.Tests != 4 || s.Failures != 2 || s.Cases[0].Class != "dev.about-a" || s.Cases[0].Failure.Text != wantText {
		t.Errorf("%s", &junit)
	}
	asJSON, _ := json.Marshal(report)
	for _, leak := range []string{"secret", "hidden words", "mira@"} {
		if all := fmt.Sprint(string(asJSON), &junit, report.Why()); strings.Contains(all, leak) {
			t.Errorf("%q is in %s", leak, all)
		}
	}
}

func BenchmarkCheck(b *testing.B) {
	s := sample(b)
	s.items = nil
	var results strings.Builder
	for i := range 10_000 {
		s.items = append(s.items, item(b, fmt.Sprint(i), casefile.Dev, casefile.MustMention, "refund"))
		fmt.Fprintf(&results, `{"id": "%d", "output": "I am sorry to hear that. You can ask for a Refund under Billing."}`+"\n", i)
	}
	for b.Loop() {
		rows, err := Read("results", strings.NewReader(results.String()))
		if err != nil || !s.judge(rows, options()).OK {
			b.Fatal("the run should pass", err)
		}
	}
}
