package contract_test

import (
	"context"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"goldset/casefile"
	"goldset/internal/meaning"
	"goldset/internal/model/openai"
	"goldset/internal/model/openai/openaitest"
	"goldset/internal/suite/contract"
)

func verdictsOf(t *testing.T, judge contract.Judge, assertions, output string) string {
	t.Helper()
	c := parsed(t, "input: cancel my order\nassertions: "+assertions)
	verdicts, err := judge.All(t.Context(), []contract.Trial{{Case: c, Result: casefile.Result{Output: output}}})
	if err != nil {
		t.Fatal(err)
	}
	var words []string
	for _, verdict := range verdicts[0] {
		words = append(words, string(verdict.Status)+" "+string(verdict.Tier))
	}
	return strings.Join(words, ", ")
}

func graderOf(t *testing.T, reply http.HandlerFunc) (*contract.Grader, *openaitest.Server) {
	server := openaitest.New(t, func(*openaitest.Request) http.HandlerFunc { return reply })
	client, err := openai.New(server.URL, "")
	if err != nil {
		t.Fatal(err)
	}
	hide := func(text string) string { return strings.ReplaceAll(text, "Mira", "[NAME_1]") }
	return &contract.Grader{Client: client, Model: "m", CacheDir: t.TempDir(), Redact: hide}, server
}

func TestTheModelOnlyAddsToWhatTheMatcherFinds(t *testing.T) {
	credulous := func(_ context.Context, pairs []meaning.Pair) ([]float32, error) {
		return slices.Repeat([]float32{1}, len(pairs)), nil
	}
	const assertions = "[{must_claim: the order is cancelled}, {must_not_claim: the order is cancelled}, " +
		"{must_mention: cancelled}]"
	got := verdictsOf(t, contract.Judge{Entails: credulous}, assertions, "I called off the order.")
	if want := "passed model_graded, failed model_graded, failed deterministic"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestARubricIsAskedOnceAndIsNeverAPassWithoutAGrade(t *testing.T) {
	const rubric = "[{rubric: is polite}]"
	grader, server := graderOf(t, openaitest.Say(`{"reason": "It insults Mira.", "pass": false}`))
	for range 2 {
		if got := verdictsOf(t, contract.Judge{Rubric: grader}, rubric, "Go away."); got != "failed model_graded" {
			t.Error(got)
		}
	}
	cached, _ := filepath.Glob(filepath.Join(grader.CacheDir, "*"))
	if data, _ := os.ReadFile(cached[0]); len(server.Requests()) != 1 || strings.Contains(string(data), "Mira") {
		t.Errorf("%d requests; the cache holds %s", len(server.Requests()), data)
	}
	vague, _ := graderOf(t, openaitest.Say(`{"reason": "Hard to say."}`))
	denied, _ := graderOf(t, openaitest.Fail(http.StatusUnauthorized, "invalid_api_key", "no"))
	for _, grader := range []*contract.Grader{nil, vague, denied} {
		if got := verdictsOf(t, contract.Judge{Rubric: grader}, rubric, "Go away."); got != "error model_graded" {
			t.Error(got)
		}
	}
}

func TestAPersonOutranksAModelButNotAChangedContract(t *testing.T) {
	const assertions = "[{must_mention: 14 days}, {rubric: is polite}]"
	for opinion, want := range map[contract.Opinion]string{
		{Known: true, Good: true, SameContract: true}: "passed human_graded, passed human_graded",
		{Known: true, Good: true}:                     "failed deterministic, passed human_graded",
		{Known: true}:                                 "failed deterministic, failed human_graded",
		{}:                                            "failed deterministic, error model_graded",
	} {
		judge := contract.Judge{Person: func(contract.Trial) contract.Opinion { return opinion }}
		if got := verdictsOf(t, judge, assertions, "You have 30 days."); got != want {
			t.Errorf("%+v: got %s, want %s", opinion, got, want)
		}
	}
}

func TestAJudgeThatPassesEverythingDisagreesWithTheBadExamples(t *testing.T) {
	grader, _ := graderOf(t, openaitest.Say(`{"reason": "Fine.", "pass": true}`))
	c := parsed(t, "input: hi\nassertions: [{rubric: is polite}]\nexamples: [{good: Hi.}, {bad: Go.}, {bad: Shoo.}]")
	agreed, of, err := contract.Judge{Rubric: grader}.Agreement(t.Context(), []*casefile.Case{c})
	if agreed != 1 || of != 3 || err != nil {
		t.Errorf("%d of %d, %v", agreed, of, err)
	}
}
