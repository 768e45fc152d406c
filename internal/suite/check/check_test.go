package check

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"goldset/casefile"
	"goldset/internal/base/display"
	"goldset/internal/model/openai"
	"goldset/internal/model/openai/openaitest"
	"goldset/internal/suite/contract"
	"goldset/internal/traffic/redact"
	"goldset/internal/traffic/standin"
	"goldset/internal/workspace"
	"goldset/report"
	"goldset/scenarios"
)

func item(t testing.TB, id string, role casefile.Role, kind casefile.Kind, value string) *workspace.Item {
	a, err := casefile.NewAssertion(kind, value)
	if err != nil {
		t.Fatal(err)
	}
	c := &casefile.Case{ID: id, Input: "question " + id, Role: role, Intent: "about-" + id}
	c.Assertions = []casefile.Assertion{a}
	made := workspace.CaseItem(id+".yaml", c)
	made.Digest = "0f"
	return made
}

// sample has the cases a and b, the scenario s, and a locked holdout of two cases.
func sample(t testing.TB) *Suite {
	redactor, err := redact.New(redact.Config{})
	if err != nil {
		t.Fatal(err)
	}
	recall := scenarios.Recall(scenarios.Fact{User: "u1", Field: "plan", Value: "Pro"})
	recall.ID = "s"
	return &Suite{
		open: []*workspace.Item{
			item(t, "a", casefile.Dev, casefile.MustMention, "refund"),
			item(t, "b", casefile.Regression, casefile.MustNotClaim, "done"),
			workspace.ScenarioItem("s.yaml", recall),
		},
		holdout: []*workspace.Item{
			item(t, "secret1", casefile.Holdout, casefile.MustMention, "hidden words"),
			item(t, "secret2", casefile.Holdout, casefile.MustMention, "hidden words"),
		},
		known:    func(id string) bool { return id == "candidate" || strings.HasPrefix(id, "secret") },
		redactor: redactor,
	}
}

