package hooks_test

import (
	"testing"

	"goldset"
	"goldset/gitstore"
	"goldset/internal/testkit/testrepo"
	"goldset/internal/trust/hooks"
)

func TestOnlyAWhollyStagedClaimIsOfferedForSigning(t *testing.T) {
	const path = ".goldset/cases/plan.yaml"
	dir := testrepo.New(t)
	if _, _, err := goldset.Init(dir.Dir, "test", goldset.Options{Key: dir.Key, Env: dir.Env}); err != nil {
		t.Fatal(err)
	}
	repo, err := gitstore.Open(dir.Dir, dir.Env...)
	if err != nil {
		t.Fatal(err)
	}
	claims := func(want int) {
		t.Helper()
		if finding, err := hooks.CheckStaged(repo); err != nil || len(finding.Problems) != 1 || len(finding.Claims) != want {
			t.Fatalf("want one problem and %d claims, got %+v, %v", want, finding, err)
		}
	}
	dir.Write(path, "id: plan\ninput: cancel\nassertions:\n  - must_mention: date\ntrust_tier: human_confirmed\n")
	dir.Git("add", "-A")
	claims(1)
	dir.Replace(path, "input:", "suggestion: not staged\ninput:")
	claims(0)
}
