package goldset_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"goldset"
	"goldset/casefile"
	"goldset/internal/model/openai/openaitest"
	"goldset/internal/suite/export"
	"goldset/internal/testkit/testrepo"
	"goldset/internal/trust/gate"
	"goldset/internal/workspace"
)

// lockedSet returns a set of ten golden cases with a locked holdout, and a way to run the gate on it.
func lockedSet(t *testing.T) (*goldset.Set, func() *gate.Report) {
	t.Helper()
	repo := testrepo.New(t)
	set, _, err := goldset.Init(repo.Dir, "support", goldset.Options{Key: repo.Key, Env: repo.Env})
	if err != nil {
		t.Fatal(err)
	}
	var ids []string
	for i := range 10 {
		c := casefile.New(fmt.Sprint("question ", i), nil)
		c.Assertions = []casefile.Assertion{{Kind: casefile.MustMention, Value: "right"}}
		if _, err := set.Add(c); err != nil {
			t.Fatal(err)
		}
		ids = append(ids, c.ID)
	}
	_, confirmErr := set.Confirm(goldset.Confirmation{IDs: ids})
	_, lockErr := set.AssignRoles(true)
	ws, openErr := workspace.Open(repo.Dir, false, repo.Env...)
	if err := errors.Join(confirmErr, lockErr, openErr); err != nil {
		t.Fatal(err)
	}
	return set, func() *gate.Report {
		report, err := gate.Check(ws.Place, gate.Options{})
		if err != nil {
			t.Fatal(err)
		}
		return report
	}
}

func TestLockedHoldoutLeavesOnlyWithAnInspection(t *testing.T) {
	t.Parallel()
	set, runGate := lockedSet(t)
	var run []goldset.Answer // right, except for the holdout
	var holdout []string
	for _, item := range runGate().Items {
		answer := goldset.Answer{ID: item.ID, Result: casefile.Result{Output: "right"}}
		if item.Role == casefile.Holdout {
			holdout, answer.Output = append(holdout, item.ID), "wrong"
		}
		run = append(run, answer)
	}
	shown := func(v any) bool {
		text, _ := json.Marshal(v)
		return strings.Contains(string(text), holdout[0])
	}
	locked := goldset.SuiteOptions{Role: casefile.Holdout}

	var file strings.Builder
	exported, err := set.Export(&file, goldset.ExportOptions{})
	if err != nil || exported.LeftOut.Holdout != len(holdout) || shown(file.String()) {
		t.Errorf("the default export: %+v, %v", exported, err)
	}
	_, err = set.Export(&file, goldset.ExportOptions{SuiteOptions: locked})
	if !errors.Is(err, goldset.ErrHoldoutLocked) {
		t.Errorf("the holdout without a reason: %v", err)
	}
	for _, opts := range []goldset.SuiteOptions{{}, locked} {
		report, err := set.Check(run, goldset.CheckOptions{SuiteOptions: opts})
		if !errors.Is(err, goldset.ErrCheckFailed) || report.Holdout.Failed != len(holdout) ||
			shown(report) || shown(err.Error()) {
			t.Errorf("check with %+v: %+v, %v", opts, report, err)
		}
	}
	locked.Reason = "release"
	_, err = set.Export(&file, goldset.ExportOptions{SuiteOptions: locked, Format: "excel"})
	if !errors.Is(err, goldset.ErrUnknownFormat) {
		t.Errorf("an unknown format: %v", err)
	}
	if n := len(runGate().Trust.Inspections()); n != 0 {
		t.Fatalf("%d inspections before anything was shown", n)
	}

	report, _ := set.Check(run, goldset.CheckOptions{SuiteOptions: locked})
	_, err = set.Export(&file, goldset.ExportOptions{SuiteOptions: locked})
	if n := len(runGate().Trust.Inspections()); err != nil || !shown(report) || !shown(file.String()) || n != 2 {
		t.Errorf("with a reason: %d inspections, %+v, %v", n, report, err)
	}
}

func TestRevokingMakesAnExportStale(t *testing.T) {
	t.Parallel()
	set, runGate := lockedSet(t)
	var file bytes.Buffer
	if _, err := set.Export(&file, goldset.ExportOptions{Format: goldset.FormatJSONL}); err != nil {
		t.Fatal(err)
	}
	if err := export.Verify("suite.yaml", file.Bytes(), runGate()); err != nil {
		t.Fatal(err)
	}
	var first casefile.Case
	if err := json.NewDecoder(bytes.NewReader(file.Bytes())).Decode(&first); err != nil {
		t.Fatal(err)
	}
	if _, err := set.Revoke("the policy changed", first.ID); err != nil {
		t.Fatal(err)
	}
	err := export.Verify("suite.yaml", file.Bytes(), runGate())
	if !errors.Is(err, export.ErrMismatch) || !strings.Contains(err.Error(), first.ID+" is not golden") {
		t.Errorf("got %v", err)
	}
}

func TestASetAsksForARunnersGradeOnce(t *testing.T) {
	repo := testrepo.New(t)
	set, _, err := goldset.Init(repo.Dir, "support", goldset.Options{Key: repo.Key, Env: repo.Env})
	if err != nil {
		t.Fatal(err)
	}
	server := openaitest.New(t, func(*openaitest.Request) http.HandlerFunc {
		return openaitest.Say(`{"reason": "It greets.", "pass": true}`)
	})
	request := []byte(`{"case": {"input": "hi", "assertions": [{"rubric": "is kind"}]}, "output": "Hello!"}`)
	for range 2 {
		verdict, err := set.Judge(t.Context(), request, goldset.JudgeOptions{RubricModel: "m", RubricURL: server.URL})
		if err != nil || !verdict.Pass || len(server.Requests()) != 1 {
			t.Errorf("got %+v, %v after %d requests", verdict, err, len(server.Requests()))
		}
	}
}
