package curation_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"goldset"
	"goldset/casefile"
	"goldset/internal/suite/contract"
	"goldset/internal/suite/curation"
	"goldset/internal/suite/outputs"
	"goldset/internal/suite/verdicts"
	"goldset/internal/testkit/testrepo"
	"goldset/internal/traffic"
	"goldset/internal/trust/ledger"
	"goldset/internal/trust/signing"
	"goldset/internal/workspace"
	"goldset/review/deck"
)

// suite is a set of golden cases, and its decks.
type suite struct {
	*testrepo.Repo
	curation.Store
	set   *goldset.Set
	cases []*casefile.Case
}

func (s suite) check(err error) {
	s.T.Helper()
	if err != nil {
		s.T.Fatal(err)
	}
}

func newSuite(t *testing.T, topics string) (s suite) {
	s.Repo = testrepo.New(t)
	set, _, err := goldset.Init(s.Dir, "", goldset.Options{Key: s.Key, Env: s.Env})
	s.check(err)
	s.set = set
	var ids []string
	for i, topic := range strings.Fields(topics) {
		c := casefile.New("about "+topic, nil)
		c.Intent = fmt.Sprint("intent-", i%2)
		c.Assertions = []casefile.Assertion{{Kind: casefile.MustMention, Value: "yes"}}
		s.Write(".goldset/cases/"+c.ID+".yaml", string(c.Marshal()))
		s.cases = append(s.cases, &c)
		ids = append(ids, c.ID)
	}
	_, err = set.Confirm(goldset.Confirmation{IDs: ids})
	s.check(err)
	ws, err := workspace.Open(s.Dir, false, s.Env...)
	s.check(err)
	keys := signing.Finder{Repo: ws.Repo, File: s.Key, Env: s.Env}
	s.Ledger = &ledger.Ledger{Workspace: ws, Keys: keys, Notice: func(string) {}}
	s.Traffic = &traffic.Store{Workspace: ws, Changed: func(traffic.Change) error { return nil }}
	return s
}

// run records a run in which the first cases get the given answers, and the rest say yes.
func (s suite) run(version string, said ...string) {
	s.T.Helper()
	var answers []outputs.Answer
	for i, c := range s.cases {
		result := casefile.Result{Output: "yes", Seconds: new(float64(i))}
		if i < len(said) {
			result.Output = said[i]
		}
		answers = append(answers, outputs.Answer{ID: c.ID, Case: c, Result: result, Passed: c.Judge(result) == nil})
	}
	_, err := s.RecordRun(version, answers)
	s.check(err)
}

func (s suite) failures() map[string][]casefile.Result {
	s.T.Helper()
	failures, err := s.Failures("")
	s.check(err)
	return failures
}

func (s suite) runs() []deck.TaskReport {
	s.T.Helper()
	report, err := s.set.DeckReport("run")
	s.check(err)
	return report.Tasks
}

func TestAVerdictOnAFailureIsReusedForThatAnswerAlone(t *testing.T) {
	t.Parallel()
	s := newSuite(t, "parcels refunds passwords")
	s.run("", "certainly", "no", "ask mira@example.org")
	failures := s.failures()
	if len(failures) != 3 || failures[s.cases[2].ID][0].Output != "ask [EMAIL_1]" || len(s.runs()) > 0 {
		t.Fatalf("got %+v", failures)
	}
	var given []verdicts.Verdict
	for i, c := range s.cases {
		given = append(given, curation.RunVerdict(c, failures[c.ID][0], i != 1))
	}
	_, err := curation.RunBatch(given).Sign(s.Ledger)
	s.check(err)
	if left := s.failures(); len(left) > 0 || strings.Contains(s.Git("log", "-p"), "mira@") {
		t.Errorf("left %+v, or committed an address", left)
	}

	opinion, err := s.Opinions()
	s.check(err)
	edited := *s.cases[0]
	edited.Assertions = []casefile.Assertion{{Kind: casefile.MustMention, Value: "never"}}
	for _, trial := range []struct {
		c      *casefile.Case
		output string
		want   contract.Opinion
	}{
		{s.cases[0], "certainly", contract.Opinion{Known: true, Good: true, SameContract: true}},
		{s.cases[1], "no", contract.Opinion{Known: true, SameContract: true}},
		{s.cases[0], "certainly not", contract.Opinion{}},
		{s.cases[1], "certainly", contract.Opinion{}},
		{&edited, "certainly", contract.Opinion{Known: true, Good: true}},
		{s.cases[2], "ask omar@example.org", contract.Opinion{Known: true, Good: true}},
	} {
		result := casefile.Result{Output: trial.output, Seconds: new(9.0)}
		if got := opinion(contract.Trial{Case: trial.c, Result: result}); got != trial.want {
			t.Errorf("%q to %q: got %+v, want %+v", trial.output, trial.c.Input, got, trial.want)
		}
	}
}

func TestPassRatesByVersionAndIntent(t *testing.T) {
	t.Parallel()
	s := newSuite(t, "parcels refunds passwords invoices")
	s.run("v1", "no")
	s.run("v2", "yes", "no", "yes", "no")
	v2 := s.runs()[1]
	got := fmt.Sprint(v2.Outputs, v2.Correct, v2.Regressed, v2.Fixed, v2.ByIntent)
	if want := "4 2 2 1 map[intent-0:{2 2} intent-1:{2 0}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestARunKeepsOnlyTheTotalOfTheHoldout(t *testing.T) {
	t.Parallel()
	s := newSuite(t, "parcels refunds passwords invoices coupons sizes colours stores warranties batteries")
	_, err := s.set.AssignRoles(true)
	s.check(err)
	var said []string
	for _, c := range s.cases {
		said = append(said, "nothing "+c.Input)
	}
	s.run("v1", said...)
	cached, err := os.ReadFile(s.Ledger.Workspace.File("cache", "decks", "rows", "latest"))
	s.check(err)
	kept := string(cached) + s.Git("show", "HEAD")
	items, err := s.set.List()
	s.check(err)
	held := 0
	for _, item := range items {
		if item.Hidden {
			held++
		}
		if strings.Contains(kept, item.ID) == item.Hidden {
			t.Errorf("case %s: hidden is %v, in:\n%s", item.ID, item.Hidden, kept)
		}
	}
	run := s.runs()[0]
	byIntent := run.ByIntent["intent-0"].Total + run.ByIntent["intent-1"].Total
	if held == 0 || run.Holdout.Total != held || run.Outputs != 10 || byIntent != 10-held || len(s.failures()) != 10-held {
		t.Errorf("%d are held out, and the report has %+v", held, run)
	}
}
