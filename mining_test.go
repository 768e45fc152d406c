package goldset_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"goldset"
	ct "goldset/internal/mining/cluster/clustertest"
	"goldset/internal/testkit/testrepo"
)

// The test data was made by the release that kept all intents in intents.yaml: a repository, and
// that file after a further log was mined and a description was added, neither of them committed.
func TestIntentsInOneFileOpenWhole(t *testing.T) {
	r := testrepo.New(t)
	r.Git("clone", "-q", ct.Must(filepath.Abs("testdata/intents-format1.bundle"))(t), ".")
	set := ct.Must(goldset.Open(r.Dir, goldset.Options{Env: r.Env, Key: r.Key}))(t)
	described := func() (all []string) {
		for _, intent := range ct.Must(set.Intents())(t) {
			all = append(all, intent.Name+":"+intent.Description)
		}
		return all
	}
	coverage := ct.Must(set.Coverage(t.Context(), goldset.CoverageOptions{}))(t)
	want := []string{"churn:", "reset-password:Cannot log in", "track-parcel:"}
	if got := described(); coverage.Covered != 1 || coverage.Total != 3 || !slices.Equal(got, want) {
		t.Fatalf("got %v and %+v", got, coverage)
	}

	r.Write(".goldset/intents.yaml", string(ct.Must(os.ReadFile("testdata/intents-format1-uncommitted.yaml"))(t)))
	ct.Must(set.CommitIntents())(t)
	want = []string{"churn:", "reset-password:Cannot log in", "track-parcel:Where things are", "oyelaran-zorvath:"}
	if got, status := described(), r.Git("status", "--short"); !slices.Equal(got, want) || status != "" {
		t.Errorf("got %v, and git says %q", got, status)
	}
	if history := r.Git("log", "-p"); strings.Contains(history, "zorvath") {
		t.Errorf("words that nobody was shown are in\n%s", history)
	}

	ct.Must(set.RenameIntent("cancel-subscription", "leaving"))(t)
	clone := ct.Must(goldset.Open(r.Clone().Dir, goldset.Options{Env: r.Env}))(t)
	coverage = ct.Must(clone.Coverage(t.Context(), goldset.CoverageOptions{}))(t)
	if !slices.Equal(coverage.Gaps, []string{"reset-password", "track-parcel", "unnamed"}) || coverage.Covered != 1 {
		t.Errorf("in a clone: %+v", coverage)
	}
}