func judge(t *testing.T, s *Suite, results string, opts Options) *report.Check {
	t.Helper()
	r, _, err := s.Judge(t.Context(), read(t, results), opts)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

const (
	goodA = `{"id": "a", "output": "A Refund is due."}`
	goodB = `{"id": "b", "output": "Soon."}`
	goodS = `{"id": "s", "answers": {"2": "You are on Pro."}}`
	badA  = `{"id": "a", "output": "Ask mira@example.org <now>\u001b[0m"}`
	badB  = `{"id": "b", "output": "Done."}`
	lostA = `{"id": "a", "error": "timeout"}`

	goodHoldout = `{"id": "secret1", "output": "hidden words"} {"id": "secret2", "output": "hidden words"}`
	halfHoldout = `{"id": "secret1", "output": "no secret"} {"id": "secret2", "output": "hidden words"}`
)

func from(provider, id, output string) string {
	return fmt.Sprintf(`{"testCase": {"metadata": {"goldset_id": %q}}, "provider": {"id": %q},
		"response": {"output": %q}}`, id, provider, output)
}

func TestVerdicts(t *testing.T) {
	for _, tc := range []struct{ name, results, want string }{
		{"all good", goodA + goodB + goodS, "passed passed passed"},
		{"nothing came back", "", "missing missing missing"},
		{"a wrong answer", badA + goodB + goodS, "failed passed passed"},
		{"one bad repeat", goodA + badA + goodB + goodS + `{"s": {"2": "No idea."}}`, "failed passed failed"},
		{"no output meets no must_not", goodA + `{"id": "b", "output": null}` + goodS, "passed error passed"},
		{"an error beside an output", goodA + `{"id": "b", "output": "", "error": "timeout"}` + goodS,
			"passed error passed"},
		{"an earlier version", `{"id": "a", "output": "refund", "goldset_digest": "sha256:aa"}` + goodB + goodS,
			"changed passed passed"},
		{"this version", `{"id": "a", "output": "refund", "goldset_digest": "sha256:0f"}` + goodB + goodS,
			"passed passed passed"},
		{"a step that is not a turn", goodA + goodB + goodS + `{"s": {"9": "Pro"}}`, "passed passed error"},
		{"the checked step is missing", goodA + goodB + `{"s": {"1": "Noted."}}`, "passed passed missing"},
		{"one provider skipped a case", from("x", "a", "refund") + from("y", "a", "refund") + from("x", "b", "") + goodS,
			"passed missing passed"},
		{"one provider is wrong", from("x", "a", "refund") + from("y", "a", "no"), "failed missing missing"},
		{"scenarios had their own provider", from("x", "a", "refund") + from("x", "b", "") +
			strings.Replace(from("y", "s", "Pro"), `"s"`, `"s", "goldset_step": 2`, 1), "passed passed passed"},
		{"tests outside the suite", goodA + goodB + goodS + from("x", "", "mine") + `{"id": "candidate", "output": ""}`,
			"passed passed passed"},
	} {
		r := judge(t, sample(t), tc.results, Options{})
		got := fmt.Sprint(r.Cases[0].Status, " ", r.Cases[1].Status, " ", r.Cases[2].Status)
		if ok := tc.want == "passed passed passed"; got != tc.want || r.OK != ok || (r.Why() == "") != ok {
			t.Errorf("%s: got %s (%v), want %s", tc.name, got, r.Why(), tc.want)
		}
	}
}

func TestCandidateWithNoContractFails(t *testing.T) {
	s := sample(t)
	s.open[0].Case.Assertions, s.open[0].HasContract = nil, false
	if r := judge(t, s, goodA+goodB+goodS, Options{}); r.OK || r.Cases[0].Status != casefile.Failed {
		t.Errorf("%+v", r)
	}
}

func TestUnknownIDsAreNamed(t *testing.T) {
	const strays = `{"gone": {"1": "x"}} {"id": "mira@example.org", "output": ""}`
	why := judge(t, sample(t), goodA+goodB+goodS+strays, Options{}).Why()
	if !strings.HasSuffix(why, "no case or scenario [EMAIL_1], gone") {
		t.Errorf("got %q", why)
	}
}

func TestRepeatsAreCounted(t *testing.T) {
	const brokenPlay = `{"id": "s", "repeat": 2, "step": 1, "error": "crash"}`
	results := goodA + goodA + badA + strings.Repeat(goodB, 3) + goodS + brokenPlay + goodS
	for rate, want := range map[float64]bool{0: false, 0.7: false, 0.67: true, 0.5: true} {
		r := judge(t, sample(t), results, Options{MinPassRate: rate})
		a, s := r.Cases[0], r.Cases[2]
		if r.OK != want || a.Runs != 3 || a.Passes != 2 || s.Runs != 3 || s.Passes != 2 {
			t.Errorf("at %v: %+v", rate, r)
		}
		if !slices.Equal(r.Repeats.Flaky, []string{"a", "s"}) || len(r.Repeats.PassK) != 3 || r.Repeats.PassK[2] != 1.0/3 {
			t.Errorf("%+v", r.Repeats)
		}
	}
	r := judge(t, sample(t), from("x", "a", "refund")+from("y", "a", "no"), Options{MinPassRate: 0.5})
	if a := r.Cases[0]; a.Status != casefile.Failed || a.Flaky {
		t.Errorf("one provider made up for another: %+v", a)
	}
}

func TestKnownFailures(t *testing.T) {
	opts := Options{Baseline: read(t, goodA+badB+goodS), AllowKnownFailures: true}
	for results, want := range map[string]string{
		badA + goodB + goodS: "false [a] [b] 0",
		goodA + badB + goodS: "true [] [] 1",
		goodA + goodS:        "false [] [] 0",
	} {
		r := judge(t, sample(t), results, opts)
		if got := fmt.Sprint(r.OK, r.Baseline.Regressed, r.Baseline.Fixed, r.Baseline.StillFailing); got != want {
			t.Errorf("%s: got %s, want %s", results, got, want)
		}
	}
}

func TestNoiseExcusesOnlyWhatChanceCanExplain(t *testing.T) {
	thrice := func(results string) string { return strings.Repeat(results, 3) }
	rest := thrice(goodB + goodS)
	for _, tc := range []struct {
		name, before, now string
		ok                bool
	}{
		{"one slip", thrice(goodA), goodA + goodA + badA, true},
		{"one timeout", thrice(goodA), goodA + goodA + lostA, true},
		{"it broke", thrice(goodA), thrice(badA), false},
		{"it was broken before", thrice(badA), thrice(badA), true},
		{"no answer at all", goodA, lostA, false},
		{"no result", goodA, "", false},
		{"a new case that mostly passes", "", goodA + goodA + badA, true},
		{"a new case that mostly fails", "", goodA + badA + badA, false},
		{"a baseline that could not start", thrice(lostA), thrice(badA), false},
		{"a slip in the holdout", goodA + thrice(goodHoldout), goodA + goodHoldout + goodHoldout + halfHoldout, true},
		{"the holdout broke", goodA + thrice(goodHoldout), goodA + thrice(halfHoldout), false},
	} {
		r := judge(t, sample(t), tc.now+rest, Options{Baseline: read(t, tc.before+rest), AllowNoise: true})
		var junit bytes.Buffer
		err := r.WriteJUnit(&junit)
		if r.OK != tc.ok || err != nil || strings.Contains(junit.String(), "<failure") == tc.ok {
			t.Errorf("%s: ok is %v: %+v\n%s", tc.name, r.OK, r.Baseline, &junit)
		}
	}
}

func TestPartOfTheHoldoutGetsNoVerdict(t *testing.T) {
	var reports []string
	for _, output := range []string{"hidden words", "wrong"} {
		one := fmt.Sprintf(`{"id": "secret1", "output": %q}`, output)
		r := judge(t, sample(t), goodA+goodB+goodS+one, Options{Baseline: read(t, goodHoldout)})
		if r.Holdout != nil || !r.HoldoutInPart {
			t.Errorf("%+v", r)
		}
		reports = append(reports, asJSON(t, r))
	}
	if reports[0] != reports[1] {
		t.Errorf("the reports differ:\n%s\n%s", reports[0], reports[1])
	}
}

func asJSON(t *testing.T, values ...any) string {
	var text strings.Builder
	for _, value := range values {
		if err := display.WriteJSON(&text, value, ""); err != nil {
			t.Fatal(err)
		}
	}
	return text.String()
}

func TestStoredTotalStandsForTheSameHoldoutOnly(t *testing.T) {
	s := sample(t)
	stored := asJSON(t, judge(t, s, goodA+goodB+goodS+halfHoldout, Options{}).Answers[3])
	r := judge(t, s, goodA+goodB+goodS+stored, Options{Baseline: read(t, stored), AllowKnownFailures: true})
	if strings.Contains(stored, "secret") || *r.Holdout != (report.Tally{Total: 2, Passed: 1, Failed: 1}) || !r.OK {
		t.Errorf("%s gave %+v", stored, r)
	}
	s.holdout[0].Digest = "aa"
	if r := judge(t, s, goodA+goodB+goodS+stored, Options{}); r.Holdout != nil {
		t.Errorf("another holdout took the total: %+v", r)
	}
}

func TestReportsHideTheHoldoutAndPersonalData(t *testing.T) {
	r := judge(t, sample(t), badA+goodB+goodS+halfHoldout, Options{Baseline: read(t, goodA+goodHoldout)})
	got := fmt.Sprint(r.Tally, *r.Holdout, r.Baseline.HoldoutRegressed, r.ByRole, r.ByIntent["about-a"])
	const want = "{5 3 2} {2 1 1} 1 map[dev:{1 0 1} holdout:{2 1 1} regression:{1 1 0} unassigned:{1 1 0}] {1 0 1}"
	if got != want {
		t.Errorf("got %s", got)
	}
	var junit, summary bytes.Buffer
	var parsed struct {
		Failures []string `xml:"testsuite>testcase>failure"`
	}
	err := errors.Join(r.WriteJUnit(&junit), xml.Unmarshal(junit.Bytes(), &parsed), r.WriteMarkdown(&summary))
	const failure = "input: question a\nmust_mention: refund (the output does not mention it)\n" +
		"output: Ask [EMAIL_1] <now>\\x1b[0m\nfile: a.yaml"
	if err != nil || !slices.Equal(parsed.Failures, []string{failure, "1 of 2 passed"}) {
		t.Errorf("%s%v", &junit, err)
	}
	for _, part := range []string{"<code>about-a</code>", "a: passed 0 of 1, and 1 of 1 in the baseline", "&lt;now&gt;"} {
		if !strings.Contains(summary.String(), part) {
			t.Errorf("the summary lacks %q:\n%s", part, &summary)
		}
	}
	for _, leak := range []string{"secret", "hidden words", "mira@"} {
		if all := fmt.Sprint(asJSON(t, r), &junit, &summary, r.Why()); strings.Contains(all, leak) {
			t.Errorf("%q is in %s", leak, all)
		}
	}
}

func TestRedactingAnAnswerKeepsItsVerdicts(t *testing.T) {
	s := sample(t)
	s.open = []*workspace.Item{item(t, "a", "", casefile.NotRegex, "@"), item(t, "b", "", casefile.Regex, "@")}
	var stored string
	for _, it := range s.open {
		answer, err := s.Storable(it, report.Answer{ID: it.ID, Result: casefile.Result{Output: "Ask mira@example.org"}})
		if err != nil {
			t.Fatal(err)
		}
		stored += asJSON(t, answer)
	}
	r := judge(t, s, stored, Options{})
	if strings.Contains(stored, "mira") || r.Cases[0].Status != casefile.Failed || r.Cases[1].Status != casefile.Passed {
		t.Errorf("%s gave %+v", stored, r.Cases)
	}
}

func TestAnAnswerMayHoldThePlaceholderOrItsStandIn(t *testing.T) {
	s := sample(t)
	s.standIns, _ = standin.New(standin.Config{Enabled: true})
	s.open = []*workspace.Item{item(t, "a", "", casefile.MustMention, "[EMAIL_1]")}
	standIn := s.standIns.Text("[EMAIL_1]")
	for output, ok := range map[string]bool{"[EMAIL_1]": true, standIn: true, "mira@mail.org": false} {
		if r := judge(t, s, fmt.Sprintf(`{"id": "a", "output": "Sent to %s."}`, output), Options{}); r.OK != ok {
			t.Errorf("%s: %+v", output, r.Cases)
		}
	}
}

func TestEachVerdictNamesItsTier(t *testing.T) {
	s := sample(t)
	s.open = []*workspace.Item{item(t, "a", "", casefile.Rubric, "is polite"), s.open[1]}
	s.open[0].Case.Examples = []casefile.Example{
		{Good: true, Result: casefile.Result{Output: "Thanks!"}}, {Result: casefile.Result{Output: "Go away."}},
	}
	if r := judge(t, s, goodA+goodB, Options{}); r.Cases[0].Status != casefile.Error || r.Rubric != nil {
		t.Errorf("with no judge: %+v", r)
	}
	server := openaitest.New(t, func(*openaitest.Request) http.HandlerFunc {
		return openaitest.Say(`{"reason": "fine", "pass": true}`)
	})
	client, err := openai.New(server.URL, "")
	if err != nil {
		t.Fatal(err)
	}
	r := judge(t, s, goodA+goodB, Options{Judge: contract.Judge{Rubric: &contract.Grader{Client: client, Model: "m"}}})
	if !r.OK || !r.Cases[0].GradedBy(casefile.ModelGraded) || r.Cases[1].Verdicts[0].Tier != casefile.Deterministic ||
		*r.Rubric != (report.JudgeAgreement{Model: "m", Agreed: 1, Examples: 2}) {
		t.Errorf("%+v, %+v", r.Cases, r.Rubric)
	}
}

func TestAPersonsVerdictIsLookedUpByThePlaceholdersThatTheySaw(t *testing.T) {
	s := sample(t)
	s.standIns, _ = standin.New(standin.Config{Enabled: true})
	s.open = []*workspace.Item{item(t, "a", "", casefile.MustMention, "sent to [EMAIL_1]")}
	person := func(trial contract.Trial) contract.Opinion {
		known := trial.Case == s.open[0].Case && trial.Result.Output == "[EMAIL_1] has it."
		return contract.Opinion{Known: known, Good: true, SameContract: true}
	}
	results := s.standIns.Text(`{"id": "a", "output": "[EMAIL_1] has it."} {"id": "a", "output": "[EMAIL_1] lost it."}`)
	a := judge(t, s, results, Options{Judge: contract.Judge{Person: person}}).Cases[0]
	if a.Passes != 1 || !a.GradedBy(casefile.HumanGraded) {
		t.Errorf("%+v", a)
	}
}
