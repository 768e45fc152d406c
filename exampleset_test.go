package goldset_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"goldset"
	"goldset/casefile"
	"goldset/internal/testkit/testrepo"
)

// The copy is in a repository of its own, so that the test also runs from a source archive.
func TestExampleSetPassesTheGate(t *testing.T) {
	repo := testrepo.New(t)
	if err := os.CopyFS(filepath.Join(repo.Dir, ".goldset"), os.DirFS(".goldset.example")); err != nil {
		t.Fatal(err)
	}
	repo.Git("init", "-q")
	repo.CommitAll()
	set, err := goldset.Open(repo.Dir, goldset.Options{Env: repo.Env})
	if err != nil {
		t.Fatal(err)
	}
	if v, err := set.Verify(goldset.VerifyOptions{}); err != nil || v.Golden != 8 || v.Candidates != 1 {
		t.Fatalf("got %+v, %v", v, err)
	}
	items, err := set.List()
	if err != nil {
		t.Fatal(err)
	}
	for _, item := range items {
		if item.Golden && item.Tier != casefile.OracleConfirmed {
			t.Errorf("%s is model-labelled, and claims %s", item.ID, item.Tier)
		}
	}
	if files, _ := repo.Try("grep", "-l", "PRIVATE KEY"); files != "" {
		t.Errorf("a private key is in %s", files)
	}

	repo.Replace(".goldset/scenarios/freshness-plan.yaml", "plan: Premium", "plan: Basic")
	repo.CommitAll()
	_, err = set.Verify(goldset.VerifyOptions{})
	if !errors.Is(err, goldset.ErrGateFailed) || !strings.Contains(err.Error(), "freshness-plan") {
		t.Errorf("an edited scenario gave %v", err)
	}
}
