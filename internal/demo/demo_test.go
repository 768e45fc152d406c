package demo

import (
	"bytes"
	"context"
	"errors"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"goldset"
	"goldset/casefile"
	"goldset/examples"
	"goldset/scenarios"
)

func TestMain(m *testing.M) {
	ClearEnvironment()
	m.Run()
}

// broken is the real library with one feature taken out.
type broken struct {
	library
	fault string
	repo  string
}

func (b broken) Ingest(ctx context.Context, paths []string, opts goldset.LogOptions) (goldset.Ingested, error) {
	ingested, err := b.library.Ingest(ctx, paths, opts)
	if b.fault == "keeps the raw log" {
		raw := filepath.Join(b.repo, ".goldset", "cache", "raw")
		err = errors.Join(err, os.WriteFile(raw, []byte(examples.SupportBot), 0o600))
	}
	return ingested, err
}

func (b broken) Select(ctx context.Context, opts goldset.SelectOptions) (*goldset.Selection, error) {
	selection, err := b.library.Select(ctx, opts)
	if err != nil {
		return nil, err
	}
	switch b.fault {
	case "does not merge":
		for i := range selection.Cases {
			selection.Cases[i].Source.Count = 1
		}
	case "picks by frequency":
		escalated := func(c casefile.Case) bool { return slices.Contains(c.Source.Reasons, "escalated") }
		selection.Cases = slices.DeleteFunc(selection.Cases, escalated)
	}
	return selection, nil
}

func (b broken) AssignRoles(lock bool) (goldset.Split, error) {
	return b.library.AssignRoles(lock && b.fault != "does not lock")
}

func (b broken) Export(w io.Writer, opts goldset.ExportOptions) (*goldset.Exported, error) {
	opts.IncludeCandidates = b.fault == "exports candidates"
	if _, err := b.library.Verify(opts.VerifyOptions); err != nil && b.fault == "exports past the gate" {
		opts.Ref = "HEAD~1"
	}
	return b.library.Export(w, opts)
}

func (b broken) Verify(opts goldset.VerifyOptions) (*goldset.Verification, error) {
	if b.fault == "verifies nothing" {
		return &goldset.Verification{OK: true}, nil
	}
	return b.library.Verify(opts)
}

func (b broken) Coverage(ctx context.Context, opts goldset.CoverageOptions) (*goldset.Coverage, error) {
	coverage, err := b.library.Coverage(ctx, opts)
	if err == nil && b.fault == "names the wrong gap" {
		coverage.Gaps = []string{coverage.Intents[0].Name}
	}
	return coverage, err
}

func (b broken) Drift(ctx context.Context, paths []string, opts goldset.DriftOptions) (*goldset.Drift, error) {
	if b.fault == "reads the old traffic" {
		opts.Stdin = strings.NewReader(examples.SupportBot)
	}
	drift, err := b.library.Drift(ctx, paths, opts)
	if err == nil && b.fault == "flags everything" {
		drift.NovelIDs = slices.Collect(maps.Keys(topics()))
	}
	return drift, err
}

func missed(report *Report) (names []string) {
	for _, f := range report.Findings {
		if !f.Recovered {
			names = append(names, f.Name)
		}
	}
	return names
}

func TestEachCheckFailsWhenItsFeatureIsBroken(t *testing.T) {
	for fault, check := range map[string]string{
		"keeps the raw log":     "Personal data",
		"does not merge":        "Duplicates",
		"picks by frequency":    "A rare escalation",
		"does not lock":         "A locked holdout",
		"exports candidates":    "An unconfirmed case",
		"exports past the gate": "A forged confirmation",
		"names the wrong gap":   "A coverage gap",
		"reads the old traffic": "A drifted intent",
		"flags everything":      "A drifted intent",
		"verifies nothing":      "A forged confirmation",
	} {
		t.Run(fault, func(t *testing.T) {
			t.Parallel()
			report, err := runWith(t.Context(), func(r *run) { r.set = broken{r.set, fault, r.box.repo} })
			if !errors.Is(err, goldset.ErrCheckFailed) {
				t.Fatalf("got %v", err)
			}
			if got := missed(report); report.Passed || !slices.Equal(got, []string{check}) {
				t.Errorf("missed %q, want only %q", got, check)
			}
		})
	}
}

func TestEachAgentIsMisjudgedWhenItsClassIsBroken(t *testing.T) {
	for _, a := range agents {
		// The checker is blind to this agent's class, or for the sound one fails everything.
		r := &run{check: func(s *scenarios.Scenario, answers scenarios.Answers) scenarios.Result {
			switch a.fault {
			case "":
				return s.Check(nil)
			case s.Assertions[0].Class:
				return scenarios.Result{Passed: true}
			}
			return s.Check(answers)
		}}
		if err := r.tryAgents(t.Context()); err != nil {
			t.Fatal(err)
		}
		for _, trial := range r.Trials {
			if trial.Right == (trial.Agent == a.name) {
				t.Errorf("with the check for %s broken, right is %v for %s", a.name, trial.Right, trial.Agent)
			}
		}
	}
}

func TestPageKeepsTextAsTextAndShowsAMiss(t *testing.T) {
	var page bytes.Buffer
	report := Report{Case: "<script>alert(1)</script>", Findings: []Finding{{Name: "Duplicates"}}}
	if err := report.WriteHTML(&page); err != nil {
		t.Fatal(err)
	}
	text := page.String()
	if strings.Contains(text, "<script") || !strings.Contains(text, "Duplicates: missed") ||
		!strings.Contains(text, "0 of 1 checks") {
		t.Error(text)
	}
}
