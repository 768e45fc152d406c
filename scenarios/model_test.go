package scenarios_test

import (
	"os"
	"testing"

	"goldset"
	"goldset/scenarios"
)

func TestRescueWithTheRealModel(t *testing.T) {
	if os.Getenv("GOLDSET_NLI") == "" {
		t.Skip("run `goldset models pull nli` and set GOLDSET_NLI=1")
	}
	model, err := goldset.DefaultEntailment()
	if err != nil {
		t.Fatal(err)
	}
	for _, table := range []string{"testdata/paraphrases.txt", "testdata/answers.txt"} {
		results, right := scenarios.CheckLabelled(t, table)
		if err := scenarios.Rescue(t.Context(), results, model); err != nil {
			t.Fatal(err)
		}
		total, passed := map[bool]int{}, map[bool]int{}
		for i, result := range results {
			total[right[i]]++
			if result.Passed {
				passed[right[i]]++
			}
			if result.Passed && !right[i] {
				t.Logf("false pass for %s: %s", result.Verdicts[0].Value, result.Verdicts[0].Answer)
			}
		}
		t.Logf("%s: passed %d of %d right answers, and %d of %d wrong ones", table, passed[true], total[true],
			passed[false], total[false])
		if passed[true] < total[true]*2/5 || passed[false] > total[false]/25 {
			t.Error("want at least 40% of the right answers passed, and at most 4% of the wrong ones")
		}
	}
}
